//! A store in one file, on redb.
//!
//! Reads run on the caller's thread, against a view of the last durable commit. Writes queue
//! for one thread, which commits them in groups and answers only once they are on disk.

mod archive;
mod draft;
mod failure;
mod file;
mod horizon;
mod journal;
mod layout;
mod ranks;
mod reads;
mod rows;
mod sweep;
mod writer;
mod writes;

use std::path::Path;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::thread::{self, JoinHandle};

use async_trait::async_trait;
use futures_channel::oneshot;

use self::file::Folder;
pub use self::file::OpenError;
use self::rows::{Changed, Changes, Filed, Rows, Snapshot};
use self::writer::{Job, Message, Writer};
use super::watchers::{WatchedKeys, Watchers};
use super::{Commit, Key, Read, Reply, Store, StoreError, Watch, Write, limits};
use crate::clock::Clock;

const MAX_QUEUED_COMMITS: usize = 4_096;

/// A store in a folder on this machine. An acknowledged write is on disk.
///
/// Dropping it finishes the queued commits and closes the file.
pub struct EmbeddedStore {
    shared: Arc<Shared>,
    queue: SyncSender<Message>,
    writer: Option<JoinHandle<()>>,
}

/// What readers and the writer share. Only the writer takes both locks at once.
struct Shared {
    clock: Arc<dyn Clock>,
    watchers: Mutex<Watchers>,
    /// `None` while the file is closed.
    view: RwLock<Option<View>>,
}

/// The store as of one commit.
#[derive(Clone)]
struct View {
    snapshot: Arc<Snapshot>,
    /// What is only in the journal.
    unfiled: Changes,
}

impl View {
    fn rows(&self) -> impl Rows {
        Changed { changes: &self.unfiled, below: Filed(&*self.snapshot) }
    }
}

impl EmbeddedStore {
    /// Opens the store in `dir`, and makes both if they are missing. Keys expire by `clock`.
    ///
    /// This blocks while it verifies the whole file.
    pub fn open(dir: impl AsRef<Path>, clock: Arc<dyn Clock>) -> Result<Self, OpenError> {
        let dir = dir.as_ref();
        let shared =
            Arc::new(Shared { clock, watchers: Mutex::default(), view: RwLock::default() });
        let writer = Writer::new(Folder::claim(dir)?, shared.clone())?;
        let (queue, inbox) = mpsc::sync_channel(MAX_QUEUED_COMMITS);
        let writer = thread::Builder::new()
            .name("store-writer".into())
            .spawn(move || writer.run(&inbox))
            .map_err(|error| OpenError::io(dir, error))?;
        Ok(Self { shared, queue, writer: Some(writer) })
    }
}

impl Drop for EmbeddedStore {
    fn drop(&mut self) {
        // Sending fails only if the writer has already ended, which `join` reports.
        let _ = self.queue.send(Message::Close);
        if self.writer.take().is_some_and(|writer| writer.join().is_err()) {
            tracing::error!("the store's writer panicked");
        }
    }
}

impl Shared {
    fn watchers(&self) -> MutexGuard<'_, Watchers> {
        self.watchers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next commit is not shown until `look` returns.
    fn look<T>(&self, look: impl FnOnce(&View) -> failure::Result<T>) -> failure::Result<T> {
        look(self.view.read().unwrap_or_else(PoisonError::into_inner).as_ref().ok_or_else(closed)?)
    }

    /// For a read that takes too long to keep commits waiting.
    fn copy_view(&self) -> failure::Result<View> {
        self.look(|view| Ok(view.clone()))
    }

    /// Shows a commit to readers and to watchers in one step, so that a watch either reads the
    /// commit or conflicts with it.
    fn publish<'a>(
        &self,
        changed: impl IntoIterator<Item = &'a Key>,
        update: impl FnOnce(&mut Option<View>),
    ) {
        let mut watchers = self.watchers();
        changed.into_iter().for_each(|key| watchers.touch(key));
        update(&mut self.view.write().unwrap_or_else(PoisonError::into_inner));
    }
}

#[async_trait]
impl Store for EmbeddedStore {
    async fn read(&self, reads: &[Read]) -> Result<Vec<Reply>, StoreError> {
        limits::check_reads(reads)?;
        Ok(self
            .shared
            .look(|view| reads::answer_all(&view.rows(), self.shared.clock.now_ms(), reads))?)
    }

    async fn watch(
        &self,
        keys: &[Key],
        reads: &[Read],
    ) -> Result<(Box<dyn Watch>, Vec<Reply>), StoreError> {
        limits::check_watch(keys, reads)?;
        let watched_keys = self.shared.watchers().begin(keys);
        let mut guard = Guard { shared: self.shared.clone(), watched_keys, deadline_ms: i64::MAX };
        // After the watch began, so no change can fall between the two unseen.
        let replies;
        (replies, guard.deadline_ms) = self.shared.look(|view| {
            reads::answer_watch(&view.rows(), self.shared.clock.now_ms(), keys, reads)
        })?;
        Ok((Box::new(EmbeddedWatch { guard, queue: self.queue.clone() }), replies))
    }

    async fn keys(&self, prefix: &str) -> Result<Vec<Key>, StoreError> {
        let view = self.shared.copy_view()?;
        Ok(reads::keys(&view.rows(), self.shared.clock.now_ms(), prefix)?)
    }
}

/// What must still hold for a commit to go ahead.
struct Guard {
    shared: Arc<Shared>,
    watched_keys: WatchedKeys,
    /// When the first watched key expires, which counts as a change.
    deadline_ms: i64,
}

impl Guard {
    fn holds_at(&self, now_ms: i64) -> bool {
        now_ms <= self.deadline_ms && self.shared.watchers().is_intact(&self.watched_keys)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.shared.watchers().end(&self.watched_keys);
    }
}

struct EmbeddedWatch {
    guard: Guard,
    queue: SyncSender<Message>,
}

#[async_trait]
impl Watch for EmbeddedWatch {
    async fn commit(self: Box<Self>, writes: Vec<Write>) -> Result<Commit, StoreError> {
        limits::check_writes(&writes)?;
        let (answer, answered) = oneshot::channel();
        match self.queue.try_send(Message::Commit(Job { guard: self.guard, writes, answer })) {
            Ok(()) => answered.await.map_err(|_| closed())?.0,
            Err(TrySendError::Disconnected(_)) => Err(closed()),
            Err(TrySendError::Full(_)) => {
                Err(StoreError::Unavailable("too many writes are waiting for the disk".into()))
            }
        }
    }

    async fn release(self: Box<Self>) {}
}

fn closed() -> StoreError {
    StoreError::Unavailable("the data file is closed".into())
}
