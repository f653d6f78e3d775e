//! Finding the way, so that one key or one tap can cross a floor.

use pathfinding::prelude::bfs;

use super::geometry::Tiles;
use super::{Direction, Floor, Point, Room, Tile};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The next room worth a look: the nearest not known to be dangerous, then monsters, then the
    /// boss. When no room is left, the stairs.
    Explore,
    /// The stairs, once they have been seen.
    Stairs,
    /// A tile that has been seen.
    Tile(Point),
}

impl Floor {
    /// The steps to a goal, keeping out of danger where there is a way round. It is empty if the
    /// party is there, and `None` if the party knows of no such place.
    pub fn route(&self, goal: Goal) -> Option<Vec<Direction>> {
        match goal {
            Goal::Explore => {
                let ever_bolder: [&[Tile]; 3] = [&[Tile::Monsters, Tile::Boss], &[Tile::Boss], &[]];
                let next = ever_bolder.into_iter().find_map(|shunned| self.route_to_room(shunned));
                next.or_else(|| self.route(Goal::Stairs))
            }
            Goal::Stairs => self.route(Goal::Tile(self.stairs)),
            Goal::Tile(point) if self.seen.contains(point) && self.open.contains(point) => {
                self.safe_route(point).or_else(|| self.path(|it| it == point, &Tiles::default()))
            }
            Goal::Tile(_) => None,
        }
    }

    /// Whether no room is left that is worth a look.
    pub fn is_explored(&self) -> bool {
        !self.rooms.iter().any(Room::is_unfinished)
    }

    pub fn are_stairs_known(&self) -> bool {
        self.seen.contains(self.stairs)
    }

    /// Whether the party knows the stairs, and can reach them with no fight.
    pub(in crate::rules) fn has_way_down(&self) -> bool {
        let room = self.room_at(self.stairs).map(|index| &self.rooms[index]);
        self.are_stairs_known()
            && !room.is_some_and(Room::may_be_dangerous)
            && self.safe_route(self.stairs).is_some()
    }

    /// To the nearest unfinished room, never entering one with a shunned mark.
    pub(in crate::rules) fn route_to_room(&self, shunned: &[Tile]) -> Option<Vec<Direction>> {
        let wanted = self.tiles_of(Room::is_unfinished);
        let barred = self.tiles_of(|room| shunned.contains(&room.mark()));
        self.path(|point| wanted.contains(point), &barred)
    }

    fn safe_route(&self, to: Point) -> Option<Vec<Direction>> {
        let barred = self.tiles_of(|room| room.may_be_dangerous() && !room.area.contains(to));
        self.path(|point| point == to, &barred)
    }

    fn tiles_of(&self, is_wanted: impl Fn(&Room) -> bool) -> Tiles {
        let mut tiles = Tiles::default();
        self.rooms.iter().filter(|room| is_wanted(room)).for_each(|room| tiles.fill(room.area));
        tiles
    }

    fn path(&self, is_goal: impl Fn(Point) -> bool, barred: &Tiles) -> Option<Vec<Direction>> {
        let neighbours = |point: &Point| {
            let around = Direction::ALL.map(|direction| point.towards(direction));
            around.into_iter().filter(|&it| self.open.contains(it) && !barred.contains(it))
        };
        let points = bfs(&self.party, neighbours, |&point| is_goal(point))?;
        let step =
            |pair: &[Point]| Direction::ALL.into_iter().find(|&it| pair[0].towards(it) == pair[1]);
        points.windows(2).map(step).collect()
    }
}

impl Room {
    fn is_unfinished(&self) -> bool {
        match self.mark() {
            Tile::Ground => false,
            Tile::Shop => !self.is_visited,
            _ => true,
        }
    }

    fn may_be_dangerous(&self) -> bool {
        matches!(self.mark(), Tile::Unknown | Tile::Monsters | Tile::Boss)
    }
}
