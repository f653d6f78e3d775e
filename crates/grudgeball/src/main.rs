//! The `grudgeball` command: flags, wiring and the embedded client.

mod allocator;
mod background;
mod backups;
mod catacombs;
mod data;
mod dungeon;
mod flags;
mod http;
mod jobs;
mod logs;
mod metrics;
mod preview;
mod serve;
mod signals;
mod webhook;

use std::process::ExitCode;

use clap::Parser;

use crate::backups::{BackupFlags, RestoreFlags};
use crate::dungeon::DungeonFlags;
use crate::flags::ServeFlags;

const FIRST_STEP: &str = "To try the games, run `grudgeball serve --demo` and open its address.";

/// A daily marble gauntlet that the crowd builds.
#[derive(Parser)]
#[command(name = "grudgeball", version, propagate_version = true, after_help = FIRST_STEP)]
enum Command {
    /// Serve Grudgeball, Thread Crawler and Catacombs
    Serve(ServeFlags),
    /// Write a community to one file
    Backup(BackupFlags),
    /// Read a community from a backup, into either kind of store
    Restore(RestoreFlags),
    /// Print the dungeon that a thread makes in Thread Crawler
    Dungeon(DungeonFlags),
}

#[tokio::main]
async fn main() -> ExitCode {
    allocator::release_promptly();
    let outcome = match Command::parse() {
        Command::Serve(flags) => serve::run(flags).await,
        Command::Backup(flags) => backups::backup(flags).await,
        Command::Restore(flags) => backups::restore(flags).await,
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
