//! Counts of who plays and who comes back, for the host. They follow nobody.

use crate::Day;

wire! {
    pub struct DayFigures {
        pub day: Day,
        /// Those who finished a run.
        pub players: u64,
        /// Those of them for whom it was the first day.
        pub newcomers: u64,
        /// Those of them who also played on the day before.
        pub back_after_one: u64,
        /// Those of them who also played seven days before.
        pub back_after_seven: u64,
        /// Those who planted with their stake.
        pub planters: u64,
        /// How many marbles finished each floor, from the first.
        pub floors: Vec<u64>,
    }

    pub struct Figures {
        /// The last 30 and today, oldest first.
        pub days: Vec<DayFigures>,
    }
}
