//! Menace and Angel for a day of several boards, which no request can read all of.
//!
//! A run only notes that its board has changed. Each request for standings then posts a few such
//! boards' builders to the day's sorted sets, and the hourly job posts the rest.

use grudgeball_core::grudgeball::{BoardId, Credit, ObjectId, Origin};
use grudgeball_core::{Day, DayStart, Hour};
use grudgeball_platform::{Community, Now};
use grudgeball_store::{Query, Sorted, StoreError, Transaction};

use super::builders::{Builder, CREDITS};
use super::cache::Lag;
use super::snapshot::Snapshot;
use super::tally::{self, Posting};

/// Few enough that a request can afford it.
const BATCH_BOARDS: u64 = 4;
/// A request posts no board more often than this.
const PERIOD_MS: i64 = 60_000;
/// The part of a score that breaks ties. It holds the milliseconds of a month.
const TIEBREAK_BITS: u32 = 32;

/// A builder's place on a ladder.
pub(super) struct Entry {
    pub(super) rank: u64,
    pub(super) board: BoardId,
    pub(super) slot: u16,
    pub(super) rate: u64,
}

/// The boards that have changed, by when they were last posted.
fn owed() -> Sorted {
    Sorted::new("gb:unposted")
}

/// Its members are slots of boards, so it names nobody.
fn ladder(day: Day, credit: Credit) -> Sorted {
    Sorted::new(format!("gb:{day}:{}", if credit == Credit::Kill { "menace" } else { "angel" }))
}

/// A day's boards, best first.
fn boards(day: Day) -> Sorted {
    Sorted::new(format!("gb:{day}:boards"))
}

fn member(board: BoardId, slot: u16) -> String {
    ObjectId { board, slot }.to_string()
}

/// The highest value ranks first, and of equals the lowest tiebreak.
fn score(value: u64, tiebreak: i64) -> i64 {
    tiebreak.clamp(0, u32::MAX.into()) - (value << TIEBREAK_BITS).cast_signed()
}

pub(super) fn owe(tx: &mut Transaction, board: BoardId, last_posted_ms: i64) {
    tx.insert(&owed(), board.to_string(), last_posted_ms);
}

/// For a change to who may be on the ladders. It is posted ahead of any other.
pub(super) fn owe_at_once(community: &Community, tx: &mut Transaction, board: BoardId) {
    tally::touch(community, tx, board);
    owe(tx, board, 0);
}

/// The one on which most of the players' objects earned something, or of equals the busiest.
pub(super) fn best_board(day: Day) -> impl Query<Output = Option<BoardId>> {
    boards(day).range(0, 1).map(|best| best.first().and_then(|(id, _)| id.parse().ok()))
}

/// From 1.
pub(super) fn rank(board: BoardId, slot: u16, credit: Credit) -> impl Query<Output = Option<u64>> {
    ladder(board.day(), credit).rank(member(board, slot)).map(|index| index.map(|it| it + 1))
}

pub(super) fn size(day: Day, credit: Credit) -> impl Query<Output = u64> {
    ladder(day, credit).count()
}

pub(super) fn entries(
    day: Day,
    credit: Credit,
    (first_rank, count): (u64, u64),
) -> impl Query<Output = Vec<Entry>> {
    ladder(day, credit).range(first_rank - 1, count).map(move |members| {
        let entry = |(rank, (member, score)): (u64, (String, i64))| {
            let ObjectId { board, slot } = member.parse().ok()?;
            Some(Entry { rank, board, slot, rate: (score >> TIEBREAK_BITS).unsigned_abs() })
        };
        (first_rank..).zip(members).filter_map(entry).collect()
    })
}

/// A failure is not the fault of the request that called this, so it only waits for the next.
pub(super) async fn catch_up(community: &Community, now: Now) {
    if let Err(error) = post_batch(community, now, now.ms - PERIOD_MS).await {
        tracing::warn!(%error, "the builders' ladders are behind");
    }
}

/// Posts as many boards as are owed now, however lately they were posted, while it `has_time`.
pub(super) async fn post_all(
    community: &Community,
    now: Now,
    has_time: impl Fn() -> bool,
) -> Result<(), StoreError> {
    let batches = community.read(owed().count()).await?.div_ceil(BATCH_BOARDS);
    for _ in (0..batches).take_while(|_| has_time()) {
        post_batch(community, now, i64::MAX).await?;
    }
    Ok(())
}

/// Posts some boards that were last posted by `last_ms`.
pub(super) async fn post_batch(
    community: &Community,
    now: Now,
    last_ms: i64,
) -> Result<(), StoreError> {
    let mut batch = community.read(owed().range(0, BATCH_BOARDS)).await?;
    batch.retain(|&(_, posted_ms)| posted_ms <= last_ms);
    for (member, _) in &batch {
        post(community, member, now).await?;
    }
    Ok(())
}

/// A board that is too busy to stand still for this stays owed.
async fn post(community: &Community, owing: &str, now: Now) -> Result<(), StoreError> {
    let post = community.try_transact(|mut tx| async move {
        tx.remove(&owed(), owing.to_owned());
        let Ok(board) = owing.parse() else { return Ok(()) };
        // Whatever changes the board after this read conflicts, and so is not lost.
        let last = tx.read(tally::posting(board)).await?.unwrap_or_default();
        if let Some(snapshot) = Snapshot::compiled(community, board, now, Lag::None).await? {
            write(&mut tx, &snapshot, &last, now);
        }
        Ok::<_, StoreError>(())
    });
    post.await.map(drop)
}

fn write(tx: &mut Transaction, snapshot: &Snapshot, last: &Posting, now: Now) {
    let board = snapshot.edition.id();
    let day = board.day();
    let mut posting = Posting { ms: now.ms, ..Posting::default() };
    for ((credit, slots), before) in CREDITS.into_iter().zip(&mut posting.slots).zip(&last.slots) {
        let ladder = ladder(day, credit);
        for Builder { best, rate, reached_ms, .. } in snapshot.builders(credit) {
            let score = score(rate.unwrap_or(0), reached_ms - DayStart::EARLIEST.on(day));
            tx.insert(&ladder, member(board, best.slot), score);
            slots.push(best.slot);
        }
        for &slot in before.iter().filter(|slot| !slots.contains(slot)) {
            tx.remove(&ladder, member(board, slot));
        }
        tx.expire(&ladder, now.ttl_s(day));
    }
    tx.set_field(tally::posting(board), &posting);

    let planted = snapshot.edition.objects().filter(|placed| placed.origin == Origin::Player);
    let earners =
        planted.filter(|it| CREDITS.iter().any(|&credit| snapshot.tally.rate(it, credit) > 0));
    let idleness = i64::from(u32::MAX) - snapshot.tally.drops_since(Hour::FIRST).cast_signed();
    tx.insert(&boards(day), board.to_string(), score(earners.count() as u64, idleness));
    tx.expire(&boards(day), now.ttl_s(day));
}
