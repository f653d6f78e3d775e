//! The feel of the marble. Every ruleset shares these: to change one, move it into `Ruleset`.

use crate::grudgeball::rules::COLUMNS;

/// The length of a cell's side.
pub const CELL: i32 = 1 << 16;
/// The rate of the simulation.
pub const TICKS_PER_SECOND: u16 = 60;
/// A marble that is still going after this is stuck.
pub const MAX_TICKS: u16 = 10 * TICKS_PER_SECOND;

/// From hundredths of a cell.
pub(in crate::grudgeball) const fn length(hundredths: i32) -> i32 {
    hundredths * CELL / 100
}

/// From hundredths of a cell a second.
const fn speed(hundredths: i32) -> i32 {
    length(hundredths) / TICKS_PER_SECOND as i32
}

/// From hundredths of a cell a second, each second.
const fn acceleration(hundredths: i32) -> i32 {
    speed(hundredths) / TICKS_PER_SECOND as i32
}

pub const MARBLE_RADIUS: i32 = length(22);
/// Where the walls stop the marble's centre.
pub(super) const LEFTMOST: i32 = MARBLE_RADIUS;
pub(super) const RIGHTMOST: i32 = COLUMNS as i32 * CELL - MARBLE_RADIUS;
pub(super) const GRAVITY: i32 = acceleration(1_400);
/// Slow enough to see a trap coming and to nudge.
pub(super) const MAX_FALL: i32 = speed(560);
pub(super) const MAX_SIDEWAYS: i32 = speed(800);
/// Each tick takes one part in this many from the sideways speed.
pub(super) const DRAG: i32 = 64;
/// Half the difference in sideways speed between one spin and the next.
pub(super) const SPIN_DRIFT: i32 = speed(9);

/// A nudge leaves the marble going its way at least this fast, whatever it was doing.
pub(super) const NUDGE_SPEED: i32 = speed(240);
/// What a nudge adds to a marble that is already going its way.
pub(super) const NUDGE_EXTRA: i32 = speed(120);

pub const PEG_RADIUS: i32 = length(20);
/// How far from the wall an outer peg stands: no marble can wedge itself behind it.
pub(super) const OUTER_PEG_INSET: i32 = length(18);
/// How much of its speed into a peg or a wall the marble gets back.
pub(super) const BOUNCE_PERCENT: i64 = 68;
/// A softer touch than this is rolling, and no event.
pub(super) const AUDIBLE_SPEED: i32 = speed(60);
/// A marble that lands on the very top of something round is moved this far off it.
pub(super) const TIP_OVER: i32 = length(2);

/// The radius of a round object.
pub const OBJECT_RADIUS: i32 = length(27);

/// How long a crusher takes to open and shut once.
pub const CRUSHER_BEAT_TICKS: u16 = 90;
/// How much of each beat it is shut for.
pub const CRUSHER_SHUT_TICKS: u16 = 60;
/// A crusher spans its cell's width, and this much above and below the middle.
pub(super) const CRUSHER_HALF_HEIGHT: i32 = length(26);

/// How far a magnet pulls.
pub const MAGNET_REACH: i32 = length(150);
/// The pull at one cell's distance, before it fades towards the edge of the reach.
pub(super) const MAGNET_PULL: i32 = acceleration(2_400);
/// A weaker pull than this earns no credit.
pub(super) const MAGNET_GRIP: i32 = acceleration(300);

/// How many cells past its own a fan blows.
pub const FAN_CELLS: i8 = 3;
pub(super) const FAN_PUSH: i32 = acceleration(2_000);

/// How many rows below its own a booster carries the marble through.
pub const BOOST_ROWS: u8 = 3;
/// The pause pays for the speed, so that no run reaches the goal in under three seconds.
pub(super) const BOOST_HOLD_TICKS: u8 = 14;
pub(super) const BOOST_SPEED: i32 = speed(1_200);

pub(super) const KICK_SPEED: i32 = speed(750);
/// Kicks go out more than up, or a field of bumpers would keep the marble for ever.
pub(super) const MAX_KICK_RISE: i32 = speed(420);
pub(super) const MIN_KICK_SIDEWAYS: i32 = speed(250);

const _: () = assert!(MARBLE_RADIUS + OBJECT_RADIUS < CELL / 2);
const _: () = assert!(MARBLE_RADIUS + PEG_RADIUS < CELL / 2 && OUTER_PEG_INSET < MARBLE_RADIUS);
