//! How keys become rows. A change here needs a new format version.

use redb::TableDefinition;

use super::failure::{Failure, Result};
use super::rows::{Bytes, RowKey, Rows};

pub(super) const ROWS: TableDefinition<Bytes, Bytes> = TableDefinition::new("rows");

pub(super) const NEXT_ID_ROW: &[u8] = b"n";
pub(super) const DEADLINE_PREFIX: &[u8] = b"d";
pub(super) const GARBAGE_PREFIX: &[u8] = b"g";

pub(super) fn key_row(key: &str) -> RowKey {
    join([b"k", key.as_bytes()])
}

pub(super) fn deadline_row(deadline_ms: i64, key: &str) -> RowKey {
    join([DEADLINE_PREFIX, &sortable(deadline_ms), key.as_bytes()])
}

/// Names the rows of one hash or sorted set. An id is never used twice, so deleting a key of any
/// size only has to list its id as garbage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Id(pub(super) u64);

impl Id {
    /// What all of its rows start with.
    pub(super) fn prefix(self) -> RowKey {
        join([b"c", &self.0.to_be_bytes()])
    }

    /// The row of a field's value, or of a member's score.
    pub(super) fn item_row(self, name: &str) -> RowKey {
        join([b"c", &self.0.to_be_bytes(), &[0], name.as_bytes()])
    }

    /// The row at a position, on one level of a sorted set's index.
    pub(super) fn level_row(self, level: u8, position: &[u8]) -> RowKey {
        join([b"c", &self.0.to_be_bytes(), &[level + 1], position])
    }

    pub(super) fn garbage_row(self) -> RowKey {
        join([GARBAGE_PREFIX, &self.0.to_be_bytes()])
    }
}

/// How many bytes come before the name in an item's row, or the position in a level's.
pub(super) const NAME_OFFSET: usize = 10;

/// What a key's own row holds.
#[derive(Debug)]
pub(super) struct KeyRow {
    /// [`NEVER`] if the key stays.
    pub(super) deadline_ms: i64,
    pub(super) value: Value,
}

pub(super) const NEVER: i64 = i64::MAX;

#[derive(Debug)]
pub(super) enum Value {
    String(Vec<u8>),
    Hash(Id),
    Sorted(Sorted),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Sorted {
    pub(super) id: Id,
    pub(super) len: u64,
    /// How many levels of spans lie above the members.
    pub(super) height: u8,
}

impl KeyRow {
    /// A key's entry, even if it has expired.
    pub(super) fn load(rows: &impl Rows, key: &str) -> Result<Option<Self>> {
        rows.get(&key_row(key), Self::decode)
    }

    pub(super) fn is_alive(&self, now_ms: i64) -> bool {
        now_ms <= self.deadline_ms
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let deadline = sortable(self.deadline_ms);
        match &self.value {
            Value::String(bytes) => [deadline.as_slice(), b"s", bytes].concat(),
            Value::Hash(id) => [deadline.as_slice(), b"h", &id.0.to_be_bytes()].concat(),
            Value::Sorted(Sorted { id, len, height }) => {
                let id = id.0.to_be_bytes();
                let len = len.to_be_bytes();
                [deadline.as_slice(), b"z", &id, &len, &[*height]].concat()
            }
        }
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        let (deadline_ms, rest) = split_signed(bytes)?;
        let value = match rest {
            [b's', bytes @ ..] => Value::String(bytes.to_vec()),
            [b'h', id @ ..] => Value::Hash(Id(unsigned(id)?)),
            [b'z', numbers @ .., height] if numbers.len() == 16 => {
                let id = Id(unsigned(&numbers[..8])?);
                let len = unsigned(&numbers[8..])?;
                Value::Sorted(Sorted { id, len, height: *height })
            }
            _ => return Err(Failure::malformed("entry")),
        };
        Ok(Self { deadline_ms, value })
    }
}

pub(super) fn join<const N: usize>(parts: [&[u8]; N]) -> RowKey {
    let mut key = RowKey::new();
    parts.into_iter().for_each(|part| key.extend_from_slice(part));
    key
}

/// Bytes that sort as the numbers do.
pub(super) fn sortable(number: i64) -> [u8; 8] {
    (number ^ i64::MIN).to_be_bytes()
}

/// Undoes [`sortable`], and gives the bytes that follow.
pub(super) fn split_signed(bytes: &[u8]) -> Result<(i64, &[u8])> {
    let (number, rest) = bytes.split_first_chunk().ok_or_else(|| Failure::malformed("number"))?;
    Ok((i64::from_be_bytes(*number) ^ i64::MIN, rest))
}

pub(super) fn unsigned(bytes: &[u8]) -> Result<u64> {
    bytes.try_into().map(u64::from_be_bytes).map_err(|_| Failure::malformed("number"))
}

pub(super) fn text(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| Failure::malformed("name"))
}
