//! The part of Redis that Reddit offers: strings, hashes, sorted sets, expiry and
//! watch/multi/exec.
//!
//! Commands travel in batches, because on Redis and on Reddit each round trip is the cost.
//! Only a [`Store`] deals in commands. Everything above it asks a [`Query`] of typed keys, and
//! writes in a [`Transaction`].

mod archive;
mod backup;
pub mod clock;
mod command;
#[cfg(any(test, feature = "conformance"))]
pub mod conformance;
#[cfg(feature = "embedded")]
mod embedded;
mod faulty;
mod keys;
pub mod limits;
mod memory;
mod query;
pub mod record;
#[cfg(feature = "redis")]
mod redis;
mod rules;
mod seen;
mod transaction;
mod watchers;

use async_trait::async_trait;

pub use self::archive::{Archive, Content, Dump, Dumped};
pub use self::backup::{Backup, BadBackup};
pub use self::command::{Key, Read, Reply, Write};
#[cfg(feature = "embedded")]
pub use self::embedded::{EmbeddedStore, OpenError};
pub use self::faulty::{Call, Fault, FaultyStore};
pub use self::keys::{Counter, Field, Fields, Hash, Named, PREFIX, Sorted, Value};
pub use self::memory::MemoryStore;
pub use self::query::{Query, read};
#[cfg(feature = "redis")]
pub use self::redis::{ConnectError, RedisStore};
pub use self::transaction::{Sum, Transaction, transact};

/// Why a store gave no answer. After a failed commit the writes may or may not have happened.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The store is down, slow or out of room. Trying again later can work.
    #[error("the store cannot be reached: {0}")]
    Unavailable(String),
    /// The store holds something that this version cannot read.
    #[error("the store holds an unexpected value: {0}")]
    Corrupt(String),
    /// A command is outside its documented limits, which is the caller's bug. Nothing was done.
    #[error("the store refused a command: {0}")]
    Invalid(String),
}

impl StoreError {
    /// Says in which key the damage is.
    #[must_use]
    pub fn at(self, key: &str) -> Self {
        match self {
            Self::Corrupt(why) => Self::Corrupt(format!("{key}: {why}")),
            other => other,
        }
    }
}

/// Where a community's data lives.
#[async_trait]
pub trait Store: Send + Sync {
    /// Answers each read, in order. The reads need not see one moment in time.
    async fn read(&self, reads: &[Read]) -> Result<Vec<Reply>, StoreError>;

    /// Starts to watch `keys` (one or more), then answers `reads` as [`Store::read`] does.
    ///
    /// If `reads` has a [`Read::Get`] of each key, the store may overlook a change that leaves them
    /// all as they were read.
    async fn watch(
        &self,
        keys: &[Key],
        reads: &[Read],
    ) -> Result<(Box<dyn Watch>, Vec<Reply>), StoreError>;

    /// Every live key that starts with `prefix`, which holds no glob characters. It takes time in
    /// proportion to the whole store. Reddit cannot list keys, and gives none.
    async fn keys(&self, _prefix: &str) -> Result<Vec<Key>, StoreError> {
        Ok(Vec::new())
    }
}

/// An open transaction. [`Store::read`] may be called while one is held. Dropping it, as a
/// cancelled request does, releases it in the background.
#[async_trait]
pub trait Watch: Send {
    /// Makes all of `writes` in order, or none of them if a watched key has changed.
    async fn commit(self: Box<Self>, writes: Vec<Write>) -> Result<Commit, StoreError>;

    /// The same, but it need only give the values of the first `sums` increments. That frees a store
    /// to which each write is a remote call to send the others side by side.
    async fn commit_with_sums(
        self: Box<Self>,
        writes: Vec<Write>,
        _sums: usize,
    ) -> Result<Commit, StoreError> {
        self.commit(writes).await
    }

    /// Ends the transaction without writing.
    async fn release(self: Box<Self>);
}

/// How a commit ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Commit {
    /// The writes are stored. Holds the new value of each [`Write::HashIncrement`], in order.
    Done(Vec<i64>),
    /// A watched key changed, and nothing was written.
    Conflict,
}
