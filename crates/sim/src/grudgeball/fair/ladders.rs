//! Whether the ladders rank skill, or the clock.

use std::collections::BTreeMap;

use grudgeball_core::grudgeball::{BoardId, ObjectId};

use super::crowd::Temper;
use super::share::Share;
use super::visit::{Review, Visit};

/// A mean of fewer best totals is mostly luck, so hours are pooled until they hold so many.
const LEAST_VISITS: u64 = 50;
const POOLED_HOURS: [usize; 8] = [1, 2, 3, 4, 6, 8, 12, 24];
const WINDOW_HOURS: usize = 6;
const QUARTERS: usize = 4;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Ladders {
    /// On the worst day.
    pub(super) tied_for_first: Option<usize>,
    /// By the hour, the sum of the best totals of bots that take any column, out of their visits.
    nudging: [Share; 24],
    blind: [Share; 24],
    /// Places in Depth's top hundred, by the hour of the visit.
    depth_top: [u64; 24],
    /// Places in Menace's, by the quarter of its board's planting order in which the object came.
    menace_top: [u64; QUARTERS],
    quarters: BTreeMap<ObjectId, usize>,
}

impl Ladders {
    pub(super) fn note_plantings(&mut self, visits: &[Visit]) {
        let plantings = || visits.iter().filter_map(|visit| visit.planting);
        let mut lengths = BTreeMap::<BoardId, usize>::new();
        for planting in plantings() {
            let length = lengths.entry(planting.id.board).or_default();
            *length = planting.position.max(*length);
        }
        for planting in plantings() {
            let quarter = QUARTERS * (planting.position - 1) / lengths[&planting.id.board];
            self.quarters.insert(planting.id, quarter);
        }
    }

    pub(super) fn count_day(&mut self, Review { visits, depth, menace, .. }: &Review) {
        let first = visits.iter().map(Visit::best_total).max();
        let tied = visits.iter().filter(|visit| Some(visit.best_total()) == first).count();
        self.tied_for_first = self.tied_for_first.max(Some(tied));

        for visit in visits {
            let totals = match visit.temper {
                Temper::Blind => &mut self.blind,
                Temper::Spiteful | Temper::Kind => &mut self.nudging,
                Temper::Careful | Temper::Colluding | Temper::Searching => continue,
            };
            totals[usize::from(visit.hour)].add(visit.best_total().into(), 1);
        }
        let hours = BTreeMap::from_iter(visits.iter().map(|visit| (&visit.name, visit.hour)));
        for &hour in depth.iter().filter_map(|row| hours.get(&row.name)) {
            self.depth_top[usize::from(hour)] += 1;
        }
        for object in menace.iter().filter_map(|row| row.object.as_ref()) {
            if let Some(&quarter) = self.quarters.get(&object.id) {
                self.menace_top[quarter] += 1;
            }
        }
    }

    /// How many hours must be taken as one for a mean to say something.
    pub(super) fn pooled_hours(&self) -> usize {
        let visits = self.blind.into_iter().sum::<Share>().whole;
        let is_enough = |&hours: &usize| visits * hours as u64 >= 24 * LEAST_VISITS;
        POOLED_HOURS.into_iter().find(is_enough).unwrap_or(24)
    }

    /// The nudging bots' mean in their worst hours, over the blind bots' in their best.
    pub(super) fn skill(&self, pooled_hours: usize) -> Option<f64> {
        let means = |totals: &[Share; 24]| {
            let pools = totals.chunks(pooled_hours);
            Vec::from_iter(pools.filter_map(|pool| pool.iter().copied().sum::<Share>().ratio()))
        };
        let nudging = means(&self.nudging).into_iter().reduce(f64::min)?;
        Some(nudging / means(&self.blind).into_iter().reduce(f64::max)?)
    }

    /// The percentage of Depth's top hundred that each six hours gave, round the clock.
    pub(super) fn depth_shares(&self) -> impl Iterator<Item = f64> {
        let whole = self.depth_top.iter().sum();
        let window = |start| self.depth_top.iter().cycle().skip(start).take(WINDOW_HOURS).sum();
        (0..24).filter_map(move |start| Share { part: window(start), whole }.percent())
    }

    /// The percentage of Menace's top hundred that each quarter gave.
    pub(super) fn menace_shares(&self) -> impl Iterator<Item = f64> {
        let whole = self.menace_top.iter().sum();
        self.menace_top.into_iter().filter_map(move |part| Share { part, whole }.percent())
    }
}
