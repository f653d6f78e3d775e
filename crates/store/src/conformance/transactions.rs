//! Cases on watch and commit.

use super::probe::*;
use crate::{Commit, Read, StoreError, Write};

const DONE: Commit = Commit::Done(Vec::new());

pub(super) async fn writes_apply_in_order(probe: Probe<'_>) -> Outcome {
    probe.write([set(A, b"1"), delete(A), set(B, b"1"), set(B, b"2")]).await?;
    let (reads, expected): (Vec<_>, Vec<_>) =
        [string_is(A, None), string_is(B, Some(b"2"))].into_iter().unzip();
    let (watch, replies) = probe.0.watch(&[A.into(), B.into()], &reads).await?;
    same("a watch's reads", replies, expected)?;
    same("a commit of nothing", watch.commit(Vec::new()).await?, DONE)
}

pub(super) async fn every_change_conflicts(probe: Probe<'_>) -> Outcome {
    for change in [
        set(A, b"1"),
        set(A, b"1"),
        Write::Expire(A.into(), 3_600),
        Write::Expire(A.into(), 3_600),
        delete(A),
        set_field(A, "f", b"1"),
        increment(A, "n", 1),
        Write::HashDelete(A.into(), "f".into()),
        delete(A),
        add(A, "m", 1),
        add(A, "m", 2),
        Write::SortedRemove(A.into(), "m".into()),
    ] {
        let (watch, _) = probe.0.watch(&[C.into(), A.into()], &[]).await?;
        probe.write([change.clone()]).await?;
        same(change, watch.commit(vec![set(B, b"lost")]).await?, Commit::Conflict)?;
    }
    probe.expect([string_is(B, None)]).await
}

pub(super) async fn a_change_that_was_undone_conflicts(probe: Probe<'_>) -> Outcome {
    let watch = probe.watch(A).await?;
    probe.write([set(A, b"1")]).await?;
    probe.write([delete(A)]).await?;
    same("the commit", watch.commit(vec![set(B, b"1")]).await?, Commit::Conflict)
}

pub(super) async fn a_string_that_no_longer_reads_the_same_conflicts(probe: Probe<'_>) -> Outcome {
    let keys = [A, C].map(String::from);
    for change in [set(C, b""), set(C, b"1"), set(A, b"1"), delete(A), set_field(A, "f", b"1")] {
        let (watch, _) = probe.0.watch(&keys, &keys.clone().map(Read::Get)).await?;
        probe.write([change.clone()]).await?;
        same(change, watch.commit(vec![set(B, b"lost")]).await?, Commit::Conflict)?;
    }
    probe.expect([string_is(B, None)]).await
}

pub(super) async fn other_keys_do_not_conflict(probe: Probe<'_>) -> Outcome {
    let (watch, _) = probe.0.watch(&[A.into()], &[Read::HashAll(B.into())]).await?;
    probe.write([increment(B, "n", 1)]).await?;
    probe.expect([field_is(B, "n", Some(b"1")), string_is(A, None)]).await?;
    let commit = watch.commit(vec![set(A, b"1"), increment(B, "n", 1)]).await?;
    same("the commit", commit, Commit::Done(vec![2]))
}

pub(super) async fn the_first_of_two_commits_wins(probe: Probe<'_>) -> Outcome {
    let early = probe.watch(A).await?;
    let late = probe.watch(A).await?;
    same("the first", late.commit(vec![set(A, b"won")]).await?, DONE)?;
    same("the second", early.commit(vec![set(A, b"lost")]).await?, Commit::Conflict)?;
    probe.expect([string_is(A, Some(b"won"))]).await
}

/// A store that reuses a connection must not pass an old watch on with it.
pub(super) async fn an_ended_watch_is_forgotten(probe: Probe<'_>) -> Outcome {
    for released in [true, false] {
        let writer = probe.watch(QUIET).await?;
        let ended = probe.watch(A).await?;
        if released {
            ended.release().await;
        } else {
            drop(ended);
        }
        probe.expect([string_is(C, None)]).await?;
        let next = probe.watch(B).await?;
        same("the change", writer.commit(vec![set(A, b"1")]).await?, DONE)?;
        same("the next watch", next.commit(vec![set(B, b"1")]).await?, DONE)?;
    }
    Ok(())
}

pub(super) async fn a_batch_past_a_limit_is_refused_whole(probe: Probe<'_>) -> Outcome {
    let too_long = [Read::SortedRange { key: A.into(), start: 0, count: 1_001 }];
    let mut results = vec![
        probe.0.read(&too_long).await.map(drop),
        probe.0.watch(&[A.into()], &too_long).await.map(drop),
        probe.0.watch(&[], &[]).await.map(drop),
    ];
    for bad in [
        set_for(B, b"1", 0),
        Write::Expire(B.into(), 0),
        Write::HashSet(B.into(), Vec::new()),
        add(B, "m", (1 << 53) + 1),
    ] {
        results.push(probe.try_write(vec![set(A, b"1"), bad]).await.map(drop));
    }
    let all_invalid = results.iter().all(|result| matches!(result, Err(StoreError::Invalid(_))));
    same(&results, all_invalid, true)?;
    probe.expect([string_is(A, None)]).await
}
