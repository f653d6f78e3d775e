//! Helpers, and checks that more than one store goes through.

use std::sync::Arc;

use grudgeball_store::clock::ManualClock;
use grudgeball_store::{Commit, Read, Store, StoreError, Write};
use tokio::task::JoinSet;

pub(crate) fn clock() -> Arc<ManualClock> {
    Arc::new(ManualClock::new(1_000_000))
}

pub(crate) fn set(key: &str, value: impl Into<Vec<u8>>) -> Write {
    Write::Set { key: key.into(), value: value.into(), ttl_s: None }
}

pub(crate) async fn write(store: &dyn Store, writes: Vec<Write>) -> Result<Commit, StoreError> {
    store.watch(&["quiet".into()], &[]).await?.0.commit(writes).await
}

pub(crate) async fn get(store: &dyn Store, key: &str) -> Result<Option<String>, StoreError> {
    let replies = store.read(&[Read::Get(key.into())]).await?;
    Ok(replies[0].value()?.map(|bytes| str::from_utf8(bytes).unwrap().to_owned()))
}

/// Tasks add to one number by reading it and writing it back. Any missed conflict loses a count.
pub(crate) async fn racing_increments_all_count(stores: &[Arc<dyn Store>]) {
    const TASKS: u32 = 8;
    const EACH: u32 = 25;
    let mut tasks = JoinSet::new();
    for store in stores.iter().cycle().take(TASKS as usize) {
        let store = store.clone();
        tasks.spawn(async move {
            let mut done = 0;
            // Each conflict is another task's success, so this many tries are enough.
            for _ in 0..TASKS * EACH {
                let (watch, replies) =
                    store.watch(&["n".into()], &[Read::Get("n".into())]).await.unwrap();
                let old = replies[0].value().unwrap();
                let old: u32 = old.map_or(0, |old| str::from_utf8(old).unwrap().parse().unwrap());
                tokio::task::yield_now().await;
                let commit = watch.commit(vec![set("n", (old + 1).to_string())]).await.unwrap();
                done += u32::from(commit != Commit::Conflict);
                if done == EACH {
                    break;
                }
            }
        });
    }
    tasks.join_all().await;
    assert_eq!(get(&*stores[0], "n").await, Ok(Some((TASKS * EACH).to_string())));
}
