//! What the players and the moderator did, and what they were told.

use std::collections::{BTreeMap, BTreeSet};

use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{Board, DropAnswer, ResultAnswer};
use grudgeball_core::grudgeball::{BoardId, Column, Layout, Nudges, ObjectId, Revision};
use grudgeball_core::wire::RunId;

use super::weather::Happenings;

/// A player is known by their name, which is theirs alone and stands on their objects.
pub(super) type Name = String;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Journal {
    pub(super) runs: Vec<Told>,
    /// Who was refused a marble, and for which day.
    pub(super) out_of_marbles: BTreeSet<(Name, Day)>,
    /// Those that were acknowledged.
    pub(super) stakes: BTreeSet<Stake>,
    /// Lent traps that were acknowledged, with their planters.
    pub(super) loans: BTreeMap<ObjectId, Name>,
    /// Who was told that a marble cannot fall on, for which day, and after which run.
    pub(super) no_descents: BTreeSet<(Name, Day, String)>,
    pub(super) sightings: Vec<(Day, Revision, Layout)>,
    pub(super) purges: Attempts<ObjectId>,
    /// For each acknowledged purge, the latest day on which it can have been made.
    pub(super) purged_by: BTreeMap<ObjectId, Day>,
    pub(super) undos: Attempts<ObjectId>,
    pub(super) restores: Attempts<String>,
    pub(super) repeats: u64,
    /// Descents that were asked for under two ids at once.
    pub(super) forks: u64,
    /// Descents that were asked for after any run at all.
    pub(super) pretences: u64,
    /// Descents that were refused because their day was over.
    pub(super) cut_short: u64,
    /// Results that were sent after an object of their board had been purged.
    pub(super) undermined: u64,
    /// For each time that a job was due, how often it ran.
    pub(super) jobs: Vec<u8>,
}

/// A run that was opened.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Told {
    pub(super) player: Name,
    pub(super) aim: Column,
    /// The id of the run from which it fell on.
    pub(super) after: Option<String>,
    pub(super) opening: DropAnswer,
    /// The answers to that request when it was repeated. `None` for a refusal.
    pub(super) reopenings: Vec<Option<DropAnswer>>,
    pub(super) nudges: Nudges,
    /// Whether its claim was a lie.
    pub(super) is_forged: bool,
    /// Empty if the player walked away. `None` where the server did not know the run.
    pub(super) results: Vec<Option<ResultAnswer>>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stake {
    pub(super) player: Name,
    pub(super) object: ObjectId,
    pub(super) backed: bool,
}

/// Things that can be done only once. If the first reply is lost, a repeat is refused, so one that
/// was tried and not acknowledged may or may not have happened.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Attempts<T> {
    pub(super) tried: BTreeSet<T>,
    pub(super) acknowledged: BTreeSet<T>,
}

impl<T> Default for Attempts<T> {
    fn default() -> Self {
        Self { tried: BTreeSet::new(), acknowledged: BTreeSet::new() }
    }
}

impl Told {
    /// Bots never reuse each other's ids.
    pub(super) fn id(&self) -> &str {
        RunId::as_str(&self.opening.run_id)
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.results.iter().flatten().next().is_none_or(|result| result.expired)
    }
}

impl Journal {
    /// Takes the board of a run that is about to end.
    pub(super) fn note_purges_from(&mut self, board: &Board) {
        let is_purged =
            |id| self.purges.acknowledged.contains(id) && !self.undos.tried.contains(id);
        self.undermined += u64::from(board.objects.iter().any(|object| is_purged(&object.id)));
    }

    /// Boards past a day's first for which someone planted.
    fn further_boards(&self) -> BTreeSet<BoardId> {
        self.stakes.iter().map(|stake| stake.object.board).filter(|it| it.index() > 0).collect()
    }

    pub(super) fn happenings(&self) -> Happenings {
        let runs = |is: fn(&Told) -> bool| self.runs.iter().filter(|run| is(run)).count();
        let jobs = |times| self.jobs.iter().filter(|&&ran| ran == times).count();
        let counts = [
            ("runs", self.runs.len()),
            ("runs forged", runs(|run| run.is_forged)),
            ("runs overdue", runs(Told::is_overdue)),
            ("runs with a purge in mid-run", self.undermined as usize),
            ("runs restored", self.restores.acknowledged.len()),
            ("descents", runs(|run| run.after.is_some())),
            ("descents repeated", runs(|run| run.after.is_some() && !run.reopenings.is_empty())),
            ("descents raced", self.forks as usize),
            ("descents forged", self.pretences as usize),
            ("descents cut by midnight", self.cut_short as usize),
            ("further boards planted", self.further_boards().len()),
            ("lent traps", self.loans.len()),
            ("stakes", self.stakes.len()),
            ("purges", self.purges.acknowledged.len()),
            ("purges undone", self.undos.acknowledged.len()),
            ("repeated requests", self.repeats as usize),
            ("jobs missed", jobs(0)),
            ("jobs run twice", jobs(2)),
        ];
        counts.map(|(what, times)| (what, times as u64)).into()
    }
}
