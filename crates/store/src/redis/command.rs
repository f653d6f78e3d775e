//! The store's commands as Redis's.

use redis::{Cmd, ToRedisArgs};

use crate::{Read, Write};

/// Few commands have more, so few are copied as they grow.
const USUAL_MAX_WORDS: usize = 8;
const USUAL_MAX_BYTES: usize = 256;

/// A tuple or a list among the `words` stands for its parts, and `None` for nothing.
pub(super) fn of(words: impl ToRedisArgs) -> Cmd {
    let mut command = Cmd::with_capacity(USUAL_MAX_WORDS, USUAL_MAX_BYTES);
    command.arg(words);
    command
}

pub(super) fn read(read: &Read) -> Cmd {
    match read {
        Read::Get(key) => of(("GET", key)),
        Read::HashGet(key, field) => of(("HGET", key, field)),
        Read::HashAll(key) => of(("HGETALL", key)),
        Read::SortedCount(key) => of(("ZCARD", key)),
        Read::SortedRank(key, member) => of(("ZRANK", key, member)),
        Read::SortedRange { key, start, count } => {
            // The last rank is inclusive, and a negative one would count from the end.
            let rank = |rank: u64| i64::try_from(rank).unwrap_or(i64::MAX);
            let (first, last) = match count.checked_sub(1) {
                Some(more) => (rank(*start), rank(start.saturating_add(more))),
                None => (1, 0),
            };
            of(("ZRANGE", key, first, last, "WITHSCORES"))
        }
    }
}

pub(super) fn write(write: &Write) -> Cmd {
    match write {
        Write::Set { key, value, ttl_s } => of(("SET", key, value, ttl_s.map(|it| ("EX", it)))),
        Write::Delete(key) => of(("DEL", key)),
        Write::Expire(key, ttl_s) => of(("EXPIRE", key, ttl_s)),
        Write::HashSet(key, fields) => of(("HSET", key, fields)),
        Write::HashDelete(key, field) => of(("HDEL", key, field)),
        Write::HashIncrement(key, field, by) => of(("HINCRBY", key, field, by)),
        Write::SortedAdd(key, member, score) => of(("ZADD", key, score, member)),
        Write::SortedRemove(key, member) => of(("ZREM", key, member)),
    }
}

pub(super) fn transaction(commands: impl Iterator<Item = Cmd>) -> impl Iterator<Item = Cmd> {
    [of("MULTI")].into_iter().chain(commands).chain([of("EXEC")])
}
