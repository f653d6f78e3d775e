//! What is measured of a crowd's month.

use std::collections::{BTreeMap, BTreeSet};

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::rules::{COLUMNS, FLOORS, ROWS};
use grudgeball_core::grudgeball::wire::Board;
use grudgeball_core::grudgeball::{Kind, Outcome, is_clear};

use super::chart::Chart;
use super::crowd::Crowd;
use super::ladders::Ladders;
use super::share::Share;
use super::visit::{Marble, Review, Visit};
use crate::grudgeball::pilot::Course;

/// A group's traps need two days to fill its board.
const DAYS_TO_SETTLE: u32 = 2;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Figures {
    pub(super) crowd: Crowd,
    pub(super) promises: Promises,
    pub(super) balance: Balance,
    pub(super) ladders: Ladders,
}

/// What must be so for any crowd, from its first day.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Promises {
    /// Those on which anyone played.
    pub(super) days: u32,
    pub(super) boards: u64,
    pub(super) marbles: u64,
    /// Of the boards that were looked at, those that fail the clear check.
    pub(super) walled: Share,
    pub(super) shadowed: u64,
    /// Visits that ended with a planting of the type that the player wanted.
    pub(super) planted: Share,
}

/// The first board is the house's alone, so these start on the second day.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Balance {
    /// By the hour, those of the 144 starts that get home on the first floor with no nudges.
    pub(super) blind: [Share; 24],
    /// The same with well-chosen nudges.
    pub(super) steered: [Share; 24],
    /// Of both.
    pub(super) stuck: Share,
    /// The part of each board's kills that its deadliest object took.
    pub(super) deadliest: Share,
    /// Deaths on the first floor that name a player, from the third day.
    pub(super) named: Share,
    /// Of the pairs of a planter and a planter who killed them, those on one board the next day.
    pub(super) neighbours: Share,
    /// For each type, the plantings that earned nothing on their first day.
    pub(super) idle: BTreeMap<Kind, Share>,
    /// For each type, what its plantings earned on their first day, out of their boards' drops.
    pub(super) credit: BTreeMap<Kind, Share>,
    /// Where the crowd's marbles died on the first floor.
    pub(super) deaths: [[u64; COLUMNS as usize]; ROWS as usize],
    /// The searching program's marbles that got home on the last floor.
    pub(super) bottom: Share,
    /// The deepest floor on which one of them fell.
    pub(super) deepest: u8,
}

impl Figures {
    pub(super) fn new(crowd: Crowd) -> Self {
        let (promises, balance, ladders) = Default::default();
        Self { crowd, promises, balance, ladders }
    }

    pub(super) fn count_hour(&mut self, hour: Hour, chart: &Chart) {
        self.promises.walled.count([!is_clear(&chart.layout)]);
        if self.promises.days == 0 {
            return;
        }
        let balance = &mut self.balance;
        let hour = usize::from(hour.get());
        balance.blind[hour].count(chart.blind().iter().map(Course::is_home));
        balance.steered[hour].count(chart.steered().iter().map(Course::is_home));
        let courses = chart.blind().iter().chain(chart.steered());
        balance.stuck.count(courses.map(|course| course.run.outcome == Outcome::Stuck));
    }

    /// `before` holds the visits of the last day on which anyone played.
    pub(super) fn count_day(&mut self, review: &Review, before: &[Visit]) {
        let Review { visits, boards, .. } = review;
        if self.promises.days > 0 {
            self.balance.count_neighbours(before, visits);
            boards.iter().for_each(|board| self.balance.count_board(board));
            for killer in visits.iter().flat_map(Visit::killers) {
                let cell = killer.cell;
                self.balance.deaths[usize::from(cell.row())][usize::from(cell.column())] += 1;
            }
            self.ladders.count_day(review);
        }
        if self.promises.days >= DAYS_TO_SETTLE {
            self.balance.named.count(visits.iter().flat_map(Visit::killers).map(|it| !it.house));
        }
        self.ladders.note_plantings(visits);

        let promises = &mut self.promises;
        promises.days += 1;
        promises.boards += boards.len() as u64;
        promises.marbles += visits.iter().map(|visit| visit.marbles.len() as u64).sum::<u64>();
        promises.walled.count(boards.iter().map(|board| !is_clear(&board.layout())));
        promises.shadowed += review.shadowed;
        promises.planted.count(visits.iter().map(|visit| visit.planting.is_some()));
    }

    pub(super) fn count_search(&mut self, marble: &Marble) {
        let is_through = marble.floor == FLOORS && marble.outcome == Outcome::Goal;
        self.balance.bottom.count([is_through]);
        self.balance.deepest = marble.floor.max(self.balance.deepest);
    }
}

impl Balance {
    fn count_neighbours(&mut self, before: &[Visit], today: &[Visit]) {
        let planters = || before.iter().filter(|visit| visit.planting.is_some());
        let planted = BTreeSet::from_iter(planters().map(|visit| &visit.name));
        let homes = BTreeMap::from_iter(today.iter().map(|visit| (&visit.name, visit.board)));
        for victim in planters() {
            let killers = victim.killers().map(|killer| &killer.author);
            let rivals = killers.filter(|&name| *name != victim.name && planted.contains(name));
            let is_near = |rival| homes.get(rival) == homes.get(&victim.name);
            self.neighbours.count(BTreeSet::from_iter(rivals).into_iter().map(is_near));
        }
    }

    fn count_board(&mut self, board: &Board) {
        let traps = board.objects.iter().filter(|object| object.kind.is_deadly());
        let part = board.objects.iter().map(|object| object.kills).max().unwrap_or(0);
        // A magnet or fan also earns from marbles that die on their own traps, which earn nothing.
        self.deadliest.add(part, traps.map(|trap| trap.kills).sum::<u64>().max(part));

        let planted = board.objects.iter().filter(|object| !object.house && !object.lent);
        for object in planted.filter(|object| object.id.day() == board.day) {
            let earned = object.kills + object.saves;
            self.idle.entry(object.kind).or_default().count([earned == 0]);
            self.credit.entry(object.kind).or_default().add(earned, board.drops);
        }
    }
}
