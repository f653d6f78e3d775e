//! When a community's servers were down, so that nothing counts against a player for it.
//!
//! A clock that jumps ahead looks like downtime, and is forgiven in the same way.

use std::ops::Range;

use grudgeball_core::{Calendar, Day};
use serde::{Deserialize, Serialize};

const HOUR_MS: i64 = 3_600_000;
/// No server's heartbeat for this long is an outage.
pub(crate) const SILENCE_MS: i64 = 20_000;
/// The servers of one community may disagree on the time by this much.
const SKEW_MS: i64 = 6 * HOUR_MS;
/// A player whom an outage cut off may well close the page, and come back the next day.
const GRACE_MS: i64 = 24 * HOUR_MS;
/// Of each list, the newest are kept.
const MAX_KEPT: usize = 64;

/// The default is a community that has never been down, as on Reddit.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Uptime {
    last_heard_ms: i64,
    /// Counts the heartbeats, so that a store that has gone back to an older copy shows.
    beats: u64,
    /// Oldest first.
    outages: Vec<Range<i64>>,
    /// The days at whose end no server was up, oldest first. They have a list of their own, which
    /// a server that keeps crashing does not flush.
    excused: Vec<Range<Day>>,
}

/// A break in the run of days.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClockJump {
    /// No server was up at the end of this day, or of any since.
    Ahead { from: Day },
    /// The clock has come back from this later day.
    Back { from: Day },
}

impl Uptime {
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn last_heard_at(last_heard_ms: i64) -> Self {
        Self { last_heard_ms, ..Self::default() }
    }

    pub(crate) fn beats(&self) -> u64 {
        self.beats
    }

    /// Takes in a heartbeat. A server's first always ends an outage, however short.
    pub(crate) fn record_beat(
        &mut self,
        calendar: &Calendar,
        now_ms: i64,
        is_first: bool,
    ) -> Option<ClockJump> {
        let last_day = calendar.day_at(self.last_heard_ms);
        let today = calendar.day_at(now_ms);
        let silence = self.last_heard_ms.min(now_ms)..now_ms;
        self.beats += 1;
        if now_ms < self.last_heard_ms - SKEW_MS {
            self.forget_after(now_ms, today);
            return (today < last_day).then_some(ClockJump::Back { from: last_day });
        }
        self.last_heard_ms = self.last_heard_ms.max(now_ms);
        if !is_first && silence.end - silence.start <= SILENCE_MS {
            return None;
        }
        append(&mut self.outages, silence);
        append(&mut self.excused, last_day..today);
        (last_day < today).then_some(ClockJump::Ahead { from: last_day })
    }

    fn forget_after(&mut self, now_ms: i64, today: Day) {
        self.last_heard_ms = now_ms;
        truncate(&mut self.outages, now_ms);
        truncate(&mut self.excused, today);
    }

    /// Whether `day` ended with no server up.
    pub fn excuses(&self, day: Day) -> bool {
        self.excused.iter().any(|days| days.contains(&day))
    }

    /// How many of `days` ended with no server up.
    pub fn excused_days(&self, days: Range<Day>) -> i32 {
        let overlap = |it: &Range<Day>| it.end.min(days.end).since(it.start.max(days.start)).max(0);
        self.excused.iter().map(overlap).sum()
    }

    /// The end of a time that a player was given. If an outage cut into it, they have a day from
    /// that outage's end, and later ones stop the clock.
    pub fn deadline_ms(&self, given: Range<i64>) -> i64 {
        let mut deadline_ms = given.end;
        for outage in self.outages.iter().filter(|outage| given.start < outage.end) {
            if outage.start < given.end {
                deadline_ms = outage.end + GRACE_MS;
            } else if outage.start < deadline_ms {
                deadline_ms += outage.end - outage.start;
            }
        }
        deadline_ms
    }
}

fn append<T: Ord + Copy>(spans: &mut Vec<Range<T>>, span: Range<T>) {
    match spans.last_mut() {
        _ if span.is_empty() => {}
        Some(last) if last.end >= span.start => last.end = last.end.max(span.end),
        _ => spans.push(span),
    }
    spans.drain(..spans.len().saturating_sub(MAX_KEPT));
}

fn truncate<T: Ord + Copy>(spans: &mut Vec<Range<T>>, end: T) {
    spans.retain(|span| span.start < end);
    spans.iter_mut().for_each(|span| span.end = span.end.min(end));
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE_MS: i64 = 60_000;
    const DAY_MS: i64 = 24 * HOUR_MS;

    fn day(number: i32) -> Day {
        Day::at(0).plus(number)
    }

    #[test]
    fn only_a_midnight_that_nobody_heard_is_excused() {
        let mut uptime = Uptime::last_heard_at(DAY_MS - 2_000);
        assert_eq!(uptime.record_beat(&Calendar::default(), DAY_MS + 3_000, false), None);
        assert_eq!(uptime.record_beat(&Calendar::default(), DAY_MS + 5 * HOUR_MS, true), None);
        assert_eq!(uptime.excused_days(day(0)..day(9)), 0);

        assert_eq!(
            uptime.record_beat(&Calendar::default(), 4 * DAY_MS, false),
            Some(ClockJump::Ahead { from: day(1) })
        );
        assert_eq!(uptime.excused_days(day(0)..day(9)), 3);
        assert_eq!(uptime.excused_days(day(2)..day(3)), 1);
    }

    #[test]
    fn a_clock_that_comes_back_leaves_no_excuse_for_days_to_come() {
        let mut uptime = Uptime::last_heard_at(HOUR_MS);
        uptime.record_beat(&Calendar::default(), 365 * DAY_MS, true);
        assert_eq!(
            uptime.record_beat(&Calendar::default(), DAY_MS + HOUR_MS, true),
            Some(ClockJump::Back { from: day(365) })
        );
        assert_eq!(uptime.excused_days(day(0)..day(400)), 1);
        let later = 2 * DAY_MS..2 * DAY_MS + MINUTE_MS;
        assert_eq!(uptime.deadline_ms(later.clone()), later.end);
    }

    #[test]
    fn an_outage_gives_a_day_and_later_ones_stop_the_clock() {
        let mut uptime = Uptime::last_heard_at(MINUTE_MS);
        uptime.record_beat(&Calendar::default(), 8 * MINUTE_MS, true);
        assert_eq!(uptime.deadline_ms(-5 * MINUTE_MS..0), 0);
        assert_eq!(uptime.deadline_ms(0..5 * MINUTE_MS), 8 * MINUTE_MS + DAY_MS);

        uptime.last_heard_ms = HOUR_MS;
        uptime.record_beat(&Calendar::default(), 3 * HOUR_MS, true);
        assert_eq!(uptime.deadline_ms(0..5 * MINUTE_MS), 8 * MINUTE_MS + DAY_MS + 2 * HOUR_MS);
    }

    #[test]
    fn a_server_that_keeps_crashing_forgets_no_excused_day() {
        let mut uptime = Uptime::last_heard_at(0);
        for start in 0..1_000 {
            uptime.record_beat(&Calendar::default(), DAY_MS + start * MINUTE_MS, true);
            uptime.record_beat(&Calendar::default(), DAY_MS + start * MINUTE_MS + 5_000, false);
        }
        assert_eq!((uptime.outages.len(), uptime.excused_days(day(0)..day(2))), (MAX_KEPT, 1));
    }
}
