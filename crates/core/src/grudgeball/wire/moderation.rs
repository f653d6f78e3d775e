//! `/api/mod/*`.

use super::{Object, Replay, RunId};
use crate::Day;

wire! {
    /// A run that failed a plausibility gate.
    pub struct ShadowedRun {
        /// Whose it is.
        pub player_id: String,
        /// Their name at the time, as plain text.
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
        /// Whose it is.
        pub player_id: String,
        /// Which of theirs.
        pub run_id: RunId,
        /// The day on which it started. Today by default.
        pub day: Option<Day>,
    }

    /// Takes objects off today's board and out of tomorrow's queue.
    pub struct PurgeRequest {
        /// An id, or a name however it is typed.
        pub target: String,
    }

    /// What a purge took.
    pub struct PurgeAnswer {
        /// As they were.
        pub purged: Vec<Object>,
    }

    /// Makes today the demo day.
    pub struct SeedRequest {
        /// Whether to go ahead even if players have built or played today's board.
        #[serde(default)]
        pub replace: bool,
    }
}
