//! Thread Crawler: whether every floor can be finished, where a bot dies, and what the Vault does.

mod bot;
mod career;
mod deaths;
mod reach;
#[cfg(test)]
mod tests;
mod threads;
mod trial;

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};
use grudgeball_core::crawler::Floor;

use self::deaths::Deaths;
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
    /// How many players start with nothing and play until their Vault is stocked
    #[arg(long, default_value_t = 25, value_parser = value_parser!(u64).range(1..=100_000))]
    careers: u64,
    /// How many comments the threads of those players have
    #[arg(long, default_value_t = 0)]
    comments: u32,
    /// The seed of the first floor and of the first run. The others count on from it
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

pub(crate) fn run(&Options { floors, runs, careers, comments, seed }: &Options) -> Result<()> {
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
    let mut newcomers = Vec::new();
    for trial in &TRIALS {
        let bar = progress::bar(runs).with_message(trial.name);
        let figures = trial.hold(bar.wrap_iter(seeds(runs)))?;
        println!("{:24}{figures}", trial.name);
        misses.extend(trial.miss(figures.wins_pct()));
        newcomers.extend(trial.is_for_newcomers().then(|| (trial.name, figures.deaths())));
    }

    let bar = progress::bar(careers).with_message("careers");
    let careers = bar.wrap_iter(seeds(careers)).map(|seed| career::play(seed, comments));
    let mut careers = careers.collect::<Result<Vec<_>>>()?;
    careers.sort_by_key(Vec::len);
    let [least, median, most] =
        [0, careers.len() / 2, careers.len() - 1].map(|at| careers[at].len());
    println!("\nRuns to a stocked Vault: {median}, and from {least} to {most}.");
    misses.extend(career::miss(median));

    println!("\nPercent of the deaths, by floor");
    for (name, deaths) in newcomers {
        println!("{name:24}{deaths}");
        misses.extend(deaths.misses().iter().map(|miss| format!("{name}: {miss}")));
    }
    println!("{:24}{}", "All runs of the careers", Deaths::of(&careers.concat()));
    ensure!(misses.is_empty(), "the game is out of balance:\n{}", misses.join("\n"));
    Ok(())
}
