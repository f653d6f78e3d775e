//! A whole Redis, on a connection of its own so that players' requests never wait behind it.

use std::collections::BTreeSet;
use std::time::Duration;

use async_trait::async_trait;
use redis::Value;

use super::connection::Connection;
use super::journal::Journal;
use super::{RedisStore, command, wire, within};
use crate::{Archive, Content, Dump, Dumped, Key, Read, Reply, StoreError, Write, limits};

const PATIENCE: Duration = Duration::from_secs(600);
const KEYS_A_PAGE: usize = 1_000;
/// A restore encodes so many at a time. Redis queues them until `EXEC`.
const COMMANDS_A_BATCH: usize = 1_000;

#[async_trait]
impl Archive for RedisStore {
    async fn dump(&self, prefix: &str) -> Result<Dump, StoreError> {
        within(PATIENCE, async {
            let connection = self.endpoint.open().await?;
            let mut dump = Dump::new();
            let journal = Journal::start(&connection).await?;
            for shape in [Shape::String, Shape::Hash, Shape::Sorted] {
                let mut cursor = Some("0".to_owned());
                while let Some(from) = cursor {
                    let keys;
                    (cursor, keys) = page(&connection, prefix, Some(shape), from).await?;
                    dump.extend(contents(&connection, shape, keys).await?);
                    journal.renew().await?;
                }
            }
            journal.catch_up(&mut dump).await?;
            dump.retain(|key, _| key.starts_with(prefix));
            Ok(dump)
        })
        .await
    }

    async fn load(&self, writes: Vec<Write>) -> Result<(), StoreError> {
        limits::check_writes(&writes)?;
        within(PATIENCE, async {
            let connection = self.endpoint.open().await?;
            let mut commands = command::transaction(writes.iter().map(command::write)).peekable();
            while commands.peek().is_some() {
                connection.send(commands.by_ref().take(COMMANDS_A_BATCH).collect()).await?;
            }
            Ok(())
        })
        .await
    }
}

impl RedisStore {
    pub(super) async fn scan(&self, prefix: &str) -> Result<Vec<Key>, StoreError> {
        within(PATIENCE, async {
            let connection = self.endpoint.open().await?;
            // Redis may list a key twice.
            let mut found = BTreeSet::new();
            let mut cursor = Some("0".to_owned());
            while let Some(from) = cursor {
                let keys;
                (cursor, keys) = page(&connection, prefix, None, from).await?;
                found.extend(keys);
            }
            Ok(found.into_iter().collect())
        })
        .await
    }
}

#[derive(Clone, Copy)]
enum Shape {
    String,
    Hash,
    Sorted,
}

impl Shape {
    fn name(self) -> &'static str {
        match self {
            Self::String => "string",
            Self::Hash => "hash",
            Self::Sorted => "zset",
        }
    }

    fn read_whole(self, key: Key) -> Read {
        match self {
            Self::String => Read::Get(key),
            Self::Hash => Read::HashAll(key),
            Self::Sorted => Read::SortedRange { key, start: 0, count: u64::MAX },
        }
    }
}

/// Some keys, and the cursor of the next page if there is one.
async fn page(
    connection: &Connection,
    prefix: &str,
    shape: Option<Shape>,
    cursor: String,
) -> Result<(Option<String>, Vec<Key>), StoreError> {
    let of_shape = shape.map(|shape| ("TYPE", shape.name()));
    let pattern = format!("{prefix}*");
    let scan = command::of(("SCAN", cursor, "MATCH", pattern, "COUNT", KEYS_A_PAGE, of_shape));
    let (cursor, keys): (String, _) = wire::last(connection.send(vec![scan]).await?)?;
    Ok(((cursor != "0").then_some(cursor), keys))
}

/// Leaves out the keys that have gone since they were listed.
async fn contents(
    connection: &Connection,
    shape: Shape,
    keys: Vec<Key>,
) -> Result<Dump, StoreError> {
    if keys.is_empty() {
        return Ok(Dump::new());
    }
    let reads: Vec<_> = keys.iter().cloned().map(|key| shape.read_whole(key)).collect();
    let lives = keys.iter().map(|key| command::of(("PTTL", key)));
    let mut values =
        connection.send(reads.iter().map(command::read).chain(lives).collect()).await?;
    let lives = values.split_off(reads.len().min(values.len()));
    let dumped = |(reply, life): (Reply, Value)| {
        let content = match reply {
            Reply::Value(Some(bytes)) => Content::String(bytes),
            Reply::Fields(fields) if !fields.is_empty() => Content::Hash(fields),
            Reply::Members(members) if !members.is_empty() => Content::Sorted(members),
            _ => return None,
        };
        match wire::parse(life).ok()? {
            -1 => Some(Dumped { content, ttl_ms: None }),
            ttl_ms => (ttl_ms >= 0).then_some(Dumped { content, ttl_ms: Some(ttl_ms) }),
        }
    };
    let found = wire::replies(&reads, values)?.into_iter().zip(lives).map(dumped);
    Ok(keys.into_iter().zip(found).filter_map(|(key, found)| Some((key, found?))).collect())
}
