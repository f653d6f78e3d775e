//! All that can happen to the game.

use grudgeball_client::browser::http::Failure;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{Descent, Live, MuteRequest, PerksRequest, Replay, Tab};
use grudgeball_core::grudgeball::{Cell, Direction, Kind, ObjectId};

use super::{Change, Question, Reply};

pub(crate) enum Message {
    Player(Action),
    /// To the one call that is on its way.
    Answer(Box<Result<Reply, Failure>>),
    Frame {
        elapsed_s: f64,
    },
    /// Time has passed. This comes several times a second, also while nothing is drawn.
    Tick,
    /// It is time to ask the server for news, in case the live channel missed some.
    Poll,
    Live(Live),
    /// The address holds the code of a device link.
    LinkOpened(String),
    /// The player has told Reddit that the game may post this for them.
    MayComment(Change),
    /// The browser has something to tell the player.
    Notice(&'static str),
    Blurred,
    Visible(bool),
    /// The tab is being closed or reloaded.
    Closing,
}

/// A press, a key or a keystroke in a field.
#[derive(Clone)]
pub(crate) enum Action {
    /// Left or right: aims, nudges, moves the cursor or steps the time-lapse.
    Steer(Direction),
    /// Up or down: moves the cursor, or reads the board one object at a time.
    Browse {
        down: bool,
    },
    /// A number key, counted from 0: a lane, or an object of the palette.
    Choose(u8),
    /// Space or Enter: whatever the main button does.
    Confirm,
    /// Escape.
    Cancel,
    Tap(Cell),
    CloseCard,

    Drop,
    Nudge(Direction),
    /// Leaves an ending's card, or a run that is being watched.
    CarryOn,
    /// Goes to the top of today's board.
    ShowToday,
    /// Goes down to a marble that waits above a lower floor.
    TakeUp(Descent),
    /// The same for the one with the most points.
    TakeUpBest,

    /// Opens the palette, for the day's stake or else for a trap that the house lends.
    BeginPlanting,
    LeavePalette,
    PickKind(Kind),
    TurnFan,
    OfferName,
    TypeName(String),
    Plant,
    Back(ObjectId),
    ToggleTomorrow,

    OpenYesterday,
    ShowTimeLapse,
    ToggleTimeLapse,
    Seek(u8),
    Practise,
    PractiseOn(Day),
    /// Goes to the board of the day before, or of the day after.
    StepPractice(Direction),
    ToggleOverview,

    OpenReport,
    OpenLadders,
    PickLadder(Tab),
    ToggleLadderDay,
    ToggleFlagging,
    Watch {
        player: String,
        replay: Replay,
        below: Vec<Replay>,
    },
    OpenPlayer,
    OpenNaming,
    CloseSheet,
    Ask(Question),
    Answer(bool),

    Flag(ObjectId),
    Applaud(ObjectId),
    Mute(MuteRequest),
    ToggleUnnamed,
    Rename(String),
    MakeLink,
    CopyLink,
    SwitchPlayer,
    Share,
    ShareReport(String),
    /// On Reddit, where the day's result is shared as a comment.
    Challenge,
    AskForPerk(PerksRequest),
    LogIn,
    CommentName(String),

    DismissNotice,
    RetryNow,
    /// Stops waiting for a server that does not answer.
    GiveUp,
}
