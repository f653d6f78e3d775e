use std::future::ready;
use std::sync::atomic::{AtomicU32, Ordering};

use super::*;
use crate::clock::ManualClock;
use crate::{Call, Fault, FaultyStore, Hash, MemoryStore, read};

fn store() -> Arc<dyn Store> {
    Arc::new(MemoryStore::new(Arc::new(ManualClock::new(0))))
}

fn number(name: &str) -> Value<u32> {
    Value::new(name)
}

async fn run<T, F>(
    store: &Arc<dyn Store>,
    plan: impl FnMut(Transaction) -> F,
) -> Result<T, StoreError>
where
    F: Future<Output = Result<T, StoreError>>,
{
    transact(store, |_| ready(()), plan).await.map(Option::unwrap)
}

async fn put(store: &Arc<dyn Store>, name: &str, value: u32) {
    let plan = |mut tx: Transaction| {
        tx.overwrite(&number(name), &value, None);
        ready(Ok(()))
    };
    run(store, plan).await.unwrap();
}

/// Adds `a` and `b`, which it reads one after the other. A rival sets `a` during the first attempt.
async fn sum_with_a_rival(is_rival_early: bool, watches_a: bool) -> Option<u32> {
    let store = &store();
    let attempts = &AtomicU32::new(0);
    put(store, "a", 1).await;
    put(store, "b", 10).await;
    let plan = |mut tx: Transaction| async move {
        let is_first = attempts.fetch_add(1, Ordering::Relaxed) == 0;
        let a = match watches_a {
            true => tx.read(number("a")).await?,
            false => tx.read(number("a").unwatched()).await?,
        };
        if is_first && is_rival_early {
            put(store, "a", 2).await;
        }
        let b = tx.read(number("b")).await?;
        if is_first && !is_rival_early {
            put(store, "a", 2).await;
        }
        tx.set(&number("b"), &(a.unwrap() + b.unwrap()), None);
        Ok(())
    };
    run(store, plan).await.unwrap();
    read(&**store, number("b")).await.unwrap()
}

#[tokio::test]
async fn every_read_is_watched_unless_it_says_otherwise() {
    for is_rival_early in [true, false] {
        assert_eq!(sum_with_a_rival(is_rival_early, true).await, Some(12));
        assert_eq!(sum_with_a_rival(is_rival_early, false).await, Some(11));
    }
}

#[tokio::test]
async fn a_record_that_was_not_read_cannot_be_set() {
    let store = store();
    let plan = |mut tx: Transaction| {
        tx.set(&number("a"), &1, None);
        ready(Ok(()))
    };
    assert!(matches!(run(&store, plan).await, Err(StoreError::Invalid(_))));
    assert_eq!(read(&*store, number("a")).await, Ok(None));
}

#[tokio::test]
async fn a_plan_that_fails_writes_nothing() {
    let store = store();
    let plan = |mut tx: Transaction| {
        tx.overwrite(&number("a"), &1, None);
        ready(Err::<(), _>(StoreError::Unavailable("no".into())))
    };
    assert!(run(&store, plan).await.is_err());
    assert_eq!(read(&*store, number("a")).await, Ok(None));
}

#[tokio::test]
async fn each_counter_has_its_own_sum_once_committed() {
    let counter = |name: &str| Hash::new("h").counter(name);
    let plan = |mut tx: Transaction| {
        tx.add(counter("z"), 9);
        let sums = [("x", 5), ("y", 7), ("x", 1)].map(|(name, by)| tx.sum(counter(name), by));
        assert_eq!(sums[0].get(), None);
        ready(Ok(sums))
    };
    let sums = run(&store(), plan).await.unwrap();
    assert_eq!(sums.map(|sum| sum.get()), [Some(5), Some(7), Some(6)]);
}

#[tokio::test]
async fn a_batch_of_reads_and_a_row_of_fields_each_cost_one_call() {
    let calls = Arc::new(Mutex::new(Vec::new()));
    let log = calls.clone();
    let counted: Arc<dyn Store> = Arc::new(FaultyStore::new(store(), move |call| {
        log.lock().unwrap().push(match call {
            Call::Read(reads) | Call::Watch(_, reads) => reads.len(),
            Call::Commit(writes) => writes.len(),
        });
        Fault::Proceed
    }));
    let plan = |mut tx: Transaction| async move {
        tx.read((number("a"), vec![number("b"), number("c")])).await?;
        tx.set_field(Hash::new("h").field("x"), &1);
        tx.set_field(Hash::new("h").field("y"), &2);
        Ok(())
    };
    run(&counted, plan).await.unwrap();
    assert_eq!(*calls.lock().unwrap(), [3, 1]);
}

#[tokio::test]
async fn a_damaged_record_is_named_by_its_key() {
    let store = store();
    put(&store, "a", 1).await;
    let error = read(&*store, Value::<String>::new("a")).await.unwrap_err();
    assert!(matches!(error, StoreError::Corrupt(why) if why.starts_with("a: ")));
    assert_eq!(read(&*store, Value::<String>::new("a").readable()).await, Ok(None));
}
