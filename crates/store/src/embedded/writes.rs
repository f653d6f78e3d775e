//! What each write does to the rows.

use super::draft::Draft;
use super::failure::Result;
use super::layout::{
    Id, KeyRow, NEVER, NEXT_ID_ROW, Sorted, Value, deadline_row, key_row, unsigned,
};
use super::rows::Rows;
use crate::Write;
use crate::rules::{deadline_ms, increment, wrong_type};

const DAY_S: u32 = 24 * 60 * 60;

/// The rows of an open transaction, at one moment.
pub(super) struct Editor<'a> {
    pub(super) rows: Draft<'a>,
    pub(super) now_ms: i64,
    pub(super) horizon_ms: i64,
}

impl Editor<'_> {
    /// Says whether Redis would count the write as a change to a watched key.
    pub(super) fn write(&mut self, write: &Write, sums: &mut Vec<i64>) -> Result<bool> {
        let key = write.key();
        match (write, self.alive(key)?) {
            (Write::Set { value, ttl_s, .. }, old) => {
                let deadline_ms = ttl_s.map_or(NEVER, |ttl_s| self.deadline_ms(ttl_s));
                self.schedule(key, old.as_ref().map_or(NEVER, |old| old.deadline_ms), deadline_ms)?;
                old.map_or(Ok(()), |old| self.discard(&old.value))?;
                self.save(key, &KeyRow { deadline_ms, value: Value::String(value.clone()) })?;
            }
            (
                Write::Delete(_)
                | Write::Expire(..)
                | Write::HashDelete(..)
                | Write::SortedRemove(..),
                None,
            ) => return Ok(false),
            (Write::Delete(_), Some(entry)) => self.remove(key, &entry.value)?,
            (Write::Expire(_, ttl_s), Some(entry)) => {
                let deadline_ms = self.deadline_ms(*ttl_s);
                if deadline_ms != entry.deadline_ms {
                    self.schedule(key, entry.deadline_ms, deadline_ms)?;
                    self.save(key, &KeyRow { deadline_ms, ..entry })?;
                }
            }
            (Write::HashSet(_, fields), entry) => {
                let id = self.hash(key, entry)?;
                for (field, value) in fields {
                    self.rows.insert(id.item_row(field), value.as_slice())?;
                }
            }
            (Write::HashDelete(_, field), entry) => {
                let id = self.hash(key, entry)?;
                let changed = self.rows.get(&id.item_row(field), |_| Ok(()))?.is_some();
                self.rows.remove(id.item_row(field))?;
                if self.rows.first_keys(&id.prefix(), 1)?.is_empty() {
                    self.rows.remove(key_row(key))?;
                }
                return Ok(changed);
            }
            (Write::HashIncrement(_, field, by), entry) => {
                let row = self.hash(key, entry)?.item_row(field);
                let old = self.rows.get(&row, |old| Ok(old.to_vec()))?;
                let sum = increment(key, old.as_deref(), *by)?;
                self.rows.insert(row, sum.to_string().as_bytes())?;
                sums.push(sum);
            }
            (Write::SortedAdd(_, member, score), entry) => {
                return self.put_member(key, entry, member, Some(*score));
            }
            (Write::SortedRemove(_, member), entry) => {
                return self.put_member(key, entry, member, None);
            }
        }
        Ok(true)
    }

    /// A clock that is behind must not cut a long life short. A short one, such as that of a
    /// one-time link, must not be drawn out.
    fn deadline_ms(&self, ttl_s: u32) -> i64 {
        let from_ms = if ttl_s > DAY_S { self.now_ms.max(self.horizon_ms) } else { self.now_ms };
        deadline_ms(from_ms, ttl_s)
    }

    /// A key's entry. One that has expired is removed, to make way.
    fn alive(&mut self, key: &str) -> Result<Option<KeyRow>> {
        match KeyRow::load(&self.rows, key)? {
            Some(entry) if !entry.is_alive(self.now_ms) => {
                self.remove(key, &entry.value).map(|()| None)
            }
            entry => Ok(entry),
        }
    }

    /// Sees to it that the sweep visits `key` by its new deadline. A visit that comes too early
    /// schedules the next, so putting a deadline off costs no row.
    pub(super) fn schedule(&mut self, key: &str, old_ms: i64, new_ms: i64) -> Result<()> {
        if new_ms < old_ms {
            self.rows.insert(deadline_row(new_ms, key), [])?;
        }
        Ok(())
    }

    /// The id of the hash at `key`, which is made if it is missing.
    fn hash(&mut self, key: &str, entry: Option<KeyRow>) -> Result<Id> {
        match entry.map(|entry| entry.value) {
            Some(Value::Hash(id)) => Ok(id),
            Some(_) => Err(wrong_type(key).into()),
            None => {
                let id = self.new_id()?;
                self.save(key, &KeyRow { deadline_ms: NEVER, value: Value::Hash(id) })?;
                Ok(id)
            }
        }
    }

    fn put_member(
        &mut self,
        key: &str,
        entry: Option<KeyRow>,
        member: &str,
        score: Option<i64>,
    ) -> Result<bool> {
        let (deadline_ms, before) = match entry {
            Some(KeyRow { deadline_ms, value: Value::Sorted(set) }) => (deadline_ms, set),
            Some(_) => return Err(wrong_type(key).into()),
            None => (NEVER, Sorted { id: self.new_id()?, len: 0, height: 0 }),
        };
        let mut set = before;
        let changed = set.put(&mut self.rows, member, score)?;
        if set.len == 0 {
            self.remove(key, &Value::Sorted(set))?;
        } else if set != before {
            self.save(key, &KeyRow { deadline_ms, value: Value::Sorted(set) })?;
        }
        Ok(changed)
    }

    fn new_id(&mut self) -> Result<Id> {
        let id = self.rows.get(NEXT_ID_ROW, unsigned)?.unwrap_or(0);
        self.rows.insert(NEXT_ID_ROW.into(), (id + 1).to_be_bytes())?;
        Ok(Id(id))
    }

    fn save(&mut self, key: &str, entry: &KeyRow) -> Result<()> {
        self.rows.insert(key_row(key), entry.encode())
    }

    pub(super) fn remove(&mut self, key: &str, value: &Value) -> Result<()> {
        self.rows.remove(key_row(key))?;
        self.discard(value)
    }

    /// Leaves the rows of a hash or sorted set to the sweep.
    fn discard(&mut self, value: &Value) -> Result<()> {
        if let Value::Hash(id) | Value::Sorted(Sorted { id, .. }) = value {
            self.rows.insert(id.garbage_row(), [])?;
        }
        Ok(())
    }
}
