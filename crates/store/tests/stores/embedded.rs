//! The embedded store's commands.

use std::path::Path;
use std::sync::Arc;

use grudgeball_store::clock::Clock;
use grudgeball_store::{Commit, EmbeddedStore, MemoryStore, Read, Store, StoreError, Write};
use redb::{Database, ReadableDatabase, ReadableTableMetadata, TableDefinition};
use tempfile::tempdir;

use crate::support::{clock, get, racing_increments_all_count, set, write};

#[cfg(feature = "conformance")]
#[tokio::test]
async fn conforms() {
    use grudgeball_store::conformance::{run, run_expiry};
    let dir = tempdir().unwrap();
    let clock = clock();
    let store = EmbeddedStore::open(&dir, clock.clone()).unwrap();
    assert_eq!(run(&store).await, Ok(()));
    assert_eq!(run_expiry(&store, async |ms| clock.advance(ms.into())).await, Ok(()));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn racing_increments() {
    let dir = tempdir().unwrap();
    racing_increments_all_count(&[Arc::new(EmbeddedStore::open(&dir, clock()).unwrap())]).await;
}

#[tokio::test]
async fn data_and_deadlines_outlast_the_store() {
    let dir = tempdir().unwrap();
    let clock = clock();
    let store = EmbeddedStore::open(&dir, clock.clone()).unwrap();
    write(&store, vec![set("a", "1"), set("b", "2"), Write::Expire("b".into(), 5)]).await.unwrap();
    let (watch, _) = store.watch(&["a".into()], &[]).await.unwrap();
    drop(store);
    assert!(matches!(watch.commit(vec![set("a", "late")]).await, Err(StoreError::Unavailable(_))));

    let store = EmbeddedStore::open(&dir, clock.clone()).unwrap();
    clock.advance(5_000);
    assert_eq!(get(&store, "b").await, Ok(Some("2".into())));
    clock.advance(1);
    assert_eq!(get(&store, "b").await, Ok(None));
    assert_eq!(get(&store, "a").await, Ok(Some("1".into())));
}

/// The set grows two levels of spans, which then split, drain and merge.
#[tokio::test]
async fn ranks_stay_right_as_a_large_set_grows_moves_and_shrinks() {
    const MEMBERS: i64 = 4_500;
    let dir = tempdir().unwrap();
    let store = EmbeddedStore::open(&dir, clock()).unwrap();
    let model = MemoryStore::new(clock());
    let add = |n: i64, score| Write::SortedAdd("z".into(), format!("m{n}"), score);
    let remove = |n: i64| Write::SortedRemove("z".into(), format!("m{n}"));
    let phases: [Vec<Write>; 4] = [
        (0..MEMBERS).map(|n| add(n, n * 7_919 % 1_000 - 500)).collect(),
        (0..MEMBERS).step_by(2).map(|n| add(n, 1_000 + n)).collect(),
        (0..MEMBERS).filter(|n| n % 9 != 0).map(remove).collect(),
        (0..300).map(|n| add(n, n * 31 % 4_000)).collect(),
    ];
    let ranks = (0..MEMBERS).step_by(99).map(|n| Read::SortedRank("z".into(), format!("m{n}")));
    let range = |start| Read::SortedRange { key: "z".into(), start, count: 150 };
    let reads: Vec<_> = ranks.chain((0..MEMBERS as u64).step_by(150).map(range)).collect();
    // A commit's moves are counted together, so its size decides how far a span is off.
    let batches = phases.iter().flat_map(|phase| phase.chunks(750));
    let (trickle, _) = phases[2].split_at(40);
    for batch in batches.chain(phases.iter().map(Vec::as_slice)).chain(trickle.chunks(1)) {
        assert_eq!(write(&store, batch.into()).await, write(&model, batch.into()).await);
        assert_eq!(store.read(&reads).await, model.read(&reads).await);
    }
}

#[tokio::test]
async fn a_large_set_can_be_given_an_expiry_emptied_and_replaced_within_one_commit() {
    let dir = tempdir().unwrap();
    let store = EmbeddedStore::open(&dir, clock()).unwrap();
    let model = MemoryStore::new(clock());
    let add = |n: i64| Write::SortedAdd("z".into(), format!("m{n}"), n % 7);
    let remove = |n: i64| Write::SortedRemove("z".into(), format!("m{n}"));
    let range = |start| Read::SortedRange { key: "z".into(), start, count: 9 };
    let reads: Vec<_> = (0..5_000).step_by(97).map(range).collect();
    for middle in [
        vec![Write::Expire("z".into(), 60)],
        vec![Write::Delete("z".into())],
        vec![Write::HashIncrement("z".into(), "of the wrong type".into(), 1)],
        (0..5_000).map(remove).collect(),
    ] {
        let writes = Vec::from_iter((0..300).map(add).chain(middle).chain((300..5_000).map(add)));
        assert_eq!(write(&store, writes.clone()).await, write(&model, writes).await);
        assert_eq!(store.read(&reads).await, model.read(&reads).await);
    }
}

#[tokio::test]
async fn expired_and_deleted_keys_are_swept_from_the_file() {
    let dir = tempdir().unwrap();
    let clock = clock();
    let store = EmbeddedStore::open(&dir, clock.clone()).unwrap();
    let mut writes: Vec<_> =
        (0..150).map(|n| Write::SortedAdd("z".into(), n.to_string(), n)).collect();
    writes.extend([
        Write::Expire("z".into(), 1),
        Write::HashIncrement("h".into(), "f".into(), 1),
        Write::Delete("h".into()),
        set("put off", "1"),
        Write::Expire("put off".into(), 1),
        Write::Expire("put off".into(), 100),
    ]);
    assert_eq!(write(&store, writes).await, Ok(Commit::Done(vec![1])));
    drop(store);
    assert!(count_rows(dir.path()) > 300);

    // What stays is the next id, and at first "put off" with its deadline.
    for (elapsed_ms, rows) in [(2_000, 3), (100_000, 1)] {
        let store = EmbeddedStore::open(&dir, clock.clone()).unwrap();
        clock.advance(elapsed_ms);
        drop(store);
        // Each opening sweeps at least one round.
        for _ in 0..4 {
            drop(EmbeddedStore::open(&dir, clock.clone()).unwrap());
        }
        assert_eq!(count_rows(dir.path()), rows);
    }
}

#[tokio::test]
async fn a_clock_that_is_wrong_either_way_costs_no_key() {
    const DAY_S: u32 = 86_400;
    const YEAR_MS: i64 = 365 * 1_000 * DAY_S as i64;
    let dir = tempdir().unwrap();
    let clock = clock();
    let right_ms = clock.now_ms();
    let month = || Write::Expire("board".into(), 30 * DAY_S);
    let store = EmbeddedStore::open(&dir, clock.clone()).unwrap();
    write(&store, vec![set("board", "1"), month()]).await.unwrap();

    clock.step_to(right_ms + YEAR_MS);
    clock.advance(60_000);
    assert_eq!(get(&store, "board").await, Ok(None));
    drop(store);
    let store = EmbeddedStore::open(&dir, clock.clone()).unwrap();

    clock.step_to(right_ms - YEAR_MS);
    write(&store, vec![month()]).await.unwrap();
    clock.step_to(right_ms);
    assert_eq!(get(&store, "board").await, Ok(Some("1".into())));
}

fn count_rows(dir: &Path) -> u64 {
    let database = Database::open(dir.join("grudgeball.redb")).unwrap();
    let rows = TableDefinition::<&[u8], &[u8]>::new("rows");
    database.begin_read().unwrap().open_table(rows).unwrap().len().unwrap()
}
