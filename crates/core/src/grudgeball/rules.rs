//! The numbers of the game. Those of the marble are in [`physics`](super::physics), and those that
//! differ between versions are in [`Ruleset`](super::Ruleset).

use super::Side;

pub const COLUMNS: u8 = 9;
pub const ROWS: u8 = 24;
/// Reaching this row ends a run well.
pub const GOAL_ROW: u8 = ROWS - 1;
/// Where objects may stand.
pub const OBJECT_ROWS: std::ops::RangeInclusive<u8> = 2..=21;
pub const BAND_ROWS: u8 = 6;
/// The most Menace objects that a board can hold.
pub const TRAP_CAP: u8 = band_cap(Side::Menace) * (ROWS / BAND_ROWS);

/// Drops for each player and day.
pub const MARBLES: u8 = 3;
/// The most nudges in one run. Lower floors allow [fewer](nudges).
pub const NUDGES: usize = 2;
/// A marble that gets home on the last of these has reached the bottom.
pub const FLOORS: u8 = 20;
/// Coins in one run.
pub const MAX_COINS: u8 = 3;
/// How many spins the server deals from.
pub const SPINS: u8 = 16;
/// How long a run may stay open before the server settles it.
pub const OVERDUE_MS: i64 = 5 * 60_000;
/// How many players it takes to hide a name.
pub const FLAGS_TO_HIDE: usize = 3;
/// How many recent runs show as ghost trails.
pub const TRAILS: usize = 40;

pub(super) const POINTS_FOR_ROW: u32 = 100;
pub(super) const POINTS_FOR_COIN: u32 = 25;
pub(super) const POINTS_FOR_GOAL: u32 = 500;

/// A board closes at this many plantings, and takes no survivor or lent trap past as many objects.
pub const BOARD_SIZE: usize = 60;
/// Those who were already looking at a board when it closed can bring it up to this.
pub const MAX_BOARD_SIZE: usize = 70;
/// A rate is taken over at least this many marbles, so that one lucky kill tops no ladder.
pub const MIN_SAMPLE: u64 = 30;

/// How many objects of one side a band holds.
pub const fn band_cap(side: Side) -> u8 {
    match side {
        Side::Menace | Side::Angel => 14,
        Side::Neutral => 10,
    }
}

/// How many nudges a floor allows. With none, not even a program gets home as a habit.
pub const fn nudges(floor: u8) -> usize {
    match floor {
        ..=3 => NUDGES,
        4..=8 => 1,
        9.. => 0,
    }
}

/// How many traps the house lends to each planter of a board that has so many.
pub const fn lent_traps(planters: usize) -> u8 {
    match planters {
        ..=10 => 2,
        11..=20 => 1,
        21.. => 0,
    }
}

/// What ranks an object: its credit for each 10,000 marbles.
pub fn rate(credit: u64, marbles: u64) -> u64 {
    10_000 * credit / marbles.max(credit).max(MIN_SAMPLE)
}

/// Rounded half up, and 0 of none.
pub fn per_hundred(part: u64, whole: u64) -> u32 {
    (100 * part + whole / 2).checked_div(whole).map_or(0, |share| share as u32)
}
