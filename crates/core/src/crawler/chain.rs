//! The shape of a thread's conversation. It holds no text, so a comment can be deleted without
//! touching a run.

use serde::{Deserialize, Serialize};

/// A top comment and its replies, which are an elite and its pack.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chain {
    /// The top comment's standing, from 0 to 100 for the best of its thread.
    pub clout: u8,
    pub replies: u8,
}

impl Chain {
    /// The square root of a score's share of the best, since scores fall off steeply.
    pub fn new(score: u32, best_score: u32, replies: usize) -> Self {
        let share = u64::from(score.min(best_score)) * 10_000 / u64::from(best_score.max(1));
        Self { clout: share.isqrt() as u8, replies: replies.try_into().unwrap_or(u8::MAX) }
    }
}

/// A thread's best chains, best first. Any past [`Chains::MAX`] are left out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Chain>", into = "Vec<Chain>")]
pub struct Chains([Option<Chain>; Self::MAX]);

impl Chains {
    pub const MAX: usize = 30;

    pub fn iter(&self) -> impl Iterator<Item = Chain> {
        self.0.iter().flatten().copied()
    }
}

impl FromIterator<Chain> for Chains {
    fn from_iter<T: IntoIterator<Item = Chain>>(chains: T) -> Self {
        let mut chains = chains.into_iter().fuse();
        Self(std::array::from_fn(|_| chains.next()))
    }
}

impl From<Vec<Chain>> for Chains {
    fn from(chains: Vec<Chain>) -> Self {
        chains.into_iter().collect()
    }
}

impl From<Chains> for Vec<Chain> {
    fn from(chains: Chains) -> Self {
        chains.iter().collect()
    }
}

/// Which comment a monster is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speaker {
    /// From 0, for the best.
    pub chain: u8,
    /// 0 for the top comment, and from 1 for its replies.
    pub turn: u8,
}
