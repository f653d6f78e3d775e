//! A store on Redis or Valkey.
//!
//! Plain reads share one connection, so they never wait for a watch. Each watch borrows a
//! connection of its own, because `WATCH` is state of the connection.

mod archive;
mod command;
mod connection;
mod journal;
mod pool;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::Mutex;

use self::connection::{Connection, Endpoint};
use self::pool::{Lease, Pool};
use super::{Commit, Key, Read, Reply, Store, StoreError, Watch, Write, limits};

/// The longest that one call takes, with any wait for a connection.
const TIMEOUT: Duration = Duration::from_secs(2);

/// A store that any number of servers can share. It needs a tokio runtime.
pub struct RedisStore {
    endpoint: Arc<Endpoint>,
    reader: Mutex<Option<Arc<Connection>>>,
    pool: Arc<Pool>,
}

/// Why a [`RedisStore`] can never work as it is set up. No message holds the URL's password.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConnectError {
    /// The URL is malformed, or asks for something that is not supported.
    #[error("the Redis URL {0}: write it as redis[s]://[[user]:password@]host[:port][/database]")]
    Url(&'static str),
    /// Redis answered, and refused.
    #[error("Redis refused the connection ({0}): check the URL's user, password and database")]
    Refused(String),
    /// No certificate vouches for Redis.
    #[error(
        "Redis cannot be trusted ({0}): check the URL's host, and if its certificate is from a \
         private authority, set SSL_CERT_FILE to that authority's certificate"
    )]
    Tls(String),
}

impl RedisStore {
    /// Connects to `redis://[[user]:password@]host[:port][/database]`, or with `rediss://` over
    /// TLS. That trusts the system's roots, or those of `SSL_CERT_FILE`.
    ///
    /// A Redis that cannot be reached is not an error: calls give [`StoreError::Unavailable`]
    /// until it is there.
    pub async fn connect(url: &str) -> Result<Self, ConnectError> {
        let endpoint = Arc::new(Endpoint::parse(url)?);
        let reader = match endpoint.connect().await {
            Ok(connection) => Some(Arc::new(connection)),
            Err(error) => {
                let reason = endpoint.describe(&error);
                if let Some("ERR" | "NOAUTH" | "NOPERM" | "WRONGPASS") = error.code() {
                    return Err(ConnectError::Refused(reason));
                }
                if reason.contains("invalid peer certificate") {
                    return Err(ConnectError::Tls(reason));
                }
                tracing::warn!(reason, "Redis cannot be reached yet");
                None
            }
        };
        Ok(Self { pool: Pool::new(endpoint.clone()), reader: Mutex::new(reader), endpoint })
    }

    async fn reader(&self) -> Result<Arc<Connection>, StoreError> {
        let mut slot = self.reader.lock().await;
        if let Some(connection) = slot.as_ref().filter(|connection| connection.is_usable()) {
            return Ok(connection.clone());
        }
        let connection = self.endpoint.connect().await.map_err(|e| self.endpoint.explain(&e))?;
        Ok(slot.insert(Arc::new(connection)).clone())
    }
}

#[async_trait]
impl Store for RedisStore {
    async fn read(&self, reads: &[Read]) -> Result<Vec<Reply>, StoreError> {
        limits::check_reads(reads)?;
        let mut used = None;
        let values = in_time(async {
            used.insert(self.reader().await?).send(reads.iter().map(command::read).collect()).await
        })
        .await;
        if let (Err(StoreError::Unavailable(_)), Some(connection)) = (&values, used) {
            connection.retire();
        }
        wire::replies(reads, values?)
    }

    async fn watch(
        &self,
        keys: &[Key],
        reads: &[Read],
    ) -> Result<(Box<dyn Watch>, Vec<Reply>), StoreError> {
        limits::check_watch(keys, reads)?;
        in_time(async {
            let mut lease = self.pool.lease().await?;
            let values = lease.watch(keys, reads).await?;
            Ok((Box::new(RedisWatch(lease)) as _, wire::replies(reads, values)?))
        })
        .await
    }

    async fn keys(&self, prefix: &str) -> Result<Vec<Key>, StoreError> {
        self.scan(prefix).await
    }
}

struct RedisWatch(Lease);

#[async_trait]
impl Watch for RedisWatch {
    async fn commit(mut self: Box<Self>, writes: Vec<Write>) -> Result<Commit, StoreError> {
        limits::check_writes(&writes)?;
        in_time(self.0.commit(&writes)).await
    }

    /// The lease sends `UNWATCH` as it drops, so the request need not wait for the answer.
    async fn release(self: Box<Self>) {}
}

async fn in_time<T>(call: impl Future<Output = Result<T, StoreError>>) -> Result<T, StoreError> {
    within(TIMEOUT, call).await
}

async fn within<T>(
    limit: Duration,
    call: impl Future<Output = Result<T, StoreError>>,
) -> Result<T, StoreError> {
    let late = |_| Err(StoreError::Unavailable("Redis did not answer in time".into()));
    tokio::time::timeout(limit, call).await.unwrap_or_else(late)
}
