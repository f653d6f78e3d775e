//! What one run of a plan has read and means to write.

use crate::query::Batch;
use crate::{Commit, Key, Read, Reply, Store, StoreError, Watch, Write};

#[derive(Default)]
pub(super) struct Attempt {
    watch: Option<Box<dyn Watch>>,
    watched: Vec<Key>,
    /// The reads of watched keys, with their replies.
    seen: Vec<(Read, Reply)>,
    /// Something that it read changed before it had read the rest.
    is_stale: bool,
    writes: Vec<Write>,
    increments: usize,
    /// How many of the first increments it takes to cover those whose sums are wanted.
    sums: usize,
    /// A record that it set without having read it.
    unread: Option<Key>,
}

impl Attempt {
    /// A store cannot add keys to a watch. So new keys take a new one, and whatever was read under
    /// the old one must still read the same.
    pub(super) async fn fetch(
        &mut self,
        store: &dyn Store,
        batch: &Batch,
    ) -> Result<Vec<Reply>, StoreError> {
        let known = self.watched.len();
        for (read, &is_watched) in batch.reads.iter().zip(&batch.is_watched) {
            if is_watched && !self.watched.contains(read.key()) {
                self.watched.push(read.key().clone());
            }
        }
        if self.watched.len() == known {
            return store.read(&batch.reads).await;
        }
        if let Some(watch) = self.watch.take() {
            watch.release().await;
        }
        let (watch, mut replies) = if self.seen.is_empty() {
            store.watch(&self.watched, &batch.reads).await?
        } else {
            let again = self.seen.iter().map(|(read, _)| read);
            let reads: Vec<_> = batch.reads.iter().chain(again).cloned().collect();
            store.watch(&self.watched, &reads).await?
        };
        self.watch = Some(watch);
        let again = replies.split_off(batch.reads.len().min(replies.len()));
        self.is_stale |= self.seen.iter().map(|(_, reply)| reply).ne(&again);
        Ok(replies)
    }

    pub(super) fn remember(&mut self, batch: Batch, replies: Vec<Reply>) {
        let answered = batch.reads.into_iter().zip(replies).zip(batch.is_watched);
        self.seen.extend(answered.filter_map(|(seen, is_watched)| is_watched.then_some(seen)));
    }

    pub(super) fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub(super) fn require_watch(&mut self, key: &Key) {
        if !self.watched.contains(key) {
            self.unread = Some(key.clone());
        }
    }

    /// Asks for the sum of the latest increment, and gives its index.
    pub(super) fn want_sum(&mut self) -> usize {
        self.sums = self.increments;
        self.sums - 1
    }

    pub(super) fn push(&mut self, write: Write) {
        self.increments += usize::from(matches!(write, Write::HashIncrement(..)));
        match (self.writes.last_mut(), write) {
            (Some(Write::HashSet(last, fields)), Write::HashSet(key, more)) if *last == key => {
                fields.extend(more);
            }
            (_, write) => self.writes.push(write),
        }
    }

    /// Gives the new value of each counter, or `None` after a conflict.
    pub(super) async fn commit(
        mut self,
        store: &dyn Store,
    ) -> Result<Option<Vec<i64>>, StoreError> {
        if let Some(key) = self.unread.take() {
            self.abandon().await;
            return Err(StoreError::Invalid(format!("{key} was set without being read")));
        }
        let Some(first) = self.writes.first() else {
            self.abandon().await;
            return Ok(Some(Vec::new()));
        };
        let watch = match self.watch {
            Some(watch) => watch,
            // Its plan went on after a read had failed.
            None if !self.watched.is_empty() => return Ok(None),
            // It read nothing, and a store's transaction must watch something.
            None => store.watch(std::slice::from_ref(first.key()), &[]).await?.0,
        };
        Ok(match watch.commit_with_sums(self.writes, self.sums).await? {
            Commit::Done(sums) => Some(sums),
            Commit::Conflict => None,
        })
    }

    pub(super) async fn abandon(self) {
        if let Some(watch) = self.watch {
            watch.release().await;
        }
    }
}
