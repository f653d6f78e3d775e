//! One connection to Redis, which never reconnects.
//!
//! A client that reconnected could send a transaction twice, or send it without the `WATCH` that
//! died with the old socket. So a failed connection is replaced, and nothing is sent again.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use redis::aio::{ConnectionLike, MultiplexedConnection};
use redis::io::tcp::TcpSettings;
use redis::{
    AsyncConnectionConfig, Client, Cmd, ConnectionInfo, Pipeline, ProtocolVersion, PushInfo,
    PushKind, RedisError, Value,
};

use super::{ConnectError, TIMEOUT};
use crate::StoreError;

/// How Redis starts the details of an `ERR` that is about the data, not about its own health.
const DATA_ERRORS: [&str; 2] = ["hash value", "increment or decrement"];

/// Where Redis is. It has no `Debug`, because it holds the password.
pub(super) struct Endpoint {
    client: Client,
    /// How often a connection has turned out to lead to a replica. After a failover the address
    /// leads to the new primary, while all connections that are open stay with the old one.
    failovers: AtomicU64,
}

impl Endpoint {
    pub(super) fn parse(url: &str) -> Result<Self, ConnectError> {
        let Some((scheme @ ("redis" | "rediss"), _)) = url.split_once("://") else {
            return Err(ConnectError::Url("does not start with redis:// or rediss://"));
        };
        let malformed = |_| ConnectError::Url("is malformed");
        let address: ConnectionInfo = url.parse().map_err(malformed)?;
        // The client would report roots that it cannot read as if Redis were down.
        if scheme == "rediss"
            && let Some(error) = rustls_native_certs::load_native_certs().errors.pop()
        {
            return Err(ConnectError::Tls(error.to_string()));
        }
        let settings = address.redis_settings().clone().set_protocol(ProtocolVersion::RESP3);
        let address = address
            .set_redis_settings(settings.set_skip_set_lib_name())
            .set_tcp_settings(TcpSettings::default().set_nodelay(true));
        Ok(Self { client: Client::open(address).map_err(malformed)?, failovers: AtomicU64::new(0) })
    }

    pub(super) async fn connect(self: &Arc<Self>) -> Result<Connection, RedisError> {
        let is_closed = Arc::new(AtomicBool::new(false));
        let closed = is_closed.clone();
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(TIMEOUT))
            .set_response_timeout(None)
            .set_push_sender(move |news: PushInfo| {
                closed.fetch_or(news.kind == PushKind::Disconnection, Ordering::Relaxed);
                Ok::<_, Infallible>(())
            });
        let failovers = self.failovers.load(Ordering::Relaxed);
        let socket = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        Ok(Connection { socket, endpoint: self.clone(), failovers, is_closed })
    }

    /// Connects, and gives a failure as the store's.
    pub(super) async fn open(self: &Arc<Self>) -> Result<Connection, StoreError> {
        self.connect().await.map_err(|error| self.explain(&error))
    }

    /// The first of the `idle` connections that is still usable, or else a new one.
    pub(super) async fn reuse(
        self: &Arc<Self>,
        idle: impl IntoIterator<Item = Connection>,
    ) -> Result<Connection, StoreError> {
        match idle.into_iter().find(Connection::is_usable) {
            Some(connection) => Ok(connection),
            None => self.open().await,
        }
    }

    /// Redis can quote a command's arguments in an error, the password among them.
    pub(super) fn describe(&self, error: &RedisError) -> String {
        let text = error.to_string();
        let text = text.split(", with args").next().unwrap_or_default();
        match self.client.get_connection_info().redis_settings().password() {
            Some(password) => text.replace(password, "***"),
            None => text.to_owned(),
        }
    }

    pub(super) fn explain(&self, error: &RedisError) -> StoreError {
        let is_about_data = |details: &str| DATA_ERRORS.iter().any(|it| details.starts_with(it));
        if error.code() == Some("WRONGTYPE") || error.detail().is_some_and(is_about_data) {
            StoreError::Corrupt(self.describe(error))
        } else {
            StoreError::Unavailable(self.describe(error))
        }
    }
}

/// Dropping it closes the socket, on which Redis forgets its `WATCH`.
pub(super) struct Connection {
    socket: MultiplexedConnection,
    endpoint: Arc<Endpoint>,
    /// The endpoint's count when this was opened.
    failovers: u64,
    is_closed: Arc<AtomicBool>,
}

impl Connection {
    fn is_usable(&self) -> bool {
        !self.is_closed.load(Ordering::Relaxed)
            && self.failovers == self.endpoint.failovers.load(Ordering::Relaxed)
    }

    /// Gives the answer to each command, or the first error among them.
    pub(super) async fn send(&self, commands: Vec<Cmd>) -> Result<Vec<Value>, StoreError> {
        self.accept(self.exchange(commands).await?)
    }

    /// Sends the commands in one write to the socket. Any of their answers may be an error.
    pub(super) async fn exchange(&self, commands: Vec<Cmd>) -> Result<Vec<Value>, StoreError> {
        if commands.is_empty() {
            return Ok(Vec::new());
        }
        let mut pipeline = Pipeline::with_capacity(commands.len());
        for command in commands {
            pipeline.add_command(command);
        }
        let answers = self.socket.clone().req_packed_commands(&pipeline, 0, pipeline.len()).await;
        answers.map_err(|error| self.endpoint.explain(&error))
    }

    /// Takes all of the answers, and gives them back unless one is or holds an error.
    pub(super) fn accept(
        &self,
        answers: impl IntoIterator<Item = Value>,
    ) -> Result<Vec<Value>, StoreError> {
        let answers = Vec::from_iter(answers).into_iter().map(Value::extract_error);
        answers.collect::<Result<_, _>>().map_err(|error| {
            if let Some("READONLY" | "MASTERDOWN") = error.code() {
                self.endpoint.failovers.fetch_max(self.failovers + 1, Ordering::Relaxed);
            }
            self.endpoint.explain(&error)
        })
    }
}
