//! Faults that no server could survive, planted to prove that the checks notice.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use async_trait::async_trait;
use axum::Router;
use axum::body::Bytes;
use axum::http::{Request, Response, Uri};
use clap::ValueEnum;
use grudgeball_core::grudgeball::Queue;
use grudgeball_store::clock::{Clock, Stopwatch};
use grudgeball_store::{Commit, Key, Read, Reply, Store, StoreError, Watch, Write};

use super::sheet::{self, BOARD, QUEUE};
use crate::client::Link;

/// One commit in so many is forgotten.
const FORGETS_EVERY: u32 = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Sabotage {
    /// The store commits even if a watched key has changed
    IgnoreWatch,
    /// The store acknowledges some commits and forgets them
    ForgetCommits,
    /// The store adds twice to every counter
    CountTwice,
    /// The store loses a queue when its board is written
    LoseQueue,
    /// The store puts a wall of spikes in place of each board
    BuildWall,
    /// The servers' stopwatches stand still
    StopStopwatch,
    /// The route that plants is missing
    NoPlanting,
}

/// A store, a clock or a router, with the fault if there is one.
#[derive(Clone)]
pub(super) struct Sabotaged<T> {
    inner: T,
    sabotage: Option<Sabotage>,
    commits: Arc<AtomicU32>,
}

impl<T> Sabotaged<T> {
    pub(super) fn new(inner: T, sabotage: Option<Sabotage>) -> Self {
        Self { inner, sabotage, commits: Arc::default() }
    }
}

impl<C: Clock> Clock for Sabotaged<Arc<C>> {
    fn now_ms(&self) -> i64 {
        self.inner.now_ms()
    }

    fn stopwatch(&self) -> Stopwatch {
        let reading = self.inner.stopwatch();
        match self.sabotage {
            Some(Sabotage::StopStopwatch) => Stopwatch { ms: 0, ..reading },
            _ => reading,
        }
    }
}

#[async_trait]
impl Link for Sabotaged<Router> {
    async fn send(&self, mut request: Request<Bytes>) -> Option<Response<Bytes>> {
        if self.sabotage == Some(Sabotage::NoPlanting) && request.uri() == "/api/place" {
            *request.uri_mut() = Uri::from_static("/api/nowhere");
        }
        self.inner.send(request).await
    }
}

#[async_trait]
impl<S: Store> Store for Sabotaged<S> {
    async fn read(&self, reads: &[Read]) -> Result<Vec<Reply>, StoreError> {
        self.inner.read(reads).await
    }

    async fn watch(
        &self,
        keys: &[Key],
        reads: &[Read],
    ) -> Result<(Box<dyn Watch>, Vec<Reply>), StoreError> {
        let (inner, replies) = match self.sabotage {
            Some(Sabotage::IgnoreWatch) => self.inner.watch(&["decoy".into()], reads).await?,
            _ => self.inner.watch(keys, reads).await?,
        };
        let watch = Sabotaged { inner, sabotage: self.sabotage, commits: self.commits.clone() };
        Ok((Box::new(watch), replies))
    }
}

#[async_trait]
impl Watch for Sabotaged<Box<dyn Watch>> {
    async fn commit(self: Box<Self>, mut writes: Vec<Write>) -> Result<Commit, StoreError> {
        let nth = self.commits.fetch_add(1, Ordering::Relaxed) + 1;
        // A forgotten secret or sign-up would end the history before it began.
        let is_play = writes.iter().any(|write| {
            matches!(write, Write::HashIncrement(_, _, 1)) || writes_field(write, QUEUE)
        });
        match self.sabotage {
            Some(Sabotage::ForgetCommits) if is_play && nth.is_multiple_of(FORGETS_EVERY) => {
                self.inner.release().await;
                return Ok(Commit::Done(Vec::new()));
            }
            Some(Sabotage::CountTwice) => {
                for write in &mut writes {
                    if let Write::HashIncrement(_, _, amount) = write {
                        *amount *= 2;
                    }
                }
            }
            Some(Sabotage::LoseQueue) => {
                let loss =
                    compiled_sheet(&writes).map(|key| Write::HashDelete(key.clone(), QUEUE.into()));
                writes.extend(loss);
            }
            Some(Sabotage::BuildWall) => {
                writes.extend(compiled_sheet(&writes).and_then(wall_on));
            }
            _ => {}
        }
        self.inner.commit(writes).await
    }

    async fn release(self: Box<Self>) {
        self.inner.release().await;
    }
}

/// The sheet whose board these writes store.
fn compiled_sheet(writes: &[Write]) -> Option<&Key> {
    writes.iter().find(|write| writes_field(write, BOARD)).map(Write::key)
}

/// Writes over the board on a sheet.
fn wall_on(sheet: &Key) -> Option<Write> {
    let board = sheet::board_of(sheet)?;
    let wall = "......... ......... ^^^^^^^^^ ^^^^^^^^^".parse().ok()?;
    Some(sheet::set(board, BOARD, &Queue::starting_with(board, &wall).compile(&[])))
}

fn writes_field(write: &Write, field: &str) -> bool {
    matches!(write, Write::HashSet(_, fields) if fields.iter().any(|(name, _)| name == field))
}
