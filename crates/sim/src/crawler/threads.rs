//! Made-up threads for the bot to play.

use grudgeball_core::crawler::{Chain, Dungeon};
use rand::RngExt;

use crate::dice;

const BEST_SCORE: u32 = 1_000;

/// A thread of 4 to 16 chains, whose scores and replies fall off with their rank.
pub(super) fn dungeon(seed: u64, comments: u32) -> Dungeon {
    let mut dice = dice::seeded(seed);
    let count = dice.random_range(4..=16);
    let chain = |rank: u32| {
        let replies = dice.random_range(0..=1 + 3 / rank);
        Chain::new(BEST_SCORE / rank, BEST_SCORE, replies as usize)
    };
    Dungeon { seed, comments, chains: (1..=count).map(chain).collect() }
}
