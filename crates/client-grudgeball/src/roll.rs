//! A flight played out in real time.
//!
//! How long a tick is shown depends only on the flight, so every frame rate gives the same pace.

use grudgeball_client::number::Within;
use grudgeball_core::grudgeball::physics::{Event, Marble, TICKS_PER_SECOND};
use grudgeball_core::grudgeball::{Cell, Cruelty, Direction, Flight, Outcome, Run};

use super::stage::brush::Point;
use super::stage::{Moment, Pose, to_point};

/// Slow motion starts this long before the end, which is just enough for a last nudge.
const SUSPENSE_TICKS: f64 = 13.0;
/// How many times longer a tick lasts in the slowest motion.
const MAX_STRETCH: f64 = 4.5;
/// A newcomer is warned of a death this long before it.
const WARNING_TICKS: u16 = 18;

pub(crate) struct Roll {
    flight: Flight,
    /// How it ends if the player does no more.
    fate: Run,
    /// Where the marble was a tick ago. It is drawn between there and where it is.
    before: Point,
    /// How much of the present tick has been shown, from 0 to 1.
    shown: f64,
}

impl Roll {
    pub(crate) fn new(flight: Flight) -> Self {
        let before = to_point(flight.marble().position());
        Self { fate: flight.clone().finish(), flight, before, shown: 0.0 }
    }

    pub(crate) fn flight(&self) -> &Flight {
        &self.flight
    }

    pub(crate) fn fate(&self) -> &Run {
        &self.fate
    }

    pub(crate) fn is_over(&self) -> bool {
        self.flight.marble().outcome().is_some()
    }

    /// What it would score if it ended here.
    pub(crate) fn score_so_far(&self, cruelty: Cruelty) -> u32 {
        let marble = self.flight.marble();
        let mut run = self.fate.clone();
        run.outcome = marble.outcome().unwrap_or(Outcome::Killed);
        run.depth = marble.depth();
        run.coins = marble.coins();
        run.score(cruelty)
    }

    /// Returns whether there was a nudge left.
    pub(crate) fn nudge(&mut self, direction: Direction) -> bool {
        let taken = self.flight.nudge(direction);
        self.fate = self.flight.clone().finish();
        taken
    }

    /// A nudge that would take the marble past a death that is near.
    pub(crate) fn way_out(&self) -> Option<Direction> {
        let is_near = self.fate.ticks - self.flight.marble().tick() <= WARNING_TICKS;
        let saves = |&direction: &Direction| {
            let mut flight = self.flight.clone();
            flight.nudge(direction) && {
                let run = flight.finish();
                run.outcome == Outcome::Goal || run.depth > self.fate.depth + 1
            }
        };
        let is_doomed = is_near && self.fate.outcome == Outcome::Killed;
        [Direction::Left, Direction::Right].into_iter().filter(|_| is_doomed).find(saves)
    }

    pub(crate) fn advance(&mut self, mut elapsed_s: f64, mut tell: impl FnMut(Event, &Marble)) {
        while !self.is_over() {
            let stretch = 1.0 + (MAX_STRETCH - 1.0) * self.suspense();
            let tick_s = stretch / f64::from(TICKS_PER_SECOND);
            let left_s = (1.0 - self.shown) * tick_s;
            if elapsed_s < left_s {
                self.shown += elapsed_s / tick_s;
                return;
            }
            elapsed_s -= left_s;
            self.shown = 0.0;
            self.before = to_point(self.flight.marble().position());
            for event in self.flight.step().to_vec() {
                tell(event, self.flight.marble());
            }
        }
        self.shown = 1.0;
    }

    /// From 0 at full speed to 1 in the slowest motion.
    pub(crate) fn suspense(&self) -> f64 {
        if self.is_over() || self.fate.outcome == Outcome::Stuck {
            return 0.0;
        }
        let left = f64::from(self.fate.ticks - self.flight.marble().tick());
        (2.5 * (1.0 - left / SUSPENSE_TICKS)).within(0.0, 1.0)
    }

    /// The tick on screen, with its fraction.
    fn tick(&self) -> f64 {
        (f64::from(self.flight.marble().tick()) + self.shown - 1.0).max(0.0)
    }

    /// What the stage shows of this. The camera follows the marble while it is `flying`.
    pub(crate) fn moment(&self, flying: bool) -> Moment {
        let (marble, pose) = (self.flight.marble(), self.pose());
        let killer = self.fate.killer.filter(|_| self.is_over());
        Moment {
            marble: (marble.outcome() != Some(Outcome::Killed)).then_some(pose),
            follow: flying.then_some(pose.centre),
            flying,
            tick: flying.then(|| self.tick()),
            suspense: self.suspense(),
            spent: Cell::all().filter(|&it| marble.has_spent(it) && Some(it) != killer).collect(),
            selected: killer.filter(|_| !flying),
            ..Moment::default()
        }
    }

    pub(crate) fn pose(&self) -> Pose {
        let marble = self.flight.marble();
        Pose {
            centre: self.before.toward(to_point(marble.position()), self.shown),
            wrapped: marble.is_wrapped(),
            boosted: marble.is_boosted(),
        }
    }
}
