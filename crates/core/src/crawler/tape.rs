//! The inputs of one floor.

use std::iter;

use serde::{Deserialize, Serialize};

use super::Input;
use super::rules::MAX_FLOOR_TICKS;

/// The inputs of one floor, at most [`MAX_FLOOR_TICKS`] of them.
///
/// It is written as a flat list of numbers: an input's code, the ticks it was held, and so on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u16>", into = "Vec<u16>")]
pub struct Tape {
    holds: Vec<(Input, u16)>,
    ticks: u32,
}

/// Why a tape cannot be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadTape {
    /// It is not pairs of a known input and a count above 0.
    #[error("a tape is pairs of an input and the ticks for which it was held")]
    Garbled,
    /// It holds more than [`MAX_FLOOR_TICKS`].
    #[error("a floor lasts at most {MAX_FLOOR_TICKS} ticks")]
    TooLong,
    /// The floor, or the whole run, was over before the tape was.
    #[error("the tape goes on after the floor has ended")]
    Overrun,
}

impl Tape {
    /// How many inputs it holds.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// One input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.holds.iter().flat_map(|&(input, ticks)| iter::repeat_n(input, ticks.into()))
    }

    /// A game ends at the bound, which is why a hold fits in 16 bits.
    pub(super) fn push(&mut self, input: Input) {
        const { assert!(MAX_FLOOR_TICKS <= u16::MAX as u32) };
        self.ticks += 1;
        match self.holds.last_mut() {
            Some((held, ticks)) if *held == input => *ticks += 1,
            _ => self.holds.push((input, 1)),
        }
    }
}

impl TryFrom<Vec<u16>> for Tape {
    type Error = BadTape;

    fn try_from(numbers: Vec<u16>) -> Result<Self, BadTape> {
        let mut tape = Self::default();
        for pair in numbers.chunks(2) {
            let &[code, ticks @ 1..=u16::MAX] = pair else { return Err(BadTape::Garbled) };
            tape.holds.push((Input::from_code(code).ok_or(BadTape::Garbled)?, ticks));
            tape.ticks += u32::from(ticks);
            if tape.ticks > MAX_FLOOR_TICKS {
                return Err(BadTape::TooLong);
            }
        }
        Ok(tape)
    }
}

impl From<Tape> for Vec<u16> {
    fn from(tape: Tape) -> Self {
        tape.holds.into_iter().flat_map(|(input, ticks)| [input.code(), ticks]).collect()
    }
}
