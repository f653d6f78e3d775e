//! What a player's record says of Grudgeball: their marbles, runs, stakes and streak.

use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::{BoardId, ObjectId, Streak};
use grudgeball_core::wire::{Code, RunId};
use grudgeball_core::{Day, KEPT_DAYS};
use grudgeball_platform::{Community, Refusal, Result, Uptime};
use serde::{Deserialize, Serialize};

use super::fates::Fate;
use super::refusals;
use super::runs::{Best, RunRecord};

/// A repeated request is recognised among this many settled first floors: two days' worth.
const KEPT_MARBLES: usize = 2 * MARBLES as usize;
/// A day's record says which boards name its player, so it outlasts the next day's keys.
const RECORD_DAYS: i32 = KEPT_DAYS + 3;
/// Downtime does not age a day's record, so their number needs a bound of its own.
const MAX_DAYS: usize = 2 * KEPT_DAYS as usize;

/// It is stored packed, so a change to it or to anything that it holds takes a new format.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Career {
    streak: Streak,
    /// Every open run and the latest settled ones, oldest first.
    pub(super) runs: Vec<RunRecord>,
    /// The days on which they did something, oldest first.
    days: Vec<DayRecord>,
    /// The board on which they were last invited to plant.
    #[serde(default)]
    pub(super) shown: Option<BoardId>,
    /// The runs that are yet to be folded.
    #[serde(default)]
    pub(super) fates: Vec<Fate>,
}

/// One day of a career.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct DayRecord {
    pub(super) day: Day,
    pub(super) spent: u8,
    /// What the Depth ladder shows.
    pub(super) best: Option<Best>,
    /// What it would show if shadowed runs counted, and does show to this player.
    pub(super) own_best: Option<Best>,
    pub(super) stake: Option<Stake>,
    /// The runs that went to the shadow list, so that they can be found and deleted.
    #[serde(default)]
    pub(super) shadowed: Vec<RunId>,
    /// The stake was used, and what it was is deleted.
    #[serde(default)]
    is_stake_erased: bool,
    /// `None` stands for the day's first board, to which they were dealt.
    #[serde(default)]
    seat: Option<Seat>,
    /// The boards that hold a flag of theirs, besides first boards.
    #[serde(default)]
    pub(super) flagged: Vec<BoardId>,
}

