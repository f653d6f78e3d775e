//! The rows while a group of commits changes them.

use std::ops::Bound;

use super::failure::Result;
use super::rows::{Changed, Changes, Filed, OpenTable, Row, RowKey, Rows};

/// A group that changes more than this, such as a restore, is not held in memory.
const MAX_HELD_BYTES: usize = 1 << 20;

static NO_CHANGES: Changes = Changes::new();

/// It holds its changes back for the journal, until it is told to write through to the table.
pub(super) struct Draft<'a> {
    table: OpenTable<'a>,
    /// Those of earlier groups that are only in the journal.
    unfiled: &'a Changes,
    /// `None` once it writes through.
    held: Option<Changes>,
    held_bytes: usize,
}

impl<'a> Draft<'a> {
    pub(super) fn new(table: OpenTable<'a>, unfiled: &'a Changes) -> Self {
        Self { table, unfiled, held: Some(Changes::new()), held_bytes: 0 }
    }

    pub(super) fn insert(&mut self, key: RowKey, value: impl Into<Box<[u8]>>) -> Result<()> {
        self.change(key, Some(value.into()))
    }

    pub(super) fn remove(&mut self, key: RowKey) -> Result<()> {
        self.change(key, None)
    }

    fn change(&mut self, key: RowKey, value: Option<Box<[u8]>>) -> Result<()> {
        let Some(held) = &mut self.held else {
            return Ok(file(&mut self.table, &key, value.as_deref())?);
        };
        self.held_bytes += key.len() + value.as_ref().map_or(0, |value| value.len());
        held.insert(key, value);
        if self.held_bytes > MAX_HELD_BYTES { self.write_through() } else { Ok(()) }
    }

    /// Puts every change in the table, the journal's too, and each later one as it is made.
    pub(super) fn write_through(&mut self) -> Result<()> {
        let unfiled = std::mem::replace(&mut self.unfiled, &NO_CHANGES);
        for (key, value) in unfiled.iter().chain(&self.held.take().unwrap_or_default()) {
            file(&mut self.table, key, value.as_deref())?;
        }
        Ok(())
    }

    /// Gives the table back, with the changes that were held if it never wrote through.
    pub(super) fn finish(self) -> (OpenTable<'a>, Option<Changes>) {
        (self.table, self.held)
    }

    fn rows(&self) -> impl Rows {
        let below = Changed { changes: self.unfiled, below: Filed(&self.table) };
        Changed { changes: self.held.as_ref().unwrap_or(&NO_CHANGES), below }
    }
}

impl Rows for Draft<'_> {
    fn get<T>(&self, key: &[u8], parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<Option<T>> {
        self.rows().get(key, parse)
    }

    fn scan(
        &self,
        prefix: &[u8],
        from: &[u8],
        visit: impl FnMut(&[u8], &[u8]) -> Result<bool>,
    ) -> Result<()> {
        self.rows().scan(prefix, from, visit)
    }

    fn last(&self, start: Bound<&[u8]>, end: Bound<&[u8]>) -> Result<Option<Row>> {
        self.rows().last(start, end)
    }
}

/// Makes one change in the table.
pub(super) fn file(
    table: &mut OpenTable<'_>,
    key: &[u8],
    value: Option<&[u8]>,
) -> Result<(), redb::StorageError> {
    match value {
        Some(value) => table.insert(key, value)?,
        None => table.remove(key)?,
    };
    Ok(())
}
