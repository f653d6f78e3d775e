//! The marble's state, and one tick of its fall.

use super::field::Field;
use super::numbers::*;
use super::{Event, Vector};
use crate::grudgeball::cell::CellSet;
use crate::grudgeball::rules::{GOAL_ROW, SPINS};
use crate::grudgeball::{Cell, Column, Direction, Layout, Outcome, Spin};

/// A marble at one tick of its fall.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marble {
    pub(super) position: Vector,
    pub(super) velocity: Vector,
    /// The sideways speed that its spin gives. Never zero.
    pub(super) drift: i32,
    pub(super) tick: u16,
    depth: u8,
    pub(super) coins: u8,
    pub(super) outcome: Option<Outcome>,
    /// The cushion around it.
    pub(super) wrap: Option<Cell>,
    pub(super) boost: Option<Boost>,
    /// The magnet, fan or bumper that was the last object to move it, and when.
    pub(super) steered: Option<(Cell, u16)>,
    /// Objects that can do no more to this marble.
    pub(super) spent: CellSet,
    /// Bumpers that have kicked it. The second kick spends them.
    pub(super) kicked: CellSet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Boost {
    pub(super) booster: Cell,
    pub(super) hold_ticks: u8,
}

impl Marble {
    pub(in crate::grudgeball) fn release(column: Column, spin: Spin) -> Self {
        let drift = (2 * i32::from(spin.get()) + 1 - i32::from(SPINS)) * SPIN_DRIFT;
        Self {
            position: Vector::centre_of(Cell::nearest(column.get().into(), 0)),
            velocity: Vector { x: drift, y: 0 },
            drift,
            tick: 0,
            depth: 0,
            coins: 0,
            outcome: None,
            wrap: None,
            boost: None,
            steered: None,
            spent: CellSet::default(),
            kicked: CellSet::default(),
        }
    }

    /// Where its centre is.
    pub fn position(&self) -> Vector {
        self.position
    }

    /// How far it moves in a tick.
    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    /// The cell that holds its centre.
    pub fn cell(&self) -> Cell {
        self.position.cell()
    }

    pub fn tick(&self) -> u16 {
        self.tick
    }

    /// The deepest row that it has reached.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    pub fn coins(&self) -> u8 {
        self.coins
    }

    /// How its run ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether a cushion will take its next deadly touch.
    pub fn is_wrapped(&self) -> bool {
        self.wrap.is_some()
    }

    /// Whether a booster is holding it or carrying it.
    pub fn is_boosted(&self) -> bool {
        self.boost.is_some()
    }

    /// Whether the object in this cell is used up, for this marble.
    pub fn has_spent(&self, cell: Cell) -> bool {
        self.spent.contains(cell)
    }

    pub(in crate::grudgeball) fn nudge(&mut self, direction: Direction) {
        let sign = i32::from(direction.sign());
        self.velocity.x = sign * (sign * self.velocity.x + NUDGE_EXTRA).max(NUDGE_SPEED);
        // The fall is checked too, which gives a late nudge time to work.
        self.velocity.y = self.velocity.y.min(self.velocity.y / 2);
    }

    /// One tick of a run that has not ended.
    pub(in crate::grudgeball) fn step(&mut self, layout: &Layout, tell: &mut impl FnMut(Event)) {
        self.tick += 1;
        match self.boost {
            Some(boost) => self.ride(boost, tell),
            None => self.fall(layout, tell),
        }
        self.arrive(layout, tell);
    }

    /// The rest of a tick, once the marble has moved.
    pub(super) fn arrive(&mut self, layout: &Layout, tell: &mut impl FnMut(Event)) {
        self.meet_walls(tell);

        let cell = self.cell();
        self.depth = self.depth.max(cell.row());
        self.boost.take_if(|boost| cell.row() > boost.booster.row() + BOOST_ROWS);
        self.touch(cell, layout, tell);

        if self.depth == GOAL_ROW {
            self.outcome = Some(Outcome::Goal);
        } else if self.tick == MAX_TICKS {
            self.outcome.get_or_insert(Outcome::Stuck);
        }
        if let Some(outcome) = self.outcome {
            tell(Event::Ended(outcome));
        }
    }

    fn fall(&mut self, layout: &Layout, tell: &mut impl FnMut(Event)) {
        let push = self.feel(&Field::at(self.cell(), layout), tell);
        self.velocity = accelerate(self.velocity, push);
        self.position = self.position + self.velocity;
    }

    fn ride(&mut self, Boost { booster, hold_ticks }: Boost, tell: &mut impl FnMut(Event)) {
        let Some(left) = hold_ticks.checked_sub(1) else {
            self.velocity.y = BOOST_SPEED;
            self.position = self.position + self.velocity;
            return;
        };
        let to_centre = Vector::centre_of(booster) - self.position;
        self.position = self.position + to_centre.scaled(1, hold_ticks.min(4).into());
        self.boost = Some(Boost { booster, hold_ticks: left });
        if left == 0 {
            tell(Event::Fired(booster));
        }
    }

    fn meet_walls(&mut self, tell: &mut impl FnMut(Event)) {
        let x = self.position.x.clamp(LEFTMOST, RIGHTMOST);
        let inwards = (x - self.position.x).signum();
        let speed = -inwards * self.velocity.x;
        self.position.x = x;
        if speed > 0 {
            self.velocity.x = inwards * (i64::from(speed) * BOUNCE_PERCENT / 100) as i32;
        }
        if speed > AUDIBLE_SPEED {
            tell(Event::Bounced { peg: None, speed });
        }
    }
}

/// A velocity after one tick of gravity, drag and a sideways push.
pub(super) fn accelerate(Vector { x, y }: Vector, push: i32) -> Vector {
    Vector {
        x: (x - x / DRAG + push).clamp(-MAX_SIDEWAYS, MAX_SIDEWAYS),
        y: (y + GRAVITY).min(MAX_FALL),
    }
}
