//! Seeded histories of overlapping transactions, on which the stores must give the same answers.

use std::mem::{Discriminant, discriminant};

use grudgeball_store::clock::ManualClock;
use grudgeball_store::{
    Commit, EmbeddedStore, Key, MemoryStore, Read, RedisStore, Reply, Store, StoreError, Watch,
    Write,
};
use grudgeball_testkit::RedisServer;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tempfile::tempdir;
use tokio::runtime::Runtime;

use crate::support::{clock, write};

const KEYS: &[&str] = &["a", "ab", "b", ""];
const NAMES: &[&str] = &["", "m", "m\0", "pmessage", "é"];
const VALUES: &[&[u8]] = &[b"", b"7", b"-0", b"07", b"9223372036854775807", b"\xff\0"];
const NUMBERS: &[i64] = &[0, 1, -1, 7, 1 << 53, -(1 << 53)];
const SLOTS: usize = 2;

#[derive(Debug, Clone)]
enum Step {
    Read(Read),
    Write(Vec<Write>),
    Watch(usize, Vec<Key>, Vec<Read>),
    Commit(usize, Vec<Write>),
    Wait(i64),
}

/// Errors are compared by kind, since each store has its own words.
#[derive(Debug, PartialEq)]
enum Answer {
    Replies(Vec<Reply>),
    Commit(Commit),
    Error(Discriminant<StoreError>),
}

/// Whether each watch reads every string that it watches. Only then may a store overlook a change
/// that was undone, and the embedded one never does.
#[derive(Clone, Copy)]
enum Watches {
    ReadAll,
    LeaveOneUnread,
}

impl Watches {
    fn step(self, slot: usize, keys: Vec<Key>, mut reads: Vec<Read>) -> Step {
        match self {
            Self::ReadAll => reads.extend(keys.iter().cloned().map(Read::Get)),
            Self::LeaveOneUnread => reads.retain(|read| *read != Read::Get(keys[0].clone())),
        }
        Step::Watch(slot, keys, reads)
    }
}

fn step(ttls_s: &'static [u32], watches: Watches) -> impl Strategy<Value = Step> {
    let key = || select(KEYS).prop_map(String::from);
    let name = || select(NAMES).prop_map(String::from);
    let value = || select(VALUES).prop_map(Vec::from);
    let read = prop_oneof![
        key().prop_map(Read::Get),
        (key(), name()).prop_map(|(key, field)| Read::HashGet(key, field)),
        key().prop_map(Read::SortedCount),
        (key(), name()).prop_map(|(key, member)| Read::SortedRank(key, member)),
        (key(), 0..4u64, 0..4u64).prop_map(|(key, start, count)| Read::SortedRange {
            key,
            start,
            count
        }),
    ]
    .boxed();
    let write = prop_oneof![
        1 => (key(), value(), proptest::option::of(select(ttls_s)))
            .prop_map(|(key, value, ttl_s)| Write::Set { key, value, ttl_s }),
        2 => key().prop_map(Write::Delete),
        2 => (key(), select(ttls_s)).prop_map(|(key, ttl_s)| Write::Expire(key, ttl_s)),
        2 => (key(), vec((name(), value()), 1..3)).prop_map(|(key, all)| Write::HashSet(key, all)),
        2 => (key(), name()).prop_map(|(key, field)| Write::HashDelete(key, field)),
        2 => (key(), name(), select(NUMBERS)).prop_map(|(k, f, by)| Write::HashIncrement(k, f, by)),
        5 => (key(), name(), select(NUMBERS)).prop_map(|(k, m, to)| Write::SortedAdd(k, m, to)),
        2 => (key(), name()).prop_map(|(key, member)| Write::SortedRemove(key, member)),
    ]
    .boxed();
    prop_oneof![
        read.clone().prop_map(Step::Read),
        vec(write.clone(), 1..4).prop_map(Step::Write),
        (0..SLOTS, vec(key(), 1..3), vec(read, 0..2))
            .prop_map(move |(s, k, r)| watches.step(s, k, r)),
        (0..SLOTS, vec(write, 0..3)).prop_map(|(slot, writes)| Step::Commit(slot, writes)),
        select(&[1, 999, 1_000][..]).prop_map(Step::Wait),
    ]
}

