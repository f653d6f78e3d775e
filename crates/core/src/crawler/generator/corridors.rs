//! Corridors: step 3. They are found on a grid of 2 × 2 blocks, each named by its top left tile.

use pathfinding::prelude::astar;

use super::{INSIDE, Site, Zone};
use crate::crawler::floor::Area;
use crate::crawler::{Spot, Tile};

/// The least that a block can cost, which keeps the search's estimate honest.
const CHEAPEST: i32 = 8;

fn block(corner: Spot) -> Area {
    Area { corner, width: 2, height: 2 }
}

impl Site {
    /// Joins each room to the nearest that is already joined, and every other one to a second, so
    /// that there are loops and few dead ends.
    pub(super) fn dig_corridors(&mut self) {
        let corner = |spot: Spot| Spot::new(spot.x & !1, spot.y & !1);
        let mut hubs: Vec<_> = self.route.iter().map(|area| corner(area.centre())).collect();
        for next in 1..hubs.len() {
            let from = hubs[next];
            hubs[..next].sort_by_key(|hub| hub.steps_to(from));
            for &to in hubs[..next].iter().take(2 - next % 2) {
                self.dig(from, to);
            }
        }
    }

    fn dig(&mut self, from: Spot, to: Spot) {
        let site = &*self;
        let ways = |&spot: &Spot| {
            let blocks = [(2, 0), (0, 2), (-2, 0), (0, -2)].map(|(x, y)| spot.offset(x, y));
            let inside = blocks.into_iter().filter(|&next| INSIDE.grown(-1).contains(next));
            inside.map(move |next| (next, block(next).spots().map(|it| site.toil(it)).sum::<i32>()))
        };
        let found = astar(&from, ways, |spot| spot.steps_to(to) / 2 * CHEAPEST, |spot| *spot == to);
        for spot in found.into_iter().flat_map(|(way, _)| way).flat_map(|it| block(it).spots()) {
            if self.zone(spot) != Some(Zone::Room) {
                self.build(spot, Zone::Corridor, Tile::Path);
            }
        }
    }

    /// Corridors share what is dug, follow caves, and pierce a room's wall without running along it.
    fn toil(&self, spot: Spot) -> i32 {
        match self.zone(spot) {
            Some(Zone::Corridor | Zone::Room) => 2,
            Some(Zone::RoomWall) => 12,
            _ if self.floor.tile(spot).is_solid() => 4,
            _ => 3,
        }
    }
}
