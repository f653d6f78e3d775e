//! Why a request from the lobby fails.

use grudgeball_platform::Refusal;

use crate::room::NoSeat;

/// The message is for the player.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LobbyError {
    #[error("No room has that code. Check its four characters.")]
    NoRoom,
    #[error("The room of that invitation has closed. Ask your friend for a new one.")]
    StaleInvitation,
    #[error("That run is over, or someone else has your seat in it now.")]
    PartyGone,
    #[error("That room is no longer open to everyone.")]
    NotListed,
    #[error("All {0} rooms are in use. Join one, or try again later.")]
    NoMoreRooms(usize),
    #[error("Your address already has {0} rooms open. Join one, or try again in a minute.")]
    NoMoreRoomsForAddress(usize),
    #[error("That was too many wrong codes. Wait ten seconds, and try again.")]
    TooManyGuesses,
    #[error("That was too many tries. Wait a moment.")]
    TooFast,
    #[error(transparent)]
    NoSeat(#[from] NoSeat),
    #[error(transparent)]
    Refused(#[from] Refusal),
}
