//! Reading rows: those of the file's table, under the changes that have yet to reach it.

use std::collections::BTreeMap;
use std::ops::Bound::{self, Excluded, Included, Unbounded};

use redb::{ReadOnlyTable, ReadableTable, Table};
use smallvec::SmallVec;

use super::failure::Result;

pub(super) type Bytes = &'static [u8];
pub(super) type Snapshot = ReadOnlyTable<Bytes, Bytes>;
pub(super) type OpenTable<'a> = Table<'a, Bytes, Bytes>;

/// Nearly every key fits inline, so a search among them follows no pointers.
pub(super) type RowKey = SmallVec<[u8; 40]>;

/// The new value of each row, or `None` for one that is removed.
pub(super) type Changes = BTreeMap<RowKey, Option<Box<[u8]>>>;

pub(super) struct Row {
    pub(super) key: RowKey,
    pub(super) value: SmallVec<[u8; 8]>,
}

pub(super) trait Rows {
    /// What `parse` makes of a row's value.
    fn get<T>(&self, key: &[u8], parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<Option<T>>;

    /// Shows `visit` the key and value of each row from `from` on, for as long as the key starts
    /// with `prefix` and `visit` returns true.
    fn scan(
        &self,
        prefix: &[u8],
        from: &[u8],
        visit: impl FnMut(&[u8], &[u8]) -> Result<bool>,
    ) -> Result<()>;

    /// The last row between two keys.
    fn last(&self, start: Bound<&[u8]>, end: Bound<&[u8]>) -> Result<Option<Row>>;

    /// The keys of the first `limit` (at least 1) rows that start with `prefix`.
    fn first_keys(&self, prefix: &[u8], limit: usize) -> Result<Vec<RowKey>> {
        let mut keys = Vec::new();
        self.scan(prefix, prefix, |key, _| {
            keys.push(key.into());
            Ok(keys.len() < limit)
        })?;
        Ok(keys)
    }
}

/// The table alone, in a snapshot or in a transaction.
pub(super) struct Filed<'a, T>(pub(super) &'a T);

impl<T: ReadableTable<Bytes, Bytes>> Rows for Filed<'_, T> {
    fn get<U>(&self, key: &[u8], parse: impl FnOnce(&[u8]) -> Result<U>) -> Result<Option<U>> {
        self.0.get(key)?.map(|row| parse(row.value())).transpose()
    }

    fn scan(
        &self,
        prefix: &[u8],
        from: &[u8],
        mut visit: impl FnMut(&[u8], &[u8]) -> Result<bool>,
    ) -> Result<()> {
        for row in self.0.range(from..)? {
            let (key, value) = row?;
            if !key.value().starts_with(prefix) || !visit(key.value(), value.value())? {
                break;
            }
        }
        Ok(())
    }

    fn last(&self, start: Bound<&[u8]>, end: Bound<&[u8]>) -> Result<Option<Row>> {
        let row = self.0.range((start, end))?.next_back().transpose()?;
        Ok(row.map(|(key, value)| Row { key: key.value().into(), value: value.value().into() }))
    }
}

/// The rows `below`, as they are after some changes.
pub(super) struct Changed<'a, R> {
    pub(super) changes: &'a Changes,
    pub(super) below: R,
}

