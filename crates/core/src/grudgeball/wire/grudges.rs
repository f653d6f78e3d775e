//! What makes it personal: victims, graves and feuds.

use super::Replay;
use crate::Day;
use crate::grudgeball::Cell;

wire! {
    /// A player whose marble an object killed or saved.
    pub struct Victim {
        pub player_id: String,
        /// Plain text.
        pub name: String,
        /// Whether it saved the marble.
        pub saved: bool,
        pub replay: Replay,
    }

    /// Where a player's marble died.
    pub struct Grave {
        pub player_id: String,
        /// Plain text.
        pub name: String,
        /// That of its killer.
        pub cell: Cell,
        pub replay: Replay,
    }

    pub struct Graves {
        /// A board's last 40, newest first.
        pub graves: Vec<Grave>,
    }

    /// The score of first-floor deaths between the caller and another player.
    pub struct Feud {
        pub player_id: String,
        /// Plain text.
        pub name: String,
        /// How often the caller's objects killed that player.
        pub killed: u32,
        /// How often that player's objects killed the caller.
        pub killed_by: u32,
        /// Whether that player leads the caller by most, of the feuds with a death in the last week.
        pub nemesis: bool,
        /// Whether the caller has muted it.
        pub muted: bool,
        /// How often that player has lately dropped down each column. Empty if it is muted.
        pub lanes: Vec<u8>,
    }

    pub struct Feuds {
        /// The caller's 30 latest, the latest first.
        pub feuds: Vec<Feud>,
    }

    /// A player has killed their nemesis.
    pub struct Notice {
        /// The other player.
        pub player_id: String,
        /// Plain text.
        pub name: String,
        /// Whether the caller took the revenge, and did not suffer it.
        pub taken: bool,
        pub day: Day,
        /// The death.
        pub replay: Replay,
    }

    /// Hides two players' lanes, graves, replays and notices from each other, or shows them again.
    pub struct MuteRequest {
        /// One of the caller's rivals.
        pub player_id: String,
        pub muted: bool,
    }

    pub struct Applause {
        /// How many players have applauded the name.
        pub applause: u32,
    }

    /// Chooses whether others are told of the caller's deaths.
    pub struct PrivacyRequest {
        /// If so, nobody sees them as a victim, a grave or a rival.
        pub unnamed: bool,
    }
}
