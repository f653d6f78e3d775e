//! All that the game can ask of the browser.

use grudgeball_core::grudgeball::physics::{Event, Marble};
use grudgeball_core::grudgeball::wire::{ResultRequest, Trail};
use grudgeball_core::grudgeball::{BoardId, Cell, Kind};
use grudgeball_core::wire::RunId;

use super::{Call, Change, OpenRun, PracticeBest};
use crate::sound::Sound;

pub(crate) enum Effect {
    /// No other is made until this has its [`Message::Answer`](super::Message::Answer).
    Call(Call),
    /// Joins a board's live channel, and leaves any other.
    Listen(BoardId),
    Save(Save),
    Cue(Cue),
    Camera(Camera),
    Play(Sound),
    FocusBoard,
    /// Offers words to other apps, or copies them, with a link to the first screen that has this query.
    Share(String, String),
    CopyLink(String),
    /// Has Reddit ask the player whether the game may post this.
    AskToComment(Change),
    LogIn,
    /// Leaves for the page that needs no server.
    OpenDemo,
}

/// What must outlast the page.
pub(crate) enum Save {
    /// The run that this tab is playing, for a reload.
    OpenRun(Option<OpenRun>),
    /// The run of a tab that is closing, for whichever opens next.
    LeftRun(OpenRun),
    Result(ResultRequest),
    ResultSent(RunId),
    WarmedUp,
    PracticeBests(Vec<PracticeBest>),
    ForgetAll,
}

/// Something for the stage to show once.
pub(crate) enum Cue {
    Release(Marble),
    Physics(Event, Marble),
    /// The way down to a floor: through the one on the stage from where a marble lies, or from afar.
    Plunge {
        floor: u8,
        from: Option<Marble>,
    },
    Plant(Kind, Cell),
    Arrival(Kind, Cell),
    /// Another player's marble.
    Landing(Trail),
    ClearLandings,
}

pub(crate) enum Camera {
    /// Puts a row in the middle.
    GlideTo(u8),
    /// The same, if the row is out of sight.
    Reveal(u8),
}
