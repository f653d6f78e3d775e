//! The unwatched half of a board: counters that every run increments, and the latest trails.
//!
//! An object is counted by its slot on this board, which need not be the one in its id.

use std::collections::BTreeMap;

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::rules::TRAILS;
use grudgeball_core::grudgeball::{BoardId, Credit, Outcome, Placed, Point, rules, wire};
use grudgeball_platform::{Community, Now};
use grudgeball_store::record::{decode, pass_over};
use grudgeball_store::{Counter, Field, Fields, Hash, Query, StoreError, Transaction};
use serde::{Deserialize, Serialize};

use super::sheet;

const KILLS: &str = "kills";
const SAVES: &str = "saves";
const BACKERS: &str = "backers";
const CREDITED: &str = "credited";
const DROPS: &str = "drops";
const LINKED_KILLS: &str = "linked-kills";
const LINKED_SAVES: &str = "linked-saves";
const LINKED_DROPS: &str = "linked-drops";
const TRAIL: &str = "trail";
const STAMP: &str = "stamp";
const POSTING: &str = "posting";

pub(super) fn key(board: BoardId) -> Hash {
    Hash::new(format!("gb:{board}:tally"))
}

fn counter(board: BoardId, name: &str, index: impl Into<u16>) -> Counter {
    key(board).counter(format!("{name}:{}", index.into()))
}

pub(super) fn credits(board: BoardId, slot: u16, credit: Credit) -> Counter {
    counter(board, if credit == Credit::Kill { KILLS } else { SAVES }, slot)
}

/// Those of [`credits`] that came from marbles that followed a link.
pub(super) fn linked_credits(board: BoardId, slot: u16, credit: Credit) -> Counter {
    counter(board, if credit == Credit::Kill { LINKED_KILLS } else { LINKED_SAVES }, slot)
}

pub(super) fn backers(board: BoardId, slot: u16) -> Counter {
    counter(board, BACKERS, slot)
}

/// Runs that count, by the hour in which they started.
pub(super) fn drops(board: BoardId, hour: Hour) -> Counter {
    counter(board, DROPS, hour.get())
}

/// Those of [`drops`] that followed a link.
pub(super) fn linked_drops(board: BoardId, hour: Hour) -> Counter {
    counter(board, LINKED_DROPS, hour.get())
}

pub(super) fn credited_ms(board: BoardId, slot: u16) -> Field<i64> {
    key(board).field(format!("{CREDITED}:{slot}"))
}

/// A board's `nth` run takes the place of one 40 runs older.
pub(super) fn trail(board: BoardId, nth: u64) -> Field<Trail> {
    key(board).field(format!("{TRAIL}:{}", nth % TRAILS as u64))
}

/// Every run changes it, so a reader can tell that the rest is as it was.
pub(super) fn stamp(board: BoardId) -> Field<u64> {
    key(board).field(STAMP)
}

pub(super) fn posting(board: BoardId) -> Field<Posting> {
    key(board).field(POSTING)
}

/// Makes the next reader read it all, and a posting that is under way start again.
pub(super) fn touch(community: &Community, tx: &mut Transaction, board: BoardId) {
    tx.set_field(stamp(board), &community.random());
}

/// Makes sure that a board's tally is there and will expire, so that later writes need not.
pub(super) fn open(tx: &mut Transaction, board: BoardId, now: Now) {
    tx.set_field(stamp(board), &0);
    tx.expire(&key(board), now.ttl_s(sheet::last_day(board)));
}

