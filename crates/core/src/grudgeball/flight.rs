//! A drop in progress, and the inputs that decide it.

use serde::{Deserialize, Serialize};

use super::physics::{Event, Marble};
use super::rules::{NUDGES, SPINS};
use super::run::Recorder;
use super::{Column, Direction, Layout, Run};

/// One of the 16 ways in which a marble can leave the hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Spin(u8);

impl Spin {
    /// The spin that a random byte picks. All are equally likely.
    pub fn dealt(random: u8) -> Self {
        Self(random % SPINS)
    }

    /// All 16, from the furthest left to the furthest right.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SPINS).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Spin {
    type Error = &'static str;

    fn try_from(spin: u8) -> Result<Self, Self::Error> {
        if spin < SPINS { Ok(Self(spin)) } else { Err("a spin is from 0 to 15") }
    }
}

/// A push from the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Nudge {
    /// How many ticks had passed since the release. A nudge after the end does nothing.
    pub tick: u32,
    pub dir: Direction,
}

/// At most two nudges, in order of time.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Nudge>")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Nudges(Vec<Nudge>);

impl Nudges {
    /// The nudges, earliest first.
    pub fn as_slice(&self) -> &[Nudge] {
        &self.0
    }
}

impl TryFrom<Vec<Nudge>> for Nudges {
    type Error = &'static str;

    fn try_from(mut nudges: Vec<Nudge>) -> Result<Self, Self::Error> {
        if nudges.len() > NUDGES {
            return Err("a run has at most two nudges");
        }
        nudges.sort_by_key(|nudge| nudge.tick);
        Ok(Self(nudges))
    }
}

/// All that decides a run, besides the board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct Inputs {
    /// Where the player aimed.
    pub aim_col: Column,
    /// What the server dealt.
    pub spin: Spin,
    /// What the player did in flight.
    pub nudges: Nudges,
}

impl Inputs {
    /// A drop with no nudges.
    pub fn blind(aim_col: Column, spin: Spin) -> Self {
        Self { aim_col, spin, nudges: Nudges::default() }
    }

    /// The 144 drops with no nudges.
    pub fn all_blind() -> impl Iterator<Item = Self> {
        Spin::all().flat_map(|spin| Column::all().map(move |column| Self::blind(column, spin)))
    }
}

/// A drop that can be stepped, nudged and watched. The client plays with one, and the server
/// replays with one. To see what is coming, finish a clone.
#[derive(Debug, Clone)]
pub struct Flight {
    layout: Layout,
    inputs: Inputs,
    marble: Marble,
    recorder: Recorder,
    events: Vec<Event>,
    max_nudges: usize,
}

impl Flight {
    /// Releases a marble. Any nudges in `inputs` happen by themselves, on their ticks.
    pub fn new(layout: Layout, inputs: Inputs) -> Self {
        let marble = Marble::release(inputs.aim_col, inputs.spin);
        let recorder = Recorder::new(&marble);
        Self { layout, inputs, marble, recorder, events: Vec::new(), max_nudges: NUDGES }
    }

    /// The same flight on a floor that allows [fewer nudges](super::rules::nudges).
    #[must_use]
    pub fn with_nudges(self, max_nudges: usize) -> Self {
        Self { max_nudges: max_nudges.min(NUDGES), ..self }
    }

    /// The marble as it is now.
    pub fn marble(&self) -> &Marble {
        &self.marble
    }

    /// What the server needs in order to replay the flight so far.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// How many more nudges would be taken.
    pub fn nudges_left(&self) -> usize {
        let left = self.max_nudges.saturating_sub(self.inputs.nudges.0.len());
        if self.marble.outcome().is_some() { 0 } else { left }
    }

    /// Nudges at the start of the next tick. Returns whether there was a nudge left.
    pub fn nudge(&mut self, dir: Direction) -> bool {
        let allowed = self.nudges_left() > 0;
        if allowed {
            let nudges = &mut self.inputs.nudges.0;
            let tick = u32::from(self.marble.tick());
            nudges.insert(nudges.partition_point(|it| it.tick <= tick), Nudge { tick, dir });
        }
        allowed
    }

    /// Runs one tick and says what happened in it. After the end it does nothing.
    pub fn step(&mut self) -> &[Event] {
        self.events.clear();
        if self.marble.outcome().is_none() {
            let now = u32::from(self.marble.tick());
            for nudge in self.inputs.nudges.0.iter().filter(|nudge| nudge.tick == now) {
                self.marble.nudge(nudge.dir);
                self.events.push(Event::Nudged(nudge.dir));
            }
            self.marble.step(&self.layout, &mut |event| self.events.push(event));
            self.recorder.record(&self.marble, &self.events, &self.layout);
        }
        &self.events
    }

    /// Lets the marble fall to its end.
    pub fn finish(mut self) -> Run {
        loop {
            match self.marble.outcome() {
                Some(outcome) => return self.recorder.finish(&self.marble, outcome),
                None => self.step(),
            };
        }
    }
}
