//! `GET /api/leaderboards` and `GET /api/report`.

use super::{BoardObject, Notice, Replay, Victim};
use crate::Day;
use crate::grudgeball::BoardId;

wire! {
    /// One of the four ladders.
    #[derive(Copy, Default)]
    pub enum Tab {
        /// The best total of the day.
        #[default]
        Depth,
        /// Kills for each 100 marbles, by a player's best object.
        Menace,
        /// Saves for each 100 marbles, by a player's best object.
        Angel,
        /// Days in a row.
        Streak,
    }

    /// A player on a ladder.
    #[derive(Default)]
    pub struct Row {
        /// From 1. The earlier result wins a tie.
        pub rank: u64,
        pub player_id: String,
        /// Their name, as plain text.
        pub name: String,
        /// Points, kills, saves or days.
        pub value: u64,
        /// On the Depth ladder, the first floor of the marble that scored it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub replay: Option<Replay>,
        /// That marble's lower floors, in order.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub below: Vec<Replay>,
        /// On Menace and Angel, what ranks the row: the object's credit for each 100 marbles that
        /// fell while it was live. Fewer than 30 marbles count as 30.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub per_hundred: Option<u32>,
        /// On Menace and Angel, the player's best object.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub object: Option<BoardObject>,
    }

    /// A ladder, as one player sees it.
    #[derive(Default)]
    pub struct Ladder {
        /// The first ten.
        pub top: Vec<Row>,
        /// The player's row, with up to three on either side.
        pub around: Vec<Row>,
        /// The player's row.
        pub me: Option<Row>,
        /// How many are on it.
        pub size: u64,
    }

    /// What became of a stake.
    pub struct Report {
        /// The object's first day on a board on which anyone dropped, or today if none has come.
        pub day: Day,
        /// The object, with its counts of that day.
        pub object: BoardObject,
        /// The player's other objects there that earned something: lent traps, and survivors.
        pub others: Vec<BoardObject>,
        /// Whom it killed or saved there, newest first: the last ten of those who may be named.
        pub victims: Vec<Victim>,
        /// The same for `others`, in the two newest reports.
        pub other_victims: Vec<Victim>,
        /// That board.
        pub board: BoardId,
        /// The name of that board.
        pub board_name: String,
        /// Whether that board was the best of several, and so became a lower floor.
        pub honoured: bool,
        /// Whether that day is over.
        #[serde(rename = "final")]
        pub is_final: bool,
        /// False while it is news.
        pub seen: bool,
        /// One sentence of plain text.
        pub headline: String,
        /// Why it earned nothing, if its day is over and it did not. Plain text.
        pub excuse: Option<String>,
        /// The planter's place on the Menace or Angel ladder, if they are on it.
        pub rank: Option<u64>,
        /// How many are on that ladder.
        pub rank_of: u64,
        /// Places gained since the previous report on the same ladder.
        pub rank_change: Option<i64>,
        /// Kills and saves for each 100 drops while it was live. For a bumper under version 1 of
        /// the rules, kicks for each 100 drops without nudges.
        pub per_hundred: u32,
        /// Drops while it was live.
        pub drops: u64,
        /// Whether the player backed it, and did not plant it.
        pub backed: bool,
        /// Whether it has a name that the player typed and can remove, shown or not.
        pub named: bool,
    }

    /// A player's reports of the last 30 days.
    #[derive(Default)]
    pub struct Reports {
        /// Newest first.
        pub reports: Vec<Report>,
        /// What they planted or backed for today or tomorrow, and a moderator has purged.
        pub purged: Vec<BoardObject>,
        /// Revenge that they took or suffered, and have yet to see, newest first.
        pub notices: Vec<Notice>,
        /// On the demo day, what a report looks like.
        pub sample: Option<Report>,
    }
}
