//! What players were told, beside what the servers say once the faults are over.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{Board, Object};
use grudgeball_core::grudgeball::{BoardId, Inputs, ObjectId, Placed, Queue, Revision, Run};

use super::journal::{Journal, Name, Stake, Told};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Evidence {
    pub(super) journal: Journal,
    pub(super) players: BTreeSet<Name>,
    /// Every day's boards as they ended, and the lower floors on which a marble fell.
    pub(super) boards: BTreeMap<BoardId, Board>,
    /// The boards on which runs started.
    pub(super) revisions: HashMap<(Day, Revision), Board>,
    /// The ids of the runs on the shadow lists.
    pub(super) shadowed: BTreeSet<String>,
    /// Each player's own row on a day's Depth ladder.
    pub(super) best_totals: BTreeMap<(Name, Day), u64>,
    /// The stakes on which players have a report.
    pub(super) reported: BTreeSet<Stake>,
    /// The queues that are in the store.
    pub(super) queues: BTreeMap<BoardId, Queue>,
    /// What the store's boards were compiled to.
    pub(super) compiled: BTreeMap<BoardId, Vec<Placed>>,
}

impl Evidence {
    pub(super) fn marbles_spent(&self) -> BTreeMap<(&Name, Day), u8> {
        let mut spent = BTreeMap::<_, u8>::new();
        for told in self.journal.runs.iter().filter(|told| told.after.is_none()) {
            *spent.entry((&told.player, told.opening.day)).or_default() += 1;
        }
        spent
    }

    /// Every stake of which there is a trace. One whose reply was lost is not in the journal.
    pub(super) fn stakes(&self) -> BTreeSet<Stake> {
        let planted = self.players_objects().filter(|object| !object.lent);
        let planted =
            planted.map(|it| Stake { player: it.author.clone(), object: it.id, backed: false });
        self.journal.stakes.iter().chain(&self.reported).cloned().chain(planted).collect()
    }

    /// The same for lent traps.
    pub(super) fn loans(&self) -> BTreeMap<ObjectId, &Name> {
        let standing = self.players_objects().filter(|it| it.lent).map(|it| (it.id, &it.author));
        standing.chain(self.journal.loans.iter().map(|(&id, player)| (id, player))).collect()
    }

    fn players_objects(&self) -> impl Iterator<Item = &Object> {
        let objects = self.boards.values().flat_map(|board| &board.objects);
        objects.filter(|object| self.players.contains(&object.author))
    }

    /// On the board for which it was made.
    pub(super) fn object(&self, id: ObjectId) -> Option<&Object> {
        self.boards.get(&id.board)?.objects.iter().find(|object| object.id == id)
    }

    pub(super) fn run(&self, id: &str) -> Option<&Told> {
        self.journal.runs.iter().find(|told| told.id() == id)
    }

    /// The run from which this one fell on.
    pub(super) fn above(&self, told: &Told) -> Option<&Told> {
        self.run(told.after.as_ref()?)
    }

    /// The run as it should have been settled, and its board.
    pub(super) fn replay(&self, told: &Told) -> Option<(Run, &Board)> {
        let board = self.revisions.get(&(told.opening.day, told.opening.revision))?;
        let nudges = if told.is_overdue() { Default::default() } else { told.nudges.clone() };
        let inputs = Inputs { aim_col: told.aim, spin: told.opening.spin, nudges };
        Some((Run::replay(&board.layout(), &inputs), board))
    }

    /// What its marble should have scored down to here.
    pub(super) fn total(&self, told: &Told) -> u32 {
        let floors = std::iter::successors(Some(told), |told| self.above(told));
        floors
            .filter_map(|told| self.replay(told))
            .map(|(run, board)| run.score(board.cruelty))
            .sum()
    }
}
