//! Magnets and fans, which act at a distance. Both push sideways only, so no number of them can
//! hold a marble in the air.

use super::numbers::*;
use super::{Event, Marble, Vector};
use crate::grudgeball::{Cell, Direction, Kind, Layout, Piece};

/// The cells in which a piece can affect a marble.
pub fn reach(cell: Cell, piece: Piece) -> impl Iterator<Item = Cell> {
    let (columns, rows) = match (piece.kind(), piece.facing()) {
        (Kind::Magnet, _) => (-1..=1, -1..=1),
        (Kind::Fan, Direction::Left) => (-FAN_CELLS..=0, 0..=0),
        (Kind::Fan, Direction::Right) => (0..=FAN_CELLS, 0..=0),
        _ => (0..=0, 0..=0),
    };
    rows.flat_map(move |down| columns.clone().filter_map(move |right| cell.offset(right, down)))
}

/// The sum of the pushes in one tick, and the strongest of them.
#[derive(Default)]
struct Pushes {
    total: i32,
    strongest: i32,
    source: Option<Cell>,
}

impl Pushes {
    fn add(&mut self, source: Cell, push: i32) {
        self.total += push;
        if push.abs() > self.strongest.max(MAGNET_GRIP) {
            (self.strongest, self.source) = (push.abs(), Some(source));
        }
    }
}

impl Marble {
    /// The sideways push of this tick.
    pub(super) fn feel_fields(&mut self, layout: &Layout, tell: &mut impl FnMut(Event)) -> i32 {
        let here = self.cell();
        let mut pushes = Pushes::default();
        if layout.is_pulled(here) {
            for down in -1..=1 {
                for cell in (-1..=1).filter_map(|right| here.offset(right, down)) {
                    if layout.piece(cell) == Some(Kind::Magnet.into()) {
                        pushes.add(cell, pull(Vector::centre_of(cell) - self.position));
                    }
                }
            }
        }
        if layout.is_blown(here) {
            for direction in [Direction::Left, Direction::Right] {
                if let Some(fan) = nearest_fan(layout, here, direction) {
                    pushes.add(fan, i32::from(direction.sign()) * FAN_PUSH);
                }
            }
        }
        if let Some(source) = pushes.source {
            let before = self.steered.replace((source, self.tick));
            if before.is_none_or(|(cell, _)| cell != source) {
                tell(Event::Steered(source));
            }
        }
        pushes.total
    }
}

/// Grows with distance like a spring, then fades to nothing at the edge of the reach.
fn pull(to_magnet: Vector) -> i32 {
    const REACH_SQUARED: i64 = (MAGNET_REACH as i64).pow(2);
    let fade = (REACH_SQUARED - to_magnet.dot(to_magnet)).max(0);
    let spring = i64::from(to_magnet.x) * i64::from(MAGNET_PULL) / i64::from(CELL);
    (spring * fade / REACH_SQUARED) as i32
}

/// Fans that blow the same way do not add up.
fn nearest_fan(layout: &Layout, here: Cell, blowing: Direction) -> Option<Cell> {
    let mut upwind = (0..=FAN_CELLS).map_while(|steps| here.offset(-blowing.sign() * steps, 0));
    upwind.find(|&cell| {
        layout.piece(cell).is_some_and(|it| it.kind() == Kind::Fan && it.facing() == blowing)
    })
}
