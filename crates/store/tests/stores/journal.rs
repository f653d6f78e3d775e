//! The embedded store's journal. A copy of the file of a store at rest is what a crash would leave.

use std::fs;
use std::path::Path;

use grudgeball_store::{EmbeddedStore, MemoryStore, Read, Store, Write};
use redb::{Database, ReadableDatabase, ReadableTable, TableDefinition, TableError};
use tempfile::{TempDir, tempdir};

use crate::support::{clock, set, write};

const FILE: &str = "grudgeball.redb";
const MB: usize = 1 << 20;
const KEYS: usize = 7_000;

/// About 200 KB, of which some rows are new, some change and some go.
fn commit(number: usize) -> Vec<Write> {
    let touch = |nth: usize| {
        let name = (nth * 7_919 % KEYS).to_string();
        match nth % 11 {
            0..3 => set(&name, number.to_string()),
            3 => Write::Delete(name),
            4..7 => Write::SortedAdd("z".into(), name, (nth % 97) as i64),
            7 => Write::SortedRemove("z".into(), name),
            _ => Write::HashIncrement("h".into(), name, 1),
        }
    };
    let writes = (120 * number..120 * (number + 1)).map(touch);
    writes.chain([set("padding", vec![number as u8; 200_000])]).collect()
}

fn everything() -> Vec<Read> {
    let strings = (0..KEYS).map(|key| key.to_string()).chain(["padding".into()]).map(Read::Get);
    let ranks =
        (0..KEYS).step_by(500).map(|member| Read::SortedRank("z".into(), member.to_string()));
    let range = Read::SortedRange { key: "z".into(), start: 0, count: 1_000 };
    strings.chain(ranks).chain([range, Read::HashAll("h".into())]).collect()
}

fn crash(dir: impl AsRef<Path>) -> TempDir {
    let copy = tempdir().unwrap();
    fs::copy(dir.as_ref().join(FILE), copy.path().join(FILE)).unwrap();
    copy
}

fn journal_bytes(dir: &Path) -> usize {
    let database = Database::open(dir.join(FILE)).unwrap();
    match database.begin_read().unwrap().open_table(TableDefinition::<u64, &[u8]>::new("journal")) {
        Err(TableError::TableDoesNotExist(_)) => 0,
        table => table.unwrap().iter().unwrap().map(|it| it.unwrap().1.value().len()).sum(),
    }
}

#[tokio::test]
async fn a_crash_before_during_or_after_a_lap_loses_nothing_and_the_journal_stays_short() {
    let dir = tempdir().unwrap();
    let store = EmbeddedStore::open(&dir, clock()).unwrap();
    let (model, reads) = (MemoryStore::new(clock()), everything());
    let mut lengths = Vec::new();
    for number in 0..150 {
        assert_eq!(write(&store, commit(number)).await, write(&model, commit(number)).await);
        if number % 7 == 0 {
            let expected = model.read(&reads).await;
            assert!(store.read(&reads).await == expected, "after commit {number}");
            lengths.push(journal_bytes(crash(&dir).path()));
            let copy = crash(&dir);
            let reopened = EmbeddedStore::open(&copy, clock()).unwrap();
            assert!(reopened.read(&reads).await == expected, "after a crash at commit {number}");
            assert_eq!(journal_bytes(crash(&copy).path()), 0);
        }
    }
    let laps = lengths.array_windows().filter(|[before, after]| after < before).count();
    assert!(laps >= 2 && lengths.iter().all(|&bytes| bytes < 16 * MB), "{lengths:?}");
    drop(store);
    assert_eq!(journal_bytes(dir.path()), 0);
}

#[tokio::test]
async fn a_commit_that_is_too_large_to_hold_follows_those_in_the_journal() {
    let dir = tempdir().unwrap();
    let store = EmbeddedStore::open(&dir, clock()).unwrap();
    let (model, reads) = (MemoryStore::new(clock()), everything());
    for writes in [commit(0), commit(1), (1..10).flat_map(commit).collect(), commit(2)] {
        assert_eq!(write(&store, writes.clone()).await, write(&model, writes).await);
    }
    assert!(journal_bytes(crash(&dir).path()) < 2 * 200_000);
    let copy = crash(&dir);
    for store in [store, EmbeddedStore::open(&copy, clock()).unwrap()] {
        assert!(store.read(&reads).await == model.read(&reads).await);
    }
}

#[tokio::test]
async fn long_values_do_not_pile_up_behind_a_lap_of_many_short_rows() {
    let dir = tempdir().unwrap();
    let store = EmbeddedStore::open(&dir, clock()).unwrap();
    let fields = (0..60_000).map(|field| (field.to_string(), Vec::new())).collect();
    write(&store, vec![Write::HashSet("h".into(), fields)]).await.unwrap();
    for number in 0..56 {
        write(&store, vec![set(&number.to_string(), vec![0; MB * 3 / 4])]).await.unwrap();
    }
    assert!(journal_bytes(crash(&dir).path()) < 28 * MB);
}

/// The binary's tests read this fixture, and would pass with an empty journal too.
#[test]
fn the_fixture_of_format_4_has_a_journal() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/format-4/data");
    let bytes = journal_bytes(crash(data).path());
    assert!(bytes > 1_000, "{bytes}");
}
