//! The eight things that can be planted.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

/// What an object is. It prints as, and parses from, its name on the wire.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum Kind {
    /// Kills on touch.
    Spike,
    /// Opens and shuts on a beat, and kills while shut.
    Crusher,
    /// Pulls marbles that pass nearby.
    Magnet,
    /// Blows marbles along its row.
    Fan,
    /// Wraps the marble, which then survives its next deadly touch.
    Cushion,
    /// Fires the marble through the next three rows unharmed.
    Booster,
    /// Gives a coin.
    Coin,
    /// Kicks the marble away.
    Bumper,
}

/// Whose side an object is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// Earns kills.
    Menace,
    /// Earns saves.
    Angel,
    /// Earns both.
    Neutral,
}

/// Left or right, for a fan or a nudge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Towards column 8.
    Right,
}

impl Direction {
    /// -1 or 1.
    pub const fn sign(self) -> i8 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }
}

/// What an object can do to the depth that a drop reaches. The checks of a board rely on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    None,
    /// It can end a drop, and moves nothing.
    Kills,
    /// It can move or save a drop, which may then end anywhere.
    Diverts,
}

struct Traits {
    side: Side,
    effect: Effect,
    /// No way down leads through its cell.
    blocks_paths: bool,
    /// For pictures of boards and for stored values, so it never changes.
    glyph: char,
}

const LEFT_FAN_GLYPH: char = '<';

impl Kind {
    /// In the order of the palette.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        Self::iter()
    }

    const fn traits(self) -> Traits {
        let (side, effect, blocks_paths, glyph) = match self {
            Self::Spike => (Side::Menace, Effect::Kills, true, '^'),
            Self::Crusher => (Side::Menace, Effect::Kills, false, 'X'),
            Self::Magnet => (Side::Menace, Effect::Diverts, false, 'U'),
            Self::Fan => (Side::Menace, Effect::Diverts, false, '>'),
            Self::Cushion => (Side::Angel, Effect::Diverts, false, '='),
            Self::Booster => (Side::Angel, Effect::Diverts, false, 'V'),
            Self::Coin => (Side::Angel, Effect::None, false, '$'),
            Self::Bumper => (Side::Neutral, Effect::Diverts, true, 'O'),
        };
        Traits { side, effect, blocks_paths, glyph }
    }

    pub const fn side(self) -> Side {
        self.traits().side
    }

    /// Whether touching it can kill.
    pub const fn is_deadly(self) -> bool {
        matches!(self.effect(), Effect::Kills)
    }

    pub(super) const fn effect(self) -> Effect {
        self.traits().effect
    }

    pub(super) const fn blocks_paths(self) -> bool {
        self.traits().blocks_paths
    }
}

/// A type of object and the way it faces. Only a fan can face left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Piece {
    kind: Kind,
    facing: Direction,
}

impl Piece {
    /// The piece with this type and `rot`, which is 0, or 1 for a fan that blows left.
    pub const fn new(kind: Kind, rot: u8) -> Option<Self> {
        match (kind, rot) {
            (_, 0) => Some(Self { kind, facing: Direction::Right }),
            (Kind::Fan, 1) => Some(Self { kind, facing: Direction::Left }),
            _ => None,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Kind::all().flat_map(|kind| (0..2).filter_map(move |rot| Self::new(kind, rot)))
    }

    pub const fn kind(self) -> Kind {
        self.kind
    }

    /// The way a fan blows.
    pub const fn facing(self) -> Direction {
        self.facing
    }

    /// The way it faces, as the wire has it.
    pub const fn rot(self) -> u8 {
        matches!(self.facing, Direction::Left) as u8
    }
}

impl From<Kind> for Piece {
    fn from(kind: Kind) -> Self {
        Self { kind, facing: Direction::Right }
    }
}

/// The glyph of a piece, in pictures of boards and in stored values.
impl From<Piece> for char {
    fn from(piece: Piece) -> Self {
        match piece.facing {
            Direction::Left => LEFT_FAN_GLYPH,
            Direction::Right => piece.kind.traits().glyph,
        }
    }
}

impl TryFrom<char> for Piece {
    type Error = &'static str;

    fn try_from(glyph: char) -> Result<Self, Self::Error> {
        Self::all().find(|&piece| char::from(piece) == glyph).ok_or("no piece has this glyph")
    }
}
