//! The in-memory store. It passes the conformance suite in that suite's own tests.

use std::sync::Arc;

use grudgeball_store::{Commit, Content, Dumped, MemoryStore, Store, Write};

use crate::support::{clock, racing_increments_all_count, set, write};

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn racing_increments() {
    racing_increments_all_count(&[Arc::new(MemoryStore::new(clock()))]).await;
}

#[tokio::test]
async fn a_key_lives_to_its_last_millisecond_and_its_end_is_a_change() {
    let clock = clock();
    let store = MemoryStore::new(clock.clone());
    write(&store, vec![set("a", "1"), Write::Expire("a".into(), 2)]).await.unwrap();
    let (watch, _) = store.watch(&["a".into()], &[]).await.unwrap();
    clock.advance(2_000);
    assert_eq!(
        store.dump()["a"],
        Dumped { content: Content::String(b"1".into()), ttl_ms: Some(0) }
    );
    clock.advance(1);
    assert_eq!(watch.commit(vec![set("b", "1")]).await, Ok(Commit::Conflict));
    assert!(store.dump().is_empty());
}
