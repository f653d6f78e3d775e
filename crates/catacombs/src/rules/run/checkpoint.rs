//! What is saved of a run: the party as it came to its floor.

use grudgeball_core::Day;
use serde::{Deserialize, Serialize};

use super::Run;
use crate::rules::hero::bot_name;
use crate::rules::{Hero, Ruleset};

/// Spreads the days over all the seeds. It is 2^64 over the golden ratio.
const DAY_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A run as it stood on arriving at a floor, but for who has fallen since. It names nobody.
///
/// It is stored as the list of its fields, so a new one goes last and has a default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    seed: u64,
    depth: u32,
    pub(super) heroes: Vec<Hero>,
    pub(super) fights_won: u32,
    #[serde(default = "Ruleset::first")]
    ruleset: Ruleset,
    #[serde(default)]
    day: Option<Day>,
}

impl Checkpoint {
    pub(super) fn first(seed: u64, day: Option<Day>, heroes: &[Hero]) -> Self {
        let heroes = nameless(heroes);
        Self { seed, depth: 1, heroes, fights_won: 0, ruleset: Ruleset::CURRENT, day }
    }

    /// That of the floor below.
    pub(super) fn next(&self, heroes: &[Hero], fights_won: u32) -> Self {
        Self { depth: self.depth + 1, heroes: nameless(heroes), fights_won, ..*self }
    }

    /// The seed that the run began with, which names it.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn depth(&self) -> u32 {
        self.depth
    }

    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// The day, if the run is in that day's dungeon.
    pub fn day(&self) -> Option<Day> {
        self.day
    }

    pub(super) fn dungeon_seed(&self) -> u64 {
        self.day.map_or(self.seed, |day| day.start_ms().cast_unsigned().wrapping_mul(DAY_STRIDE))
    }

    /// Starting the floor again must not raise the dead.
    pub(super) fn note_deaths(&mut self, heroes: &[Hero]) {
        for (saved, hero) in self.heroes.iter_mut().zip(heroes).filter(|(_, it)| !it.is_alive()) {
            saved.hp = 0;
            saved.totals.deaths = hero.totals.deaths;
        }
    }

    /// The same floor from its start, under the current rules, with a bot in each seat until
    /// [`Run::reseat`].
    pub fn resume(self) -> Run {
        let named = |(seat, hero): (_, &Hero)| Hero { name: bot_name(seat).into(), ..hero.clone() };
        let heroes = self.heroes.iter().enumerate().map(named).collect();
        Run::arrive(Self { ruleset: Ruleset::CURRENT, ..self }, heroes)
    }
}

fn nameless(heroes: &[Hero]) -> Vec<Hero> {
    heroes.iter().map(|hero| Hero { name: String::new(), is_bot: true, ..hero.clone() }).collect()
}
