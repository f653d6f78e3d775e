//! The two ladders that are stored. Menace and Angel come from the tallies.

use grudgeball_core::{Day, DayStart};
use grudgeball_platform::ladder::{Ladder, Merit};
use grudgeball_platform::{Community, Now};
use grudgeball_store::{Query, Transaction};

use super::player::Player;
use super::runs::Best;

/// A streak lasts through the day of a drop, the next, and one more for each of two freezes.
const STREAK_REACH_DAYS: i32 = 4;
/// Days off make it last longer, but a drop enters it on no more ladders than this.
const MAX_STREAK_REACH_DAYS: i32 = 14;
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
    let tiebreak = (best.settled_ms - DayStart::EARLIEST.on(day)).max(0).unsigned_abs();
    Merit { value: best.score.into(), tiebreak }
}

pub(super) fn streak_tiebreak(reached_ms: i64) -> u64 {
    (reached_ms - STREAK_EPOCH_MS).max(0).unsigned_abs()
}

/// The days on whose Streak ladders a drop on `day` can put a player.
pub(super) fn streak_days(day: Day) -> impl Iterator<Item = Day> {
    (0..MAX_STREAK_REACH_DAYS).map(move |ahead| day.plus(ahead))
}

/// Readies the ladders that drops on `day` write to, unless days off take them further.
pub(super) fn open(tx: &mut Transaction, day: Day, now: Now) {
    for day in streak_days(day).take(STREAK_REACH_DAYS as usize) {
        streak(day).open(tx, now.ttl_s(day));
    }
    depth(day).open(tx, now.ttl_s(day));
}

/// Enters a streak on the ladder of each day until it lapses, so nothing has to take it off.
pub(super) fn enter_streak(
    community: &Community,
    tx: &mut Transaction,
    player: &Player,
    now: Now,
    tiebreak: u64,
) {
    let lengths =
        streak_days(now.day).map(|day| (day, player.career.streak(day, community).days_on(day)));
    for (day, length) in lengths.take_while(|&(_, length)| length > 0) {
        let ladder = streak(day);
        ladder.enter(tx, player.id(), Merit { value: length.into(), tiebreak });
        if day.since(now.day) >= STREAK_REACH_DAYS {
            tx.expire(&ladder, now.ttl_s(day));
        }
    }
}
