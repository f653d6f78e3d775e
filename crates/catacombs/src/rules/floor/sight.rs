//! What the party can see, and what it looks like.

use std::fmt;

use super::geometry::Tiles;
use super::{Contents, Floor, Point, Room};
use crate::rules::numbers::TORCH_TILES;

/// What is on a tile. From `Unknown` on, each marks the middle of a room and tells what it holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Wall,
    Ground,
    Corridor,
    Stairs,
    Party,
    Unknown,
    Monsters,
    Boss,
    Treasure,
    Shop,
    Event,
}

impl Tile {
    /// A word or two, for a legend.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Ground => "floor",
            Self::Corridor => "corridor",
            Self::Stairs => "stairs",
            Self::Party => "you",
            Self::Unknown => "unexplored",
            Self::Monsters => "monsters",
            Self::Boss => "boss",
            Self::Treasure => "treasure",
            Self::Shop => "shop",
            Self::Event => "event",
        }
    }
}

/// A tile that the party has seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sight {
    pub tile: Tile,
    /// Whether it is in view now, and not only remembered.
    pub is_lit: bool,
}

/// The look of five floors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    /// Floors 1 to 5: moss and bones.
    Crypt,
    /// 6 to 10: iron and embers.
    Furnace,
    /// 11 to 15: ice.
    Glacier,
    /// 16 to 20: the Archlich's own halls.
    Sanctum,
}

impl Theme {
    /// Such as "The Mossy Crypt". At most 18 characters.
    pub fn name(self) -> &'static str {
        ["The Mossy Crypt", "The Old Furnace", "The Buried Glacier", "The Last Sanctum"]
            [self as usize]
    }

    /// The ASCII character for a tile.
    pub fn glyph(self, tile: Tile) -> char {
        match tile {
            Tile::Wall => ['#', '%', '=', 'X'][self as usize],
            Tile::Ground => ['.', ',', '\'', '.'][self as usize],
            Tile::Corridor => ':',
            Tile::Stairs => '>',
            Tile::Party => '@',
            Tile::Unknown => '?',
            Tile::Monsters => 'm',
            Tile::Boss => 'B',
            Tile::Treasure => '*',
            Tile::Shop => '$',
            Tile::Event => '!',
        }
    }

    pub(in crate::rules) fn welcome(self) -> &'static str {
        match self {
            Self::Crypt => "The gate shuts behind you. Somewhere below, water drips on bone.",
            Self::Furnace => "The walls are warm. Someone has kept the fires fed for ages.",
            Self::Glacier => "Your breath hangs in the air. There are faces in the ice.",
            Self::Sanctum => "No dust, no cobwebs. You are expected.",
        }
    }

    pub(in crate::rules) fn empty_rooms(self) -> [&'static str; 3] {
        match self {
            Self::Crypt => [
                "Rows of skulls watch you pass. None objects.",
                "Only moss here, and a boot with no owner.",
                "The coffins are all empty. You try not to wonder.",
            ],
            Self::Furnace => [
                "Cold anvils, and ash to the ankle.",
                "Chains sway overhead, though there is no wind.",
                "A slate counts the days since the last accident: none.",
            ],
            Self::Glacier => [
                "Icicles chime as you pass. Nothing else stirs.",
                "A camp fire stands frozen in mid-flicker.",
                "Footprints go to the middle of the room, and stop.",
            ],
            Self::Sanctum => [
                "The candles lean towards you, then lose interest.",
                "A row of fresh plinths. One has your name on it.",
                "A table is laid for guests. You do not stay.",
            ],
        }
    }
}

impl Floor {
    /// What the party knows of a tile, if anything.
    pub fn look(&self, point: Point) -> Option<Sight> {
        let is_lit = self.lit.contains(point);
        self.seen.contains(point).then(|| Sight { tile: self.tile(point), is_lit })
    }

    /// The landmarks that the party has seen, and the party.
    pub fn landmarks(&self) -> impl Iterator<Item = Tile> {
        let places =
            self.rooms.iter().map(|room| room.area.centre()).chain([self.stairs, self.party]);
        places.filter_map(|point| self.look(point)).map(|sight| sight.tile)
    }

    fn tile(&self, point: Point) -> Tile {
        match self.room_at(point).map(|index| &self.rooms[index]) {
            _ if point == self.party => Tile::Party,
            _ if point == self.stairs => Tile::Stairs,
            Some(room) if point == room.area.centre() => room.mark(),
            Some(_) => Tile::Ground,
            None if self.open.contains(point) => Tile::Corridor,
            None => Tile::Wall,
        }
    }

    /// Lights the whole of the room that the party is in, and whatever its torch reaches.
    pub(super) fn light(&mut self) {
        self.lit = Tiles::default();
        if let Some(room) = self.room_at(self.party) {
            self.lit.fill(self.rooms[room].area.with_border());
        }
        let (across, down) = TORCH_TILES;
        let rows = (-across..=across).flat_map(|dx| [(dx, -down), (dx, down)]);
        let columns = (-down..=down).flat_map(|dy| [(-across, dy), (across, dy)]);
        for (dx, dy) in rows.chain(columns) {
            let length = dx.abs().max(dy.abs());
            for step in 0..=length {
                let nearest =
                    |delta: i32| (2 * delta * step + delta.signum() * length) / (2 * length);
                let point = Point { x: self.party.x + nearest(dx), y: self.party.y + nearest(dy) };
                self.lit.insert(point);
                if !self.open.contains(point) {
                    break;
                }
            }
        }
        self.seen.add(&self.lit);
    }

    /// Maps the rooms that a corridor joins to the party's, with what they hold. Gives how many
    /// of them were news.
    pub(in crate::rules) fn scout(&mut self) -> usize {
        let Some(here) = self.room_at(self.party) else { return 0 };
        let here = self.rooms[here].area;
        let mut news = 0;
        for corridor in &self.corridors {
            let meets = |room| corridor.iter().any(|stretch| stretch.overlaps(room));
            if meets(here) {
                corridor.iter().for_each(|stretch| self.seen.fill(stretch.with_border()));
                for room in self.rooms.iter_mut().filter(|room| meets(room.area)) {
                    self.seen.fill(room.area.with_border());
                    news += usize::from(!std::mem::replace(&mut room.is_known, true));
                }
            }
        }
        news
    }
}

impl Room {
    pub(super) fn mark(&self) -> Tile {
        match &self.contents {
            // A boss is never a surprise: the party can finish the floor first.
            Contents::Monsters(group) if group[0].species.is_boss() => Tile::Boss,
            _ if !self.is_known => Tile::Unknown,
            Contents::Monsters(_) => Tile::Monsters,
            Contents::Treasure => Tile::Treasure,
            Contents::Shop(_) => Tile::Shop,
            Contents::Event => Tile::Event,
            Contents::Nothing => Tile::Ground,
        }
    }
}

/// The map as the party knows it, in ASCII.
impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..Self::HEIGHT).try_for_each(|y| {
            let sights = (0..Self::WIDTH).map(|x| self.look(Point { x, y }));
            let row = sights.map(|sight| sight.map_or(' ', |it| self.theme().glyph(it.tile)));
            writeln!(f, "{}", row.collect::<String>().trim_end())
        })
    }
}
