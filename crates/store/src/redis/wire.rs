//! Redis's answers as the store's.

use redis::{FromRedisValue, Value};

use crate::{Commit, Read, Reply, StoreError, Write};

pub(super) fn parse<T: FromRedisValue>(value: Value) -> Result<T, StoreError> {
    T::from_redis_value(value).map_err(|_| unexpected())
}

/// Reads the answer to the last command of a batch.
pub(super) fn last<T: FromRedisValue>(mut values: Vec<Value>) -> Result<T, StoreError> {
    parse(values.pop().ok_or_else(unexpected)?)
}

pub(super) fn replies(reads: &[Read], values: Vec<Value>) -> Result<Vec<Reply>, StoreError> {
    reads.iter().zip(values).map(|(read, value)| reply(read, value)).collect()
}

/// Reads the answers to a transaction that starts with `writes`.
pub(super) fn commit(writes: &[Write], values: Vec<Value>) -> Result<Commit, StoreError> {
    match last(values)? {
        Value::Nil => Ok(Commit::Conflict),
        Value::Array(values) => sums(writes, values).map(Commit::Done),
        _ => Err(unexpected()),
    }
}

/// Picks those of the increments out of answers that start with one to each write.
pub(super) fn sums(writes: &[Write], values: Vec<Value>) -> Result<Vec<i64>, StoreError> {
    if values.len() < writes.len() {
        return Err(unexpected());
    }
    let answered = writes.iter().zip(values);
    let sums = answered.filter(|(write, _)| matches!(write, Write::HashIncrement(..)));
    sums.map(|(_, sum)| parse(sum)).collect()
}

fn reply(read: &Read, value: Value) -> Result<Reply, StoreError> {
    Ok(match read {
        Read::Get(_) | Read::HashGet(..) => Reply::Value(parse(value)?),
        Read::HashAll(_) => Reply::Fields(parse(value)?),
        Read::SortedCount(_) => Reply::Count(parse(value)?),
        Read::SortedRank(..) => Reply::Rank(parse(value)?),
        Read::SortedRange { .. } => Reply::Members(members(value)?),
    })
}

/// Members with their scores, which the store's limits keep within what a float holds exactly.
pub(super) fn members(value: Value) -> Result<Vec<(String, i64)>, StoreError> {
    let member = |(name, score): (String, f64)| {
        (score.fract() == 0.0).then_some((name, score as i64)).ok_or_else(unexpected)
    };
    parse::<Vec<_>>(value)?.into_iter().map(member).collect()
}

pub(super) fn unexpected() -> StoreError {
    StoreError::Corrupt("Redis gave an answer of the wrong shape".into())
}