/// Plays a history from empty, and then reads everything.
async fn play(store: &dyn Store, clock: &ManualClock, steps: &[Step]) -> Vec<Answer> {
    write(store, KEYS.iter().map(|&key| Write::Delete(key.into())).collect()).await.unwrap();
    let everything = KEYS.iter().flat_map(|&key| {
        let range = Read::SortedRange { key: key.into(), start: 0, count: 99 };
        [Read::Get(key.into()), Read::HashAll(key.into()), range].map(Step::Read)
    });
    let mut watches: [Option<Box<dyn Watch>>; SLOTS] = Default::default();
    let mut answers = Vec::new();
    for step in steps.iter().cloned().chain(everything) {
        let answer = match step {
            Step::Read(read) => store.read(&[read]).await.map(Answer::Replies),
            Step::Write(writes) => write(store, writes).await.map(Answer::Commit),
            Step::Watch(slot, keys, reads) => {
                store.watch(&keys, &reads).await.map(|(watch, replies)| {
                    watches[slot] = Some(watch);
                    Answer::Replies(replies)
                })
            }
            Step::Commit(slot, writes) => match watches[slot].take() {
                Some(watch) => watch.commit(writes).await.map(Answer::Commit),
                None => continue,
            },
            Step::Wait(ms) => {
                clock.advance(ms);
                continue;
            }
        };
        answers.push(answer.unwrap_or_else(|error| Answer::Error(discriminant(&error))));
    }
    answers
}

/// `stores[0]` is the judge.
fn agree(
    runtime: &Runtime,
    clock: &ManualClock,
    step: impl Strategy<Value = Step>,
    stores: &[&dyn Store],
) {
    let rng_seed = RngSeed::Fixed(313);
    let failure_persistence = None;
    let config = Config { cases: 48, rng_seed, failure_persistence, ..Config::default() };
    let outcome = TestRunner::new(config).run(&vec(step, 1..80), |steps| {
        let expected = runtime.block_on(play(stores[0], clock, &steps));
        for (index, store) in stores.iter().enumerate().skip(1) {
            let answers = runtime.block_on(play(*store, clock, &steps));
            prop_assert_eq!(&answers, &expected, "store {}", index);
        }
        Ok(())
    });
    outcome.unwrap();
}

/// Redis has its own clock, so here no key lives to expire.
#[test]
fn memory_and_embedded_agree_with_redis() {
    let runtime = Runtime::new().unwrap();
    let clock = clock();
    let dir = tempdir().unwrap();
    let server = RedisServer::start_with(&["--appendonly", "no"]);
    let redis = runtime.block_on(RedisStore::connect(&server.url())).unwrap();
    let embedded = EmbeddedStore::open(&dir, clock.clone()).unwrap();
    let memory = MemoryStore::new(clock.clone());
    let step = |watches| step(&[3_600, u32::MAX], watches);
    agree(&runtime, &clock, step(Watches::LeaveOneUnread), &[&redis, &memory, &embedded]);
    agree(&runtime, &clock, step(Watches::ReadAll), &[&redis, &memory]);
}

#[test]
fn embedded_agrees_with_memory_as_keys_expire() {
    let runtime = Runtime::new().unwrap();
    let clock = clock();
    let dir = tempdir().unwrap();
    let embedded = EmbeddedStore::open(&dir, clock.clone()).unwrap();
    let step = step(&[1, 2], Watches::LeaveOneUnread);
    agree(&runtime, &clock, step, &[&MemoryStore::new(clock.clone()), &embedded]);
}
