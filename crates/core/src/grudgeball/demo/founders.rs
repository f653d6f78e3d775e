//! The twelve made-up players who built the demo board.

use crate::grudgeball::Direction::{self, Left, Right};
use crate::grudgeball::{Column, Inputs, Nudge, Spin};

pub(super) const GREG: &str = "gb_founder_greg";
pub(super) const MABEL: &str = "gb_founder_mabel";
pub(super) const OTIS: &str = "gb_founder_otis";
pub(super) const PRIYA: &str = "gb_founder_priya";
pub(super) const DMITRI: &str = "gb_founder_dmitri";
pub(super) const WANDA: &str = "gb_founder_wanda";
pub(super) const KOFI: &str = "gb_founder_kofi";
pub(super) const INES: &str = "gb_founder_ines";
pub(super) const YUKI: &str = "gb_founder_yuki";
pub(super) const BARNABY: &str = "gb_founder_barnaby";
pub(super) const LOTTE: &str = "gb_founder_lotte";
pub(super) const RAMON: &str = "gb_founder_ramon";

/// His movement on the Menace ladder, in the sample report.
pub(super) const PLACES_THAT_GREG_GAINED: i64 = 2;

/// A made-up player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Founder {
    /// `gb_founder_` and a first name.
    pub name: &'static str,
    pub streak_days: u32,
    column: u8,
    spin: u8,
    nudges: &'static [(u32, Direction)],
}

impl Founder {
    /// Their best drop on the demo board.
    pub fn best_run(&self) -> Inputs {
        let nudges: Vec<_> = self.nudges.iter().map(|&(tick, dir)| Nudge { tick, dir }).collect();
        Inputs {
            aim_col: self.column.try_into().unwrap_or(Column::CENTRE),
            spin: Spin::dealt(self.spin),
            nudges: nudges.try_into().unwrap_or_default(),
        }
    }
}

const fn founder(
    name: &'static str,
    streak_days: u32,
    (column, spin): (u8, u8),
    nudges: &'static [(u32, Direction)],
) -> Founder {
    Founder { name, streak_days, column, spin, nudges }
}

/// In the order in which they played, which breaks ties.
pub static FOUNDERS: [Founder; 12] = [
    founder(GREG, 9, (4, 6), &[(32, Left), (105, Left)]),
    founder(MABEL, 23, (0, 2), &[(169, Right), (224, Left)]),
    founder(OTIS, 4, (2, 10), &[(58, Left), (242, Right)]),
    founder(PRIYA, 15, (8, 11), &[(55, Right), (203, Right)]),
    founder(DMITRI, 2, (3, 11), &[(86, Left), (106, Right)]),
    founder(WANDA, 31, (1, 7), &[(170, Left), (171, Left)]),
    founder(KOFI, 7, (8, 14), &[(75, Left), (84, Right)]),
    founder(INES, 12, (0, 3), &[(163, Left), (237, Left)]),
    founder(YUKI, 1, (5, 5), &[(141, Right), (180, Right)]),
    founder(BARNABY, 18, (0, 10), &[(150, Right), (178, Left)]),
    founder(LOTTE, 5, (8, 13), &[(59, Left), (80, Left)]),
    founder(RAMON, 3, (5, 3), &[(131, Left), (155, Left)]),
];
