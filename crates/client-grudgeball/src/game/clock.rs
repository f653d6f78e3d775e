//! The server's time. The player's own clock may be wrong, so only its zone is used.

use std::ops::Range;

use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::MeAnswer;

use super::Game;
use crate::wall_clock::WallClock;

#[derive(Clone, Default)]
pub(super) struct ServerClock {
    /// The server's time when the page opened.
    opened_ms: i64,
    /// The day that the server last named, and when that starts and ends.
    day: Option<Day>,
    day_ms: Range<i64>,
}

impl ServerClock {
    pub(super) fn reading(answer: &MeAnswer, page_ms: f64) -> Self {
        let today = &answer.community;
        Self {
            opened_ms: answer.now_ms - page_ms as i64,
            day: Some(today.day),
            day_ms: today.day_starts_ms..today.day_ends_ms,
        }
    }
}

impl Game {
    /// `None` once it has ended, until the server names the next.
    pub(super) fn server_day(&self) -> Option<Day> {
        self.clock.day.filter(|_| self.server_ms() < self.clock.day_ms.end)
    }

    pub(crate) fn to_next_board_s(&self) -> i64 {
        (self.clock.day_ms.end - self.server_ms() - 1).max(0) / 1000
    }

    pub(crate) fn todays_clock(&self) -> WallClock {
        WallClock::new(self.clock.day_ms.start, self.zone_minutes)
    }

    pub(crate) fn tomorrows_clock(&self) -> WallClock {
        WallClock::new(self.clock.day_ms.end, self.zone_minutes)
    }

    fn server_ms(&self) -> i64 {
        self.clock.opened_ms + self.now_ms as i64
    }
}
