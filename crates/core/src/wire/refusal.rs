//! How the server says no.

use serde::{Deserialize, Serialize};

/// Why a request was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Code {
    /// The request is malformed.
    BadRequest,
    /// The body is over the limit.
    TooLarge,
    /// Too many requests. Wait, and send it again.
    RateLimited,
    /// The store cannot be reached. Send it again.
    Unavailable,
    /// A stored record cannot be read. The operator must restore or delete it.
    Damaged,
    /// There is no such route.
    NotFound,
    /// The route needs a player.
    Anonymous,
    /// The route needs a moderator.
    Forbidden,
    /// A moderator has banned this player.
    Banned,
    /// The community has an invitation code, and the caller has not given it.
    NotInvited,
    /// The host has turned this game off.
    GameOff,
    /// The route works only on Reddit, or only when self-hosted.
    WrongHost,
    /// The name breaks a rule.
    BadName,
    /// Another player has that name.
    NameTaken,
    /// The link is used or too old.
    UnknownLink,
    /// There is no such board or revision, or not yet.
    UnknownBoard,
    /// There is no such run.
    UnknownRun,
    /// There is no such object.
    UnknownObject,
    /// There is no such text, or it is gone.
    UnknownText,
    /// There is no such player.
    UnknownPlayer,
    /// Today's three marbles are spent.
    NoMarbles,
    /// That run did not get home, or its marble has fallen on already or is at the bottom.
    NoDescent,
    /// The board that the player sees is not today's.
    DayOver,
    /// The client's rules are not the server's.
    StaleRules,
    /// Today's stake is used.
    AlreadyPlaced,
    /// The stake is not yet earned.
    MarblesRemain,
    /// The house lends this player no trap now.
    NoLoan,
    /// There is no such type or facing.
    BadType,
    /// No object can stand in that cell.
    IllegalCell,
    /// Another object does.
    CellTaken,
    /// The board takes no more. Loading the placement again gives another.
    BoardFull,
    /// The band has no room for that side.
    BandFull,
    /// Too few marbles would get through.
    Unsolvable,
    /// Others kept changing the board. Send it again.
    Contested,
    /// Seeding the demo would replace a real board, and needs confirming.
    RealBoard,
    /// Reddit did not confirm a comment, or there is no post to put it under.
    NotPosted,
    /// There is no such thread.
    UnknownThread,
    /// Boss Rush takes a win.
    ModeLocked,
    /// The inputs of a floor do not replay to its end or its stairs.
    BadTape,
    /// The Vault cannot sell that level.
    NoSale,
    /// A code from a later version.
    #[serde(other)]
    Other,
}

wire! {
    /// The body of a refusal, which also has `"status": "rejected"`. Nothing was changed.
    pub struct Rejection {
        /// For programs.
        pub code: Code,
        /// For the player: what to do next.
        pub message: String,
    }
}
