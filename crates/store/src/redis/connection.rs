//! One connection to Redis, which never reconnects.
//!
//! A client that reconnected could send a transaction twice, or send it without the `WATCH` that
//! died with the old socket. So fred gets no reconnect policy, and a failed client is replaced.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use fred::clients::Client;
use fred::error::{Error, ErrorKind};
use fred::interfaces::ClientLike;
use fred::types::config::{Config, ConnectionConfig, TcpConfig};
use fred::types::{ConnectHandle, RespVersion, Value};
use futures_util::future::join;

use super::command::Command;
use super::{ConnectError, TIMEOUT};
use crate::StoreError;

/// How Redis starts an error that is about the data, not about its own health.
const DATA_ERRORS: [&str; 3] = ["WRONGTYPE", "ERR hash value", "ERR increment or decrement"];
/// How it starts one that says that it is not the primary.
const REPLICA_ERRORS: [&str; 2] = ["READONLY", "MASTERDOWN"];

/// Where Redis is. It has no `Debug`, because it holds the password.
pub(super) struct Endpoint {
    config: Config,
    /// How often a connection has turned out to lead to a replica. After a failover the address
    /// leads to the new primary, while all connections that are open stay with the old one.
    failovers: AtomicU64,
}

impl Endpoint {
    pub(super) fn parse(url: &str) -> Result<Self, ConnectError> {
        if !matches!(url.split_once("://"), Some(("redis" | "rediss", _))) {
            return Err(ConnectError::Url("does not start with redis:// or rediss://"));
        }
        let config = Config::from_url_centralized(url).map_err(|error| match error.kind() {
            ErrorKind::Tls => ConnectError::Tls(error.details().to_owned()),
            _ => ConnectError::Url("is malformed"),
        })?;
        // In RESP2, fred takes a hash or range that starts with "pmessage" for a published message.
        let config = Config { version: RespVersion::RESP3, ..config };
        Ok(Self { config, failovers: AtomicU64::new(0) })
    }

    pub(super) async fn connect(self: &Arc<Self>) -> Result<Connection, Error> {
        let options = ConnectionConfig {
            connection_timeout: TIMEOUT,
            internal_command_timeout: TIMEOUT,
            max_command_attempts: 1,
            tcp: TcpConfig { nodelay: Some(true), ..TcpConfig::default() },
            ..ConnectionConfig::default()
        };
        let config = Config {
            username: self.config.username.as_deref().map(inline_word),
            password: self.config.password.as_deref().map(inline_word),
            ..self.config.clone()
        };
        let client = Client::new(config, None, Some(options), None);
        // A task of its own, so that if the caller gives up, the connection is still dropped.
        let endpoint = self.clone();
        let connecting = tokio::spawn(async move {
            let failovers = endpoint.failovers.load(Ordering::Relaxed);
            let task = client.init().await?;
            Ok(Connection { client, task, endpoint, failovers, retired: AtomicBool::new(false) })
        });
        connecting.await.unwrap_or_else(|_| Err(Error::new_canceled()))
    }

    /// Redis can quote a command's arguments in an error, the password among them.
    pub(super) fn describe(&self, error: &Error) -> String {
        let text = error.to_string();
        let text = text.split(", with args").next().unwrap_or_default();
        match &self.config.password {
            Some(password) => text.replace(password, "***"),
            None => text.to_owned(),
        }
    }

    pub(super) fn explain(&self, error: &Error) -> StoreError {
        if DATA_ERRORS.iter().any(|start| error.details().starts_with(start)) {
            StoreError::Corrupt(error.details().to_owned())
        } else {
            StoreError::Unavailable(self.describe(error))
        }
    }
}

/// fred sends `HELLO` as a line of bare words, which Redis splits at spaces and quotes.
fn inline_word(text: &str) -> String {
    let escaped: String = text.bytes().map(|byte| format!("\\x{byte:02x}")).collect();
    format!("\"{escaped}\"")
}

/// Dropping it closes the socket, on which Redis forgets its `WATCH`.
pub(super) struct Connection {
    client: Client,
    /// Owns the socket, and ends when that closes.
    task: ConnectHandle,
    endpoint: Arc<Endpoint>,
    /// The endpoint's count when this was opened.
    failovers: u64,
    retired: AtomicBool,
}

impl Connection {
    pub(super) fn is_usable(&self) -> bool {
        !self.retired.load(Ordering::Relaxed)
            && !self.task.is_finished()
            && self.failovers == self.endpoint.failovers.load(Ordering::Relaxed)
    }

    /// Keeps new callers away, and lets those who are waiting for an answer have it.
    pub(super) fn retire(&self) {
        self.retired.store(true, Ordering::Relaxed);
    }

    /// Sends the commands in one round trip, and gives the answer to each.
    pub(super) async fn send(
        &self,
        mut commands: Vec<Command<'_>>,
    ) -> Result<Vec<Value>, StoreError> {
        if self.task.is_finished() {
            return Err(StoreError::Unavailable("Redis closed the connection".into()));
        }
        let Some(last) = commands.pop() else { return Ok(Vec::new()) };
        let pipeline = self.client.pipeline();
        let answers = async {
            for command in commands {
                command.issue(&pipeline).await?;
            }
            // fred makes a system call for each command of a pipeline, unless another is queued
            // behind it. So the last goes on its own, and `join` queues the two in order.
            let (earlier, last) = join(pipeline.try_all(), last.issue(&self.client)).await;
            earlier.into_iter().chain([last]).collect::<Result<_, _>>()
        };
        answers.await.map_err(|error| {
            if REPLICA_ERRORS.iter().any(|start| error.details().starts_with(start)) {
                self.endpoint.failovers.fetch_max(self.failovers + 1, Ordering::Relaxed);
            }
            self.endpoint.explain(&error)
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.task.abort();
    }
}
