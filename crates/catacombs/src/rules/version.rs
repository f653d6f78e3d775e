//! Which rules a run is played under.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A version of the rules. If the same seed and commands would give another run, or the bots would
/// play another way, raise [`Ruleset::CURRENT`] and run `cargo xtask fixtures`.
///
/// No replay is stored, so the code of earlier rules need not stay: a party that was saved under
/// them starts its floor under the current ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ruleset(u16);

impl Ruleset {
    pub const CURRENT: Self = Self(2);

    /// That of a record which was stored before records named theirs.
    pub(crate) fn first() -> Self {
        Self(1)
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
