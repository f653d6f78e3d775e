//! When a community's days start, and on which of them it rests.

use serde::{Deserialize, Serialize};

use crate::day::{DAY_MS, HOUR_MS};
use crate::{Day, Hour, Weekday, Weekdays};

/// A day whose end is nearer than this keeps it, since some server may not hear of a change in time.
const NOTICE_MS: i64 = 10 * 60_000;
/// Of each kind of change the newest are kept. They reach further back than any stored day.
const MAX_KEPT_CHANGES: usize = 64;

/// Turns times into days and back. It remembers its changes, so that none alters the past.
///
/// The default has UTC dates and no rest.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar {
    /// Oldest first.
    shifts: Vec<Shift>,
    /// The rest days from each day on, oldest first.
    rests: Vec<(Day, Weekdays)>,
}

/// A change of the hour at which days start. Any dates between its two days are skipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Shift {
    /// The last day to start at the old hour. It lasts until `first` starts.
    last: Day,
    first: Day,
    start: DayStart,
}

/// How many hours after 00:00 UTC of its date a day starts, from -24 to 24. A day that starts at
/// 05:00 in Tokyo has -4.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub struct DayStart(i8);

impl DayStart {
    /// No community's day starts before this.
    pub const EARLIEST: Self = Self(-24);
    pub const LATEST: Self = Self(24);

    /// The Unix time at which `day` starts.
    pub fn on(self, day: Day) -> i64 {
        day.start_ms() + i64::from(self) * HOUR_MS
    }

    fn day_at(self, unix_ms: i64) -> Day {
        Day::at(unix_ms.saturating_sub(i64::from(self) * HOUR_MS))
    }
}

impl From<DayStart> for i64 {
    fn from(start: DayStart) -> Self {
        start.0.into()
    }
}

impl TryFrom<i64> for DayStart {
    type Error = &'static str;

    fn try_from(hours: i64) -> Result<Self, Self::Error> {
        let allowed = Self::EARLIEST.0..=Self::LATEST.0;
        let hours = i8::try_from(hours).ok().filter(|hours| allowed.contains(hours));
        hours.map(Self).ok_or("a day starts from -24 to 24 hours after 00:00 UTC of its date")
    }
}

impl Calendar {
    /// The day on which a Unix time falls.
    pub fn day_at(&self, unix_ms: i64) -> Day {
        let begun = self.shifts.partition_point(|shift| shift.start.on(shift.first) <= unix_ms);
        let (past, coming) = self.shifts.split_at(begun);
        let day = past.last().map(|shift| shift.start).unwrap_or_default().day_at(unix_ms);
        coming.first().map_or(day, |shift| day.min(shift.last))
    }

    /// The hour of its day in which a Unix time falls. A long day stays in its last hour.
    pub fn hour_at(&self, unix_ms: i64) -> Hour {
        let hours = unix_ms.saturating_sub(self.start_ms(self.day_at(unix_ms))) / HOUR_MS;
        u8::try_from(hours).map_or(Hour::LAST, Hour::clamped)
    }

    /// The Unix time at which a day starts and the one before it ends. A skipped date takes no time.
    pub fn start_ms(&self, day: Day) -> i64 {
        match self.shifts.iter().rfind(|shift| shift.last < day) {
            Some(shift) => shift.start.on(day.max(shift.first)),
            None => day.start_ms(),
        }
    }

    /// When days start, once any change has taken effect.
    pub fn day_start(&self) -> DayStart {
        self.shifts.last().map(|shift| shift.start).unwrap_or_default()
    }

    /// Has days start at another hour, by making today longer. No day has under 24 hours, so an
    /// earlier start skips a date.
    pub fn set_day_start(&mut self, start: DayStart, now_ms: i64) {
        self.shift(start, now_ms, DAY_MS);
    }

    /// The same before anyone has played, when today may as well end early.
    pub fn set_first_day_start(&mut self, start: DayStart, now_ms: i64) {
        self.shift(start, now_ms, 0);
    }

    fn shift(&mut self, start: DayStart, now_ms: i64, shortest_day_ms: i64) {
        if start == self.day_start() {
            return;
        }
        let heard_ms = now_ms + NOTICE_MS;
        let last = self.day_at(heard_ms);
        let earliest_end_ms = heard_ms.max(self.start_ms(last) + shortest_day_ms);
        let first = start.day_at(earliest_end_ms - 1).max(last).next();
        self.shifts.retain(|shift| shift.last < last);
        self.shifts.push(Shift { last, first, start });
        keep_newest(&mut self.shifts);
    }

    /// The rest days, once any change has taken effect.
    pub fn rest_days(&self) -> Weekdays {
        self.rests.last().map(|&(_, days)| days).unwrap_or_default()
    }

    /// The rest days that hold on `day`.
    pub fn rest_days_on(&self, day: Day) -> Weekdays {
        let rest = self.rests.iter().rfind(|&&(from, _)| from <= day);
        rest.map(|&(_, days)| days).unwrap_or_default()
    }

