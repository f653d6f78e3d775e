//! What each write does to the rows.

use std::collections::HashMap;

use super::draft::Draft;
use super::failure::Result;
use super::layout::{
    Id, KeyRow, NEVER, NEXT_ID_ROW, Sorted, Value, deadline_row, key_row, unsigned,
};
use super::ranks::Move;
use super::rows::Rows;
use crate::rules::{deadline_ms, increment, wrong_type};
use crate::{Key, Write};

const DAY_S: u32 = 24 * 60 * 60;
/// A group that writes more than this, such as a restore, closes its keys as it goes.
const MAX_OPEN_WRITES: usize = 4_096;

/// The rows of an open transaction, at one moment.
pub(super) struct Editor<'a> {
    pub(super) rows: Draft<'a>,
    pub(super) now_ms: i64,
    pub(super) horizon_ms: i64,
    /// A group writes to the same few hashes and sets again and again, and looks each up once.
    hashes: HashMap<&'a Key, Id>,
    sets: HashMap<&'a Key, OpenSet>,
    open_writes: usize,
}

/// A sorted set whose own row and spans are out of date until it is closed.
struct OpenSet {
    deadline_ms: i64,
    saved: Sorted,
    set: Sorted,
    moves: Vec<Move>,
}

impl<'a> Editor<'a> {
    pub(super) fn new(rows: Draft<'a>, now_ms: i64, horizon_ms: i64) -> Self {
        let (hashes, sets) = Default::default();
        Self { rows, now_ms, horizon_ms, hashes, sets, open_writes: 0 }
    }

    /// Says whether Redis would count the write as a change to a watched key. Call
    /// [`Editor::close_keys`] after the last.
    pub(super) fn write(&mut self, write: &'a Write, sums: &mut Vec<i64>) -> Result<bool> {
        if self.open_writes >= MAX_OPEN_WRITES {
            self.close_keys()?;
        }
        self.open_writes += 1;
        let key = write.key();
        match write {
            Write::Set { value, ttl_s, .. } => {
                let old = self.alive(key)?;
                let deadline_ms = ttl_s.map_or(NEVER, |ttl_s| self.deadline_ms(ttl_s));
                self.schedule(key, old.as_ref().map_or(NEVER, |old| old.deadline_ms), deadline_ms)?;
                old.map_or(Ok(()), |old| self.discard(&old.value))?;
                self.save(key, &KeyRow { deadline_ms, value: Value::String(value.clone()) })?;
            }
            Write::Delete(_) => {
                let Some(entry) = self.alive(key)? else { return Ok(false) };
                self.remove(key, &entry.value)?;
            }
            Write::Expire(_, ttl_s) => {
                let Some(entry) = self.alive(key)? else { return Ok(false) };
                let deadline_ms = self.deadline_ms(*ttl_s);
                if deadline_ms != entry.deadline_ms {
                    self.schedule(key, entry.deadline_ms, deadline_ms)?;
                    self.save(key, &KeyRow { deadline_ms, ..entry })?;
                }
            }
            Write::HashSet(_, fields) => {
                let id = self.hash(key)?;
                for (field, value) in fields {
                    self.rows.insert(id.item_row(field), value.as_slice())?;
                }
            }
            Write::HashDelete(_, field) => return self.delete_field(key, field),
            Write::HashIncrement(_, field, by) => {
                let row = self.hash(key)?.item_row(field);
                let old = self.rows.get(&row, |old| Ok(old.to_vec()))?;
                let sum = increment(key, old.as_deref(), *by)?;
                self.rows.insert(row, sum.to_string().as_bytes())?;
                sums.push(sum);
            }
            Write::SortedAdd(_, member, score) => {
                return self.put_member(key, member, Some(*score));
            }
            Write::SortedRemove(_, member) => return self.put_member(key, member, None),
        }
        Ok(true)
    }

    /// Brings every row up to date.
    pub(super) fn close_keys(&mut self) -> Result<()> {
        self.hashes.clear();
        self.open_writes = 0;
        std::mem::take(&mut self.sets).into_iter().try_for_each(|(key, set)| self.close(key, set))
    }

    fn close(&mut self, key: &str, open: OpenSet) -> Result<()> {
        let OpenSet { deadline_ms, saved, mut set, moves } = open;
        set.count(&mut self.rows, moves)?;
        if set != saved {
            self.save(key, &KeyRow { deadline_ms, value: Value::Sorted(set) })?;
        }
        Ok(())
    }

    /// A clock that is behind must not cut a long life short. A short one, such as that of a
    /// one-time link, must not be drawn out.
    fn deadline_ms(&self, ttl_s: u32) -> i64 {
        let from_ms = if ttl_s > DAY_S { self.now_ms.max(self.horizon_ms) } else { self.now_ms };
        deadline_ms(from_ms, ttl_s)
    }

    /// Closes a key, and gives its entry. One that has expired is removed, to make way.
    fn alive(&mut self, key: &Key) -> Result<Option<KeyRow>> {
        self.hashes.remove(key);
        self.sets.remove(key).map_or(Ok(()), |set| self.close(key, set))?;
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
    fn hash(&mut self, key: &'a Key) -> Result<Id> {
        if let Some(&id) = self.hashes.get(key) {
            return Ok(id);
        }
        let id = match self.alive(key)?.map(|entry| entry.value) {
            Some(Value::Hash(id)) => id,
            Some(_) => return Err(wrong_type(key).into()),
            None => {
                let id = self.new_id()?;
                self.save(key, &KeyRow { deadline_ms: NEVER, value: Value::Hash(id) })?;
                id
            }
        };
        self.hashes.insert(key, id);
        Ok(id)
    }

    fn delete_field(&mut self, key: &Key, field: &str) -> Result<bool> {
        let id = match self.alive(key)?.map(|entry| entry.value) {
            Some(Value::Hash(id)) => id,
            Some(_) => return Err(wrong_type(key).into()),
            None => return Ok(false),
        };
        let changed = self.rows.get(&id.item_row(field), |_| Ok(()))?.is_some();
        self.rows.remove(id.item_row(field))?;
        if self.rows.first_keys(&id.prefix(), 1)?.is_empty() {
            self.rows.remove(key_row(key))?;
        }
        Ok(changed)
    }

    fn put_member(&mut self, key: &'a Key, member: &str, score: Option<i64>) -> Result<bool> {
        let mut open = match self.sets.remove(key) {
            Some(open) => open,
            None => {
                let (deadline_ms, set) = match self.alive(key)? {
                    Some(KeyRow { deadline_ms, value: Value::Sorted(set) }) => (deadline_ms, set),
                    Some(_) => return Err(wrong_type(key).into()),
                    None if score.is_none() => return Ok(false),
                    None => (NEVER, Sorted { id: self.new_id()?, len: 0, height: 0 }),
                };
                OpenSet { deadline_ms, saved: set, set, moves: Vec::new() }
            }
        };
        let changed = open.set.put(&mut self.rows, &mut open.moves, member, score)?;
        if open.set.len == 0 {
            self.remove(key, &Value::Sorted(open.set))?;
        } else {
            self.sets.insert(key, open);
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
