//! `cargo xtask bench`: starts the release binary on loopback, loads it, and prints each figure
//! beside its target. It reads the server's CPU time and memory from `/proc`, so it needs Linux.

mod catacombs;
mod connection;
mod crowd;
mod day;
mod evening;
mod limits;
mod night;
mod pool;
mod rules;
mod site;
mod table;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::crowd::Community;
use crate::site::Site;
use crate::table::Table;

/// Measures the server under load.
#[derive(Parser)]
#[command(about = None)]
struct Flags {
    /// A release build of `grudgeball`
    binary: PathBuf,
    /// The size of the crowd
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(100..=100_000))]
    players: u32,
    /// Leave out the crowd that is ten times as large
    #[arg(long)]
    quick: bool,
    #[command(subcommand)]
    study: Option<Study>,
}

#[derive(clap::Subcommand)]
enum Study {
    /// Measure Catacombs in place of Grudgeball
    Catacombs(catacombs::Flags),
    /// Measure the default limits: a school behind one address, and one address at its worst
    Limits(limits::Flags),
}

// One thread, which leaves the other cores to the server.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Flags { binary, players, quick, study } = Flags::parse();
    let table = Table::start();
    match study {
        Some(Study::Catacombs(flags)) => {
            return catacombs::measure(&Site::embedded(&binary), &table, flags).await;
        }
        Some(Study::Limits(flags)) => return limits::measure(&binary, &table, flags).await,
        None => {}
    }
    rules::measure(&table);

    let size = players as usize;
    let usual = settle(Site::embedded(&binary), size, &table).await?;
    let large = match quick {
        true => None,
        false => Some(settle(Site::embedded(&binary), 10 * size, &table).await?),
    };
    day::measure(&usual, large.as_ref(), &table).await?;
    day::measure_memory(large.as_ref().unwrap_or(&usual), &table).await?;
    day::measure(&settle(Site::redis(&binary), size, &table).await?, None, &table).await
}

/// A community whose players have all planted, and whose boards are compiled.
async fn settle(site: Site, size: usize, table: &Table) -> Result<Community> {
    let community = evening::found(site, size, table).await?;
    night::measure(&community, table).await?;
    Ok(community)
}
