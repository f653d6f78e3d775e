//! Where the hero went on one floor, for a ghost to walk again.

use serde::{Deserialize, Serialize};

use super::rules::seconds;
use super::{Point, Spot};

const STRIDE_TICKS: u32 = 15;
/// The rest of a longer floor is not kept.
const MAX_TICKS: u32 = seconds(180);

/// The hero's column and row, four times a second. It gives away no input, so it cannot be sent
/// back as a run.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail(Vec<u8>);

impl Trail {
    /// Takes in the place at which a tick begins.
    pub(super) fn note(&mut self, tick: u32, spot: Spot) {
        if tick.is_multiple_of(STRIDE_TICKS) && tick < MAX_TICKS {
            self.0.extend([spot.x as u8, spot.y as u8]);
        }
    }

    /// Where the ghost is at a tick, until its trail ends.
    pub fn at(&self, tick: u32) -> Option<Point> {
        let (spots, _) = self.0.as_chunks();
        let place = |index: usize| {
            spots.get(index).map(|&[x, y]: &[u8; 2]| Spot::new(x.into(), y.into()).centre())
        };
        let index = (tick / STRIDE_TICKS) as usize;
        let from = place(index)?;
        let way = place(index + 1).unwrap_or(from) - from;
        let covered = |length: i32| length * (tick % STRIDE_TICKS) as i32 / STRIDE_TICKS as i32;
        Some(from + Point { x: covered(way.x), y: covered(way.y) })
    }
}
