//! One level of a dungeon.

mod guard;
mod picture;
mod room;

pub use self::guard::{Guard, Role};
pub use self::picture::BadPicture;
pub(super) use self::room::Area;
pub use self::room::{Room, RoomKind};
use super::geometry::{Grid, Point};
use super::rules::UNITS_PER_PX;
use super::{Modifier, Omen, Spot, Theme, Tile};

/// One level of a dungeon.
///
/// It prints as a picture in the glyphs of [`Tile`] and [`Species`](super::Species), and parses from one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Floor {
    pub theme: Theme,
    /// Its twist. Every generated floor has one, except in Boss Rush.
    pub modifier: Option<Modifier>,
    /// Whether it has a timer and waves.
    pub timed: bool,
    /// Where the merchant stands. He sells to anywhere on his floor.
    pub merchant: Option<Spot>,
    /// Its random events, each after so many steps from tile to tile.
    pub omens: Vec<(u32, Omen)>,
    /// The monsters that it starts with, its boss included. Only they count for the lock and Greed.
    pub guards: Vec<Guard>,
    pub(super) tiles: Grid<Tile>,
    pub(super) rooms: Vec<Room>,
    pub(super) spawn: Spot,
    pub(super) exit: Spot,
    pub(super) cracked_wall: Option<Spot>,
}

impl Floor {
    pub fn tile(&self, spot: Spot) -> Tile {
        self.tiles.get(spot).unwrap_or(Tile::Wall)
    }

    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    pub fn spawn(&self) -> Spot {
        self.spawn
    }

    /// Where the exit is. In Boss Rush the tile appears when the boss falls.
    pub fn exit(&self) -> Spot {
        self.exit
    }

    /// A wall that hides a secret room, and falls when the hero comes up to it.
    pub fn cracked_wall(&self) -> Option<Spot> {
        self.cracked_wall
    }

    /// Whether nothing solid lies on the line between two places.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        const STRIDE_UNITS: i32 = 6 * UNITS_PER_PX;
        let way = to - from;
        let strides = way.x.abs().max(way.y.abs()) / STRIDE_UNITS + 1;
        let along = |stride| Point { x: way.x * stride / strides, y: way.y * stride / strides };
        (1..strides).all(|stride| !self.tile((from + along(stride)).spot()).is_solid())
    }
}
