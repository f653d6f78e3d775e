//! Players' objects that stay on from one day's board to the next.

use std::cmp::Reverse;

use super::entry::Entry;
use super::trial::Trial;
use super::{Edition, Origin, Placed};
use crate::{Hour, KEPT_DAYS};

/// An object stands on at most this many days on which someone played.
const LIFE_DAYS: u8 = 7;
/// The house takes its traps back sooner, or they would be most of a small group's board.
const LENT_LIFE_DAYS: u8 = 3;

/// An object that may stay on, if there is room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Survivor(Placed);

impl Edition {
    /// What this board offers to its successor. If nobody played on it, that cost them no day.
    pub fn survivors(&self, was_played: bool) -> Vec<Survivor> {
        // An object that went live as it was planted has its own place tomorrow.
        let own =
            self.objects().filter(|it| it.origin == Origin::Player && it.id.day() <= self.day());
        own.filter(|_| !self.is_demo())
            .map(|placed| Placed { days: placed.days + u8::from(was_played), ..placed })
            .filter(|placed| placed.days < if placed.is_lent { LENT_LIFE_DAYS } else { LIFE_DAYS })
            .map(Survivor)
            .collect()
    }
}

/// Stands each survivor that fits in or near its cell, newest first, until the board has `size`
/// objects.
pub(super) fn settle(trial: &mut Trial, survivors: &[Survivor], size: usize) {
    let day = trial.lineup().board.day();
    let mut survivors: Vec<_> = survivors.iter().map(|survivor| survivor.0).collect();
    // Its name is kept no longer than its first board.
    survivors.retain(|placed| day.since(placed.id.day()) < KEPT_DAYS);
    survivors.sort_by_key(|placed| (placed.days, placed.is_lent, Reverse(placed.id)));
    for placed in survivors {
        if trial.lineup().len() >= size {
            break;
        }
        placed.cell.nearby().any(|cell| trial.add(Entry::guest(&placed, cell, Hour::FIRST)));
    }
}
