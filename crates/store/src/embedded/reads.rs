//! What each read finds in the rows.

use std::collections::BTreeMap;

use super::failure::Result;
use super::layout::{Id, KeyRow, NAME_OFFSET, NEVER, Value, key_row, text};
use super::rows::Rows;
use crate::rules::wrong_type;
use crate::{Key, Read, Reply};

pub(super) fn answer_all(rows: &impl Rows, now_ms: i64, reads: &[Read]) -> Result<Vec<Reply>> {
    reads.iter().map(|read| answer(rows, read, alive(rows, now_ms, read.key())?)).collect()
}

/// The same, and when the first of those watched `keys` that are alive will expire.
pub(super) fn answer_watch(
    rows: &impl Rows,
    now_ms: i64,
    keys: &[Key],
    reads: &[Read],
) -> Result<(Vec<Reply>, i64)> {
    let mut first_ms = NEVER;
    let mut load = |key: &Key| -> Result<_> {
        let entry = alive(rows, now_ms, key)?;
        if let Some(entry) = entry.as_ref().filter(|it| it.deadline_ms < first_ms)
            && keys.contains(key)
        {
            first_ms = entry.deadline_ms;
        }
        Ok(entry)
    };
    for key in keys.iter().filter(|&key| reads.iter().all(|read| read.key() != key)) {
        load(key)?;
    }
    let replies = reads.iter().map(|read| answer(rows, read, load(read.key())?));
    Ok((replies.collect::<Result<_>>()?, first_ms))
}

fn alive(rows: &impl Rows, now_ms: i64, key: &str) -> Result<Option<KeyRow>> {
    Ok(KeyRow::load(rows, key)?.filter(|entry| entry.is_alive(now_ms)))
}

fn answer(rows: &impl Rows, read: &Read, entry: Option<KeyRow>) -> Result<Reply> {
    Ok(match (read, entry.map(|entry| entry.value)) {
        (Read::Get(_) | Read::HashGet(..), None) => Reply::Value(None),
        (Read::HashAll(_), None) => Reply::Fields(BTreeMap::new()),
        (Read::SortedCount(_), None) => Reply::Count(0),
        (Read::SortedRank(..), None) => Reply::Rank(None),
        (Read::SortedRange { .. }, None) => Reply::Members(Vec::new()),

        (Read::Get(_), Some(Value::String(bytes))) => Reply::Value(Some(bytes)),
        (Read::HashGet(_, field), Some(Value::Hash(id))) => {
            Reply::Value(rows.get(&id.item_row(field), |value| Ok(value.to_vec()))?)
        }
        (Read::HashAll(_), Some(Value::Hash(id))) => Reply::Fields(fields(rows, id)?),
        (Read::SortedCount(_), Some(Value::Sorted(set))) => Reply::Count(set.len),
        (Read::SortedRank(_, member), Some(Value::Sorted(set))) => {
            Reply::Rank(set.rank(rows, member)?)
        }
        (Read::SortedRange { start, count, .. }, Some(Value::Sorted(set))) => {
            Reply::Members(set.range(rows, *start, *count)?)
        }
        (_, Some(_)) => return Err(wrong_type(read.key()).into()),
    })
}

pub(super) fn fields(rows: &impl Rows, id: Id) -> Result<BTreeMap<String, Vec<u8>>> {
    let prefix = id.prefix();
    let mut fields = BTreeMap::new();
    rows.scan(&prefix, &prefix, |row, value| {
        fields.insert(text(&row[NAME_OFFSET..])?.to_owned(), value.to_vec());
        Ok(true)
    })?;
    Ok(fields)
}

pub(super) fn keys(rows: &impl Rows, now_ms: i64, prefix: &str) -> Result<Vec<Key>> {
    let mut keys = Vec::new();
    visit_alive(rows, now_ms, prefix, |key, _| {
        keys.push(key.to_owned());
        Ok(())
    })?;
    Ok(keys)
}

/// Shows `visit` each live key that starts with `prefix`.
pub(super) fn visit_alive(
    rows: &impl Rows,
    now_ms: i64,
    prefix: &str,
    mut visit: impl FnMut(&str, KeyRow) -> Result<()>,
) -> Result<()> {
    let first_row = key_row(prefix);
    let name_offset = key_row("").len();
    rows.scan(&first_row, &first_row, |row, entry| {
        let entry = KeyRow::decode(entry)?;
        if entry.is_alive(now_ms) {
            visit(text(&row[name_offset..])?, entry)?;
        }
        Ok(true)
    })
}
