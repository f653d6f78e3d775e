//! A finished drop.

use serde::{Deserialize, Serialize};

use super::physics::{CELL, Event, Marble};
use super::rules::{POINTS_FOR_COIN, POINTS_FOR_GOAL, POINTS_FOR_ROW};
use super::{Cell, Claim, Cruelty, Flight, Inputs, Kind, Layout, Ruleset};

/// A path has a point this often, and one at its end.
pub(super) const TICKS_BETWEEN_POINTS: u16 = 10;
/// The units of a [`Point`] in one cell.
pub(super) const POINT_SCALE: i32 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum Outcome {
    /// On a spike or in a crusher.
    Killed,
    /// In the last row.
    Goal,
    /// Out of time.
    Stuck,
}

/// What an object earned from a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Credit {
    /// It killed the marble, or steered it to its death.
    Kill,
    /// It prevented a death, or had a part in a run that got home.
    Save,
}

/// `[x, y]` in tenths of a cell. Tied to the version of the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Point(pub i16, pub i16);

/// A meeting with an object. Tied to the version of the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Touch {
    /// When, in ticks from the release.
    pub tick: u16,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub cell: Cell,
}

/// What came of a drop.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    pub outcome: Outcome,
    /// The deepest row reached.
    pub depth: u8,
    pub coins: u8,
    /// How long it took.
    pub ticks: u16,
    /// The spike or crusher that ended it.
    pub killer: Option<Cell>,
    /// What each object earned. No object appears twice.
    pub credits: Vec<(Cell, Credit)>,
    /// Where it went.
    pub polyline: Vec<Point>,
    /// The objects that it met, up to [`Claim::MAX_EVENTS`].
    pub touches: Vec<Touch>,
}

impl Run {
    pub fn replay(layout: &Layout, inputs: &Inputs) -> Self {
        Flight::new(layout.clone(), inputs.clone()).finish()
    }

    /// Its points on a board of this cruelty.
    pub fn score(&self, cruelty: Cruelty) -> u32 {
        let goal = if self.outcome == Outcome::Goal { POINTS_FOR_GOAL } else { 0 };
        let rows = u32::from(self.depth) * POINTS_FOR_ROW;
        cruelty.times(rows + u32::from(self.coins) * POINTS_FOR_COIN + goal)
    }
}

/// Takes notes on a flight.
#[derive(Debug, Clone, Default)]
pub(super) struct Recorder {
    killer: Option<Cell>,
    credits: Vec<(Cell, Credit)>,
    /// The objects that earn a save if the marble gets home.
    hopefuls: Vec<Cell>,
    polyline: Vec<Point>,
    touches: Vec<Touch>,
}

impl Recorder {
    pub(super) fn new(marble: &Marble) -> Self {
        Self { polyline: vec![point(marble)], ..Self::default() }
    }

    pub(super) fn record(&mut self, marble: &Marble, events: &[Event], layout: &Layout) {
        if marble.tick().is_multiple_of(TICKS_BETWEEN_POINTS) || marble.outcome().is_some() {
            self.polyline.push(point(marble));
        }
        for &event in events {
            if let Some(cell) = self.note(event, layout.ruleset())
                && let Some(piece) = layout.piece(cell)
                && self.touches.len() < Claim::MAX_EVENTS
            {
                self.touches.push(Touch { tick: marble.tick(), kind: piece.kind(), cell });
            }
        }
    }

    /// Gives credit where it is due, and returns the object that was touched.
    fn note(&mut self, event: Event, ruleset: Ruleset) -> Option<Cell> {
        match event {
            Event::Wrapped(cushion) => Some(cushion),
            Event::Kicked(cell) | Event::Caught(cell) => {
                self.hopefuls.extend(ruleset.credits_kicks.then_some(cell));
                Some(cell)
            }
            Event::Collected(coin) => {
                self.hopefuls.push(coin);
                Some(coin)
            }
            Event::Saved { by, from } => {
                self.credit_save(by);
                Some(from)
            }
            Event::Killed { by, assist } => {
                self.killer = Some(by);
                self.credits.extend([by].into_iter().chain(assist).map(|it| (it, Credit::Kill)));
                Some(by)
            }
            Event::Nudged(_)
            | Event::Bounced { .. }
            | Event::Steered(_)
            | Event::Fired(_)
            | Event::Ended(_) => None,
        }
    }

    /// An object may help several times, but the marble had only one life to lose.
    fn credit_save(&mut self, object: Cell) {
        if !self.credits.contains(&(object, Credit::Save)) {
            self.credits.push((object, Credit::Save));
        }
    }

    pub(super) fn finish(mut self, marble: &Marble, outcome: Outcome) -> Run {
        if outcome == Outcome::Goal {
            std::mem::take(&mut self.hopefuls).into_iter().for_each(|it| self.credit_save(it));
        }
        let Self { killer, credits, polyline, touches, .. } = self;
        let depth = marble.depth();
        let coins = marble.coins();
        let ticks = marble.tick();
        Run { outcome, depth, coins, ticks, killer, credits, polyline, touches }
    }
}

fn point(marble: &Marble) -> Point {
    let scale = |length: i32| (length * POINT_SCALE / CELL) as i16;
    Point(scale(marble.position().x), scale(marble.position().y))
}
