//! The store's commands as Redis's.

use redis::{Cmd, cmd};

use crate::{Read, Write};

pub(super) fn read(read: &Read) -> Cmd {
    match read {
        Read::Get(key) => Cmd::get(key),
        Read::HashGet(key, field) => Cmd::hget(key, field),
        Read::HashAll(key) => Cmd::hgetall(key),
        Read::SortedCount(key) => Cmd::zcard(key),
        Read::SortedRank(key, member) => Cmd::zrank(key, member),
        Read::SortedRange { key, start, count } => {
            // The last rank is inclusive, and a negative one would count from the end.
            let rank = |rank: u64| isize::try_from(rank).unwrap_or(isize::MAX);
            let (first, last) = match count.checked_sub(1) {
                Some(more) => (rank(*start), rank(start.saturating_add(more))),
                None => (1, 0),
            };
            Cmd::zrange_withscores(key, first, last)
        }
    }
}

pub(super) fn write(write: &Write) -> Cmd {
    match write {
        Write::Set { key, value, ttl_s } => {
            cmd("SET").arg(key).arg(value).arg(ttl_s.map(|ttl_s| ("EX", ttl_s))).take()
        }
        Write::Delete(key) => Cmd::del(key),
        Write::Expire(key, ttl_s) => Cmd::expire(key, (*ttl_s).into()),
        Write::HashSet(key, fields) => cmd("HSET").arg(key).arg(fields).take(),
        Write::HashDelete(key, field) => Cmd::hdel(key, field),
        Write::HashIncrement(key, field, by) => Cmd::hincr(key, field, by),
        Write::SortedAdd(key, member, score) => Cmd::zadd(key, member, score),
        Write::SortedRemove(key, member) => Cmd::zrem(key, member),
    }
}

pub(super) fn transaction(commands: impl Iterator<Item = Cmd>) -> impl Iterator<Item = Cmd> {
    [cmd("MULTI")].into_iter().chain(commands).chain([cmd("EXEC")])
}
