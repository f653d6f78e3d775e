//! The drops of one revision of a board. Bots aim by it, and the board is measured by it.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use grudgeball_core::grudgeball::rules::NUDGES;
use grudgeball_core::grudgeball::wire::Board;
use grudgeball_core::grudgeball::{Cell, Column, Inputs, Layout};

use super::search::Lane;
use crate::grudgeball::pilot::{self, Course};

/// Each part is worked out when it is first asked for, since most never are.
pub(super) struct Chart {
    pub(super) layout: Layout,
    /// Where the colluders' objects stand.
    ring: Vec<Cell>,
    blind: OnceLock<Vec<Course>>,
    steered: OnceLock<Vec<Course>>,
    /// By the number of nudges.
    searched: [OnceLock<Lane>; NUDGES + 1],
}

impl Chart {
    /// `ring` holds the colluders' names.
    pub(super) fn new(board: &Board, ring: &BTreeSet<String>) -> Self {
        let theirs = board.objects.iter().filter(|object| ring.contains(&object.author));
        let ring = theirs.map(|object| object.cell).collect();
        let (blind, steered, searched) = Default::default();
        Self { layout: board.layout(), ring, blind, steered, searched }
    }

    /// The 144 starts with no nudges.
    pub(super) fn blind(&self) -> &[Course] {
        let fly = |inputs| Course::new(&self.layout, inputs);
        self.blind.get_or_init(|| Inputs::all_blind().map(fly).collect())
    }

    /// The same with the first floor's nudges, well chosen.
    pub(super) fn steered(&self) -> &[Course] {
        let steer = |course| pilot::steer(&self.layout, course, NUDGES);
        self.steered.get_or_init(|| self.blind().iter().map(steer).collect())
    }

    pub(super) fn searched(&self, nudges: usize) -> &Lane {
        self.searched[nudges].get_or_init(|| Lane::best(&self.layout, self.blind(), nudges))
    }

    /// The column from which blind drops get deepest, as the ghost trails would suggest.
    pub(super) fn safest(&self) -> Column {
        best_column(|column| self.starts(column).map(|it| usize::from(it.run.depth)).sum())
    }

    /// The column that feeds most marbles to one trap of the colluders.
    pub(super) fn feeding(&self) -> Column {
        best_column(|column| {
            let kills =
                |&cell| self.starts(column).filter(|it| it.run.killer == Some(cell)).count();
            self.ring.iter().map(kills).max().unwrap_or(0)
        })
    }

    fn starts(&self, column: Column) -> impl Iterator<Item = &Course> {
        self.blind().iter().filter(move |it| it.inputs.aim_col == column)
    }
}

fn best_column(merit: impl Fn(Column) -> usize) -> Column {
    Column::all().max_by_key(|&column| merit(column)).unwrap_or(Column::CENTRE)
}
