//! The monsters that a floor starts with.

use crate::crawler::{Speaker, Species, Spot};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guard {
    pub species: Species,
    pub post: Spot,
    pub role: Role,
}

/// A monster's part in the thread. A boss has none, and nor has a monster of a wave.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Role {
    /// Those of one pack wake together.
    pub pack: Option<u8>,
    /// An elite has the [clout](crate::crawler::Chain::clout) of its comment.
    pub clout: Option<u8>,
    /// None where the thread has run out of comments.
    pub speaker: Option<Speaker>,
}

impl Guard {
    pub(in crate::crawler) fn alone(species: Species, post: Spot) -> Self {
        Self { species, post, role: Role::default() }
    }
}

impl Role {
    pub fn is_elite(self) -> bool {
        self.clout.is_some()
    }
}
