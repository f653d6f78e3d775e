//! `POST /api/session` and `GET /api/me`.

use super::{Descent, RunSummary};
use crate::Day;
use crate::grudgeball::{BoardId, ObjectId};
use crate::wire::CommunityInfo;

wire! {
    /// A player, as of today.
    pub struct Me {
        pub player_id: String,
        /// Their name, as plain text.
        pub name: String,
        /// Whether a moderator has banned them.
        pub banned: bool,
        /// Today.
        pub day: Day,
        /// Their board today. Until their first drop, a friend's link may change it.
        pub board: BoardId,
        /// The board on which they played yesterday.
        pub yesterdays_board: Option<BoardId>,
        /// Whether they have played on one of the 30 days before today.
        pub returning: bool,
        /// Marbles not yet spent.
        pub marbles_left: u8,
        /// Whether today's stake is used.
        pub staked: bool,
        /// Whether they can plant or back now. A stake left from yesterday counts.
        pub can_stake: bool,
        /// What they planted or backed today.
        pub stake: Option<ObjectId>,
        /// How many of the house's traps they may still place today, once they have planted.
        pub lent: u8,
        /// Days in their streak.
        pub streak: u32,
        /// Missed days that the streak can survive.
        pub freezes: u8,
        /// Their best total today, or 0.
        pub best_score: u32,
        /// Today's marbles that have finished a floor, in order.
        pub runs: Vec<RunSummary>,
        /// Those of them that may fall on.
        pub descents: Vec<Descent>,
    }

    /// Who is asking, and when.
    pub struct MeAnswer {
        /// Null for a visitor.
        pub me: Option<Me>,
        /// The server's Unix time, which countdowns should follow.
        pub now_ms: i64,
        /// The marbles that they can drop today. Deleting one's data gives none back.
        pub marbles_left: u8,
        /// The board to show them. A visitor is dealt one anew each time, and can ask for it with
        /// their first drop.
        pub board: BoardId,
        /// Whether no link can change it: there is no other, they have dropped today, or an object
        /// of theirs stands there.
        pub board_is_fixed: bool,
        pub community: CommunityInfo,
    }
}
