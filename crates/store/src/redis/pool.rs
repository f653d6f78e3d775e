//! Connections for watches. One goes back to the pool only when it is known to watch nothing.
//!
//! A general pool would take back a connection whose caller was cancelled, with its `WATCH`.

use std::iter::{from_fn, once};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use redis::Value;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::connection::{Connection, Endpoint};
use super::{closed, command, in_time, journal, wire};
use crate::{Commit, Key, Read, StoreError, Write};

const MAX_WATCHES: usize = 64;

pub(super) struct Pool {
    endpoint: Arc<Endpoint>,
    permits: Arc<Semaphore>,
    idle: Mutex<Vec<Connection>>,
}

impl Pool {
    pub(super) fn new(endpoint: Arc<Endpoint>) -> Arc<Self> {
        let permits = Arc::new(Semaphore::new(MAX_WATCHES));
        Arc::new(Self { endpoint, permits, idle: Mutex::default() })
    }

    pub(super) async fn lease(self: &Arc<Self>) -> Result<Lease, StoreError> {
        let permit = self.permits.clone().acquire_owned().await.map_err(|_| closed())?;
        let connection = self.endpoint.reuse(from_fn(|| self.idle().pop())).await?;
        Ok(Lease(Some(Loan { pool: self.clone(), connection, _permit: permit })))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Loan {
    pool: Arc<Pool>,
    connection: Connection,
    _permit: OwnedSemaphorePermit,
}

impl Loan {
    fn give_back(self) {
        self.pool.idle().push(self.connection);
    }
}

/// A borrowed connection. A call takes the loan out until Redis answers, so a call that fails or
/// is cancelled closes the connection, whose state is then unknown.
pub(super) struct Lease(Option<Loan>);

impl Lease {
    /// Gives the answers to `reads`.
    pub(super) async fn watch(
        &mut self,
        keys: &[Key],
        reads: &[Read],
    ) -> Result<Vec<Value>, StoreError> {
        let loan = self.0.take().ok_or_else(closed)?;
        let commands = once(command::of(("WATCH", keys))).chain(reads.iter().map(command::read));
        let values = loan.connection.send(commands.collect()).await?;
        self.0 = Some(loan);
        Ok(values.into_iter().skip(1).collect())
    }

    pub(super) async fn commit(&mut self, writes: &[Write]) -> Result<Commit, StoreError> {
        let loan = self.0.take().ok_or_else(closed)?;
        let commands = writes.iter().map(command::write).chain(journal::note(writes.iter()));
        let values = loan.connection.send(command::transaction(commands).collect()).await?;
        loan.give_back();
        wire::commit(writes, values)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let (Some(loan), Ok(runtime)) = (self.0.take(), Handle::try_current()) {
            runtime.spawn(async move {
                if in_time(loan.connection.send(vec![command::of("UNWATCH")])).await.is_ok() {
                    loan.give_back();
                }
            });
        }
    }
}
