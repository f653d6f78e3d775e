//! The log of what moderators did.
//!
//! An entry is written in the transaction of its action. It holds ids and nothing that a player
//! typed, so deleting a player's data need not touch it.

use std::cmp::Reverse;

use grudgeball_core::Day;
use grudgeball_core::wire::{Action, Log, LogEntry, TypedText};
use grudgeball_store::record::{Earlier, Format};
use grudgeball_store::{Hash, StoreError, Transaction};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::texts;
use crate::accounts::Roster;
use crate::{Community, PlayerId, Result};

const MAX_LISTED: usize = 500;
const FORMAT: Format<StoredEntry> = Format::new(2, upgrade);

/// What an action was done to.
#[derive(Clone, Serialize, Deserialize)]
pub enum Subject {
    Player(PlayerId),
    /// The checksum tells whether it still reads as it did, and is too short to give it away.
    Text {
        id: String,
        checksum: Option<u16>,
    },
    Day(Day),
    /// What the log calls it.
    Setting(String),
}

impl Subject {
    /// A text, by its id and as it reads now.
    pub fn text(id: impl ToString, text: &str) -> Self {
        Self::Text { id: id.to_string(), checksum: Some(checksum(text)) }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredEntry<S = Subject> {
    at_ms: i64,
    moderator: String,
    action: Action,
    subject: S,
}

fn key(day: Day) -> Hash {
    Hash::new(format!("gb:{day}:log"))
}

pub fn note(
    community: &Community,
    tx: &mut Transaction,
    moderator: &str,
    action: Action,
    subject: Subject,
) {
    let now = community.now();
    let entry = StoredEntry { at_ms: now.ms, moderator: moderator.to_owned(), action, subject };
    tx.set_field(key(now.day).field(community.token(1)).with_format(FORMAT), &entry);
    tx.expire(&key(now.day), now.ttl_s(now.day));
}

pub(crate) async fn show(community: &Community) -> Result<Log> {
    let days: Vec<_> = community.now().stored_days().map(|day| key(day).records(FORMAT)).collect();
    let stored = community.read(days).await?;
    let mut entries: Vec<_> = stored.into_iter().flatten().map(|(_, entry)| entry).collect();
    entries.sort_by_key(|entry| Reverse(entry.at_ms));
    entries.truncate(MAX_LISTED);

    let mut player_ids = Vec::new();
    let mut text_ids = Vec::new();
    for entry in &entries {
        match &entry.subject {
            Subject::Player(id) => player_ids.push(id.clone()),
            Subject::Text { id, .. } => text_ids.push(id.clone()),
            Subject::Day(_) | Subject::Setting(_) => {}
        }
    }
    let roster = community.read(Roster::of(player_ids)).await?;
    let texts = texts::load(community, &text_ids).await?;
    Ok(Log { entries: entries.into_iter().map(|entry| describe(entry, &roster, &texts)).collect() })
}

fn describe(entry: StoredEntry, roster: &Roster, texts: &[TypedText]) -> LogEntry {
    let StoredEntry { at_ms, moderator, action, subject } = entry;
    let (subject_id, words, day) = match subject {
        Subject::Player(id) => (id.to_string(), Some(roster.known_name(&id).to_owned()), None),
        Subject::Day(day) => (day.to_string(), Some(day.to_string()), None),
        Subject::Setting(setting) => (setting.clone(), Some(setting), None),
        Subject::Text { id, checksum: then } => {
            let found = texts.iter().find(|text| text.id == id);
            let unchanged = found.filter(|it| then.is_none_or(|then| then == checksum(&it.text)));
            (id, unchanged.map(|text| text.text.clone()), found.and_then(|text| text.day))
        }
    };
    let gone = words.is_none();
    let subject = words.unwrap_or_else(|| "a text that is now gone".to_owned());
    LogEntry { at_ms, moderator, action, subject_id, subject, gone, day }
}

fn checksum(text: &str) -> u16 {
    let digest = Sha256::digest(text);
    u16::from_le_bytes([digest[0], digest[1]])
}

/// In format 1 the only texts were objects' names, and their ids were stored as numbers.
fn upgrade(earlier: Earlier<'_>) -> Result<StoredEntry, StoreError> {
    #[derive(Deserialize)]
    enum Format1 {
        Player(PlayerId),
        Object((Day, u16)),
        Day(Day),
    }

    let StoredEntry { at_ms, moderator, action, subject } = earlier.read()?;
    let subject = match subject {
        Format1::Player(id) => Subject::Player(id),
        Format1::Object((day, slot)) => {
            Subject::Text { id: format!("{day}.{slot}"), checksum: None }
        }
        Format1::Day(day) => Subject::Day(day),
    };
    Ok(StoredEntry { at_ms, moderator, action, subject })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use grudgeball_store::record::encode;

    use super::*;

    #[test]
    fn an_object_of_format_1_keeps_its_id() {
        let day: Day = "2026-12-25".parse().unwrap();
        let stored = encode(&(7, "mona", "purge", BTreeMap::from([("Object", (day, 14))])));
        let StoredEntry { action, subject, .. } = FORMAT.decode(&stored).unwrap();
        assert_eq!(action, Action::Purge);
        assert!(matches!(subject, Subject::Text { id, checksum: None } if id == "2026-12-25.14"));
    }
}
