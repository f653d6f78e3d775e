//! What a player's days add up to.

use super::BoardObject;
use crate::Day;
use crate::grudgeball::Medal;

wire! {
    #[derive(Default)]
    pub struct Career {
        /// Days on which they finished a run.
        pub days_played: u32,
        /// Their best total ever.
        pub deepest: Option<Deepest>,
        /// By all their objects, on any floor.
        pub kills: u64,
        /// Counted as kills are.
        pub saves: u64,
        /// Their best three, each with its counts over all its days and floors. After 30 days an
        /// object has a generated name.
        pub best_objects: Vec<BoardObject>,
        /// How many days have earned bronze, silver and gold.
        pub medals: [u32; 3],
        /// The days that they played in the last five weeks, oldest first.
        pub calendar: Vec<PlayedDay>,
        /// This week's, once they have finished a run in it.
        pub season: Option<Season>,
        /// Their last 20 places among a season's first three, newest first.
        pub titles: Vec<Title>,
        /// Whether they have chosen not to be named as a victim.
        pub unnamed: bool,
    }

    pub struct CareerAnswer {
        pub career: Career,
    }

    /// A marble's way down.
    #[derive(Copy)]
    pub struct Deepest {
        pub day: Day,
        /// The last floor that it finished, from 1.
        pub floor: u8,
        pub total: u32,
    }

    #[derive(Copy)]
    pub struct PlayedDay {
        pub day: Day,
        /// The day's best.
        pub total: u32,
        /// Of their board, at their first run.
        pub par: u32,
        pub medal: Option<Medal>,
    }

    /// A week among those who shared the player's board at their first run of it.
    pub struct Season {
        pub monday: Day,
        /// That board's.
        pub name: String,
        /// The first ten, and the player if they are further down.
        pub rows: Vec<SeasonRow>,
        /// How many are in it.
        pub size: u64,
    }

    pub struct SeasonRow {
        /// From 1.
        pub rank: u64,
        pub player_id: String,
        /// Plain text.
        pub name: String,
        /// The sum of each day's best total.
        pub points: u64,
    }

    /// A place in a season that is over.
    #[derive(Copy)]
    pub struct Title {
        pub monday: Day,
        /// 1 for its winner.
        pub rank: u64,
        /// How many were in it.
        pub size: u64,
    }
}
