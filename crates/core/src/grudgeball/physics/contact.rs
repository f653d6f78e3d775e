//! What a touch does.

use super::marble::Boost;
use super::numbers::*;
use super::{Event, Marble, Vector};
use crate::grudgeball::layout::Tile;
use crate::grudgeball::rules::{COLUMNS, MAX_COINS};
use crate::grudgeball::{Cell, Kind, Layout, Outcome, Ruleset};

const PEG_DISTANCE: i32 = MARBLE_RADIUS + PEG_RADIUS;
const OBJECT_DISTANCE: i32 = MARBLE_RADIUS + OBJECT_RADIUS;

/// What the marble's centre must enter to touch an object.
enum Shape {
    /// A circle of this radius around the middle of the cell.
    Round(i32),
    /// A bar across the cell, while it is shut.
    Jaws,
    /// The marble passes through.
    None,
}

impl Shape {
    const fn of(kind: Kind, ruleset: Ruleset) -> Self {
        match kind {
            Kind::Spike | Kind::Coin | Kind::Bumper => Self::Round(OBJECT_DISTANCE),
            Kind::Cushion | Kind::Booster => Self::Round(MARBLE_RADIUS + ruleset.help_radius()),
            Kind::Crusher => Self::Jaws,
            Kind::Magnet | Kind::Fan => Self::None,
        }
    }

    /// The radius of a circle around all of it.
    const fn extent(self) -> i32 {
        match self {
            Self::Round(distance) => distance,
            Self::Jaws => CELL,
            Self::None => 0,
        }
    }
}

/// Where a peg stands: in the middle of its cell, or against the wall in an outer column.
pub fn peg_centre(cell: Cell) -> Vector {
    let Vector { x, y } = Vector::centre_of(cell);
    match cell.column() {
        0 => Vector { x: OUTER_PEG_INSET, y },
        last if last == COLUMNS - 1 => Vector { x: x + CELL / 2 - OUTER_PEG_INSET, y },
        _ => Vector { x, y },
    }
}

/// How far a crusher is through its beat, so many ticks after the release. It is shut until
/// [`CRUSHER_SHUT_TICKS`], and open from then until [`CRUSHER_BEAT_TICKS`]. Neighbours are out of step.
pub fn crusher_beat(cell: Cell, tick: u16) -> u16 {
    let phase = 37 * u16::from(cell.column()) + 23 * u16::from(cell.row());
    (tick % CRUSHER_BEAT_TICKS + phase) % CRUSHER_BEAT_TICKS
}

/// Whether a crusher kills, so many ticks after the release.
pub fn is_crusher_shut(cell: Cell, tick: u16) -> bool {
    crusher_beat(cell, tick) < CRUSHER_SHUT_TICKS
}

/// A circle around all the places in a cell where the marble's centre can make a touch.
pub(super) fn touch_circle(cell: Cell, layout: &Layout) -> (Vector, i32) {
    match layout.tile(cell) {
        Tile::Peg => (peg_centre(cell), PEG_DISTANCE),
        Tile::Piece(piece) => {
            (Vector::centre_of(cell), Shape::of(piece.kind(), layout.ruleset()).extent())
        }
        Tile::Empty | Tile::Gate => (Vector::centre_of(cell), 0),
    }
}

impl Marble {
    pub(super) fn touch(&mut self, cell: Cell, layout: &Layout, tell: &mut impl FnMut(Event)) {
        match layout.tile(cell) {
            Tile::Peg if !self.is_boosted() => self.bounce(cell, tell),
            Tile::Piece(piece) if self.touches(cell, Shape::of(piece.kind(), layout.ruleset())) => {
                self.meet(cell, piece.kind(), layout.ruleset(), tell);
            }
            Tile::Empty | Tile::Gate | Tile::Peg | Tile::Piece(_) => {}
        }
    }

