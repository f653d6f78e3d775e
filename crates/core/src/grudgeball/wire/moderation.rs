//! `/api/mod/*`.

use super::{BoardObject, Replay};
use crate::Day;
use crate::wire::RunId;

wire! {
    /// A run that failed a plausibility gate.
    pub struct ShadowedRun {
        pub player_id: String,
        /// Their name, as plain text.
        pub name: String,
        /// Their client's name for the run.
        pub run_id: RunId,
        /// One sentence for each gate that it failed.
        pub reasons: Vec<String>,
        /// What the server's replay scored.
        pub score: u32,
        /// That replay.
        pub replay: Replay,
    }

    /// A day's shadowed runs.
    pub struct ShadowList {
        /// Newest first.
        pub runs: Vec<ShadowedRun>,
    }

    /// Makes a shadowed run count.
    pub struct RestoreRequest {
        pub player_id: String,
        pub run_id: RunId,
        /// The day on which it started. Today by default.
        pub day: Option<Day>,
    }

    /// Takes objects off today's boards and out of tomorrow's queues.
    pub struct PurgeRequest {
        /// An id, or a name however it is typed.
        pub target: String,
    }

    /// What a purge took.
    pub struct PurgeAnswer {
        /// As they were.
        pub purged: Vec<BoardObject>,
    }

    /// A moderator's decision on a name. Flags no longer change anything once there is one.
    #[derive(Copy)]
    pub enum Ruling {
        /// Players see the name.
        Kept,
        /// Players see a generated one.
        Hidden,
    }

    /// Decides on an object's name.
    pub struct RulingRequest {
        pub object_id: String,
        /// The decision, which replaces any earlier one.
        pub ruling: Ruling,
    }

    /// An object, with what only moderators know of it.
    pub struct Dossier {
        /// As players see it.
        pub object: BoardObject,
        /// What its planter typed, as plain text.
        pub typed_name: Option<String>,
        /// Null for the house, and for a player who has deleted their data.
        pub planter_id: Option<String>,
        /// How many players have flagged its name, up to the three that hide it.
        pub flags: usize,
        /// Whether it was flagged by someone whose flag does not count towards hiding it.
        pub reported: bool,
        /// Whether flags or a ruling hide its name.
        pub hidden: bool,
        /// Null until a moderator decides.
        pub ruling: Option<Ruling>,
        /// Whether it is off the board.
        pub purged: bool,
    }

    pub struct Dossiers {
        /// Those of the latest day first.
        pub objects: Vec<Dossier>,
        /// Whether there is a next page.
        pub more: bool,
    }

    /// Makes today the demo day.
    pub struct SeedRequest {
        /// Whether to go ahead even if players have built or played today's board.
        #[serde(default)]
        pub replace: bool,
    }
}
