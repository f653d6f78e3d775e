//! What is counted of a day's boards as players plant and play, for the atlases to come.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{BoardId, Census, Queue};
use grudgeball_platform::Now;
use grudgeball_store::{Counter, Field, Fields, Hash, Query, StoreError, Transaction};

const PLANTED: &str = "planted";
const PLAYED: &str = "played";

fn key(day: Day) -> Hash {
    Hash::new(format!("gb:{day}:census"))
}

fn counter(name: &str, board: BoardId) -> Counter {
    key(board.day()).counter(format!("{name}:{}", board.index()))
}

/// Every spare board before this index has closed.
pub(super) fn first_open_spare(day: Day) -> Field<u16> {
    key(day).field("spare")
}

pub(super) fn of(day: Day) -> impl Query<Output = Census> {
    key(day).parse(parse)
}

/// Makes sure that it is there and will expire, so that a drop need not.
pub(super) fn open(tx: &mut Transaction, day: Day, now: Now) {
    tx.add(counter(PLANTED, BoardId::first(day)), 0);
    tx.expire(&key(day), now.ttl_s(day));
}

pub(super) fn note_planted(tx: &mut Transaction, queue: &Queue, now: Now) {
    tx.set_counter(counter(PLANTED, queue.id()), queue.planted() as i64);
    tx.expire(&key(queue.day()), now.ttl_s(queue.day()));
}

/// For a day with several boards.
pub(super) fn note_played(tx: &mut Transaction, board: BoardId) {
    tx.add(counter(PLAYED, board), 1);
}

fn parse(fields: &Fields) -> Result<Census, StoreError> {
    let mut census = Census::default();
    for (field, bytes) in fields {
        match field.split_once(':').and_then(|(name, index)| Some((name, index.parse().ok()?))) {
            Some((PLANTED, index)) => {
                census.planted.insert(index, Counter::decode(bytes)?.unsigned_abs() as usize);
            }
            Some((PLAYED, index)) => _ = census.played.insert(index),
            _ => {}
        }
    }
    Ok(census)
}
