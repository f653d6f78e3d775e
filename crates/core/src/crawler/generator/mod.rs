//! Makes a floor from a seed, in ten steps.
//!
//! Every room has a harmless way to every other, by construction: corridors join them all, and
//! whatever blocks or hurts is only put where a ring of harmless ground is left around it.

mod annexes;
mod cave;
mod corridors;
mod dwellers;
mod furniture;
mod rooms;
mod water;

use super::floor::Area;
use super::geometry::Grid;
use super::rules::{BOSS_RUSH, HEIGHT, WIDTH};
use super::{Dungeon, Floor, Guard, Spot, Theme, Tile};
use crate::dice::{Dice, Stream};

/// All but the border.
const INSIDE: Area = Area { corner: Spot::new(1, 1), width: WIDTH - 2, height: HEIGHT - 2 };

/// What a tile was built for, whatever lies on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Zone {
    Wild,
    RoomWall,
    Room,
    Corridor,
}

/// A floor that is being built.
struct Site {
    dungeon: Dungeon,
    depth: u8,
    dice: Dice,
    floor: Floor,
    zones: Grid<Zone>,
    /// The plain rooms, with the start first and then by how little they are off the way out.
    route: Vec<Area>,
}

impl Floor {
    /// The floor at a depth from 0, the same for everyone on the thread.
    pub fn generate(dungeon: Dungeon, depth: u8) -> Self {
        floor(dungeon, depth)
    }
}

fn floor(dungeon: Dungeon, depth: u8) -> Floor {
    let first_theme = Dice::new(dungeon.seed, Stream::CrawlerThemes).below(Theme::ALL.len() as u8);
    let theme = Theme::ALL[(usize::from(first_theme) + usize::from(depth)) % Theme::ALL.len()];
    let mut site = Site {
        dungeon,
        depth,
        dice: Dice::at_depth(dungeon.seed, depth, Stream::CrawlerLayout),
        floor: Floor { timed: true, ..Floor::solid(theme) },
        zones: Grid::filled(Zone::Wild),
        route: Vec::new(),
    };
    site.roll_fortunes();
    site.grow_cave();
    site.carve_rooms();
    site.dig_corridors();
    site.invite_merchant();
    site.place_features();
    site.decorate();
    site.flood();
    site.hide_secret_room();
    // Only from here on do comments count, so they add to a thread's floors and move nothing.
    site.add_community_gifts();
    site.build_border();
    site.seal();
    site.post_guards();
    site.floor
}

/// A floor of Boss Rush: one hall with four pillars to hide behind.
pub(super) fn arena(depth: u8) -> Floor {
    const THEMES: [Theme; BOSS_RUSH.len()] = [Theme::Archive, Theme::Cistern, Theme::Forge];
    let round = usize::from(depth).min(BOSS_RUSH.len() - 1);
    let hall = Area { corner: Spot::new(40, 32), width: 21, height: 17 };
    let middle = hall.centre();
    let mut floor = Floor::solid(THEMES[round]);
    for spot in hall.spots() {
        let tile = match ((spot.x - middle.x).abs(), (spot.y - middle.y).abs()) {
            (5..=6, 3..=4) => Tile::Wall,
            (0..=1, _) => Tile::Carpet,
            _ => Tile::Floor,
        };
        floor.tiles.set(spot, tile);
    }
    (floor.spawn, floor.exit) = (middle.offset(0, 6), middle);
    floor.tiles.set(floor.spawn, Tile::Spawn);
    floor.guards.push(Guard::alone(BOSS_RUSH[round], middle.offset(0, -2)));
    floor
}

impl Site {
    fn zone(&self, spot: Spot) -> Option<Zone> {
        self.zones.get(spot)
    }

    fn build(&mut self, spot: Spot, zone: Zone, tile: Tile) {
        self.zones.set(spot, zone);
        self.floor.tiles.set(spot, tile);
    }

    fn spot_in(&mut self, area: Area) -> Spot {
        let right = self.dice.span(0..=area.width - 1);
        area.corner.offset(right, self.dice.span(0..=area.height - 1))
    }
}
