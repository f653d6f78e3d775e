//! What the embedded store makes of its folder, and of what it finds there.

use std::fs;
use std::path::Path;

use grudgeball_store::{EmbeddedStore, OpenError, Write};
use redb::{Database, ReadableDatabase, ReadableTable, TableDefinition};
use tempfile::tempdir;

use crate::support::{clock, set, write};

const FILE: &str = "grudgeball.redb";

fn refusal(dir: &Path) -> OpenError {
    EmbeddedStore::open(dir, clock()).err().expect("the store is refused")
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_data() {
    use std::os::unix::fs::PermissionsExt;
    let parent = tempdir().unwrap();
    let dir = parent.path().join("new/data");
    let _store = EmbeddedStore::open(&dir, clock()).unwrap();
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&dir), mode(&dir.join(FILE))), (0o700, 0o600));
}

#[test]
fn a_folder_has_one_store_at_a_time() {
    let dir = tempdir().unwrap();
    let first = EmbeddedStore::open(&dir, clock()).unwrap();
    assert!(matches!(refusal(dir.path()), OpenError::InUse { .. }));
    drop(first);
    EmbeddedStore::open(&dir, clock()).unwrap();
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let parent = tempdir().unwrap();
    fs::write(parent.path().join("file"), "").unwrap();
    let message = refusal(&parent.path().join("file/data")).to_string();
    assert!(message.contains("data") && message.contains("choose a folder"), "{message}");
}

#[test]
fn a_newer_format_and_a_format_that_never_was_are_refused() {
    assert!(matches!(refusal_of_format(3), OpenError::Newer { format: 3, .. }));
    assert!(matches!(refusal_of_format(0), OpenError::Damaged { .. }));
}

fn refusal_of_format(format: u64) -> OpenError {
    let dir = tempdir().unwrap();
    drop(EmbeddedStore::open(&dir, clock()).unwrap());
    let database = Database::open(dir.path().join(FILE)).unwrap();
    let transaction = database.begin_write().unwrap();
    let meta = TableDefinition::<&str, u64>::new("meta");
    transaction.open_table(meta).unwrap().insert("format", format).unwrap();
    transaction.commit().unwrap();
    drop(database);
    refusal(dir.path())
}

#[tokio::test]
async fn a_damaged_file_is_refused_and_kept() {
    let dir = tempdir().unwrap();
    let file = dir.path().join(FILE);
    let store = EmbeddedStore::open(&dir, clock()).unwrap();
    write(&store, vec![set("a", "~".repeat(100))]).await.unwrap();
    drop(store);
    let whole = fs::read(&file).unwrap();
    let mut rotten = whole.clone();
    rotten[whole.windows(100).position(|run| run == [b'~'; 100]).unwrap()] ^= 1;
    for bytes in [vec![], b"not a store".repeat(999), whole[..5_000].to_vec(), rotten] {
        fs::write(&file, &bytes).unwrap();
        let error = refusal(dir.path());
        assert!(matches!(error, OpenError::Damaged { .. }), "{error}");
        assert_eq!(fs::read(&file).unwrap().len(), bytes.len());
    }
}

/// If this fails, files that exist would be misread: the change needs a new format version.
#[tokio::test]
async fn the_rows_are_as_documented() {
    let dir = tempdir().unwrap();
    let store = EmbeddedStore::open(&dir, clock()).unwrap();
    let writes = vec![
        Write::Set { key: "a".into(), value: b"v".into(), ttl_s: Some(1) },
        Write::HashIncrement("b".into(), "f".into(), 7),
        Write::SortedAdd("c".into(), "m".into(), 2),
    ];
    write(&store, writes).await.unwrap();
    drop(store);

    let signed = |number: i64| (number ^ i64::MIN).to_be_bytes();
    let [zero, one, two] = [0u64, 1, 2].map(u64::to_be_bytes);
    let soon = signed(1_001_000);
    let never = signed(i64::MAX);
    let score = signed(2);
    type Parts<'a> = &'a [&'a [u8]];
    let expected: [(Parts, Parts); 8] = [
        (&[b"c", &zero, b"\0f"], &[b"7"]),
        (&[b"c", &one, b"\0m"], &[&score]),
        (&[b"c", &one, b"\x01", &score, b"m"], &[]),
        (&[b"d", &soon, b"a"], &[]),
        (&[b"ka"], &[&soon, b"sv"]),
        (&[b"kb"], &[&never, b"h", &zero]),
        (&[b"kc"], &[&never, b"z", &one, &one, b"\0"]),
        (&[b"n"], &[&two]),
    ];
    let database = Database::open(dir.path().join(FILE)).unwrap();
    let rows = TableDefinition::<&[u8], &[u8]>::new("rows");
    let rows = database.begin_read().unwrap().open_table(rows).unwrap();
    let rows = rows.iter().unwrap().map(Result::unwrap);
    let rows: Vec<_> = rows.map(|(k, v)| (k.value().to_vec(), v.value().to_vec())).collect();
    assert_eq!(rows, expected.map(|(key, value)| (key.concat(), value.concat())));
}
