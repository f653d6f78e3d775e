//! All that Catacombs stores about one player.

use std::collections::BTreeSet;

use grudgeball_core::Day;
use grudgeball_platform::{Now, PlayerId};
use grudgeball_store::{Query, Transaction, Value};
use serde::{Deserialize, Serialize};

use super::rankings;
use crate::rules::{Achievement, Class, Ruleset, Run, Seat};

/// The most saved parties in which a player holds a seat. In an older one a bot takes it over.
const MAX_SAVED_PARTIES: usize = 8;

/// A player's best run, finished or not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Best {
    pub score: u32,
    pub depth: u32,
    pub class: Class,
    /// How many heroes there were, bots too.
    pub party: usize,
    pub is_win: bool,
    /// The rules under which its last floor was played.
    #[serde(default = "Ruleset::first")]
    pub ruleset: Ruleset,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Career {
    pub(super) runs: u32,
    pub(super) wins: u32,
    pub(super) best: Option<Best>,
    pub(super) achievements: BTreeSet<Achievement>,
    /// The seeds of the saved parties that name the player, newest first.
    pub(super) parties: Vec<u64>,
    /// The seed of the last run to end, so that saving it again counts nothing twice.
    pub(super) last_ended: Option<u64>,
    /// Their best run in the last dungeon of the day that they played.
    #[serde(default)]
    daily: Option<(Day, Best)>,
}

impl Career {
    pub(super) fn key(id: &PlayerId) -> Value<Self> {
        Value::new(format!("gb:catacombs:career:{id}"))
    }

    pub(super) fn of(id: &PlayerId) -> impl Query<Output = Self> + use<> {
        Self::key(id).map(Option::unwrap_or_default)
    }

    pub(super) fn best_on(&self, day: Day) -> Option<Best> {
        self.daily.filter(|&(played, _)| played == day).map(|(_, best)| best)
    }

    /// Takes in how a run stands for the player of a seat. Gives the achievements that are new.
    pub(super) fn credit(&mut self, run: &Run, seat: Seat, today: Day) -> Vec<Achievement> {
        let hero = &run.heroes()[seat];
        let seed = run.checkpoint().seed();
        let is_win = run.is_won_by(seat);
        if self.last_ended != Some(seed) {
            self.runs += u32::from(!self.parties.contains(&seed));
            self.wins += u32::from(is_win);
            self.parties.retain(|&other| other != seed);
            if run.is_over() {
                self.last_ended = Some(seed);
            } else {
                self.parties.insert(0, seed);
            }
        }
        let this = Best {
            score: run.score_of(seat),
            depth: run.floor().depth(),
            class: hero.class,
            party: run.heroes().len(),
            is_win,
            ruleset: run.checkpoint().ruleset(),
        };
        let beats = |best: Option<Best>| this.score > best.map_or(0, |best| best.score);
        if beats(self.best) {
            self.best = Some(this);
        }
        if run.checkpoint().day() == Some(today) && beats(self.best_on(today)) {
            self.daily = Some((today, this));
        }
        hero.achievements.iter().copied().filter(|&it| self.achievements.insert(it)).collect()
    }

    /// Drops the saved parties that are too many, and gives their seeds.
    pub(super) fn drop_oldest_parties(&mut self) -> Vec<u64> {
        self.parties.split_off(self.parties.len().min(MAX_SAVED_PARTIES))
    }

    pub(super) fn save(&self, tx: &mut Transaction, id: &PlayerId, now: Now) {
        rankings::enter(tx, id, self, now);
        tx.set(&Self::key(id), self, None);
    }
}
