//! The API, as the game uses it.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{
    Board, Career, DropAnswer, DropRequest, Feud, Grave, Ladder, MeAnswer, MuteRequest,
    NameRequest, Perks, PerksRequest, PlaceAnswer, PlaceRequest, Placement, Reports, ResultAnswer,
    ResultRequest, Tab,
};
use grudgeball_core::grudgeball::{BoardId, ObjectId, Revision};
use grudgeball_core::wire::{AdoptRequest, LinkOwner, Rejection};

/// Answers every call where there is no server, given the time since the page opened.
pub(crate) type StandIn = Box<dyn FnMut(Call, f64) -> Result<Reply, Rejection>>;

/// Each is safe to send again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Call {
    Me,
    /// The player, and the board that is thought to be theirs. The game names it as the call goes.
    Today(Option<BoardId>),
    /// Where the player would plant. A board that is named is kept while it has room.
    Tomorrow(Option<BoardId>),
    /// A board at a revision, or as it ended.
    Board(BoardId, Option<Revision>),
    Drop(DropRequest),
    Settle(ResultRequest),
    Place(PlaceRequest),
    Reports,
    Feuds,
    Graves(BoardId),
    Career,
    /// On Reddit. It also brings the player's flair up to date.
    Perks,
    Ladder(Tab, Day),
    Link,
    LinkOwner(String),
    /// Signs up, or renames a player who already has.
    Session(Option<String>),
    Adopt(AdoptRequest),
    Change(Change),
}

impl Call {
    pub(super) const TODAY: Self = Self::Today(None);
    pub(super) const TOMORROW: Self = Self::Tomorrow(None);
}

/// A call whose answer says only that it was done.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Back(ObjectId),
    Applaud(ObjectId),
    Mute(MuteRequest),
    Unnamed(bool),
    FlagObject(ObjectId),
    FlagPlayer(String),
    RemoveName(ObjectId),
    Erase,
    MarkReportsSeen,
    Perks(PerksRequest),
    CommentScore,
    CommentName(NameRequest),
}

pub(crate) enum Reply {
    Me(MeAnswer),
    Today(MeAnswer, Board),
    Tomorrow(Placement),
    Board(Board),
    Dealt(DropAnswer),
    Settled(ResultAnswer),
    Placed(PlaceAnswer),
    Reports(Box<Reports>),
    Feuds(Vec<Feud>),
    Graves(BoardId, Vec<Grave>),
    Career(Box<Career>),
    Perks(Perks),
    Ladder(Tab, Day, Ladder),
    /// A device link's code.
    Link(String),
    LinkOwner(LinkOwner),
    Done,
}
