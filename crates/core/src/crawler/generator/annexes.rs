//! Small rooms that open off the plain ones: steps 7 and 8.

use super::furniture::GIFTS;
use super::{INSIDE, Site, Zone};
use crate::crawler::floor::Area;
use crate::crawler::rules::scaled;
use crate::crawler::{RoomKind, Spot, Tile};

const SECRET_PCT: i32 = 60;

impl Site {
    pub(super) fn hide_secret_room(&mut self) {
        if !self.dice.percent(SECRET_PCT) {
            return;
        }
        let first = self.dice.span(1..=4) as usize;
        if let Some((door, middle)) = self.add_annex(RoomKind::Secret, first) {
            self.floor.tiles.set(door, Tile::Wall);
            self.floor.cracked_wall = Some(door);
            self.floor.tiles.set(middle, Tile::Power);
            self.floor.tiles.set(middle.offset(-1, -1), Tile::Chest);
            self.floor.tiles.set(middle.offset(1, 1), Tile::Chest);
        }
    }

    pub(super) fn add_community_gifts(&mut self) {
        for number in 0..self.dungeon.bonus_rooms() {
            if let Some((_, middle)) = self.add_annex(RoomKind::Bonus, number.into()) {
                self.floor.tiles.set(middle, Tile::Bonus);
            }
        }
        for (tile, count) in GIFTS {
            self.scatter(tile, scaled(count, [self.dungeon.multiplier_pct()]) - count);
        }
    }

    /// Builds onto the first room, from this one on, that has space. Gives the door and the middle.
    fn add_annex(&mut self, kind: RoomKind, first: usize) -> Option<(Spot, Spot)> {
        let rooms = self.route.iter().cycle().skip(first).take(self.route.len());
        let sites = rooms.map(|&room| self.sites_beside(room)).find(|sites| !sites.is_empty())?;
        let (door, area) = self.dice.pick(&sites);
        self.add_room(area, kind);
        area.spots().for_each(|spot| self.floor.tiles.set(spot, Tile::Carpet));
        self.build(door, Zone::Corridor, Tile::Path);
        Some((door, area.centre()))
    }

    /// Each tile of a room's wall that could be a door, with the 3 × 3 tiles behind it.
    fn sites_beside(&self, room: Area) -> Vec<(Spot, Area)> {
        let behind = |door: Spot| {
            let inner = door.neighbours().into_iter().find(|&spot| room.contains(spot))?;
            let middle = door.offset(2 * (door.x - inner.x), 2 * (door.y - inner.y));
            Some((door, Area { corner: middle.offset(-1, -1), width: 3, height: 3 }))
        };
        let is_free = |area: Area| {
            area.spots().all(|it| INSIDE.contains(it) && self.zone(it) == Some(Zone::Wild))
                && area.rim().all(|it| matches!(self.zone(it), Some(Zone::Wild | Zone::RoomWall)))
        };
        room.rim().filter_map(behind).filter(|&(_, area)| is_free(area)).collect()
    }
}
