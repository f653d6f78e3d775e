//! The store's commands as Redis commands, and Redis's answers as the store's.

use std::iter::once;

use fred::types::Value;

use crate::store::{Commit, Key, Read, Reply, StoreError, Write};

pub(super) struct Command {
    pub(super) name: &'static str,
    pub(super) arguments: Vec<Value>,
}

impl Command {
    pub(super) fn bare(name: &'static str) -> Self {
        Self { name, arguments: Vec::new() }
    }

    pub(super) fn with(mut self, argument: impl Into<Value>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    fn with_bytes(self, bytes: Vec<u8>) -> Self {
        self.with(Value::Bytes(bytes.into()))
    }
}

pub(super) fn watch(keys: &[Key]) -> Command {
    keys.iter().fold(Command::bare("WATCH"), Command::with)
}

pub(super) fn read(read: &Read) -> Command {
    match read {
        Read::Get(key) => Command::bare("GET").with(key),
        Read::HashGet(key, field) => Command::bare("HGET").with(key).with(field),
        Read::HashAll(key) => Command::bare("HGETALL").with(key),
        Read::SortedCount(key) => Command::bare("ZCARD").with(key),
        Read::SortedRank(key, member) => Command::bare("ZRANK").with(key).with(member),
        Read::SortedRange { key, start, count } => {
            // The last rank is inclusive, and a negative one would count from the end.
            let rank = |rank: u64| i64::try_from(rank).unwrap_or(i64::MAX);
            let (first, last) = match count.checked_sub(1) {
                Some(more) => (rank(*start), rank(start.saturating_add(more))),
                None => (1, 0),
            };
            Command::bare("ZRANGE").with(key).with(first).with(last).with("WITHSCORES")
        }
    }
}

pub(super) fn transaction(writes: Vec<Write>) -> Vec<Command> {
    let writes = writes.into_iter().map(write);
    once(Command::bare("MULTI")).chain(writes).chain(once(Command::bare("EXEC"))).collect()
}

fn write(write: Write) -> Command {
    match write {
        Write::Set { key, value, ttl_s } => {
            let set = Command::bare("SET").with(key).with_bytes(value);
            match ttl_s {
                Some(ttl_s) => set.with("EX").with(ttl_s),
                None => set,
            }
        }
        Write::Delete(key) => Command::bare("DEL").with(key),
        Write::Expire(key, ttl_s) => Command::bare("EXPIRE").with(key).with(ttl_s),
        Write::HashSet(key, fields) => {
            let add = |command: Command, (field, value)| command.with(field).with_bytes(value);
            fields.into_iter().fold(Command::bare("HSET").with(key), add)
        }
        Write::HashDelete(key, field) => Command::bare("HDEL").with(key).with(field),
        Write::HashIncrement(key, field, by) => {
            Command::bare("HINCRBY").with(key).with(field).with(by)
        }
        Write::SortedAdd(key, member, score) => {
            Command::bare("ZADD").with(key).with(score).with(member)
        }
        Write::SortedRemove(key, member) => Command::bare("ZREM").with(key).with(member),
    }
}

pub(super) fn replies(reads: &[Read], values: Vec<Value>) -> Result<Vec<Reply>, StoreError> {
    if reads.len() != values.len() {
        return Err(unexpected());
    }
    reads
        .iter()
        .zip(values)
        .map(|(read, value)| reply(read, value).ok_or_else(unexpected))
        .collect()
}

/// Reads the answer to `EXEC`. `is_sum` marks the writes that are increments.
pub(super) fn commit(is_sum: &[bool], outcome: Option<Value>) -> Result<Commit, StoreError> {
    match outcome {
        Some(Value::Null) => Ok(Commit::Conflict),
        Some(Value::Array(values)) if values.len() == is_sum.len() => {
            let sums = values.iter().zip(is_sum).filter(|(_, is_sum)| **is_sum);
            let sums = sums.map(|(sum, _)| sum.as_i64().ok_or_else(unexpected));
            sums.collect::<Result<_, _>>().map(Commit::Done)
        }
        _ => Err(unexpected()),
    }
}

fn reply(read: &Read, value: Value) -> Option<Reply> {
    Some(match (read, value) {
        (Read::Get(_) | Read::HashGet(..), Value::Null) => Reply::Value(None),
        (Read::Get(_) | Read::HashGet(..), value) => Reply::Value(Some(value.as_bytes()?.to_vec())),
        (Read::HashAll(_), Value::Map(fields)) => Reply::Fields(
            fields
                .iter()
                .map(|(field, value)| {
                    Some((field.as_str()?.to_owned(), value.as_bytes()?.to_vec()))
                })
                .collect::<Option<_>>()?,
        ),
        (Read::SortedCount(_), count) => Reply::Count(count.as_u64()?),
        (Read::SortedRank(..), Value::Null) => Reply::Rank(None),
        (Read::SortedRank(..), rank) => Reply::Rank(Some(rank.as_u64()?)),
        (Read::SortedRange { .. }, Value::Array(pairs)) => {
            Reply::Members(pairs.into_iter().map(member).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

fn member(pair: Value) -> Option<(String, i64)> {
    let [member, score] = <[Value; 2]>::try_from(pair.into_array()).ok()?;
    let score = score.as_f64().filter(|score| score.fract() == 0.0)?;
    Some((member.into_string()?, score as i64))
}

pub(super) fn unexpected() -> StoreError {
    StoreError::Corrupt("Redis gave an answer of the wrong shape".into())
}
