//! The Redis store, against a real `redis-server` that dies, hangs and comes back.

use std::fmt::Debug;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use grudgeball_store::{Commit, ConnectError, Read, RedisStore, Store, StoreError, Watch, Write};
use grudgeball_testkit::RedisServer;
use tokio::task::yield_now;
use tokio::time::{sleep, timeout};

use crate::support::{get, racing_increments_all_count, set, write};

async fn start() -> (RedisServer, RedisStore) {
    let server = RedisServer::start();
    let store = RedisStore::connect(&server.url()).await.unwrap();
    (server, store)
}

async fn watch(store: &RedisStore, key: &str) -> Box<dyn Watch> {
    store.watch(&[key.into()], &[]).await.unwrap().0
}

/// One that reads its key, and so takes no connection of its own.
async fn shared_watch(store: &RedisStore, key: &str) -> Box<dyn Watch> {
    store.watch(&[key.into()], &[Read::Get(key.into())]).await.unwrap().0
}

async fn eventually(condition: impl AsyncFn() -> bool) {
    for _ in 0..600 {
        if condition().await {
            return;
        }
        sleep(Duration::from_millis(50)).await;
    }
    panic!("the condition never held");
}

async fn recovers(store: &RedisStore) {
    eventually(async || write(store, vec![]).await.is_ok() && get(store, "a").await.is_ok()).await;
}

#[track_caller]
fn assert_unavailable<T: Debug>(result: Result<T, StoreError>) {
    assert!(matches!(result, Err(StoreError::Unavailable(_))), "{result:?}");
}

