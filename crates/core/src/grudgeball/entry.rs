//! An object on a board: as it is stored, and as the rest of the game sees it.

use serde::{Deserialize, Serialize};

use super::{Cell, ObjectId, Piece};
use crate::Hour;

/// Why a piece cannot stand in a cell. The message is for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    /// Outside rows 2 to 21, or a peg or a gate.
    #[error("Nothing can stand there. Pick a lit cell.")]
    IllegalCell,
    /// Another object is there.
    #[error("Someone got to that cell first. Pick another lit cell.")]
    CellTaken,
    /// The queue takes no more.
    #[error("That board has filled up. Pick a cell on the next one.")]
    BoardFull,
    /// The band has all that it may hold of this side.
    #[error("Those rows hold enough objects of that side. Pick other rows, or another object.")]
    BandFull,
    /// There would be no path, or too few real drops would get through.
    #[error("That would leave too few ways down. Pick a lit cell.")]
    Unsolvable,
}

/// Who put an object on the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The house added it.
    House,
    /// A player placed it.
    Player,
    /// It is the house's nameless stand-in for a purged object that the board cannot do without.
    Twin,
}

/// An object of a queue or a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placed {
    /// It names the board for which the object was planted, which need not be this one.
    pub id: ObjectId,
    /// Unique within this board.
    pub slot: u16,
    pub piece: Piece,
    pub cell: Cell,
    pub origin: Origin,
    /// Whether it is a trap that the house lent to its planter.
    pub is_lent: bool,
    /// When it goes live. In a queue of the first rules this can still move earlier.
    pub release_hour: Hour,
    /// On how many earlier days it has met marbles.
    pub(super) days: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) cell: Cell,
    pub(super) piece: Piece,
    pub(super) standing: Standing,
    /// `None` where they follow from its place in the lineup.
    #[serde(default)]
    pub(super) terms: Option<Terms>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Standing {
    Own,
    Twin,
    Gone,
    /// A lent trap that gave way to a planting.
    Displaced,
}

/// Whose an entry is, and when it goes live.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub(super) hour: u8,
    pub(super) role: Role,
    /// Its id, if it was made for another board.
    pub(super) guest: Option<ObjectId>,
    pub(super) days: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Role {
    House,
    Planted,
    Lent,
}

impl Entry {
    pub(super) fn new(cell: Cell, piece: Piece, terms: Terms) -> Self {
        Self { cell, piece, standing: Standing::Own, terms: Some(terms) }
    }

    /// An object of another board, which keeps its id here.
    pub(super) fn guest(placed: &Placed, cell: Cell, hour: Hour) -> Self {
        let (role, standing) = match placed.origin {
            Origin::Player if placed.is_lent => (Role::Lent, Standing::Own),
            Origin::Player => (Role::Planted, Standing::Own),
            Origin::House => (Role::House, Standing::Own),
            Origin::Twin => (Role::House, Standing::Twin),
        };
        let terms = Terms { guest: Some(placed.id), days: placed.days, ..Terms::new(role, hour) };
        Self { standing, ..Self::new(cell, placed.piece, terms) }
    }
}

impl Standing {
    /// Whether marbles meet it.
    pub(super) fn is_there(self) -> bool {
        matches!(self, Self::Own | Self::Twin)
    }

    pub(super) fn is_purged(self) -> bool {
        matches!(self, Self::Twin | Self::Gone)
    }
}

impl Terms {
    pub(super) fn new(role: Role, hour: Hour) -> Self {
        Self { hour: hour.get(), role, guest: None, days: 0 }
    }
}
