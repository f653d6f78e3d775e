//! What a board has before anything is planted.

use serde::{Deserialize, Serialize};

use super::Cell;
use super::rules::OBJECT_ROWS;
use crate::Day;
use crate::dice::{Dice, Stream};

const PEG_ROWS: std::ops::RangeInclusive<u8> = 3..=21;
const GATE_ROWS: [u8; 5] = [4, 8, 12, 16, 20];
/// How many pegs a row gets. Pegs are what makes a fall worth watching, so most rows have some.
const PEGS_IN_ROW: [u8; 6] = [0, 1, 1, 2, 2, 2];

/// The pegs and gates of one day.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terrain {
    /// Cells that marbles bounce off.
    pub pegs: Vec<Cell>,
    /// Cells that always stay empty.
    pub gates: Vec<Cell>,
}

impl Terrain {
    /// The terrain of a day, which is the same for every community.
    pub fn of(day: Day) -> Self {
        let mut dice = Dice::new(day.seed(), Stream::Terrain);
        let mut terrain = Self::default();
        for row in PEG_ROWS {
            let pegs = dice.pick(&PEGS_IN_ROW);
            let mut free: Vec<Cell> = Cell::in_row(row).collect();
            let mut take = || free.remove(dice.below(free.len() as u8).into());
            if GATE_ROWS.contains(&row) {
                terrain.gates.push(take());
            }
            terrain.pegs.extend((0..pegs).map(|_| take()));
        }
        terrain.pegs.sort();
        terrain
    }

    /// Whether an object may ever stand in this cell.
    pub fn allows(&self, cell: Cell) -> bool {
        OBJECT_ROWS.contains(&cell.row())
            && !self.pegs.contains(&cell)
            && !self.gates.contains(&cell)
    }
}