    fn touches(&self, cell: Cell, shape: Shape) -> bool {
        let offset = self.position - Vector::centre_of(cell);
        let within = match shape {
            Shape::Round(distance) => offset.is_shorter_than(distance),
            Shape::Jaws => {
                offset.y.abs() < MARBLE_RADIUS + CRUSHER_HALF_HEIGHT
                    && is_crusher_shut(cell, self.tick)
            }
            Shape::None => false,
        };
        within && !self.has_spent(cell)
    }

    fn meet(&mut self, cell: Cell, kind: Kind, ruleset: Ruleset, tell: &mut impl FnMut(Event)) {
        let event = match kind {
            Kind::Spike | Kind::Crusher => self.face_death(cell, ruleset),
            Kind::Magnet | Kind::Fan => return,
            Kind::Cushion if self.is_wrapped() => return,
            Kind::Cushion => {
                self.wrap = Some(cell);
                Event::Wrapped(cell)
            }
            Kind::Coin if self.coins >= MAX_COINS => return,
            Kind::Coin => {
                self.coins += 1;
                Event::Collected(cell)
            }
            Kind::Booster | Kind::Bumper if self.is_boosted() => return,
            Kind::Booster => {
                self.boost = Some(Boost { booster: cell, hold_ticks: BOOST_HOLD_TICKS });
                self.velocity = Vector { x: self.drift / 2, y: 0 };
                self.steered = None;
                Event::Caught(cell)
            }
            Kind::Bumper => {
                self.kick(cell);
                self.steered = ruleset.credits_kicks.then_some((cell, self.tick));
                Event::Kicked(cell)
            }
        };
        let first_kick = kind == Kind::Bumper && self.kicked.insert(cell);
        if !first_kick {
            self.spent.insert(cell);
        }
        tell(event);
    }

    /// A save leaves the marble's course alone, which lets the survey skip most reruns.
    fn face_death(&mut self, trap: Cell, ruleset: Ruleset) -> Event {
        if let Some(by) = self.boost.map(|boost| boost.booster).or_else(|| self.wrap.take()) {
            return Event::Saved { by, from: trap };
        }
        self.outcome = Some(Outcome::Killed);
        let recent = self.steered.filter(|&(_, tick)| self.tick - tick <= ruleset.assist_ticks);
        Event::Killed { by: trap, assist: recent.map(|(cell, _)| cell) }
    }

    fn bounce(&mut self, peg: Cell, tell: &mut impl FnMut(Event)) {
        let centre = peg_centre(peg);
        if !(self.position - centre).is_shorter_than(PEG_DISTANCE) {
            return;
        }
        let normal = self.move_out_of(centre, PEG_DISTANCE);
        let speed = -self.velocity.dot(normal) / i64::from(PEG_DISTANCE);
        if speed > 0 {
            let rebound =
                normal.scaled(speed * (100 + BOUNCE_PERCENT), 100 * i64::from(PEG_DISTANCE));
            self.velocity = self.velocity + rebound;
        }
        if speed > AUDIBLE_SPEED.into() {
            tell(Event::Bounced { peg: Some(peg), speed: speed as i32 });
        }
    }

    fn kick(&mut self, bumper: Cell) {
        // A hair further than a touch, since lengths round down.
        let distance = OBJECT_DISTANCE + 8;
        let away = self.move_out_of(Vector::centre_of(bumper), distance).with_length(KICK_SPEED);
        self.velocity = Vector {
            x: away.x.signum() * away.x.abs().max(MIN_KICK_SIDEWAYS),
            y: away.y.max(-MAX_KICK_RISE),
        };
    }

    /// Puts the marble at `distance` from `centre`, and returns the line from there to it.
    fn move_out_of(&mut self, centre: Vector, distance: i32) -> Vector {
        let mut offset = self.position - centre;
        if offset.x.abs() < TIP_OVER {
            let side = if offset.x == 0 { self.drift } else { offset.x };
            offset.x = side.signum() * TIP_OVER;
        }
        let normal = offset.with_length(distance);
        self.position = centre + normal;
        normal
    }
}
