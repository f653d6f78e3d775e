//! Catacombs: whether parties of every size and class have a fair chance, and whether
//! choices matter.

mod bounds;
mod descent;
mod figures;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};
use grudgeball_catacombs::rules::{Class, MAX_PARTY};

use self::descent::{Descent, Party};
use self::figures::Figures;
use crate::progress;

#[derive(Parser)]
pub(crate) struct Options {
    /// How many runs are played for each kind of party
    #[arg(long, default_value_t = 1_000, value_parser = value_parser!(u64).range(6..=1_000_000))]
    runs: u64,
    /// The seed of the first run. The others count on from it
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

pub(crate) fn run(&Options { runs, seed }: &Options) -> Result<()> {
    let sizes = (1..=MAX_PARTY).map(Party::Sensible);
    let careless = [Party::Attackers, Party::OneAttacker];
    let mut studies = Vec::new();
    println!("{}", Figures::heading());
    for party in sizes.chain(Class::ALL.map(Party::Without)).chain(careless) {
        let bar = progress::bar(runs).with_message(party.to_string());
        let seeds = (u64::from(seed)..).take(runs as usize);
        let figures = study(party, bar.wrap_iter(seeds))?;
        println!("{figures}");
        studies.push(figures);
    }
    let misses = bounds::misses(&studies);
    ensure!(misses.is_empty(), "the game is out of balance:\n{}", misses.join("\n"));
    Ok(())
}

fn study(party: Party, seeds: impl Iterator<Item = u64>) -> Result<Figures> {
    let lineups = party.lineups();
    let descents =
        seeds.zip(lineups.iter().cycle()).map(|(seed, it)| Descent::play(seed, party, it));
    Ok(Figures { party, descents: descents.collect::<Result<_>>()? })
}
