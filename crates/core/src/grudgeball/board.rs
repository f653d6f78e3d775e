//! A board: compiled once, amended by purges and arrivals, and released hour by hour.

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::lineup::Lineup;
use super::revision::Counts;
use super::rules::MAX_BOARD_SIZE;
use super::trial::Trial;
use super::{
    Amendment, BoardId, Cell, Layout, Misfit, ObjectId, Origin, Placed, Revision, Ruleset, Terrain,
    house,
};
use crate::{Day, Hour};

/// What the compile writes. It never changes afterwards.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredBoard", into = "StoredBoard")]
pub struct Board(Lineup);

/// The rules come first, so a release that lacks them says so before it meets an unknown piece.
type StoredBoard = (Ruleset, Lineup);

impl Board {
    pub(super) fn new(lineup: Lineup) -> Self {
        Self(lineup)
    }

    /// The lower floor of a day: its best board as that ended, filled by the house if it is thin.
    /// With no such board the house builds all of it.
    pub fn floor(day: Day, best: Option<&Edition>) -> Self {
        let mut lineup = Lineup::bare(BoardId::floor(day));
        if let Some(best) = best {
            let guest = |placed: Placed| Entry::guest(&placed, placed.cell, Hour::FIRST);
            lineup.entries = best.objects().map(guest).collect();
            lineup.terrain = best.terrain().clone();
            lineup.ruleset = best.ruleset();
            lineup.source = Some(best.id());
        }
        let mut trial = Trial::new(lineup);
        house::top_up(&mut trial);
        Self(trial.finish())
    }
}

impl From<StoredBoard> for Board {
    fn from((ruleset, lineup): StoredBoard) -> Self {
        Self(Lineup { ruleset, ..lineup })
    }
}

impl From<Board> for StoredBoard {
    fn from(Board(lineup): Board) -> Self {
        (lineup.ruleset, lineup)
    }
}

/// A board with its amendments so far. Every earlier revision can still be had from it, which is how
/// a run is replayed on the board on which it started.
#[derive(Debug, Clone)]
pub struct Edition {
    board: Board,
    amendments: Vec<Amendment>,
    amended: Lineup,
}

/// The live objects of one revision.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    pub revision: Revision,
    pub objects: Vec<Placed>,
    /// The same, for the marble.
    pub layout: Layout,
}

impl Stage {
    pub fn object_at(&self, cell: Cell) -> Option<&Placed> {
        self.objects.iter().find(|object| object.cell == cell)
    }
}

impl Edition {
    /// Applies a day's amendments, oldest first.
    pub fn new(board: Board, amendments: Vec<Amendment>) -> Self {
        let amended = amend(&board, &amendments);
        Self { board, amendments, amended }
    }

    pub fn id(&self) -> BoardId {
        self.amended.board
    }

    /// The day on which it is played.
    pub fn day(&self) -> Day {
        self.id().day()
    }

    /// Whether it is the demo board.
    pub fn is_demo(&self) -> bool {
        self.amended.demo
    }

    pub fn terrain(&self) -> &Terrain {
        &self.amended.terrain
    }

    pub fn ruleset(&self) -> Ruleset {
        self.amended.ruleset
    }

    /// For a lower floor, the board that it was.
    pub fn source(&self) -> Option<BoardId> {
        self.amended.source
    }

    /// Every object of the day, live or not yet.
    pub fn objects(&self) -> impl Iterator<Item = Placed> {
        self.amended.objects()
    }

    /// The objects that are purged, as they were before.
    pub fn purged(&self) -> impl Iterator<Item = Placed> {
        self.amended.purged()
    }

    /// The changes so far.
    pub fn amendments(&self) -> &[Amendment] {
        &self.amendments
    }

    /// The revision that is live in an hour.
    pub fn revision_at(&self, hour: Hour) -> Revision {
        let (amendments, is_demo) = (self.amendments.len(), self.is_demo());
        let released = self.amended.released_by(hour);
        Revision::new(self.id(), Counts { amendments, is_demo, released })
    }

    /// What is live in an hour.
    pub fn stage_at(&self, hour: Hour) -> Stage {
        stage(&self.amended, hour, self.revision_at(hour))
    }

    /// A revision, and the first hour in which it can have been live. `None` if it is no
    /// revision of this board.
    pub fn stage(&self, revision: Revision) -> Option<(Hour, Stage)> {
        let Counts { amendments, is_demo, released } = revision.counts();
        if is_demo != self.is_demo() || revision.board(self.day()) != self.id() {
            return None;
        }
        let lineup = amend(&self.board, self.amendments.get(..amendments)?);
        let hour = Hour::all().find(|&hour| lineup.released_by(hour) == released)?;
        Some((hour, stage(&lineup, hour, revision)))
    }

    /// Takes an object out, or leaves a twin if some hour depends on it. Returns whether it was
    /// there.
    pub fn purge(&mut self, id: ObjectId) -> bool {
        self.amended.plan_purge(id, Lineup::is_sound_by_hour).map(|it| self.push(it)).is_some()
    }

    /// Puts a purged object back if it still fits. `None` if no such object is purged.
    pub fn undo_purge(&mut self, id: ObjectId) -> Option<Result<(), Misfit>> {
        Some(self.amended.plan_undo(id, Lineup::is_sound_by_hour)?.map(|it| self.push(it)))
    }

    /// Whether it began with no player's object, and has room for one that is planted today.
    pub fn takes_arrivals(&self) -> bool {
        self.ruleset().tops_up
            && self.amended.entries.len() < MAX_BOARD_SIZE
            && self.board.0.objects().all(|placed| placed.origin != Origin::Player)
    }

    /// Stands an object of tomorrow's in or near its cell, from this hour on. Returns whether it
    /// fits.
    pub fn admit(&mut self, placed: &Placed, hour: Hour) -> bool {
        let plan = |cell| self.amended.plan_arrival(Entry::guest(placed, cell, hour)).ok();
        let arrival = self.takes_arrivals().then(|| placed.cell.nearby().find_map(plan)).flatten();
        arrival.map(|arrival| self.push(arrival)).is_some()
    }

    fn push(&mut self, amendment: Amendment) {
        self.amended.amend(amendment);
        self.amendments.push(amendment);
    }
}

fn amend(board: &Board, amendments: &[Amendment]) -> Lineup {
    let mut lineup = board.0.clone();
    amendments.iter().for_each(|&amendment| lineup.amend(amendment));
    lineup
}

fn stage(lineup: &Lineup, hour: Hour, revision: Revision) -> Stage {
    Stage { revision, objects: lineup.objects_by(hour).collect(), layout: lineup.layout_at(hour) }
}
