//! Which faults a history has, and how often.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::dice::Dice;
use crate::time::Timeline;

/// A history gives each fault one of these chances. With some faults off, the rest get further
/// than they would in a storm of all at once.
const CHANCES: [f64; 4] = [0.0, 0.005, 0.02, 0.06];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mishap {
    ErrorBefore,
    ErrorAfter,
    Conflict,
    Stall,
    LostRequest,
    LostReply,
    Restart,
    ClockStep,
}

pub(super) const MISHAPS: [(Mishap, &str); 8] = [
    (Mishap::ErrorBefore, "store errors before a call"),
    (Mishap::ErrorAfter, "store errors after a commit"),
    (Mishap::Conflict, "store conflicts out of nowhere"),
    (Mishap::Stall, "store calls that stalled"),
    (Mishap::LostRequest, "lost requests"),
    (Mishap::LostReply, "lost replies"),
    (Mishap::Restart, "restarts"),
    (Mishap::ClockStep, "steps of a clock"),
];

/// How many times each thing happened.
pub(super) type Happenings = BTreeMap<&'static str, u64>;

pub(super) struct Weather {
    timeline: Timeline,
    is_traced: bool,
    state: Mutex<State>,
}

struct State {
    dice: Dice,
    chances: BTreeMap<Mishap, (f64, &'static str)>,
    happenings: Happenings,
}

impl Weather {
    pub(super) fn new(mut dice: Dice, timeline: Timeline, is_traced: bool) -> Self {
        let mut chance = || CHANCES.choose(&mut dice).copied().unwrap_or_default();
        let chances = MISHAPS.map(|(mishap, name)| (mishap, (chance(), name))).into();
        let state = Mutex::new(State { dice, chances, happenings: Happenings::new() });
        Self { timeline, is_traced, state }
    }

    /// Whether it happens this time.
    pub(super) fn brings(&self, mishap: Mishap) -> bool {
        let state = &mut *self.state();
        let Some(&(chance, name)) = state.chances.get(&mishap) else { return false };
        let happens = state.dice.random_bool(chance);
        if happens {
            *state.happenings.entry(name).or_default() += 1;
            self.trace(format_args!("{mishap:?}"));
        }
        happens
    }

    pub(super) fn roll<T>(&self, roll: impl FnOnce(&mut Dice) -> T) -> T {
        roll(&mut self.state().dice)
    }

    /// Ends all faults, and says which there were.
    pub(super) fn calm(&self) -> Happenings {
        let mut state = self.state();
        state.chances.clear();
        state.happenings.clone()
    }

    pub(super) fn trace(&self, line: fmt::Arguments<'_>) {
        if self.is_traced {
            println!("{} {line}", self.timeline);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
