//! The `grudgeball` command: flags, wiring and the embedded client.

mod catacombs;
mod data;
mod dungeon;
mod flags;
mod http;
mod jobs;
mod serve;
mod signals;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::prelude::*;

use crate::dungeon::DungeonFlags;
use crate::flags::ServeFlags;

/// A daily marble gauntlet that the crowd builds.
#[derive(Parser)]
#[command(name = "grudgeball", version, about = None)]
enum Command {
    /// Run the game's server
    Serve(ServeFlags),
    /// Print the dungeon that a thread makes in Thread Crawler
    Dungeon(DungeonFlags),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Serve(flags) => serve(flags),
        Command::Dungeon(flags) => dungeon::run(flags),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[tokio::main]
async fn serve(flags: ServeFlags) -> anyhow::Result<()> {
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(flags.log.clone()).init();
    serve::run(flags).await
}
