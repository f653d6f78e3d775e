//! A board that the compile is adding to, with the 144 drops of each of its hours.

use super::cell::CellSet;
use super::clear::Shortfall;
use super::entry::Entry;
use super::lineup::Lineup;
use super::path::has_path;
use super::physics::{Marble, reach};
use super::piece::Effect;
use super::rules::GOAL_ROW;
use super::{Cell, Inputs, Layout, Piece};
use crate::Hour;

/// Whatever is added, every hour stays solvable.
pub(super) struct Trial {
    lineup: Lineup,
    /// For each hour in which something goes live, earliest first.
    shifts: Vec<(Hour, Drops)>,
}

/// Where the drops without nudges go on one layout.
#[derive(Clone)]
pub(super) struct Drops {
    layout: Layout,
    /// In the order of [`Inputs::all_blind`].
    courses: Vec<Course>,
}

#[derive(Clone, Copy)]
struct Course {
    depth: u8,
    visited: CellSet,
}

impl Trial {
    pub(super) fn new(lineup: Lineup) -> Self {
        let shift = |hour| (hour, Drops::new(lineup.layout_at(hour)));
        Self { shifts: lineup.hours().into_iter().map(shift).collect(), lineup }
    }

    pub(super) fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    pub(super) fn at(&self, hour: Hour) -> &Drops {
        &self.shifts[self.shift_of(hour)].1
    }

    fn shift_of(&self, hour: Hour) -> usize {
        self.shifts.partition_point(|&(start, _)| start <= hour) - 1
    }

    /// Adds an entry from its hour on. Returns whether it fits.
    pub(super) fn add(&mut self, entry: Entry) -> bool {
        self.add_if(entry, |_| true)
    }

    /// As [`Trial::add`], if the drops of each hour that it changes also pass `is_wanted`.
    pub(super) fn add_if(&mut self, entry: Entry, is_wanted: impl Fn(&Drops) -> bool) -> bool {
        let Entry { cell, piece, terms, .. } = entry;
        if self.lineup.check_place(cell, piece).is_err() {
            return false;
        }
        let hour = Hour::clamped(terms.map_or(0, |terms| terms.hour));
        let first = self.shift_of(hour);
        // The last hour is the fullest, and so the likeliest to refuse.
        let changed = self.shifts[first..].iter().rev().map(|(start, drops)| {
            let drops = drops.with(cell, piece);
            (drops.is_clear() && is_wanted(&drops)).then_some((hour.max(*start), drops))
        });
        let Some(changed) = changed.collect::<Option<Vec<_>>>() else { return false };
        if piece.kind().blocks_paths() && !has_path(&changed[0].1.layout) {
            return false;
        }
        self.shifts.retain(|&(start, _)| start < hour);
        self.shifts.extend(changed.into_iter().rev());
        self.lineup.entries.push(entry);
        true
    }

    pub(super) fn finish(self) -> Lineup {
        self.lineup
    }
}

impl Drops {
    fn new(layout: Layout) -> Self {
        let courses = Inputs::all_blind().map(|inputs| Course::new(&layout, &inputs)).collect();
        Self { layout, courses }
    }

    /// Only the drops that come near the new piece are run again.
    fn with(&self, cell: Cell, piece: Piece) -> Self {
        let layout = self.layout.with(cell, piece);
        let is_felt = piece.kind().effect() != Effect::None;
        let zone: CellSet = reach(cell, piece).filter(|_| is_felt).collect();
        let courses = self.courses.iter().zip(Inputs::all_blind()).map(|(&course, inputs)| {
            if course.visited.meets(&zone) { Course::new(&layout, &inputs) } else { course }
        });
        Self { courses: courses.collect(), layout }
    }

    fn is_clear(&self) -> bool {
        let mut shortfall = Shortfall::new(self.layout.ruleset());
        self.courses.iter().for_each(|course| shortfall.count(course.depth));
        shortfall.is_met()
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How many get home.
    pub(super) fn goals(&self) -> usize {
        self.courses.iter().filter(|course| course.depth == GOAL_ROW).count()
    }

    /// How many pass through a cell.
    pub(super) fn heat(&self, cell: Cell) -> usize {
        self.courses.iter().filter(|course| course.visited.contains(cell)).count()
    }

    /// How many pass through a cell, and get home.
    pub(super) fn goals_through(&self, cell: Cell) -> usize {
        let passes = |course: &&Course| course.depth == GOAL_ROW && course.visited.contains(cell);
        self.courses.iter().filter(passes).count()
    }
}

impl Course {
    fn new(layout: &Layout, inputs: &Inputs) -> Self {
        let mut marble = Marble::release(inputs.aim_col, inputs.spin);
        let mut visited = CellSet::from_iter([marble.cell()]);
        while marble.outcome().is_none() {
            marble.coast(layout, &mut |_| {});
            visited.insert(marble.cell());
        }
        Self { depth: marble.depth(), visited }
    }
}
