//! The rules' fixed-point measures, in the cells and floats that drawing uses.

use grudgeball_client::number::Within;
use grudgeball_core::grudgeball::physics::{self, CRUSHER_BEAT_TICKS, CRUSHER_SHUT_TICKS, Vector};
use grudgeball_core::grudgeball::{Cell, Point as Tenths, rules};

use super::brush::{Point, at};

pub(crate) const COLUMNS: f64 = rules::COLUMNS as f64;
pub(super) const ROWS: f64 = rules::ROWS as f64;
pub(super) const TICKS_PER_SECOND: f64 = physics::TICKS_PER_SECOND as f64;
pub(super) const MARBLE_RADIUS: f64 = cells(physics::MARBLE_RADIUS);
pub(super) const OBJECT_RADIUS: f64 = cells(physics::OBJECT_RADIUS);
pub(super) const MAGNET_REACH: f64 = cells(physics::MAGNET_REACH);
pub(super) const FAN_REACH: f64 = physics::FAN_CELLS as f64;

/// How long a crusher's jaws take to move. They move only while it is harmless.
const SWING_TICKS: f64 = 7.0;

pub(super) const fn cells(length: i32) -> f64 {
    length as f64 / physics::CELL as f64
}

pub(crate) fn to_point(vector: Vector) -> Point {
    at(cells(vector.x), cells(vector.y))
}

pub(crate) fn centre(cell: Cell) -> Point {
    to_point(Vector::centre_of(cell))
}

/// The nearest cell, even for a point off the board.
pub(crate) fn cell_at(point: Point) -> Cell {
    Cell::nearest(point.x.floor() as i32, point.y.floor() as i32)
}

/// A recorded path, whose points are in tenths of a cell.
pub(crate) fn path(points: &[Tenths]) -> Vec<Point> {
    points.iter().map(|point| at(f64::from(point.0) / 10.0, f64::from(point.1) / 10.0)).collect()
}

pub(super) fn peg_circle(cell: Cell) -> (Point, f64) {
    (to_point(physics::peg_centre(cell)), cells(physics::PEG_RADIUS))
}

/// A crusher's jaws, from 0 when open to 1 when shut.
pub(super) fn crusher_bite(cell: Cell, tick: f64) -> f64 {
    let (beat_ticks, shut_ticks) = (f64::from(CRUSHER_BEAT_TICKS), f64::from(CRUSHER_SHUT_TICKS));
    let beat = f64::from(physics::crusher_beat(cell, (tick % beat_ticks) as u16)) + tick.fract();
    let from_shut = (beat - shut_ticks).min(beat_ticks - beat);
    (1.0 - from_shut / SWING_TICKS).within(0.0, 1.0)
}
