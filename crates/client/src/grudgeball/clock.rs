//! The server's time. The player's own clock may be wrong, so it is never read.

use grudgeball_core::Day;

use crate::browser::time::now_ms;

#[derive(Clone, Copy, Default)]
pub(crate) struct ServerClock {
    /// The server's time when the page opened.
    opened_ms: i64,
}

impl ServerClock {
    pub(crate) fn reading(server_ms: i64) -> Self {
        Self { opened_ms: server_ms - now_ms() as i64 }
    }

    pub(crate) fn day(self) -> Day {
        Day::at(self.now_ms())
    }

    pub(crate) fn to_next_board_s(self) -> i64 {
        let now_ms = self.now_ms();
        (Day::at(now_ms).next().start_ms() - now_ms - 1) / 1000
    }

    pub(crate) fn now_ms(self) -> i64 {
        self.opened_ms + now_ms() as i64
    }
}

pub(crate) fn countdown(left_s: i64) -> String {
    format!("{:02}:{:02}:{:02}", left_s / 3600, left_s / 60 % 60, left_s % 60)
}
