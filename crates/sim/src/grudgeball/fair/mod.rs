//! Crowds play for a month, and the game that they get is held against its bounds.

mod bot;
mod bounds;
mod chart;
mod crowd;
mod figures;
mod ladders;
mod month;
mod palette;
mod report;
mod search;
mod share;
#[cfg(test)]
mod tests;
mod town;
mod visit;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};

use self::bounds::{BOUNDS, Verdict};
use self::crowd::{Crowd, Mix};
use self::figures::Figures;
use self::month::Month;
use crate::progress;

/// Judging the boards costs as much as so many players, however few there are.
const OVERHEAD_PLAYERS: u64 = 50;

#[derive(Parser)]
pub(crate) struct Options {
    /// How many players each crowd has
    #[arg(long, value_delimiter = ',', default_value = "5,30,300")]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    crowds: Vec<u32>,
    /// Who is in them. Those who play on weekdays are always five
    #[arg(long, value_delimiter = ',', default_value = "mixed,weekdays,kind")]
    players: Vec<Mix>,
    /// How many days are measured, after a first on a board that is the house's
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u16).range(1..=3_650))]
    days: u16,
    /// How many accounts the program that searches every nudge plays, on the day after the last
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(..=10_000))]
    searchers: u32,
    /// Decides the dates, and all that the bots and the server leave to chance
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the report goes
    #[arg(long, default_value = "target/sim/grudgeball.html")]
    out: PathBuf,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let Options { days, searchers, seed, .. } = *options;
    let sizes = |&mix| options.crowds.iter().map(move |&size| Crowd::new(mix, size));
    let mut crowds = Vec::from_iter(options.players.iter().flat_map(sizes));
    crowds.dedup();
    let day_cost = |crowd: &Crowd| u64::from(crowd.size) + OVERHEAD_PLAYERS;
    let bar = progress::bar(crowds.iter().map(day_cost).sum::<u64>() * (u64::from(days) + 1));

    let mut studies = Vec::new();
    for crowd in crowds {
        bar.set_message(crowd.to_string());
        let ticker = bar.clone();
        let month = Month { crowd, days, searchers, seed, sabotage: None };
        let figures = month.play(move || ticker.inc(day_cost(&crowd)))?;
        bar.suspend(|| print(&figures));
        studies.push(figures);
    }
    bar.finish_and_clear();
    report::write(&options.out, &studies, days, seed)?;
    println!("The report is in {}", options.out.display());

    let broken = bounds::broken(&studies);
    ensure!(broken.is_empty(), "the game is not fair:\n{}", broken.join("\n"));
    Ok(())
}

/// Each figure, with its bound if that is for this crowd.
fn print(figures: &Figures) {
    println!("{} players. {}", figures.crowd, report::summary(figures));
    for bound in BOUNDS.iter().filter(|bound| !bound.show(figures).is_empty()) {
        let verdict = bound.judge(figures);
        let limits = if verdict == Verdict::Aside { String::new() } else { bound.limits() };
        let value = bound.show(figures);
        let line = format!("  {:30}{value:>8} {:1} {limits}", bound.name, verdict.mark());
        println!("{}", line.trim_end());
    }
    println!();
}
