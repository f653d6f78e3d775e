//! Keeps a key that is pressed twice, or held, from doing something that it was not meant for.
//!
//! Other keys may be typed ahead as fast as a player likes.

use std::time::Duration;

use tokio::time::Instant;

use super::Press;

/// As long as a double tap in the web pages.
pub(super) const DOUBLE_PRESS: Duration = Duration::from_millis(400);
/// Longer than a keyboard waits before a held key repeats, and than the beat of idle tapping.
const CARRY_OVER: Duration = Duration::from_millis(700);

#[derive(Default)]
pub(super) struct DoublePressGuard {
    last: Option<(Press, Instant)>,
    /// For how long after it the last press is blocked.
    window: Duration,
}

impl DoublePressGuard {
    /// Call it when a press has just changed what the same press would do.
    pub(super) fn arm(&mut self) {
        self.window = self.window.max(DOUBLE_PRESS);
    }

    /// Call it when the party has walked into something since the last press.
    pub(super) fn arm_for_new_scene(&mut self) {
        self.window = CARRY_OVER;
    }

    /// Call it for every press. A key that is held down stays blocked.
    pub(super) fn blocks(&mut self, press: &Press) -> bool {
        let last = self.last.replace((press.clone(), Instant::now()));
        let is_repeat = last.is_some_and(|(last, at)| last == *press && at.elapsed() < self.window);
        if !is_repeat {
            self.window = Duration::ZERO;
        }
        is_repeat
    }
}
