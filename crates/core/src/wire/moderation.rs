//! Bans, flags and the log, which reach every game.

use crate::Day;

wire! {
    /// Who is moderating, and when.
    pub struct Moderator {
        /// What the log calls them, as plain text.
        pub name: String,
        /// Today.
        pub day: Day,
    }

    /// Names a player to ban or to unban.
    pub struct BanRequest {
        /// An id, or a name however it is typed.
        pub target: String,
    }

    /// A banned player.
    pub struct Ban {
        pub player_id: String,
        /// Their name, as plain text.
        pub name: String,
        /// The Unix time of the ban.
        pub since_ms: i64,
    }

    /// Everyone who is banned.
    pub struct Bans {
        /// Newest first.
        pub bans: Vec<Ban>,
    }

    /// A kind of thing that a moderator does.
    #[derive(Copy)]
    #[non_exhaustive]
    pub enum Action {
        /// Made a player's shadowed run count.
        Restore,
        /// Kept an object's name.
        KeepName,
        /// Hid an object's name.
        HideName,
        /// Purged an object.
        Purge,
        /// Put a purged object back.
        UndoPurge,
        /// Banned a player.
        Ban,
        /// Lifted a player's ban.
        Unban,
        /// Made a day the demo day.
        SeedDemo,
        /// Removed something that a player typed.
        RemoveText,
        /// Let something stay that players had flagged.
        KeepText,
        /// Gave a player a generated name.
        ResetName,
        /// Changed one of the host's settings.
        ChangeSetting,
        /// An action from a later version.
        #[serde(other)]
        Other,
    }

    /// One thing that a moderator did.
    pub struct LogEntry {
        /// Its Unix time.
        pub at_ms: i64,
        /// Who did it, as plain text.
        pub moderator: String,
        pub action: Action,
        /// The id of the player, the object or the text, or the day or the setting.
        pub subject_id: String,
        /// A player's name as it is now, or a text as it was then. Plain text.
        pub subject: String,
        /// The text has since been removed or changed, so `subject` only describes it.
        pub gone: bool,
        /// The day to which the text belongs, if it has one.
        pub day: Option<Day>,
    }

    /// What moderators have done in the last 30 days.
    pub struct Log {
        /// The newest 500, newest first.
        pub entries: Vec<LogEntry>,
    }

    /// Something that a player typed, in any game.
    pub struct TypedText {
        /// `player:` and a player's id for their name, `thread:` and a thread's id, or an object's
        /// id for its name. Those of Catacombs start with `chat:`, `guest:` or `saved-guest:`.
        pub id: String,
        /// What it is, such as "Thread".
        pub kind: String,
        /// Plain text.
        pub text: String,
        /// Null if nobody is known to have typed it.
        pub author_id: Option<String>,
        /// Their present name, as plain text.
        pub author: Option<String>,
        /// The day to which it belongs, if it has one.
        pub day: Option<Day>,
        /// Whether players no longer see it.
        pub hidden: bool,
    }

    pub struct TypedTexts {
        /// At most 200 from each game, and 200 players' names.
        pub texts: Vec<TypedText>,
        /// Whether the next page has more to search.
        pub more: bool,
    }

    /// Names something that a player typed.
    pub struct TextRequest {
        /// As in `TypedText`.
        pub id: String,
    }
}
