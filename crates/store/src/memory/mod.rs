//! A store in memory, for tests and the simulator. It needs no runtime and never suspends.

mod keyspace;
mod sorted_set;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;

use self::keyspace::Keyspace;
use super::seen::Seen;
use super::watchers::WatchedKeys;
use super::{Commit, Dump, Key, Read, Reply, Store, StoreError, Watch, Write, limits};
use crate::clock::Clock;

/// A store that lives and dies with the process. Its clones share their data.
#[derive(Clone)]
pub struct MemoryStore {
    keyspace: Arc<Mutex<Keyspace>>,
    clock: Arc<dyn Clock>,
}

impl MemoryStore {
    /// An empty store whose keys expire by `clock`.
    pub fn new(clock: Arc<dyn Clock>) -> Self {
        Self { keyspace: Arc::default(), clock }
    }

    /// Every live key, in order.
    pub fn dump(&self) -> Dump {
        self.current().dump()
    }

    fn lock(&self) -> MutexGuard<'_, Keyspace> {
        self.keyspace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn current(&self) -> MutexGuard<'_, Keyspace> {
        let mut keyspace = self.lock();
        keyspace.move_to(self.clock.now_ms());
        keyspace
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn read(&self, reads: &[Read]) -> Result<Vec<Reply>, StoreError> {
        limits::check_reads(reads)?;
        self.current().read_all(reads)
    }

    async fn watch(
        &self,
        keys: &[Key],
        reads: &[Read],
    ) -> Result<(Box<dyn Watch>, Vec<Reply>), StoreError> {
        limits::check_watch(keys, reads)?;
        let mut keyspace = self.current();
        let replies = keyspace.read_all(reads)?;
        let watched_keys = keyspace.watchers.begin(keys);
        let seen = Seen::covers(keys, reads).then(|| Seen::new(keys, reads, &replies));
        Ok((Box::new(MemoryWatch { store: self.clone(), watched_keys, seen }), replies))
    }

    async fn keys(&self, prefix: &str) -> Result<Vec<Key>, StoreError> {
        Ok(self.dump().into_keys().filter(|key| key.starts_with(prefix)).collect())
    }
}

struct MemoryWatch {
    store: MemoryStore,
    watched_keys: WatchedKeys,
    /// It overlooks all that a store may, so that tests find a plan that counts on more.
    seen: Option<Seen>,
}

#[async_trait]
impl Watch for MemoryWatch {
    async fn commit(self: Box<Self>, writes: Vec<Write>) -> Result<Commit, StoreError> {
        limits::check_writes(&writes)?;
        let mut keyspace = self.store.current();
        let holds = match &self.seen {
            Some(seen) => keyspace.read_all(seen.reads()).is_ok_and(|now| seen.holds(&now)),
            None => keyspace.watchers.is_intact(&self.watched_keys),
        };
        if !holds {
            return Ok(Commit::Conflict);
        }
        keyspace.write_all(writes).map(Commit::Done)
    }

    async fn release(self: Box<Self>) {}
}

impl Drop for MemoryWatch {
    fn drop(&mut self) {
        self.store.lock().watchers.end(&self.watched_keys);
    }
}
