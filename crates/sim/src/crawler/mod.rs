//! Thread Crawler: whether every floor can be finished, and what the Vault does for a bot's odds.

mod bot;
mod reach;
#[cfg(test)]
mod tests;
mod trial;

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};
use grudgeball_core::crawler::Floor;

use self::trial::{Figures, TRIALS};
use crate::progress;

#[derive(Parser)]
pub(crate) struct Options {
    /// How many floors are checked for a way to the exit and to every guard
    #[arg(long, default_value_t = 10_000)]
    floors: u64,
    /// How many runs the bot plays in each trial
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u64).range(1..=1_000_000))]
    runs: u64,
    /// The seed of the first floor and of the first run. The others count on from it
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

pub(crate) fn run(&Options { floors, runs, seed }: &Options) -> Result<()> {
    let seeds = |count: u64| (u64::from(seed)..).take(count as usize);
    let bar = progress::bar(floors).with_message("floors");
    for number in bar.wrap_iter(seeds(floors)) {
        let (dungeon, depth) = reach::sample(number);
        let floor = Floor::generate(dungeon, depth);
        let lost = reach::out_of_reach(&floor);
        ensure!(lost.is_empty(), "{floor}\n{dungeon:?}, depth {depth}: no safe way to {lost:?}");
    }
    println!("On all {floors} floors the exit, the guards and the prizes can be reached.\n");

    println!("{}", Figures::HEADING);
    let mut misses = Vec::new();
    for trial in &TRIALS {
        let bar = progress::bar(runs).with_message(trial.name);
        let figures = trial.hold(bar.wrap_iter(seeds(runs)))?;
        println!("{:24}{figures}", trial.name);
        misses.extend(trial.miss(figures.wins_pct()));
    }
    ensure!(misses.is_empty(), "the game is out of balance:\n{}", misses.join("\n"));
    Ok(())
}
