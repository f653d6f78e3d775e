//! What came of a player's day, and what the server says of a day that is over.

use grudgeball_core::grudgeball::wire::{Board, Object, Row};
use grudgeball_core::grudgeball::{BoardId, ObjectId, Outcome};

use super::crowd::Temper;

#[derive(Debug, Clone)]
pub(super) struct Visit {
    pub(super) name: String,
    pub(super) temper: Temper,
    pub(super) hour: u8,
    pub(super) board: BoardId,
    pub(super) marbles: Vec<Marble>,
    /// `None` if they could not plant the type that they wanted.
    pub(super) planting: Option<Planting>,
}

#[derive(Debug, Clone)]
pub(super) struct Marble {
    /// On the first floor.
    pub(super) killer: Option<Object>,
    /// Its last floor, and how that ended.
    pub(super) floor: u8,
    pub(super) outcome: Outcome,
    pub(super) total: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Planting {
    pub(super) id: ObjectId,
    /// Among the plantings of its board, from 1.
    pub(super) position: usize,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Review {
    pub(super) visits: Vec<Visit>,
    /// Those on which anyone played, as they ended.
    pub(super) boards: Vec<Board>,
    /// The first hundred rows of each ladder.
    pub(super) depth: Vec<Row>,
    pub(super) menace: Vec<Row>,
    /// The list shows at most 200 a day.
    pub(super) shadowed: u64,
}

impl Visit {
    pub(super) fn best_total(&self) -> u32 {
        self.marbles.iter().map(|marble| marble.total).max().unwrap_or(0)
    }

    pub(super) fn killers(&self) -> impl Iterator<Item = &Object> {
        self.marbles.iter().filter_map(|marble| marble.killer.as_ref())
    }
}
