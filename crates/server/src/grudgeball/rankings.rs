//! The two ladders that are stored. Menace and Angel come from the tallies.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::Streak;
use grudgeball_platform::ladder::{Ladder, Merit};
use grudgeball_platform::{Now, PlayerId};
use grudgeball_store::{Query, Transaction};

use super::runs::Best;

/// A streak lasts through the day of a drop, the next, and one more for each of two freezes.
const STREAK_REACH_DAYS: i32 = 4;
/// 2026-01-01. From there, 40 bits of milliseconds last until 2060.
const STREAK_EPOCH_MS: i64 = 1_767_225_600_000;

/// Best totals. Of equals the earlier ranks first.
pub(super) fn depth(day: Day) -> Ladder {
    Ladder::new(format!("gb:{day}:depth"), 32)
}

pub(super) fn was_played(day: Day) -> impl Query<Output = bool> {
    depth(day).rows(1, 1).map(|rows| !rows.is_empty())
}

/// The streaks that are alive on a day.
pub(super) fn streak(day: Day) -> Ladder {
    Ladder::new(format!("gb:{day}:streak"), 40)
}

pub(super) fn depth_merit(day: Day, best: &Best) -> Merit {
    let tiebreak = (best.settled_ms - day.start_ms()).max(0).unsigned_abs();
    Merit { value: best.score.into(), tiebreak }
}

pub(super) fn streak_tiebreak(reached_ms: i64) -> u64 {
    (reached_ms - STREAK_EPOCH_MS).max(0).unsigned_abs()
}

/// The days on whose Streak ladders a drop on `day` can put a player.
pub(super) fn streak_days(day: Day) -> impl Iterator<Item = Day> {
    (0..STREAK_REACH_DAYS).map(move |ahead| day.plus(ahead))
}

/// Readies every ladder that a drop on `day` can write to.
pub(super) fn open(tx: &mut Transaction, day: Day, now: Now) {
    for day in streak_days(day) {
        streak(day).open(tx, now.ttl_s(day));
    }
    depth(day).open(tx, now.ttl_s(day));
}

/// Enters a streak on the ladder of each day until it lapses, so nothing has to take it off.
pub(super) fn enter_streak(
    tx: &mut Transaction,
    player: &PlayerId,
    days_in_a_row: Streak,
    today: Day,
    tiebreak: u64,
) {
    for day in streak_days(today).take_while(|&day| Some(day) < days_in_a_row.lapses_on()) {
        streak(day).enter(tx, player, Merit { value: days_in_a_row.days_on(day).into(), tiebreak });
    }
}
