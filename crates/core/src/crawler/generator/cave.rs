//! The rock: steps 1, 9 and 10.

use super::{INSIDE, Site};
use crate::crawler::distances::Distances;
use crate::crawler::geometry::Grid;
use crate::crawler::{Spot, Tile};

const PASSES: usize = 6;
const FILL_PER_MILLE: i32 = 400;
const FILL_STEP_PER_MILLE: i32 = 12;
const MAX_FILL_PER_MILLE: i32 = 520;

impl Site {
    /// Noise, smoothed by a cellular automaton: a tile takes the side of most of the nine around it.
    pub(super) fn grow_cave(&mut self) {
        let fill = FILL_PER_MILLE + FILL_STEP_PER_MILLE * i32::from(self.depth);
        let fill = fill.min(MAX_FILL_PER_MILLE);
        let mut rock = Grid::from_fn(|_| self.dice.span(0..=249) * 4 < fill);
        for _ in 0..PASSES {
            let is_rock = |spot: &Spot| rock.get(*spot) != Some(false);
            rock = Grid::from_fn(|spot| spot.around(1).filter(is_rock).count() >= 5);
        }
        let tile = |spot| if rock.get(spot) == Some(true) { Tile::Wall } else { Tile::Floor };
        self.floor.tiles = Grid::from_fn(tile);
    }

    pub(super) fn build_border(&mut self) {
        INSIDE.rim().for_each(|spot| self.floor.tiles.set(spot, Tile::Wall));
    }

    /// Fills in every pocket that the hero could not walk to.
    pub(super) fn seal(&mut self) {
        let floor = &mut self.floor;
        let is_open = |spot| !floor.tile(spot).is_solid() || floor.cracked_wall == Some(spot);
        let reached = Distances::spread(&[floor.spawn], is_open, |_, _| false);
        for spot in Spot::all() {
            if reached.get(spot).is_none() && !floor.tile(spot).is_solid() {
                floor.tiles.set(spot, Tile::Wall);
            }
        }
    }
}
