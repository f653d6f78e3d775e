//! Seeded bots that play the games through the real router and services.
//!
//! A folder is a game, with subcommands of its own. The files beside this one serve them all.

mod client;
mod dice;
mod grudgeball;
mod progress;
mod report;
mod time;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Crowds of seeded bots that put the games to the test.
///
/// With no command, runs `fair` and then `safe`. Fails if a promise is broken.
#[derive(Parser)]
#[command(bin_name = "cargo xtask sim")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Grudgeball(grudgeball::Command),
}

fn main() -> Result<()> {
    match Arguments::parse().command {
        Some(Command::Grudgeball(command)) => command.run(),
        None => grudgeball::sample(),
    }
}