impl<R: Rows> Rows for Changed<'_, R> {
    fn get<T>(&self, key: &[u8], parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<Option<T>> {
        match self.changes.get(key) {
            Some(value) => value.as_deref().map(parse).transpose(),
            None => self.below.get(key, parse),
        }
    }

    fn scan(
        &self,
        prefix: &[u8],
        from: &[u8],
        mut visit: impl FnMut(&[u8], &[u8]) -> Result<bool>,
    ) -> Result<()> {
        let changes = self.changes.range::<[u8], _>((Included(from), Unbounded));
        let changes = changes.map(|(key, value)| (&**key, value.as_deref()));
        let mut changes = changes.take_while(|(key, _)| key.starts_with(prefix)).peekable();
        let mut goes_on = true;
        let mut offer = |key: &[u8], value: Option<&[u8]>| -> Result<bool> {
            goes_on = goes_on && value.map_or(Ok(true), |value| visit(key, value))?;
            Ok(goes_on)
        };
        self.below.scan(prefix, from, |key, value| {
            while let Some((added, value)) = changes.next_if(|(changed, _)| *changed < key) {
                if !offer(added, value)? {
                    return Ok(false);
                }
            }
            let change = changes.next_if(|(changed, _)| *changed == key);
            offer(key, change.map_or(Some(value), |(_, value)| value))
        })?;
        for (key, value) in changes {
            if !offer(key, value)? {
                break;
            }
        }
        Ok(())
    }

    fn last(&self, start: Bound<&[u8]>, end: Bound<&[u8]>) -> Result<Option<Row>> {
        let mut changes = self.changes.range::<[u8], _>((start, end)).rev();
        let own = changes.find_map(|(key, value)| Some((&**key, value.as_deref()?)));
        // Only a later row can win, and only if it has not been removed.
        let start = own.map_or(start, |(key, _)| Included(key));
        let mut below = self.below.last(start, end)?;
        while let Some(row) = below.take_if(|row| self.changes.contains_key(&*row.key)) {
            if start != Included(&row.key) {
                below = self.below.last(start, Excluded(&row.key))?;
            }
        }
        Ok(below.or_else(|| own.map(|(key, value)| Row { key: key.into(), value: value.into() })))
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::btree_map;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use redb::backends::InMemoryBackend;
    use redb::{Builder, TableDefinition};

    use super::*;

    fn changes() -> impl Strategy<Value = Changes> {
        let key = (0..3u8, 0..5u8).prop_map(|(prefix, rest)| RowKey::from_slice(&[prefix, rest]));
        btree_map(key, any::<Option<[u8; 1]>>().prop_map(|value| value.map(Box::from)), 0..10)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn layers_read_as_one_table_would(
            [filed, earlier, later] in [changes(), changes(), changes()],
            (from, to, limit) in (0..5u8, 0..5u8, 1..6usize),
        ) {
            let database = Builder::new().create_with_backend(InMemoryBackend::new()).unwrap();
            let transaction = database.begin_write().unwrap();
            let mut table = transaction.open_table(TableDefinition::<Bytes, Bytes>::new("rows")).unwrap();
            for (key, value) in filed.iter().filter_map(|(key, value)| Some((key, value.as_ref()?))) {
                table.insert(&**key, &**value).unwrap();
            }
            let below = Changed { changes: &earlier, below: Filed(&table) };
            let rows = Changed { changes: &later, below };
            let merged: BTreeMap<_, _> = filed.iter().chain(&earlier).chain(&later).collect();
            let model = merged.iter().filter_map(|(key, value)| Some((key.to_vec(), value.as_ref()?.to_vec())));
            let model: BTreeMap<_, _> = model.collect();

            let (from, to) = (vec![1, from], vec![1, to]);
            prop_assert_eq!(rows.get(&from, |value| Ok(value.to_vec())).unwrap(), model.get(&from).cloned());

            let mut scanned = Vec::new();
            rows.scan(&[1], &from, |key, value| {
                scanned.push((key.to_vec(), value.to_vec()));
                Ok(scanned.len() < limit)
            }).unwrap();
            let expected = model.range(from..vec![2]).take(limit);
            prop_assert!(scanned.iter().map(|(key, value)| (key, value)).eq(expected));

            let last = rows.last(Included(&[1]), Included(&to)).unwrap();
            prop_assert_eq!(last.as_ref().map(|row| (&*row.key, &*row.value)), model.range(vec![1]..=to).next_back().map(|(key, value)| (&**key, &**value)));
        }
    }
}
