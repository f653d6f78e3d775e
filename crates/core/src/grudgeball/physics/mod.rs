//! How the marble moves, in whole ticks and fixed-point lengths.
//!
//! Everything that can be touched lies within its own cell, even with the marble's radius added.
//! So a tick looks at one cell, and an object can only affect drops that enter its [`reach`].

mod coast;
mod contact;
mod field;
mod marble;
mod numbers;

pub use self::contact::{crusher_beat, is_crusher_shut, peg_centre};
pub(super) use self::field::Force;
pub use self::field::reach;
pub use self::marble::Marble;
pub(super) use self::numbers::length;
pub use self::numbers::{
    BOOST_ROWS, CELL, CRUSHER_BEAT_TICKS, CRUSHER_SHUT_TICKS, FAN_CELLS, MAGNET_REACH,
    MARBLE_RADIUS, MAX_TICKS, OBJECT_RADIUS, PEG_RADIUS, TICKS_PER_SECOND,
};
use super::{Cell, Direction, Outcome};

/// A position, or a velocity for each tick, in 65,536ths of a cell. `y` grows downwards.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Vector {
    pub x: i32,
    pub y: i32,
}

impl Vector {
    pub fn centre_of(cell: Cell) -> Self {
        let middle = |index: u8| i32::from(index) * CELL + CELL / 2;
        Self { x: middle(cell.column()), y: middle(cell.row()) }
    }

    fn cell(self) -> Cell {
        Cell::nearest(self.x / CELL, self.y / CELL)
    }

    fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    fn is_shorter_than(self, length: i32) -> bool {
        self.dot(self) < i64::from(length).pow(2)
    }

    /// Rounds towards zero, so that left and right are mirror images.
    fn scaled(self, numerator: i64, denominator: i64) -> Self {
        let scale = |part: i32| (i64::from(part) * numerator / denominator) as i32;
        Self { x: scale(self.x), y: scale(self.y) }
    }

    fn with_length(self, length: i32) -> Self {
        self.scaled(length.into(), self.dot(self).isqrt().max(1))
    }
}

impl std::ops::Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl std::ops::Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// Something that happened to the marble in a tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Nudged(Direction),
    /// It hit a peg, or with no cell a wall.
    Bounced {
        peg: Option<Cell>,
        /// How fast it came in, in the units of a velocity.
        speed: i32,
    },
    /// This magnet or fan took hold of it.
    Steered(Cell),
    /// This bumper kicked it.
    Kicked(Cell),
    /// This cushion wrapped it.
    Wrapped(Cell),
    /// This booster caught it.
    Caught(Cell),
    /// This booster fired it.
    Fired(Cell),
    /// It took this coin.
    Collected(Cell),
    /// It passed a touch that would have killed it.
    Saved {
        /// The cushion or booster.
        by: Cell,
        /// The spike or crusher.
        from: Cell,
    },
    /// It died. [`Event::Ended`] follows.
    Killed {
        /// The spike or crusher.
        by: Cell,
        /// The magnet, fan or bumper that moved it last, shortly before.
        assist: Option<Cell>,
    },
    Ended(Outcome),
}
