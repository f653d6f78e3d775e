//! One number for a board and the objects that were live on it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::BoardId;
use super::lineup::MAX_ENTRIES;
use crate::Day;

/// Below this bit are a board's own counts, and above it what names the board.
const BOARD_SHIFT: u32 = 32;
/// A lower floor is named by its day, counted from here, and any other board by its index.
const FIRST_FLOOR_TAG: i64 = 1 << u16::BITS;
const SPAN: u64 = MAX_ENTRIES as u64;

/// Names one set of live objects and, given the day of a run, its board. A double holds it exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Revision(u64);

/// What a revision says of its board.
#[derive(Debug, Clone, Copy)]
pub(super) struct Counts {
    pub(super) amendments: usize,
    pub(super) is_demo: bool,
    /// How many entries had gone live.
    pub(super) released: usize,
}

impl Revision {
    pub(super) fn new(board: BoardId, Counts { amendments, is_demo, released }: Counts) -> Self {
        let tag = if board.is_floor() {
            FIRST_FLOOR_TAG + i64::from(board.day().since_epoch().max(0))
        } else {
            board.index().into()
        };
        let edition = 2 * amendments as u64 + u64::from(is_demo);
        Self((tag.unsigned_abs() << BOARD_SHIFT) + edition * SPAN + released as u64)
    }

    /// The board of a run that was played on `day`.
    pub fn board(self, day: Day) -> BoardId {
        let tag = self.0 >> BOARD_SHIFT;
        match u16::try_from(tag) {
            Ok(index) => BoardId::new(day, index),
            Err(_) => BoardId::floor(Day::from_epoch(tag.cast_signed() - FIRST_FLOOR_TAG)),
        }
    }

    pub(super) fn counts(self) -> Counts {
        let counts = self.0 % (1 << BOARD_SHIFT);
        let edition = counts / SPAN;
        Counts {
            amendments: (edition / 2) as usize,
            is_demo: edition % 2 == 1,
            released: (counts % SPAN) as usize,
        }
    }
}

impl From<u64> for Revision {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
