//! Watch, multi and exec. An installation may have only 20 open, among all its instances.

use std::collections::BTreeMap;

use async_trait::async_trait;
use grudgeball_store::{Commit, Key, StoreError, Watch, Write, limits};
use serde_json::{Value, json};

use super::{failure, text, waves};
use crate::bridge::Bridge;
use crate::clock::below;

/// From "exceeded max concurrency limit on redis transactions".
const FULL: &str = "concurrency limit";
const CONFLICT: &str = "transaction failed";
/// With these pauses a request waits about 6 s for room, of the 12 s that a client gives it.
const MAX_ATTEMPTS: u32 = 32;
const FIRST_PAUSE_MS: u32 = 25;
const MAX_PAUSE_MS: u32 = 400;
/// Never set. A conflict can look like an empty answer, so an empty commit deletes this.
const NO_KEY: &str = "gb:nothing";

pub(super) struct Transaction {
    bridge: Bridge,
    /// The shim's name for it.
    id: u32,
}

impl Transaction {
    pub(super) async fn open(bridge: &Bridge, keys: &[Key]) -> Result<Self, StoreError> {
        let mut span_ms = FIRST_PAUSE_MS;
        for _ in 0..MAX_ATTEMPTS {
            match bridge.call("watch", keys).await {
                Ok(id) => return Ok(Self { bridge: bridge.clone(), id }),
                Err(message) if message.contains(FULL) => bridge.pause(below(span_ms)).await,
                Err(message) => return Err(failure(message)),
            }
            span_ms = (span_ms * 2).min(MAX_PAUSE_MS);
        }
        Err(StoreError::Unavailable("there was never room for another transaction".into()))
    }

    fn end(&self) -> impl Future<Output = Result<(), String>> + use<> {
        self.bridge.call("discard", [self.id])
    }
}

#[async_trait]
impl Watch for Transaction {
    async fn commit(self: Box<Self>, writes: Vec<Write>) -> Result<Commit, StoreError> {
        self.commit_with_sums(writes, usize::MAX).await
    }

    async fn commit_with_sums(
        self: Box<Self>,
        mut writes: Vec<Write>,
        wanted: usize,
    ) -> Result<Commit, StoreError> {
        limits::check_writes(&writes)?;
        if writes.is_empty() {
            writes.push(Write::Delete(NO_KEY.into()));
        }
        let waves = waves::split(&writes, wanted).into_iter();
        let waves =
            Vec::from_iter(waves.map(|wave| Vec::from_iter(wave.chunk_by(travel_together))));
        let commands = Vec::from_iter(
            waves.iter().map(|wave| Vec::from_iter(wave.iter().copied().map(command))),
        );
        match self.bridge.call::<Vec<Value>, _>("commit", (self.id, commands)).await {
            Ok(results) if results.is_empty() => Ok(Commit::Conflict),
            Ok(results) => sums(&waves.concat(), &results, wanted).map(Commit::Done),
            Err(message) if message.contains(CONFLICT) || message.contains(FULL) => {
                Ok(Commit::Conflict)
            }
            Err(message) => Err(failure(message)),
        }
    }

    async fn release(self: Box<Self>) {
        if let Err(message) = self.end().await {
            tracing::warn!(message, "a transaction is left to time out");
        }
    }
}

impl Drop for Transaction {
    /// The shim does nothing to one that has ended, and finishes each call before it replies.
    fn drop(&mut self) {
        drop(self.end());
    }
}

/// Each command is a remote call, and one can add many members to a sorted set.
fn travel_together(first: &Write, next: &Write) -> bool {
    matches!((first, next), (Write::SortedAdd(key, ..), Write::SortedAdd(same, ..)) if key == same)
}

/// A name from the shim's `WRITES`, and its arguments.
fn command(batch: &[Write]) -> Value {
    let members = batch.iter().filter_map(|write| match write {
        Write::SortedAdd(_, member, score) => Some(json!({ "member": member, "score": score })),
        _ => None,
    });
    match &batch[0] {
        Write::Set { key, value, ttl_s } => json!(["set", key, text::encode(value), ttl_s]),
        Write::Delete(key) => json!(["del", key]),
        Write::Expire(key, ttl_s) => json!(["expire", key, ttl_s]),
        Write::HashSet(key, fields) => {
            let fields = fields.iter().map(|(field, value)| (field, text::encode(value)));
            json!(["hSet", key, BTreeMap::from_iter(fields)])
        }
        Write::HashDelete(key, field) => json!(["hDel", key, field]),
        Write::HashIncrement(key, field, by) => json!(["hIncrBy", key, field, by]),
        Write::SortedAdd(key, ..) => json!(["zAdd", key, Vec::from_iter(members)]),
        Write::SortedRemove(key, member) => json!(["zRem", key, member]),
    }
}

fn sums(batches: &[&[Write]], results: &[Value], wanted: usize) -> Result<Vec<i64>, StoreError> {
    let increments =
        batches.iter().zip(results).filter(|it| matches!(it.0, [Write::HashIncrement(..)]));
    let sums: Option<_> = increments.take(wanted).map(|(_, result)| result.as_i64()).collect();
    let misshapen = || StoreError::Corrupt("exec did not answer each command".into());
    sums.filter(|_| results.len() == batches.len()).ok_or_else(misshapen)
}