/// Where a player's marbles of one day fall.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Seat {
    pub(super) index: u16,
    /// They followed a link, to a board to which they were not dealt.
    pub(super) is_linked: bool,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Stake {
    pub(super) object: ObjectId,
    pub(super) backed: bool,
    /// The last report on it that the player has seen.
    pub(super) seen: Option<News>,
    /// How many of the house's traps they may still place beside it.
    #[serde(default)]
    pub(super) lent: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum News {
    Live,
    Final,
}

impl DayRecord {
    fn blank(day: Day) -> Self {
        Self {
            day,
            spent: 0,
            best: None,
            own_best: None,
            stake: None,
            shadowed: Vec::new(),
            is_stake_erased: false,
            seat: None,
            flagged: Vec::new(),
        }
    }

    fn has_staked(&self) -> bool {
        self.stake.is_some() || self.is_stake_erased
    }

    /// The best run as its own player sees it.
    pub(super) fn seen_best(&self) -> Option<&Best> {
        let score = |best: &Option<Best>| best.as_ref().map(|best| best.score);
        if score(&self.own_best) > score(&self.best) { &self.own_best } else { &self.best }.as_ref()
    }
}

impl Career {
    /// A career that knows only what was spent on `day`.
    pub(super) fn spending(&self, day: Day) -> Self {
        let spending = self.on(day).map(|played| DayRecord {
            spent: played.spent,
            is_stake_erased: played.has_staked(),
            seat: played.seat,
            ..DayRecord::blank(day)
        });
        Self { days: spending.into_iter().collect(), ..Self::default() }
    }

    /// A streak and a run each come with a day.
    pub(super) fn is_empty(&self) -> bool {
        self.days.is_empty()
    }

    pub(super) fn days(&self) -> impl Iterator<Item = &DayRecord> {
        self.days.iter()
    }

    pub(super) fn on(&self, day: Day) -> Option<&DayRecord> {
        self.days.iter().rfind(|played| played.day == day)
    }

    pub(super) fn on_mut(&mut self, day: Day) -> &mut DayRecord {
        let index = self.days.partition_point(|played| played.day < day);
        if self.days.get(index).is_none_or(|played| played.day != day) {
            self.days.insert(index, DayRecord::blank(day));
        }
        &mut self.days[index]
    }

    pub(super) fn marbles_left(&self, day: Day) -> u8 {
        MARBLES.saturating_sub(self.on(day).map_or(0, |played| played.spent))
    }

    /// The streak, leaving out the days off and those at whose end the servers were down.
    pub(super) fn streak(&self, today: Day, community: &Community) -> Streak {
        let calendar = &community.settings().calendar;
        let uptime = community.uptime();
        self.streak.excusing(today, |day| calendar.is_day_off(day) || uptime.excuses(day))
    }

    /// Counts `today` towards the streak. Returns whether that made it longer.
    pub(super) fn extend_streak(&mut self, today: Day, community: &Community) -> bool {
        self.streak = self.streak(today, community);
        self.streak.play(today, community.settings().calendar.rest_days_on(today))
    }

    /// Their first drop of a day fixes it.
    pub(super) fn seat(&self, day: Day) -> Option<Seat> {
        self.on(day).filter(|played| played.spent > 0).map(|it| it.seat.unwrap_or_default())
    }

    /// Spends a run's marble, and forgets what is too old to be asked for again.
    pub(super) fn spend(&mut self, record: RunRecord, uptime: &Uptime) {
        let today = record.day();
        self.days.drain(..self.days.len().saturating_sub(MAX_DAYS));
        let played = self.on_mut(today);
        played.spent += 1;
        played.seat = Some(Seat { index: record.board.index(), is_linked: record.is_linked });
        // Downtime may be a wrong clock, and then the days before it will be asked for again.
        let age = |day| today.since(day) - uptime.excused_days(day..today);
        self.days.retain(|played| age(played.day) <= RECORD_DAYS);

        let marbles = self.runs.iter().filter(|old| old.descent.is_none()).count();
        let mut surplus = (marbles + 1).saturating_sub(KEPT_MARBLES);
        self.runs.retain(|old| match (&old.ending, &old.descent) {
            (None, _) => true,
            (Some(_), Some(descent)) => today.since(descent.day).abs() <= 1,
            (Some(_), None) => surplus.checked_sub(1).map(|less| surplus = less).is_none(),
        });
        self.runs.push(record);
    }

    /// The last floor that each of a day's marbles has finished, in the order of their spending.
    pub(super) fn marbles(&self, day: Day) -> impl Iterator<Item = &RunRecord> {
        let finished = move |record: &&RunRecord| record.day() == day && record.ending.is_some();
        let last = move |left| self.runs.iter().filter(finished).rfind(|it| it.marble() == left);
        (0..MARBLES).rev().filter_map(last)
    }

    pub(super) fn find_run(&self, id: &RunId) -> Option<usize> {
        self.runs.iter().position(|record| record.id == *id)
    }

    /// When the oldest open run is overdue.
    pub(super) fn due_ms(&self, uptime: &Uptime) -> Option<i64> {
        self.runs.iter().filter_map(|record| record.due_ms(uptime)).min()
    }

    pub(super) fn stake(&self, day: Day) -> Option<Stake> {
        self.on(day)?.stake
    }

    /// Oldest first.
    pub(super) fn stakes(&self) -> impl DoubleEndedIterator<Item = Stake> {
        self.days.iter().filter_map(|played| played.stake)
    }

    /// The boards for which they planted, newest first.
    pub(super) fn planted_boards(&self) -> impl Iterator<Item = BoardId> {
        self.stakes().rev().filter(|stake| !stake.backed).map(|stake| stake.object.board)
    }

    pub(super) fn stakes_mut(&mut self) -> impl Iterator<Item = &mut Stake> {
        self.days.iter_mut().filter_map(|played| played.stake.as_mut())
    }

    /// Whether a stake can be used on `day`: that day's own, or an unused one of the day before.
    pub(super) fn check_stake(&self, day: Day) -> Result<()> {
        let has_staked = |day| self.on(day).is_some_and(DayRecord::has_staked);
        let has_unused = |day| self.marbles_left(day) == 0 && !has_staked(day);
        if has_staked(day) {
            let message = "You have used today's stake. Come back tomorrow to see what it did.";
            Err(Refusal::new(Code::AlreadyPlaced, message))
        } else if self.stake(day.next()).is_some() {
            // This server's clock is behind, and the later stake may be this day's, carried over.
            Err(refusals::day_over())
        } else if has_unused(day) || has_unused(day.previous()) {
            Ok(())
        } else {
            Err(Refusal::new(Code::MarblesRemain, "Drop your three marbles first."))
        }
    }
}
