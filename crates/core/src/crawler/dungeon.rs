//! All that the rules know of a thread.

use serde::{Deserialize, Serialize};

use super::Chains;
use super::rules::{BASE_FLOORS, COMMENTS_PER_FLOOR, MAX_COMMENTS};

/// All that the rules know of a thread.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dungeon {
    /// A hash of the title and the body. It decides the layouts and the modifiers.
    pub seed: u64,
    /// How many comments the thread has. Those past 400 change nothing.
    pub comments: u32,
    /// Its elites and their packs.
    #[serde(default)]
    pub chains: Chains,
}

impl Dungeon {
    /// One in which no comment is known, so that its elites are nameless.
    pub fn new(seed: u64, comments: u32) -> Self {
        Self { seed, comments, chains: Chains::default() }
    }

    /// From 10 to 30.
    pub fn floors(self) -> u8 {
        BASE_FLOORS + self.bonus_rooms()
    }

    /// The community multiplier, from 100 to 500.
    pub fn multiplier_pct(self) -> i32 {
        100 + self.comments.min(MAX_COMMENTS) as i32
    }

    /// How many bonus rooms each floor has, where they fit.
    pub fn bonus_rooms(self) -> u8 {
        (self.comments.min(MAX_COMMENTS) / COMMENTS_PER_FLOOR) as u8
    }

    /// From 0 to 100 for the busiest, by the square root of its extra floors.
    pub(super) fn crowding_pct(self) -> i32 {
        let share = u32::from(self.bonus_rooms()) * 10_000 / (MAX_COMMENTS / COMMENTS_PER_FLOOR);
        share.isqrt().cast_signed()
    }

    /// Whether the thread is busy enough to open locked chests.
    pub fn opens_locked_chests(self) -> bool {
        self.comments >= COMMENTS_PER_FLOOR
    }
}

/// Which of a thread's top comments names a room or a weapon.
///
/// It is only a rank. No text enters a save, so a comment can be deleted without touching a run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mention(pub(super) u8);

impl Mention {
    /// Its comment among those of a thread, best first. A short list is gone round again.
    pub fn among<T>(self, comments: &[T]) -> Option<&T> {
        comments.get(usize::from(self.0).checked_rem(comments.len())?)
    }
}