#[cfg(feature = "conformance")]
#[tokio::test]
async fn conforms() {
    use grudgeball_store::conformance::{run, run_expiry};
    let (server, store) = start().await;
    assert_eq!(run(&store).await, Ok(()));
    let pass_ms = async |ms: u32| sleep(Duration::from_millis(ms.into())).await;
    assert_eq!(run_expiry(&store, pass_ms).await, Ok(()));
    assert_eq!(server.command(&["DBSIZE"]), "0");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn racing_increments_of_two_servers() {
    let (server, first) = start().await;
    let second = RedisStore::connect(&server.url()).await.unwrap();
    racing_increments_all_count(&[Arc::new(first), Arc::new(second)]).await;
}

/// On one thread, all of them queue before the first is sent.
#[tokio::test]
async fn commits_that_share_a_transaction_each_get_their_own_answer() {
    let (server, store) = start().await;
    let add = |key: &str| Write::HashIncrement(key.into(), "n".into(), 1);
    let mut commits = Vec::new();
    for (key, writes) in [
        ("a", vec![add("h"), set("a", "first"), add("h")]),
        ("a", vec![set("a", "overtaken"), add("h")]),
        ("changed", vec![set("b", "stale"), add("h")]),
        ("c", vec![add("changed"), add("h")]),
        ("b", vec![set("b", "last"), add("h")]),
    ] {
        commits.push(shared_watch(&store, key).await.commit(writes));
    }
    server.command(&["SET", "changed", "1"]);

    let answers = join_all(commits).await;
    assert_eq!(
        answers[..3],
        [Commit::Done(vec![1, 2]), Commit::Conflict, Commit::Conflict].map(Ok)
    );
    assert!(matches!(answers[3], Err(StoreError::Corrupt(_))), "{answers:?}");
    assert_eq!(answers[4], Ok(Commit::Done(vec![4])));
    assert_eq!(server.command(&["MGET", "a", "b"]), "first\nlast");
    assert!(server.command(&["INFO", "commandstats"]).contains("exec:calls=1,"));
}

#[tokio::test]
async fn a_change_after_the_check_fails_only_the_commit_that_it_concerns() {
    let (server, store) = start().await;
    let commits = [shared_watch(&store, "a").await, shared_watch(&store, "b").await];
    let commits =
        commits.into_iter().zip(["a", "b"]).map(|(it, key)| it.commit(vec![set(key, "1")]));
    let mut commits = pin!(join_all(commits));
    // The store runs only while this task yields, so it stops with the check's answer unread.
    while !server.command(&["INFO", "commandstats"]).contains("watch:calls=1,") {
        assert!(commits.as_mut().now_or_never().is_none());
        yield_now().await;
    }
    server.command(&["SET", "a", "rival"]);

    assert_eq!(commits.await, [Commit::Conflict, Commit::Done(vec![])].map(Ok));
    assert_eq!(server.command(&["MGET", "a", "b"]), "rival\n1");
    assert!(server.command(&["INFO", "commandstats"]).contains("exec:calls=2,"));
}

#[tokio::test]
async fn a_read_of_the_wrong_type_fails_no_other_that_goes_with_it() {
    let (server, store) = start().await;
    server.command(&["SET", "a", "1"]);
    let mixed = [Read::HashAll("a".into()), Read::Get("absent".into())];
    let (wrong, right) = tokio::join!(store.read(&mixed), get(&store, "a"));
    assert!(matches!(wrong, Err(StoreError::Corrupt(_))), "{wrong:?}");
    assert_eq!(right, Ok(Some("1".into())));
}

#[tokio::test]
async fn a_killed_redis_is_unavailable_and_comes_back_with_its_data() {
    let (mut server, store) = start().await;
    write(&store, vec![set("a", "kept")]).await.unwrap();
    let held = [watch(&store, "a").await, shared_watch(&store, "a").await];
    server.kill();
    assert_unavailable(get(&store, "a").await);
    assert_unavailable(write(&store, vec![set("a", "lost")]).await);
    for watch in held {
        assert_unavailable(watch.commit(vec![set("a", "lost")]).await);
    }
    server.restart();
    recovers(&store).await;
    assert_eq!(get(&store, "a").await, Ok(Some("kept".into())));
}

#[tokio::test]
async fn redis_may_start_after_the_store() {
    let mut server = RedisServer::start();
    server.kill();
    let store = RedisStore::connect(&server.url()).await.unwrap();
    assert_unavailable(get(&store, "a").await);
    server.restart();
    recovers(&store).await;
}

#[tokio::test]
async fn after_a_failover_one_refused_write_moves_every_connection_to_the_new_primary() {
    let (mut old, store) = start().await;
    let mut new = RedisServer::start();
    let idle = [watch(&store, "a").await, watch(&store, "a").await, watch(&store, "a").await];
    for watch in idle {
        watch.commit(vec![]).await.unwrap();
    }
    old.fail_over_to(&mut new);

    assert_unavailable(write(&store, vec![set("a", "lost")]).await);
    assert_eq!(write(&store, vec![set("a", "kept")]).await, Ok(Commit::Done(vec![])));
    assert_eq!(new.command(&["GET", "a"]), "kept");
    old.command(&["REPLICAOF", "NO", "ONE"]);
    old.command(&["SET", "a", "stale"]);
    assert_eq!(get(&store, "a").await, Ok(Some("kept".into())));
}

#[tokio::test]
async fn shared_commits_follow_a_failover_too() {
    let (mut old, store) = start().await;
    let mut new = RedisServer::start();
    let commit = async |value| shared_watch(&store, "a").await.commit(vec![set("a", value)]).await;
    shared_watch(&store, "a").await.commit(vec![]).await.unwrap();
    old.fail_over_to(&mut new);

    assert_unavailable(commit("lost").await);
    assert_eq!(commit("kept").await, Ok(Commit::Done(vec![])));
    assert_eq!(new.command(&["GET", "a"]), "kept");
}

#[tokio::test]
async fn a_watch_does_not_outlive_its_connection() {
    let (server, store) = start().await;
    let held = watch(&store, "a").await;
    server.command(&["CLIENT", "KILL", "TYPE", "normal"]);
    recovers(&store).await;
    write(&store, vec![set("a", "new")]).await.unwrap();
    assert_unavailable(held.commit(vec![set("a", "stale")]).await);
    assert_eq!(get(&store, "a").await, Ok(Some("new".into())));
}

#[tokio::test]
async fn a_frozen_redis_times_out_and_no_commit_is_sent_twice() {
    let (server, store) = start().await;
    let (held, shared) = (watch(&store, "a").await, shared_watch(&store, "a").await);
    server.freeze();
    let add = Write::HashIncrement("h".into(), "n".into(), 1);
    let (read, commit, unchecked, fresh) = tokio::join!(
        get(&store, "a"),
        held.commit(vec![add]),
        shared.commit(vec![set("a", "1")]),
        write(&store, vec![set("a", "1")]),
    );
    assert_unavailable(read);
    [commit, unchecked, fresh].into_iter().for_each(assert_unavailable);
    server.thaw();
    recovers(&store).await;
    // The commit was already in the socket, so Redis may have made it.
    assert!(["", "1"].contains(&server.command(&["HGET", "h", "n"]).as_str()));
    assert_eq!(get(&store, "a").await, Ok(None));
}

#[tokio::test]
async fn a_cancelled_watch_leaves_nothing_on_the_next() {
    let (server, store) = start().await;
    write(&store, vec![]).await.unwrap();
    server.freeze();
    assert!(timeout(Duration::from_millis(50), watch(&store, "a")).await.is_err());
    server.thaw();
    let next = watch(&store, "b").await;
    server.command(&["SET", "a", "1"]);
    assert_eq!(next.commit(vec![set("b", "1")]).await, Ok(Commit::Done(vec![])));
}

#[tokio::test]
async fn reads_go_on_when_every_watch_is_taken_and_dropped_watches_come_back() {
    let (server, store) = start().await;
    let mut held = Vec::new();
    for _ in 0..64 {
        held.push(watch(&store, "a").await);
    }
    assert_eq!(get(&store, "a").await, Ok(None));
    assert_unavailable(write(&store, vec![]).await);
    drop(held);
    eventually(async || server.command(&["INFO", "commandstats"]).contains("unwatch:calls=64,"))
        .await;
    recovers(&store).await;

    drop(store);
    eventually(async || server.command(&["CLIENT", "LIST"]).lines().count() == 1).await;
}

#[tokio::test]
async fn a_full_redis_refuses_the_whole_commit() {
    let (server, store) = start().await;
    write(&store, vec![set("a", "1")]).await.unwrap();
    server.command(&["CONFIG", "SET", "maxmemory", "1"]);
    for watch in [watch(&store, "a").await, shared_watch(&store, "a").await] {
        assert_unavailable(watch.commit(vec![Write::Delete("a".into()), set("b", "1")]).await);
    }
    assert_eq!(get(&store, "a").await, Ok(Some("1".into())));
}

#[tokio::test]
async fn a_bad_url_or_password_is_refused_without_showing_it() {
    let server = RedisServer::start_with(&["--requirepass", "it's a \"secret\" é"]);
    let url = |start: &str, end: &str| server.url().replace("redis://", start) + end;
    let store =
        RedisStore::connect(&url("redis://:it's%20a%20%22secret%22%20é@", "/3")).await.unwrap();
    assert_eq!(write(&store, vec![set("a", "1")]).await, Ok(Commit::Done(vec![])));

    for (start, end, is_refused) in [
        ("redis://:wrong-secret@", "", true),
        ("redis://", "", true),
        ("redis://:it's%20a%20%22secret%22%20é@", "/99", true),
        ("redis://:secret@", "/secret", false),
        ("redis://:secret@", "secret", false),
        ("http://:secret@", "", false),
        (":secret@", "", false),
    ] {
        let error = RedisStore::connect(&url(start, end)).await.err().expect(start);
        assert_eq!(matches!(error, ConnectError::Refused(_)), is_refused, "{error}");
        assert!(!format!("{error} {error:?}").contains("secret"), "{error}");
    }
}
