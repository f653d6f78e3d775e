//! A day in a few lines.

use super::BoardObject;
use crate::Day;

wire! {
    pub struct Digest {
        pub day: Day,
        /// 1 on the community's first day.
        pub day_number: i32,
        /// All of it, as lines of plain text.
        pub text: String,
        /// How many finished a run.
        pub players: u64,
        pub deepest: Option<DeepestPlayer>,
        /// Of the players' objects.
        pub deadliest: Option<BoardObject>,
        /// Of the players' objects.
        pub kindest: Option<BoardObject>,
        /// Of the feuds in which someone died that day, the one with most deaths in all.
        pub feud: Option<HotFeud>,
    }

    pub struct DigestAnswer {
        pub digest: Digest,
    }

    /// The top of the Depth ladder.
    pub struct DeepestPlayer {
        /// Plain text.
        pub name: String,
        /// The last floor that the marble finished, from 1.
        pub floor: u8,
        pub total: u64,
    }

    /// The leader comes first.
    pub struct HotFeud {
        /// Plain text.
        pub names: [String; 2],
        /// How often each has killed the other.
        pub kills: [u32; 2],
    }
}
