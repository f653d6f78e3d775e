//! The changes that are on disk, but not yet in the table of rows.
//!
//! A change in the table copies and writes a whole page, and a drop's changes lie on many. So a
//! group of commits only appends one entry here, and its rows are read from memory meanwhile. Once
//! the journal is long, each group also *files* some of those rows in the table, in the order of
//! their keys, so that neighbours share a page and a busy row is filed once. When such a *lap* has
//! passed the last key, the entries from before it are no longer needed.
//!
//! An entry holds whole values, so it does no harm to read one whose rows are filed already.

use std::ops::Bound::{self, Excluded, Included, Unbounded};

use redb::{Database, ReadableTable, ReadableTableMetadata, TableDefinition, WriteTransaction};
use serde_bytes::Bytes;

use super::draft::{Draft, file};
use super::failure::Result;
use super::layout::ROWS;
use super::rows::{Changes, OpenTable, RowKey};

const ENTRIES: TableDefinition<u64, &[u8]> = TableDefinition::new("journal");

/// A lap starts when so much has been appended since the last one started.
const LAP_BYTES: usize = 8 << 20;
/// A lap that is still going when so much has been appended is finished at once.
const MAX_FRESH_BYTES: usize = 2 * LAP_BYTES;
/// Until then, a group files this many rows more than it changes.
const EXTRA_FILED_ROWS: usize = 1_024;

/// In MessagePack: each row's key, and its value or nil.
type Entry<'a> = Vec<(&'a Bytes, Option<&'a Bytes>)>;

#[derive(Default)]
pub(super) struct Journal {
    next_entry: u64,
    fresh_bytes: usize,
    lap: Option<Lap>,
}

struct Lap {
    /// The first entry whose rows it may miss.
    first_later_entry: u64,
    /// Where the rows that it has yet to file start.
    rest: Bound<RowKey>,
}

/// What a commit does to the changes that are read from memory.
pub(super) enum Update {
    AllFiled,
    Appended { changes: Changes, filed: Option<Filing> },
}

/// The keys that a group filed.
pub(super) type Filing = (Bound<RowKey>, Bound<RowKey>);

impl Journal {
    /// Files all that a crash or a failure left in it, one entry at a time, and gives it empty.
    pub(super) fn recover(database: &Database) -> Result<Self, redb::Error> {
        let transaction = database.begin_write()?;
        let entries = transaction.open_table(ENTRIES)?;
        if entries.is_empty()? {
            return Ok(Self::default());
        }
        let mut table = transaction.open_table(ROWS)?;
        for entry in entries.iter()? {
            let (_, bytes) = entry?;
            let rows: Entry = rmp_serde::from_slice(bytes.value())
                .map_err(|_| redb::Error::Corrupted("malformed journal".into()))?;
            for (key, value) in rows {
                file(&mut table, key, value.map(|value| &**value))?;
            }
        }
        drop(table);
        transaction.delete_table(entries)?;
        transaction.commit()?;
        Ok(Self::default())
    }

    /// Ends a draft that was made over `unfiled`. `None` if it changed nothing.
    pub(super) fn record(
        &mut self,
        transaction: &WriteTransaction,
        draft: Draft<'_>,
        unfiled: &Changes,
    ) -> Result<Option<Update>> {
        match draft.finish() {
            (_, Some(changes)) if changes.is_empty() => Ok(None),
            (mut table, Some(changes)) => {
                self.append(transaction, &mut table, unfiled, changes).map(Some)
            }
            (_, None) => {
                transaction.delete_table(ENTRIES)?;
                *self = Self::default();
                Ok(Some(Update::AllFiled))
            }
        }
    }

    /// Adds a group's changes, and files some of those before it if a lap is due.
    fn append(
        &mut self,
        transaction: &WriteTransaction,
        table: &mut OpenTable<'_>,
        unfiled: &Changes,
        changes: Changes,
    ) -> Result<Update> {
        let mut entries = transaction.open_table(ENTRIES)?;
        if self.lap.is_none() && self.fresh_bytes >= LAP_BYTES {
            self.lap = Some(Lap { first_later_entry: self.next_entry, rest: Unbounded });
            self.fresh_bytes = 0;
        }
        let is_late = self.fresh_bytes >= MAX_FRESH_BYTES;
        let count = if is_late { unfiled.len() } else { changes.len() + EXTRA_FILED_ROWS };
        let filed = self.lap.as_mut().map(|lap| lap.file(table, unfiled, count)).transpose()?;
        if let Some(lap) = self.lap.take_if(|_| matches!(filed, Some((_, Unbounded)))) {
            entries.retain_in(..lap.first_later_entry, |_, _| false)?;
        }

        let rows =
            changes.iter().map(|(key, value)| (Bytes::new(key), value.as_deref().map(Bytes::new)));
        let entry = rmp_serde::to_vec(&Entry::from_iter(rows)).expect("bytes can be encoded");
        entries.insert(self.next_entry, &*entry)?;
        self.next_entry += 1;
        self.fresh_bytes += entry.len();
        Ok(Update::Appended { changes, filed })
    }
}

impl Lap {
    /// Files the next `count` rows. The range that it gives has no end if they were the last.
    fn file(
        &mut self,
        table: &mut OpenTable<'_>,
        unfiled: &Changes,
        count: usize,
    ) -> Result<Filing> {
        let mut rest = unfiled.range((self.rest.clone(), Unbounded));
        for (key, value) in rest.by_ref().take(count) {
            file(table, key, value.as_deref())?;
        }
        let next = rest.next().map(|(key, _)| key);
        let start = std::mem::replace(&mut self.rest, next.cloned().map_or(Unbounded, Included));
        Ok((start, next.cloned().map_or(Unbounded, Excluded)))
    }
}

impl Update {
    pub(super) fn apply(self, unfiled: &mut Changes) {
        match self {
            Self::AllFiled => unfiled.clear(),
            Self::Appended { changes, filed } => {
                if let Some(keys) = filed {
                    unfiled.extract_if(keys, |_, _| true).for_each(drop);
                }
                unfiled.extend(changes);
            }
        }
    }
}
