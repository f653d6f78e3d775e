//! The store's commands as fred's.

use std::iter::once;

use fred::error::Error;
use fred::interfaces::{HashesInterface, KeysInterface, ListInterface, SortedSetsInterface};
use fred::types::{ClusterHash, CustomCommand, Expiration, Map, Value};

use super::journal;
use crate::{Key, Read, Write};

/// A client, or a pipeline on one.
pub(super) trait Commands:
    KeysInterface + HashesInterface + ListInterface + SortedSetsInterface
{
}
impl<T: KeysInterface + HashesInterface + ListInterface + SortedSetsInterface> Commands for T {}

pub(super) enum Command<'a> {
    Read(&'a Read),
    Write(Write),
    Journal(Vec<String>),
    /// Any other, by its name. fred flushes the socket after each of these.
    Raw(&'static str, Vec<Value>),
}

impl Command<'_> {
    pub(super) fn bare(name: &'static str) -> Self {
        Self::Raw(name, Vec::new())
    }

    /// fred's own `watch` fails in a pipeline.
    pub(super) fn watch(keys: &[Key]) -> Self {
        Self::Raw("WATCH", keys.iter().map(Value::from).collect())
    }

    pub(super) fn transaction(
        writes: impl IntoIterator<Item = Self>,
    ) -> impl Iterator<Item = Self> {
        once(Self::bare("MULTI")).chain(writes).chain(once(Self::bare("EXEC")))
    }

    /// Tells any backup that is being taken of these writes.
    pub(super) fn journal(writes: &[Write]) -> Option<Self> {
        (!writes.is_empty()).then(|| Self::Journal(writes.iter().map(journal::entry).collect()))
    }

    pub(super) async fn issue(self, to: &impl Commands) -> Result<Value, Error> {
        match self {
            Self::Read(command) => read(command, to).await,
            Self::Write(command) => write(command, to).await,
            Self::Journal(entries) => to.rpushx(journal::KEY, entries).await,
            Self::Raw(name, arguments) => {
                let command = CustomCommand::new_static(name, ClusterHash::FirstKey, false);
                to.custom(command, arguments).await
            }
        }
    }
}

async fn read(read: &Read, to: &impl Commands) -> Result<Value, Error> {
    match read {
        Read::Get(key) => to.get(key).await,
        Read::HashGet(key, field) => to.hget(key, field).await,
        Read::HashAll(key) => to.hgetall(key).await,
        Read::SortedCount(key) => to.zcard(key).await,
        Read::SortedRank(key, member) => to.zrank(key, member, false).await,
        Read::SortedRange { key, start, count } => {
            // The last rank is inclusive, and a negative one would count from the end.
            let rank = |rank: u64| i64::try_from(rank).unwrap_or(i64::MAX);
            let (first, last) = match count.checked_sub(1) {
                Some(more) => (rank(*start), rank(start.saturating_add(more))),
                None => (1, 0),
            };
            to.zrange(key, first, last, None, false, None, true).await
        }
    }
}

async fn write(write: Write, to: &impl Commands) -> Result<Value, Error> {
    let bytes = |bytes: Vec<u8>| Value::Bytes(bytes.into());
    match write {
        Write::Set { key, value, ttl_s } => {
            let expiry = ttl_s.map(|ttl_s| Expiration::EX(ttl_s.into()));
            to.set(key, bytes(value), expiry, None, false).await
        }
        Write::Delete(key) => to.del(key).await,
        Write::Expire(key, ttl_s) => to.expire(key, ttl_s.into(), None).await,
        Write::HashSet(key, fields) => {
            let fields = fields.into_iter().map(|(field, value)| (field, bytes(value)));
            to.hset(key, Map::from_iter(fields)).await
        }
        Write::HashDelete(key, field) => to.hdel(key, field).await,
        Write::HashIncrement(key, field, by) => to.hincrby(key, field, by).await,
        // The store's limits keep a score within what a float holds exactly.
        Write::SortedAdd(key, member, score) => {
            to.zadd(key, None, None, false, false, (score as f64, member)).await
        }
        Write::SortedRemove(key, member) => to.zrem(key, member).await,
    }
}
