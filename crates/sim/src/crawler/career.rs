//! A player who starts with nothing, and spends each run's gold in the Vault.

use std::ops::RangeInclusive;

use anyhow::Result;
use grudgeball_core::crawler::{Mode, Run, Upgrade, Vault};
use rand::RngExt;

use super::trial::{STOCKED, play_run};
use crate::dice;

/// How many runs the median career should take to stock its Vault.
const RUNS_TO_STOCK: RangeInclusive<usize> = 8..=15;
/// A career is cut off here, far outside the bound.
const MAX_RUNS: usize = 50;

/// Plays a new thread with so many comments in each run, until the Vault is stocked.
pub(super) fn play(seed: u64, comments: u32) -> Result<Vec<Run>> {
    let mut dice = dice::seeded(seed);
    let mut vault = Vault::default();
    let mut runs = Vec::new();
    while cheapest(&vault).is_some() && runs.len() < MAX_RUNS {
        let run = play_run(dice.random(), Mode::Normal, comments, &vault)?;
        vault.bank(&run);
        while cheapest(&vault).is_some_and(|upgrade| vault.buy(upgrade).is_ok()) {}
        runs.push(run);
    }
    Ok(runs)
}

/// What is wrong with the length of the median career, if anything.
pub(super) fn miss(runs: usize) -> Option<String> {
    (!RUNS_TO_STOCK.contains(&runs))
        .then(|| format!("a Vault is stocked after {runs} runs, not {RUNS_TO_STOCK:?}"))
}

/// The cheapest upgrade that a stocked Vault has and this one lacks.
fn cheapest(vault: &Vault) -> Option<Upgrade> {
    let lacking =
        Upgrade::ALL.into_iter().filter(|&it| vault.level(it) < STOCKED.min(it.max_level()));
    lacking.min_by_key(|&upgrade| vault.price(upgrade))
}
