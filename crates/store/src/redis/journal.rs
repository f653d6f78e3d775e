//! What changed while a backup was being read.
//!
//! Each commit appends the names of what it wrote to a list, with `RPUSHX`, which does nothing
//! unless a backup has made that list. The backup reads the keys at leisure, and then reads again
//! whatever the list names. Once it reaches the end of the list, it holds Redis as of that instant.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use redis::{Cmd, Value};

use super::connection::Connection;
use super::{command, wire};
use crate::{Content, Dump, Dumped, Key, StoreError, Write};

/// Under the game's prefix, since a Redis user may be confined to that. No backup holds a list.
const KEY: &str = "gb:backup-journal";
/// A backup renews the list as it goes, so one that dies leaves it to grow for only this long.
const TTL_S: i64 = 30;
/// Redis answers nobody else while it reads so many entries.
const ENTRIES_A_ROUND: i64 = 2_000;
/// Parts an entry's key from its member. No key holds it.
const SEPARATOR: char = '\n';
const CATCH_UP: &str = include_str!("catch_up.lua");

/// Tells any backup that is being taken of these writes.
pub(super) fn note<'a>(writes: impl Iterator<Item = &'a Write>) -> Option<Cmd> {
    let entries: Vec<_> = writes.map(entry).collect();
    (!entries.is_empty()).then(|| command::of(("RPUSHX", KEY, entries)))
}

/// A ladder is long and every drop changes it, so its entries name the member too.
fn entry(write: &Write) -> String {
    match write {
        Write::SortedAdd(key, member, _) | Write::SortedRemove(key, member) => {
            format!("{key}{SEPARATOR}{member}")
        }
        _ => write.key().clone(),
    }
}

/// One backup's place in the list, which others may be reading too.
pub(super) struct Journal<'a> {
    connection: &'a Connection,
    /// The entry that this backup began with. If it moves, the list has lapsed meanwhile.
    mark: String,
    mark_index: i64,
}

/// The members of sorted sets that have a new score, or none.
type Rescored = BTreeMap<Key, BTreeMap<String, Option<i64>>>;

impl<'a> Journal<'a> {
    /// Records every commit from now on.
    pub(super) async fn start(connection: &'a Connection) -> Result<Self, StoreError> {
        let mark = format!("{KEY}:{:016x}", RandomState::new().hash_one(0));
        let answers = connection.send(vec![command::of(("RPUSH", KEY, &mark)), renewal()]).await?;
        let (length, _): (i64, Value) = wire::parse(Value::Array(answers))?;
        Ok(Self { connection, mark, mark_index: length - 1 })
    }

    pub(super) async fn renew(&self) -> Result<(), StoreError> {
        self.connection.send(vec![renewal()]).await.map(drop)
    }

    /// Brings keys that were read since the start up to one instant.
    pub(super) async fn catch_up(self, dump: &mut Dump) -> Result<(), StoreError> {
        let mut rescored = Rescored::new();
        for first in (self.mark_index + 1..).step_by(ENTRIES_A_ROUND as usize) {
            let (entries, changes) = self.round(first).await?;
            for change in changes {
                apply(change, dump, &mut rescored)?;
            }
            if entries < ENTRIES_A_ROUND {
                break;
            }
        }
        for (key, scores) in rescored {
            rescore(dump, key, scores);
        }
        Ok(())
    }

    /// How many entries there were from `first` on, and what each of them now holds.
    async fn round(&self, first: i64) -> Result<(i64, Vec<Value>), StoreError> {
        let span = (first, first + ENTRIES_A_ROUND - 1);
        let script = command::of(("EVAL", CATCH_UP, 1, KEY, &self.mark, self.mark_index, span));
        wire::last(self.connection.send(vec![renewal(), script]).await?)
    }
}

fn renewal() -> Cmd {
    command::of(("EXPIRE", KEY, TTL_S))
}

/// Takes in one of the script's answers.
fn apply(change: Value, dump: &mut Dump, rescored: &mut Rescored) -> Result<(), StoreError> {
    let (entry, kind, ttl_ms, content): (String, String, i64, Value) = wire::parse(change)?;
    let ttl_ms = (ttl_ms >= 0).then_some(ttl_ms);
    if let Some((key, member)) = entry.split_once(SEPARATOR) {
        let empty = || Dumped { content: Content::Sorted(Vec::new()), ttl_ms };
        dump.entry(key.to_owned()).or_insert_with(empty).ttl_ms = ttl_ms;
        let score = wire::parse::<Option<f64>>(content)?.map(|score| score as i64);
        rescored.entry(key.to_owned()).or_default().insert(member.to_owned(), score);
        return Ok(());
    }
    rescored.remove(&entry);
    let content = match kind.as_str() {
        "string" => Content::String(wire::parse(content)?),
        "hash" => Content::Hash(wire::parse(content)?),
        "zset" => Content::Sorted(wire::members(content)?),
        _ => {
            dump.remove(&entry);
            return Ok(());
        }
    };
    dump.insert(entry, Dumped { content, ttl_ms });
    Ok(())
}

fn rescore(dump: &mut Dump, key: Key, scores: BTreeMap<String, Option<i64>>) {
    let Some(Dumped { content: Content::Sorted(members), .. }) = dump.get_mut(&key) else { return };
    members.retain(|(member, _)| !scores.contains_key(member));
    members.extend(scores.into_iter().filter_map(|(member, score)| Some((member, score?))));
    members.sort_unstable_by(|a, b| (a.1, &a.0).cmp(&(b.1, &b.0)));
    if members.is_empty() {
        dump.remove(&key);
    }
}
