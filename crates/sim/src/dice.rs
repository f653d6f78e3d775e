//! Every choice of a simulation comes from its seed.

use rand::{RngExt, SeedableRng};

pub(crate) type Dice = rand_pcg::Pcg32;

pub(crate) fn seeded(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

/// Dice for one actor, so that how often it rolls changes nobody else's luck.
pub(crate) fn split(dice: &mut Dice) -> Dice {
    seeded(dice.random())
}
