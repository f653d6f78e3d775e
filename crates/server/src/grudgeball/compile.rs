//! Turning a day's queue into its board, once.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{Board, Queue};

use super::ranking::Ranking;
use super::sheet::{Field, Sheet};
use super::tally::Tally;
use crate::community::Now;
use crate::store::{Read, StoreError, Write};
use crate::transaction::Plan;
use crate::{Community, keys, record};

/// Compiles a day unless that is done. Returns whether it has a board: a past day for which nobody
/// planted, and on which nobody came, never gets one.
pub(super) async fn ensure(community: &Community, day: Day, now: Now) -> Result<bool, StoreError> {
    let watched = [keys::sheet(day), keys::first_day()];
    let [queue, board] = Sheet::read_queue(day);
    let reads = [queue, board, Read::Get(keys::first_day())];
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let (queue, is_compiled) = (replies.record::<Queue>()?, replies.exists()?);
        if is_compiled || (queue.is_none() && day != now.day) {
            return Ok::<_, StoreError>(Plan::unchanged(is_compiled));
        }
        let board = queue.unwrap_or_else(|| Queue::open(day)).compile();
        let (number, mut writes) = number_day(day, replies.record()?);
        writes.extend(publish(day, number, &board, now));
        Ok(Plan { answer: true, writes })
    });
    Ok(done.await?.answer)
}

/// A day's number. If the community has had no day yet, also the write that makes this its first.
pub(super) fn number_day(day: Day, first_day: Option<Day>) -> (i32, Vec<Write>) {
    let (key, value) = (keys::first_day(), record::encode(&day));
    match first_day {
        Some(first_day) => (day.since(first_day).max(0) + 1, Vec::new()),
        None => (1, vec![Write::Set { key, value, ttl_s: None }]),
    }
}

/// Stores a board, which seals its queue, and readies every key that its runs will write.
pub(super) fn publish(day: Day, number: i32, board: &Board, now: Now) -> Vec<Write> {
    let mut writes = vec![
        Sheet::write(day, [Field::Board(board), Field::Number(number)]),
        Write::Expire(keys::sheet(day), keys::ttl_s(day, now)),
    ];
    writes.extend(Tally::open(day, now));
    writes.extend(Ranking::written_on(day).flat_map(|ranking| ranking.open(now)));
    writes
}
