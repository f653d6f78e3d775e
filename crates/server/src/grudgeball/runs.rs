//! What a career holds of a run: one marble's fall through one floor.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::rules::OVERDUE_MS;
use grudgeball_core::grudgeball::{Atlas, BoardId, Cell, Inputs, Outcome, Revision, Ruleset, wire};
use grudgeball_core::wire::RunId;
use grudgeball_platform::Uptime;
use grudgeball_store::clock::Stopwatch;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct RunRecord {
    pub(super) id: RunId,
    pub(super) board: BoardId,
    pub(super) revision: Revision,
    pub(super) ruleset: Ruleset,
    /// With no nudges until it is settled.
    pub(super) inputs: Inputs,
    pub(super) opened_ms: i64,
    pub(super) stopwatch: Stopwatch,
    pub(super) marbles_left: u8,
    pub(super) ending: Option<Ending>,
    /// `None` on the first floor.
    #[serde(default)]
    pub(super) descent: Option<Descent>,
    /// It is on a board to which its player was not dealt.
    #[serde(default)]
    pub(super) is_linked: bool,
    /// Its marble has fallen on.
    #[serde(default)]
    pub(super) is_continued: bool,
}

/// How a marble came to a lower floor.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Descent {
    pub(super) day: Day,
    /// See [`RunRecord::marble`].
    marble: u8,
    floor: u8,
    /// The score of the floors above.
    carried: u32,
    /// The runs through them, until the next floor takes these over.
    above: Vec<Leg>,
    pub(super) follows_shadowed: bool,
}

/// What it takes to watch a run again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Leg {
    pub(super) revision: Revision,
    pub(super) inputs: Inputs,
}

/// What the player was told of a settled run.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Ending {
    pub(super) outcome: Outcome,
    pub(super) score: u32,
    pub(super) depth: u8,
    pub(super) coins: u8,
    pub(super) killer: Option<Cell>,
    pub(super) marbles_left: u8,
    pub(super) verdict: Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Verdict {
    Honest,
    /// No result came in time, so it counts as honest and without nudges.
    Overdue,
    Shadowed,
    /// No result came in time, and its marble was shadowed on a floor above.
    ShadowedAndOverdue,
}

/// A marble's total, with its way down.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Best {
    pub(super) score: u32,
    pub(super) settled_ms: i64,
    /// With `inputs`, the first floor.
    revision: Revision,
    inputs: Inputs,
    /// Holds a place in the stored record. The revision names the board.
    #[serde(default)]
    unused: u16,
    #[serde(default)]
    below: Vec<Leg>,
}

impl RunRecord {
    /// The day to which it belongs.
    pub(super) fn day(&self) -> Day {
        self.descent.as_ref().map_or(self.board.day(), |descent| descent.day)
    }

    pub(super) fn floor(&self) -> u8 {
        self.descent.as_ref().map_or(1, |descent| descent.floor)
    }

    /// Tells its marble from the day's others: how many were left once it was spent.
    pub(super) fn marble(&self) -> u8 {
        self.descent.as_ref().map_or(self.marbles_left, |descent| descent.marble)
    }

    /// Its marble's score down to here.
    pub(super) fn total(&self) -> u32 {
        self.descent.as_ref().map_or(0, |it| it.carried) + self.ending.map_or(0, |it| it.score)
    }

    /// When it is overdue, if it is still open.
    pub(super) fn due_ms(&self, uptime: &Uptime) -> Option<i64> {
        let given = self.opened_ms..self.opened_ms + OVERDUE_MS;
        self.ending.is_none().then(|| uptime.deadline_ms(given))
    }

    /// The floor that it opens, if it got home on the day of `atlas`.
    pub(super) fn next_floor(&self, atlas: &Atlas) -> Option<wire::Floor> {
        let floor = self.floor() + 1;
        self.ending.filter(|it| it.outcome == Outcome::Goal && self.day() == atlas.day())?;
        atlas.floor(floor).map(|board| wire::Floor { board, floor })
    }

    /// Hands its marble on to the next floor.
    pub(super) fn fall_on(&mut self) -> Descent {
        self.is_continued = true;
        let mut above =
            self.descent.as_mut().map_or_else(Vec::new, |it| std::mem::take(&mut it.above));
        above.push(Leg { revision: self.revision, inputs: self.inputs.clone() });
        Descent {
            day: self.day(),
            marble: self.marble(),
            floor: self.floor() + 1,
            carried: self.total(),
            above,
            follows_shadowed: self.ending.is_some_and(|it| it.verdict.is_shadowed()),
        }
    }
}

impl Verdict {
    pub(super) fn new(is_shadowed: bool, is_overdue: bool) -> Self {
        match (is_shadowed, is_overdue) {
            (false, false) => Self::Honest,
            (false, true) => Self::Overdue,
            (true, false) => Self::Shadowed,
            (true, true) => Self::ShadowedAndOverdue,
        }
    }

    pub(super) fn is_shadowed(self) -> bool {
        matches!(self, Self::Shadowed | Self::ShadowedAndOverdue)
    }

    pub(super) fn is_overdue(self) -> bool {
        matches!(self, Self::Overdue | Self::ShadowedAndOverdue)
    }
}

impl Leg {
    pub(super) fn replay(&self, day: Day) -> wire::Replay {
        let Self { revision, inputs } = self.clone();
        wire::Replay { board: revision.board(day), day, revision, inputs }
    }
}

impl Best {
    /// A marble that scored so much on its `last` floor.
    pub(super) fn new(descent: Option<&Descent>, last: Leg, score: u32, settled_ms: i64) -> Self {
        let mut below = descent.map_or_else(Vec::new, |descent| descent.above.clone());
        below.push(last);
        let Leg { revision, inputs } = below.remove(0);
        let score = score + descent.map_or(0, |descent| descent.carried);
        Self { score, settled_ms, revision, inputs, unused: 0, below }
    }

    /// The last that the marble finished.
    pub(super) fn floor(&self) -> u8 {
        1 + self.below.len() as u8
    }

    pub(super) fn last_leg(&self) -> Leg {
        self.below.last().cloned().unwrap_or_else(|| self.first_leg())
    }

    /// The first floor and the lower ones, given the day of the record that holds this.
    pub(super) fn replays(&self, day: Day) -> (wire::Replay, Vec<wire::Replay>) {
        (self.first_leg().replay(day), self.below.iter().map(|leg| leg.replay(day)).collect())
    }

    fn first_leg(&self) -> Leg {
        Leg { revision: self.revision, inputs: self.inputs.clone() }
    }
}
