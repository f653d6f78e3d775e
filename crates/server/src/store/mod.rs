//! The part of Redis that Reddit offers: strings, hashes, sorted sets, expiry and
//! watch/multi/exec.
//!
//! Commands travel in batches, because on Redis and on Reddit each round trip is the cost.

mod archive;
mod command;
#[cfg(any(test, feature = "conformance"))]
pub mod conformance;
#[cfg(feature = "embedded")]
mod embedded;
mod faulty;
pub mod limits;
mod memory;
#[cfg(feature = "redis")]
mod redis;
mod rules;
mod watchers;

use async_trait::async_trait;

pub use self::archive::{Archive, Content, Dump, Dumped};
pub use self::command::{Key, Read, Reply, Write};
#[cfg(feature = "embedded")]
pub use self::embedded::{EmbeddedStore, OpenError};
pub use self::faulty::{Call, Fault, FaultyStore};
pub use self::memory::MemoryStore;
#[cfg(feature = "redis")]
pub use self::redis::{ConnectError, RedisStore};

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

/// Where a community's data lives.
#[async_trait]
pub trait Store: Send + Sync {
    /// Answers each read, in order. The reads need not see one moment in time.
    async fn read(&self, reads: &[Read]) -> Result<Vec<Reply>, StoreError>;

    /// Starts to watch `keys` (one or more), then answers `reads` as [`Store::read`] does.
    async fn watch(
        &self,
        keys: &[Key],
        reads: &[Read],
    ) -> Result<(Box<dyn Watch>, Vec<Reply>), StoreError>;
}

/// An open transaction. [`Store::read`] may be called while one is held. Dropping it, as a
/// cancelled request does, releases it in the background.
#[async_trait]
pub trait Watch: Send {
    /// Makes all of `writes` in order, or none of them if a watched key has changed.
    async fn commit(self: Box<Self>, writes: Vec<Write>) -> Result<Commit, StoreError>;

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
