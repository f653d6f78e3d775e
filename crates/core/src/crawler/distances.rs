//! How many steps it is from everywhere to somewhere.

use std::collections::VecDeque;

use super::Spot;
use super::geometry::Grid;

const UNREACHED: u16 = u16::MAX;

/// Steps from each tile to the nearest of some sources.
///
/// One such field steers every monster at once, and is spread again at each step of the hero. A
/// general search, with its hash map, would be most of the cost of a replay.
#[derive(Debug, Clone)]
pub(super) struct Distances(Grid<u16>);

impl Distances {
    /// Spreads over open tiles, nearest first, until one is enough or none is left.
    pub(super) fn spread(
        sources: &[Spot],
        is_open: impl Fn(Spot) -> bool,
        is_enough: impl Fn(Spot, u16) -> bool,
    ) -> Self {
        let mut grid = Grid::filled(UNREACHED);
        sources.iter().for_each(|&spot| grid.set(spot, 0));
        let mut queue: VecDeque<_> = sources.iter().map(|&spot| (spot, 0)).collect();
        while let Some((spot, steps)) = queue.pop_front().filter(|it| !is_enough(it.0, it.1)) {
            for next in spot.neighbours() {
                if grid.get(next) == Some(UNREACHED) && is_open(next) {
                    grid.set(next, steps + 1);
                    queue.push_back((next, steps + 1));
                }
            }
        }
        Self(grid)
    }

    pub(super) fn get(&self, spot: Spot) -> Option<u16> {
        self.0.get(spot).filter(|&steps| steps != UNREACHED)
    }

    /// The next tile toward a source. It may be a diagonal one, but never across a corner.
    pub(super) fn downhill(&self, from: Spot) -> Option<Spot> {
        let here = self.get(from)?;
        let is_reached = |x, y| self.get(Spot::new(x, y)).is_some();
        let ways = from.around(1).filter(|to| is_reached(to.x, from.y) && is_reached(from.x, to.y));
        let (steps, to) = ways.filter_map(|to| Some((self.get(to)?, to))).min_by_key(|it| it.0)?;
        (steps < here).then_some(to)
    }
}
