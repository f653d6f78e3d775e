//! What passes between a way in, SSH or WebSocket, and the session behind it.
//!
//! Both queues are short. A session draws a frame only when there is room for it, so a slow client
//! skips frames, and nothing else ever waits for one.

use serde::Serialize;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::invitation::Invitation;
use crate::limits;
use crate::terminal::display::Window;

const INPUT_QUEUE: usize = 8;

pub(crate) enum Input {
    Bytes(Vec<u8>),
    Resize(Window),
}

pub(crate) struct Frame {
    pub(crate) ansi: String,
    /// Present when they differ from the last frame's.
    pub(crate) controls: Option<Controls>,
}

/// What the keys do now. The last row of every screen lists them, and the page makes them buttons.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Controls {
    pub(crate) hints: Vec<Hint>,
    /// What the field that takes the keys is for, if one does.
    pub(crate) field: Option<&'static str>,
    /// The code of the room that the player is in or bound for. The page keeps it in its address.
    pub(crate) room: Option<String>,
    /// While one is on the screen. The page offers to copy it.
    pub(crate) invitation: Option<Invitation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Hint {
    /// A letter, `Enter`, `Esc`, or arrows. `Y` only ever confirms, and the page sets it apart.
    pub(crate) key: &'static str,
    pub(crate) label: &'static str,
    /// Whether the screen names the key itself, so that its last row need not.
    #[serde(skip)]
    pub(crate) is_on_stage: bool,
}

/// Why a session ended. The message is the last thing that the player reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Farewell {
    #[error("Farewell. The catacombs will wait for you.")]
    Quit,
    #[error("No key was pressed for {} minutes. Connect again to play.", limits::IDLE.as_secs() / 60)]
    Idle,
    #[error("You connected from somewhere else, and your seat went there.")]
    Displaced,
    #[error("That was over {} MiB of input. Connect again to play.", limits::INPUT_BYTES >> 20)]
    Flood,
    #[error("The server is full: it takes {0} players. Try again in a while.")]
    ServerFull(usize),
    #[error("Your address already has {0} connections. Close one, and try again.")]
    AddressFull(usize),
    #[error("Your address has connected too often. Try again in a minute.")]
    TooOften,
    #[error("The moderators have banned this player.")]
    Banned,
    #[error("The host of this community has turned Catacombs off.")]
    Closed,
    #[error("This community is by invitation. Over SSH, give the code as your user: ssh CODE@host")]
    NotInvited,
    #[error("That was too many wrong invitation codes. Try again in a minute.")]
    TooManyGuesses,
    #[error("The server is stopping. Connect again soon: a party goes on from its floor.")]
    Stopping,
    #[error("The game cannot reach its store. Try again in a moment.")]
    Unavailable,
    #[error("Your stored record is damaged. Tell whoever runs this game.")]
    Damaged,
    #[error("Something broke on the server. Connect again to take your seat back.")]
    Fault,
}

/// The session's ends of the queues.
pub(crate) struct Channels {
    pub(crate) input: mpsc::Receiver<Input>,
    pub(crate) frames: mpsc::Sender<Frame>,
}

/// What a session shows. Dropping it ends the session, as a cut connection does.
pub(crate) struct Output {
    frames: mpsc::Receiver<Frame>,
    session: JoinHandle<Farewell>,
}

/// Runs a session as a task of its own, so that even a panic in it ends with a tidy terminal.
pub(crate) fn spawn<F>(session: impl FnOnce(Channels) -> F) -> (mpsc::Sender<Input>, Output)
where
    F: Future<Output = Farewell> + Send + 'static,
{
    let (keys, input) = mpsc::channel(INPUT_QUEUE);
    let (frames, screen) = mpsc::channel(1);
    (keys, Output { frames: screen, session: tokio::spawn(session(Channels { input, frames })) })
}

impl Output {
    /// The next frame, or the farewell after the last one. Safe to cancel.
    pub(crate) async fn next(&mut self) -> Result<Frame, Farewell> {
        match self.frames.recv().await {
            Some(frame) => Ok(frame),
            None => Err((&mut self.session).await.unwrap_or(Farewell::Fault)),
        }
    }
}
