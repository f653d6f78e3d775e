//! A store on Redis or Valkey.
//!
//! Plain reads share one connection, so they never wait for a watch. The commits of watches that
//! read all that they watch share another. Any other watch borrows a connection of its own.

mod archive;
mod command;
mod commits;
mod connection;
mod journal;
mod pool;
mod queue;
mod reads;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use self::commits::Proposal;
use self::connection::Endpoint;
use self::pool::{Lease, Pool};
use self::queue::Queue;
use super::seen::Seen;
use super::{Commit, Key, Read, Reply, Store, StoreError, Watch, Write, limits};

/// The longest that one call takes, with any wait for a connection.
const TIMEOUT: Duration = Duration::from_secs(2);

/// A store that any number of servers can share. It needs a tokio runtime.
pub struct RedisStore {
    endpoint: Arc<Endpoint>,
    reads: Queue<Vec<Read>>,
    commits: Arc<Queue<Proposal>>,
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
            Ok(connection) => Some(connection),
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
        Ok(Self {
            reads: Queue::start(endpoint.clone(), reader),
            commits: Queue::start(endpoint.clone(), None).into(),
            pool: Pool::new(endpoint.clone()),
            endpoint,
        })
    }
}

#[async_trait]
impl Store for RedisStore {
    async fn read(&self, reads: &[Read]) -> Result<Vec<Reply>, StoreError> {
        limits::check_reads(reads)?;
        wire::replies(reads, self.reads.send(reads.into()).await?)
    }

    async fn watch(
        &self,
        keys: &[Key],
        reads: &[Read],
    ) -> Result<(Box<dyn Watch>, Vec<Reply>), StoreError> {
        limits::check_watch(keys, reads)?;
        if Seen::covers(keys, reads) {
            let replies = self.read(reads).await?;
            let seen = Seen::new(keys, reads, &replies);
            return Ok((Box::new(SharedWatch { seen, commits: self.commits.clone() }), replies));
        }
        in_time(async {
            let mut lease = self.pool.lease().await?;
            let values = lease.watch(keys, reads).await?;
            Ok((Box::new(OwnWatch(lease)) as _, wire::replies(reads, values)?))
        })
        .await
    }

    async fn keys(&self, prefix: &str) -> Result<Vec<Key>, StoreError> {
        self.scan(prefix).await
    }
}

struct OwnWatch(Lease);

#[async_trait]
impl Watch for OwnWatch {
    async fn commit(mut self: Box<Self>, writes: Vec<Write>) -> Result<Commit, StoreError> {
        limits::check_writes(&writes)?;
        in_time(self.0.commit(&writes)).await
    }

    /// The lease sends `UNWATCH` as it drops, so the request need not wait for the answer.
    async fn release(self: Box<Self>) {}
}

struct SharedWatch {
    seen: Seen,
    commits: Arc<Queue<Proposal>>,
}

#[async_trait]
impl Watch for SharedWatch {
    async fn commit(self: Box<Self>, writes: Vec<Write>) -> Result<Commit, StoreError> {
        limits::check_writes(&writes)?;
        self.commits.send(Proposal { seen: self.seen, writes }).await
    }

    async fn release(self: Box<Self>) {}
}

fn closed() -> StoreError {
    StoreError::Unavailable("the connection to Redis is closed".into())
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
