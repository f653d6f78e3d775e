//! Days in a row.

use serde::{Deserialize, Serialize};

use crate::{Day, Weekday, Weekdays};

const MAX_FREEZES: u8 = 2;

/// A count of days with a drop. A freeze covers one missed day, which adds nothing to the count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    days: u32,
    last: Option<Day>,
    freezes: u8,
    /// Unbroken days towards the next freeze.
    in_a_row: u8,
}

impl Streak {
    /// Counts a day with a drop. Returns whether it is a new one.
    ///
    /// A week of days in a row earns a freeze. Its `rest` days need no drop, and none counts for that.
    pub fn play(&mut self, day: Day, rest: Weekdays) -> bool {
        if self.last >= Some(day) {
            return false;
        }
        *self = self.as_of(day);
        self.days += 1;
        self.last = Some(day);
        if !rest.contains(Weekday::of(day)) {
            self.in_a_row += 1;
            if usize::from(self.in_a_row) >= rest.others() {
                self.in_a_row = 0;
                self.freezes = (self.freezes + 1).min(MAX_FREEZES);
            }
        }
        true
    }

    /// The streak as if the excused days, among those missed before `today`, had never been.
    #[must_use]
    pub fn excusing(self, today: Day, is_excused: impl Fn(Day) -> bool) -> Self {
        let last = self.last.map(|last| match today.since(last) {
            // Only a wrong clock can have dated the last drop, so it stands for yesterday's.
            ..-1 => today.previous(),
            -1..=0 => last,
            age => {
                let missed = (1..age).map(|after| last.plus(after)).filter(|&day| !is_excused(day));
                // One more than the freezes cover ends it, however long ago that was.
                let missed = missed.take(usize::from(self.freezes) + 1).count();
                today.previous().plus(-(missed as i32))
            }
        });
        Self { last, ..self }
    }

    /// Its length on a day, which is 0 once it has lapsed.
    pub fn days_on(self, day: Day) -> u32 {
        self.as_of(day).days
    }

    /// The freezes that are left on a day.
    pub fn freezes_on(self, day: Day) -> u8 {
        self.as_of(day).freezes
    }

    /// With the days missed before `day` paid for.
    fn as_of(self, day: Day) -> Self {
        match self.last.map_or(0, |last| day.since(last) - 1) {
            ..=0 => self,
            missed if missed > self.freezes.into() => Self::default(),
            missed => Self { freezes: self.freezes - missed as u8, in_a_row: 0, ..self },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(calendar: &str) -> (u32, u8) {
        resting_on(Weekdays::default(), calendar)
    }

    /// `x` is a day with a drop, from a Monday. Gives the length and the freezes on the day after
    /// the last mark.
    fn resting_on(rest: Weekdays, calendar: &str) -> (u32, u8) {
        let is_rest_day = |day| rest.contains(Weekday::of(day));
        let mut streak = Streak::default();
        let mut day = Day::at(0).monday();
        for mark in calendar.chars() {
            if mark == 'x' {
                streak = streak.excusing(day, is_rest_day);
                assert!(streak.play(day, rest));
                assert!(!streak.play(day, rest) && !streak.play(day.previous(), rest));
            }
            day = day.next();
        }
        let streak = streak.excusing(day, is_rest_day);
        (streak.days_on(day), streak.freezes_on(day))
    }

    #[test]
    fn rest_days_break_nothing_and_the_other_days_of_a_week_earn_the_freeze() {
        let weekend = [Weekday::Saturday, Weekday::Sunday].into_iter().collect();
        assert_eq!(resting_on(weekend, "...xx.."), (2, 0));
        assert_eq!(resting_on(weekend, "...xx..."), (0, 0));
        assert_eq!(resting_on(weekend, "xxxxx.."), (5, 1));
        assert_eq!(resting_on(weekend, "xxxxx...x"), (6, 0));
        assert_eq!(resting_on(weekend, ".xxxxxx"), (6, 0));
    }

    #[test]
    fn a_missed_day_ends_it() {
        assert_eq!(after("xxx"), (3, 0));
        assert_eq!(after("xxx."), (0, 0));
        assert_eq!(after("xxxxxx.x"), (1, 0));
    }

    #[test]
    fn a_week_earns_a_freeze_that_covers_one_day() {
        assert_eq!(after("xxxxxxx"), (7, 1));
        assert_eq!(after("xxxxxxx.x"), (8, 0));
        assert_eq!(after("xxxxxxx..x"), (1, 0));
        assert_eq!(after("xxxxxxxxxx.xxxxxx"), (16, 0));
    }

    #[test]
    fn an_excused_day_costs_no_freeze_and_a_drop_from_the_future_blocks_nothing() {
        let day = |number| Day::at(0).plus(number);
        let mut week = Streak::default();
        assert!((0..7).all(|number| week.play(day(number), Weekdays::default())));
        let after = |excused| {
            let streak = week.excusing(day(10), |missed| missed < day(7 + excused));
            (streak.days_on(day(10)), streak.freezes_on(day(10)))
        };
        assert_eq!([after(3), after(2), after(1)], [(7, 1), (7, 0), (0, 0)]);

        let mut back = week.excusing(day(-300), |_| false);
        assert!(back.play(day(-300), Weekdays::default()));
        assert_eq!(back.days_on(day(-299)), 8);
    }

    #[test]
    fn two_freezes_are_the_most() {
        let month = "x".repeat(28);
        assert_eq!(after(&month), (28, 2));
        assert_eq!(after(&format!("{month}..x")), (29, 0));
        assert_eq!(after(&format!("{month}...")), (0, 0));
    }
}
