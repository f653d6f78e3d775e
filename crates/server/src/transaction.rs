//! Watch, decide, commit, and try again after a conflict.

use crate::Community;
use crate::record::Replies;
use crate::store::{Commit, Key, Read, StoreError, Write};

/// A conflict means that someone else got through, so only a long burst can use these up.
const MAX_ATTEMPTS: u32 = 32;
const MAX_PAUSE_MS: u32 = 64;

/// What to write, and what to answer once it is written.
pub(crate) struct Plan<T> {
    pub(crate) answer: T,
    pub(crate) writes: Vec<Write>,
}

impl<T> Plan<T> {
    /// Nothing needs to change.
    pub(crate) fn unchanged(answer: T) -> Self {
        Self { answer, writes: Vec::new() }
    }
}

/// A plan that has been carried out.
pub(crate) struct Done<T> {
    pub(crate) answer: T,
    /// The new value of each counter that it incremented, in order.
    pub(crate) counts: Vec<i64>,
}

impl Community {
    /// Gives `plan` the answers to `reads`, and makes its writes unless one of `watched` has
    /// changed meanwhile. `plan` may run many times. It may read the store, but must not open
    /// another transaction, since a store has only so many.
    pub(crate) async fn transact<T, E, F>(
        &self,
        watched: &[Key],
        reads: &[Read],
        plan: impl FnMut(Replies) -> F,
    ) -> Result<Done<T>, E>
    where
        E: From<StoreError>,
        F: Future<Output = Result<Plan<T>, E>>,
    {
        let contested = || StoreError::Unavailable(format!("{watched:?} kept changing")).into();
        self.try_transact(watched, reads, plan).await?.ok_or_else(contested)
    }

    /// Makes writes that depend on no read. A transaction must watch something, so it takes the
    /// first one's key.
    pub(crate) async fn write(&self, writes: &[Write]) -> Result<(), StoreError> {
        let watched = Vec::from_iter(writes.first().map(|write| write.key().clone()));
        let plan = |_| std::future::ready(Ok(Plan { answer: (), writes: writes.to_vec() }));
        self.transact(&watched, &[], plan).await.map(drop)
    }

    /// As [`Community::transact`], but gives `None` if every attempt met a conflict.
    pub(crate) async fn try_transact<T, E, F>(
        &self,
        watched: &[Key],
        reads: &[Read],
        mut plan: impl FnMut(Replies) -> F,
    ) -> Result<Option<Done<T>>, E>
    where
        E: From<StoreError>,
        F: Future<Output = Result<Plan<T>, E>>,
    {
        for attempt in 0..MAX_ATTEMPTS {
            // The first retry is at once. Later ones spread out, so that rivals stop colliding.
            if attempt > 1 {
                let span_ms = (1 << attempt).min(MAX_PAUSE_MS);
                self.host.pause(self.random() as u32 % span_ms).await;
            }
            let (watch, replies) = self.store.watch(watched, reads).await?;
            match plan(replies.into()).await {
                Ok(Plan { answer, writes }) if !writes.is_empty() => {
                    if let Commit::Done(counts) = watch.commit(writes).await? {
                        return Ok(Some(Done { answer, counts }));
                    }
                }
                nothing_to_write => {
                    watch.release().await;
                    let answer = nothing_to_write?.answer;
                    return Ok(Some(Done { answer, counts: Vec::new() }));
                }
            }
        }
        Ok(None)
    }
}