    /// New rest days hold from today. One that is taken away is kept once more, since a player may
    /// already have left for it.
    pub fn set_rest_days(&mut self, days: Weekdays, today: Day) {
        if days == self.rest_days() {
            return;
        }
        let week = (0..7).map(|ahead| today.plus(ahead));
        let promised = week.filter(|&day| self.is_rest_day(day)).map(Weekday::of);
        let this_week = promised.chain(days.iter()).collect();
        self.rests.retain(|&(from, _)| from < today);
        self.rests.extend([(today, this_week), (today.plus(7), days)]);
        keep_newest(&mut self.rests);
    }

    /// Whether nobody is expected to play: it is a rest day, or a date that was skipped.
    pub fn is_day_off(&self, day: Day) -> bool {
        self.is_rest_day(day) || self.shifts.iter().any(|it| it.last < day && day < it.first)
    }

    fn is_rest_day(&self, day: Day) -> bool {
        self.rest_days_on(day).contains(Weekday::of(day))
    }
}

fn keep_newest<T>(changes: &mut Vec<T>) {
    changes.drain(..changes.len().saturating_sub(MAX_KEPT_CHANGES));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Weekday::{Saturday, Sunday, Wednesday};

    /// Day 0 is a Monday.
    fn day(number: i32) -> Day {
        "2027-01-04".parse::<Day>().unwrap().plus(number)
    }

    /// In hours from the start of day 0 in UTC.
    fn time(hours: i64) -> i64 {
        day(0).start_ms() + hours * HOUR_MS
    }

    fn changed(changes: &[(i64, i8)]) -> Calendar {
        let mut calendar = Calendar::default();
        for &(at_hours, start) in changes {
            calendar.set_day_start(DayStart(start), time(at_hours));
        }
        calendar
    }

    #[test]
    fn a_later_start_makes_today_longer() {
        let calendar = changed(&[(10, 9)]);
        assert_eq!([0, 1, 2].map(|it| calendar.start_ms(day(it))), [0, 33, 57].map(time));
        assert_eq!([32, 33].map(|it| calendar.day_at(time(it))), [0, 1].map(day));
        assert_eq!([10, 32, 33, 35].map(|it| calendar.hour_at(time(it)).get()), [10, 23, 0, 2]);
        assert!(!calendar.is_day_off(day(1)));
    }

    #[test]
    fn an_earlier_start_skips_a_date() {
        let calendar = changed(&[(10, -4)]);
        assert_eq!([1, 2, 3].map(|it| calendar.start_ms(day(it))), [44, 44, 68].map(time));
        assert_eq!([43, 44].map(|it| calendar.day_at(time(it))), [0, 2].map(day));
        assert_eq!([0, 1, 2].map(|it| calendar.is_day_off(day(it))), [false, true, false]);
    }

    #[test]
    fn a_change_can_be_undone_while_the_old_end_is_still_to_come() {
        assert_eq!(changed(&[(10, -4), (11, 0)]).start_ms(day(1)), time(24));
        assert_eq!(changed(&[(10, -4), (30, 0)]).start_ms(day(1)), time(48));
    }

    #[test]
    fn a_day_that_is_about_to_end_does_so() {
        let mut calendar = Calendar::default();
        calendar.set_day_start(DayStart(9), time(24) - 60_000);
        assert_eq!([1, 2].map(|it| calendar.start_ms(day(it))), [24, 57].map(time));
    }

    #[test]
    fn no_two_changes_alter_the_past_or_cut_a_day_short() {
        let starts = [-24, -13, -4, 0, 1, 9, 24];
        let pairs = starts.into_iter().flat_map(|first| starts.map(|second| (first, second)));
        for ((first, second), at) in pairs.flat_map(|it| [11, 23, 30, 47, 80].map(|at| (it, at))) {
            let before = changed(&[(10, first)]);
            let after = changed(&[(10, first), (at, second)]);
            let reading = |it: &Calendar, hour| (it.day_at(time(hour)), it.hour_at(time(hour)));
            assert!((0..=at).all(|hour| reading(&before, hour) == reading(&after, hour)));

            let hours = Vec::from_iter((0..240).map(|hour| after.day_at(time(hour))));
            assert!(hours.is_sorted(), "{after:?}");
            let mut days = hours.chunk_by(Day::eq).rev();
            assert_eq!(after.start_ms(day(20)), DayStart(second).on(day(20)));
            assert!(days.next().is_some() && days.all(|hours| hours.len() >= 24), "{after:?}");
        }
    }

    #[test]
    fn a_new_rest_day_holds_at_once_and_an_old_one_once_more() {
        let mut calendar = Calendar::default();
        calendar.set_rest_days([Saturday, Sunday].into_iter().collect(), day(0));
        calendar.set_rest_days([Wednesday].into_iter().collect(), day(9));
        let off = Vec::from_iter((-7..28).filter(|&it| calendar.is_day_off(day(it))));
        assert_eq!(off, [5, 6, 9, 12, 13, 16, 23]);
    }

    #[test]
    fn what_it_remembers_has_a_bound() {
        let mut calendar = Calendar::default();
        let changes = [(1, Saturday), (2, Sunday)].into_iter().cycle();
        for (today, (start, rest)) in (0..600).step_by(3).map(day).zip(changes) {
            calendar.set_day_start(DayStart(start), today.start_ms());
            calendar.set_rest_days([rest].into_iter().collect(), today);
        }
        assert_eq!([calendar.shifts.len(), calendar.rests.len()], [MAX_KEPT_CHANGES; 2]);
    }
}
