//! `POST /api/drop` and `POST /api/drop-result`.

use super::BoardObject;
use crate::Day;
use crate::grudgeball::{BoardId, Cell, Claim, Column, Inputs, Nudges, Outcome, Revision, Spin};
use crate::wire::RunId;

wire! {
    /// Spends a marble, or drops one that got home through the next floor. Sent again, it gets its first answer again.
    pub struct DropRequest {
        /// The client's name for the run.
        pub run_id: RunId,
        /// Where to drop.
        pub aim_col: Column,
        /// The day of the board that the player sees.
        pub day: Option<Day>,
        /// The rules of that board, by which the client simulates.
        pub rules_version: Option<u32>,
        /// A friend's board. It counts only for the day's first drop of a player with no object.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<BoardId>,
        /// A run of today that got home. This drop is on the next floor, and spends no marble.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub after: Option<RunId>,
    }

    /// A run is open.
    pub struct DropAnswer {
        /// As it was sent.
        pub run_id: RunId,
        /// What the server dealt.
        pub spin: Spin,
        /// The day to which the run belongs.
        pub day: Day,
        /// Where it falls.
        pub board: BoardId,
        /// From 1.
        pub floor: u8,
        /// How many nudges that floor allows.
        pub nudges: usize,
        /// The live objects on which it will be replayed.
        pub revision: Revision,
        /// After this one.
        pub marbles_left: u8,
    }

    /// Ends a run. Sent again, it gets its first answer again.
    pub struct ResultRequest {
        /// The open run.
        pub run_id: RunId,
        /// What the player did in flight.
        pub nudges: Nudges,
        /// What the client saw.
        pub claim: Option<Claim>,
    }

    /// The server's replay of a run.
    pub struct ResultAnswer {
        pub outcome: Outcome,
        /// On this floor.
        pub score: u32,
        /// This marble's score over all its floors so far.
        pub total: u32,
        /// Where the marble may fall on to.
        pub next: Option<Floor>,
        /// The deepest row reached.
        pub depth: u8,
        pub coins: u8,
        /// The trap that ended it, with this kill counted.
        pub killer: Option<BoardObject>,
        /// Today's marbles that are not yet spent.
        pub marbles_left: u8,
        /// Whether the server had already settled the run as overdue, with no nudges.
        pub expired: bool,
    }

    /// A floor of today's descent.
    #[derive(Copy)]
    pub struct Floor {
        pub board: BoardId,
        /// From 1.
        pub floor: u8,
    }

    /// A marble that got home today, and waits to fall on.
    pub struct Descent {
        /// The run that got home.
        pub after: RunId,
        /// Where it falls next.
        pub next: Floor,
        /// Its score so far.
        pub total: u32,
    }

    /// How far a marble has got.
    #[derive(Copy)]
    pub struct RunSummary {
        /// The last floor that it has finished, from 1.
        pub floor: u8,
        /// How that floor ended.
        pub outcome: Outcome,
        /// The deepest row reached there.
        pub depth: u8,
        /// Over all its floors.
        pub score: u32,
        /// Where the trap stands that ended that floor.
        pub killer: Option<Cell>,
    }

    /// All that is needed to watch a run again.
    pub struct Replay {
        /// With `revision`, the board to load.
        pub board: BoardId,
        /// The day to which the run belongs.
        pub day: Day,
        /// The objects that were live.
        pub revision: Revision,
        /// What the player did.
        pub inputs: Inputs,
    }
}
