//! What a moderator can do: its request, what is asked first, what is said after, and its undoing.

use grudgeball_client::browser::http::Request;
use grudgeball_client::kit::Question;
use grudgeball_core::grudgeball::ObjectId;
use grudgeball_core::grudgeball::wire::{
    ObjectRequest, PurgeRequest, RestoreRequest, Ruling, RulingRequest, SeedRequest, ShadowedRun,
};
use grudgeball_core::wire::{BanRequest, SettingsRequest, TextRequest, TypedText};

use super::Notice;

#[derive(Clone)]
pub(crate) enum Command {
    Restore(ShadowedRun),
    Rule { id: ObjectId, name: String, ruling: Ruling },
    Purge { id: ObjectId, name: String },
    UndoPurge { id: ObjectId, name: String },
    KeepText(TypedText),
    RemoveText(TypedText),
    ResetName(TypedText),
    Ban { target: String, name: String },
    Unban { target: String, name: String },
    Seed { replace: bool },
    Save(SettingsRequest),
}

impl Command {
    pub(super) fn request(&self) -> Request {
        match self.clone() {
            Self::Restore(ShadowedRun { player_id, run_id, replay, .. }) => {
                let run = RestoreRequest { player_id, run_id, day: Some(replay.day) };
                Request::post("/api/mod/restore", &run)
            }
            Self::Rule { id, ruling, .. } => {
                Request::post("/api/mod/name", &RulingRequest { object_id: id.to_string(), ruling })
            }
            Self::Purge { id, .. } => {
                Request::post("/api/mod/purge", &PurgeRequest { target: id.to_string() })
            }
            Self::UndoPurge { id, .. } => {
                Request::post("/api/mod/undo-purge", &ObjectRequest { object_id: id.to_string() })
            }
            Self::KeepText(text) => {
                Request::post("/api/mod/keep-text", &TextRequest { id: text.id })
            }
            Self::RemoveText(text) | Self::ResetName(text) => {
                Request::post("/api/mod/remove-text", &TextRequest { id: text.id })
            }
            Self::Ban { target, .. } => Request::post("/api/mod/ban", &BanRequest { target }),
            Self::Unban { target, .. } => Request::post("/api/mod/unban", &BanRequest { target }),
            Self::Seed { replace } => Request::post("/api/mod/seed-demo", &SeedRequest { replace }),
            Self::Save(changes) => Request::post("/api/mod/settings", &changes),
        }
    }

    /// What is asked first, if this is grave or cannot be undone.
    pub(super) fn question(&self) -> Option<Question> {
        let question = match self {
            Self::RemoveText(text) => Question {
                title: format!("Remove {}?", quoted(&text.text)),
                consequence: "Players will no longer see it, and whoever typed it cannot bring it back.",
                yes: "Remove",
            },
            Self::ResetName(name) => Question {
                title: format!("Reset {}?", quoted(&name.text)),
                consequence: "The player gets a generated name in every game, and plays on.",
                yes: "Reset name",
            },
            Self::Ban { name, .. } => Question {
                title: format!("Ban {}?", isolated(name)),
                consequence: "They can no longer play any game. They leave the ladders, and what they \
                    typed goes out of sight. Lifting the ban puts all of it back.",
                yes: "Ban",
            },
            Self::Seed { replace: true } => Question {
                title: "Replace today's board?".into(),
                consequence: "Players have built or played it. Their objects and counts of today \
                    will be gone for good.",
                yes: "Replace it",
            },
            Self::Save(changes) if changes.day_start.is_some() => Question {
                title: "Move the day's start?".into(),
                consequence: "No day is cut short, so today gets longer. An earlier start makes it \
                    last up to two days, and skips a date. No streak breaks.",
                yes: "Move it",
            },
            _ => return None,
        };
        Some(question)
    }

    pub(super) fn notice(self) -> Notice {
        let words = match &self {
            Self::Restore(run) => format!("The run by {} now counts.", isolated(&run.name)),
            Self::Rule { name, ruling: Ruling::Kept, .. } => format!("Kept {}.", quoted(name)),
            Self::Rule { name, .. } => format!("Hid {}.", quoted(name)),
            Self::Purge { name, .. } => format!("Purged {}.", quoted(name)),
            Self::UndoPurge { name, .. } => format!("{} is back.", quoted(name)),
            Self::KeepText(text) => format!("Kept {}.", quoted(&text.text)),
            Self::RemoveText(text) => format!("Removed {}.", quoted(&text.text)),
            Self::ResetName(name) => format!("Reset the name {}.", quoted(&name.text)),
            Self::Ban { name, .. } => format!("Banned {}.", isolated(name)),
            Self::Unban { name, .. } => format!("{} can play again.", isolated(name)),
            Self::Seed { .. } => "Today is the demo day.".into(),
            Self::Save(_) => "Saved the settings.".into(),
        };
        let undo = match self {
            Self::Purge { id, name } => Some(Self::UndoPurge { id, name }),
            _ => None,
        };
        Notice::Done { words, undo }
    }
}

/// The start of a text's first line, which is enough to know it by.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 48;
    let line = text.lines().next().unwrap_or_default();
    match line.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}

fn quoted(text: &str) -> String {
    format!("“{}”", isolated(&excerpt(text)))
}

/// Keeps a name that is written from right to left from turning the sentence around it.
fn isolated(name: &str) -> String {
    format!("\u{2068}{name}\u{2069}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_known_by_the_start_of_its_first_line() {
        assert_eq!(excerpt("A title\nA quote"), "A title");
        assert_eq!(excerpt(&"é".repeat(48)), "é".repeat(48));
        assert_eq!(excerpt(&"é".repeat(300)), "é".repeat(48) + "…");
    }
}