/// Gives an object the counts that it comes with.
pub(super) fn start(tx: &mut Transaction, board: BoardId, slot: u16, counts: Counts) {
    let counts = [(KILLS, counts.kills), (SAVES, counts.saves), (BACKERS, counts.backers)];
    for (name, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
        tx.set_counter(counter(board, name, slot), count.cast_signed());
    }
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    by_slot: BTreeMap<u16, Counts>,
    drops_by_hour: BTreeMap<u16, u64>,
    linked_by_hour: BTreeMap<u16, u64>,
    /// Oldest first.
    pub(super) trails: Vec<Trail>,
    pub(super) stamp: Option<u64>,
    pub(super) posting: Posting,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Counts {
    pub(super) kills: u64,
    pub(super) saves: u64,
    pub(super) backers: u64,
    pub(super) linked_kills: u64,
    pub(super) linked_saves: u64,
    /// When it last earned a kill or a save, which breaks ties.
    pub(super) credited_ms: i64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Trail {
    pub(super) settled_ms: i64,
    pub(super) outcome: Outcome,
    pub(super) points: Vec<Point>,
}

/// What a board last put on its day's ladders.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Posting {
    pub(super) ms: i64,
    /// The slots on Menace, and on Angel.
    pub(super) slots: [Vec<u16>; 2],
}

impl Counts {
    pub(super) fn of(self, credit: Credit) -> u64 {
        if credit == Credit::Kill { self.kills } else { self.saves }
    }

    fn linked(self, credit: Credit) -> u64 {
        if credit == Credit::Kill { self.linked_kills } else { self.linked_saves }
    }
}

impl Trail {
    pub(super) fn to_wire(&self) -> wire::Trail {
        wire::Trail { points: self.points.clone(), outcome: self.outcome }
    }
}

impl Tally {
    /// Every run changes it, so no transaction watches it.
    pub(super) fn of(board: BoardId) -> impl Query<Output = Self> {
        key(board).parse(Self::parse).unwatched()
    }

    fn parse(fields: &Fields) -> Result<Self, StoreError> {
        let mut tally = Self::default();
        for (field, bytes) in fields {
            let (name, index) = field.split_once(':').unwrap_or((field, "0"));
            let Ok(index) = index.parse() else { continue };
            let count = || Counter::decode(bytes).map(i64::unsigned_abs);
            match name {
                KILLS => tally.slot(index).kills = count()?,
                SAVES => tally.slot(index).saves = count()?,
                BACKERS => tally.slot(index).backers = count()?,
                LINKED_KILLS => tally.slot(index).linked_kills = count()?,
                LINKED_SAVES => tally.slot(index).linked_saves = count()?,
                CREDITED => tally.slot(index).credited_ms = decode(bytes)?,
                DROPS => *tally.drops_by_hour.entry(index).or_default() = count()?,
                LINKED_DROPS => *tally.linked_by_hour.entry(index).or_default() = count()?,
                TRAIL => tally.trails.extend(pass_over(decode::<Trail>(bytes))),
                STAMP => tally.stamp = Some(decode(bytes)?),
                POSTING => tally.posting = decode(bytes)?,
                // A later release may add fields.
                _ => {}
            }
        }
        tally.trails.sort_by_key(|trail| trail.settled_ms);
        Ok(tally)
    }

    fn slot(&mut self, slot: u16) -> &mut Counts {
        self.by_slot.entry(slot).or_default()
    }

    pub(super) fn counts(&self, slot: u16) -> Counts {
        self.by_slot.get(&slot).copied().unwrap_or_default()
    }

    pub(super) fn drops_since(&self, hour: Hour) -> u64 {
        sum_since(&self.drops_by_hour, hour)
    }

    /// An object's [rate](rules::rate), in which marbles that followed a link have no part.
    pub(super) fn rate(&self, placed: &Placed, credit: Credit) -> u64 {
        let counts = self.counts(placed.slot);
        let linked = sum_since(&self.linked_by_hour, placed.release_hour);
        let marbles = self.drops_since(placed.release_hour).saturating_sub(linked);
        rules::rate(counts.of(credit).saturating_sub(counts.linked(credit)), marbles)
    }
}

fn sum_since(by_hour: &BTreeMap<u16, u64>, hour: Hour) -> u64 {
    by_hour.range(u16::from(hour.get())..).map(|(_, count)| count).sum()
}
