//! Seeded bots that play the games through the real router and services.
//!
//! A folder is a game, with subcommands of its own. The files beside this one serve them all.

mod catacombs;
mod client;
mod crawler;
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
    /// Check that Thread Crawler's floors can be finished, and how often a bot wins
    Crawler(crawler::Options),
    /// Let parties of bots go down the Catacombs, and report on their balance
    Catacombs(catacombs::Options),
}

fn main() -> Result<()> {
    match Arguments::parse().command {
        Some(Command::Grudgeball(command)) => command.run(),
        Some(Command::Crawler(options)) => crawler::run(&options),
        Some(Command::Catacombs(options)) => catacombs::run(&options),
        None => grudgeball::sample(),
    }
}
