//! The `grudgeball` command: flags, wiring and the embedded client.

mod catacombs;
mod data;
mod flags;
mod http;
mod jobs;
mod serve;
mod signals;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::prelude::*;

use crate::flags::ServeFlags;

/// A daily marble gauntlet that the crowd builds.
#[derive(Parser)]
#[command(name = "grudgeball", version, about = None)]
enum Command {
    /// Run the game's server
    Serve(ServeFlags),
}

#[tokio::main]
async fn main() -> ExitCode {
    let Command::Serve(flags) = Command::parse();
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(flags.log.clone()).init();

    match serve::run(flags).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
