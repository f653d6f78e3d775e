//! A program that tries every nudge on every tick, and so gets home whenever a marble can.

use std::cmp::Reverse;

use grudgeball_core::grudgeball::{Column, Direction, Flight, Inputs, Layout, Outcome, Spin};

use crate::grudgeball::pilot::Course;

/// The column from which most spins can get home, and the way for each spin.
pub(super) struct Lane {
    pub(super) column: Column,
    /// By spin. One that cannot get home has no nudges.
    pub(super) courses: Vec<Course>,
}

impl Lane {
    /// `blind` holds the 144 starts without nudges.
    pub(super) fn best(layout: &Layout, blind: &[Course], nudges: usize) -> Self {
        let starts = |column| blind.iter().filter(move |it| it.inputs.aim_col == column);
        // A good lane that comes early cuts the search of the others short.
        let mut columns = Vec::from_iter(Column::all());
        columns.sort_by_key(|&column| Reverse(starts(column).filter(|it| it.is_home()).count()));

        let mut best = Self { column: columns[0], courses: starts(columns[0]).cloned().collect() };
        for column in columns {
            let to_beat = best.losses();
            let mut lane = Self { column, courses: Vec::new() };
            for start in starts(column) {
                if lane.losses() < to_beat {
                    lane.courses.push(way_home(layout, start, nudges));
                }
            }
            if lane.losses() < to_beat {
                best = lane;
            }
        }
        best
    }

    pub(super) fn course(&self, spin: Spin) -> &Course {
        &self.courses[usize::from(spin.get())]
    }

    pub(super) fn losses(&self) -> usize {
        self.courses.iter().filter(|course| !course.is_home()).count()
    }
}

/// With as few nudges as will do. If none will, the blind course.
fn way_home(layout: &Layout, blind: &Course, nudges: usize) -> Course {
    let release = Flight::new(layout.clone(), blind.inputs.clone());
    let found = (0..=nudges).find_map(|count| search(release.clone(), count));
    found.map_or_else(|| blind.clone(), |inputs| Course::new(layout, inputs))
}

/// Inputs that get this flight home with exactly so many more nudges.
fn search(mut flight: Flight, nudges: usize) -> Option<Inputs> {
    while flight.marble().outcome().is_none() {
        if nudges > 0 {
            for direction in [Direction::Left, Direction::Right] {
                let mut nudged = flight.clone();
                nudged.nudge(direction);
                if let Some(inputs) = search(nudged, nudges - 1) {
                    return Some(inputs);
                }
            }
        }
        flight.step();
    }
    let is_home = nudges == 0 && flight.marble().outcome() == Some(Outcome::Goal);
    is_home.then(|| flight.inputs().clone())
}
