//! Every limit on players and rooms. `docs/catacombs.md` states them.

use std::time::Duration;

use grudgeball_platform::limits::{Network, Rate};

/// The address that pays for what a connection does. `None` when the limits are lifted.
pub(crate) type Payer = Option<Network>;

/// With no key pressed.
pub(crate) const IDLE: Duration = Duration::from_secs(15 * 60);
/// With a frame that the client will not take.
pub(crate) const STALL: Duration = Duration::from_secs(20);
/// Between two questions to a quiet client. Three without an answer close the connection.
pub(crate) const KEEPALIVE: Duration = Duration::from_secs(10);
/// From connecting over SSH to asking for the game. It covers reading a fingerprint.
pub(crate) const SIGN_IN: Duration = Duration::from_secs(120);
/// For the last words and the last saves of a server that is stopping.
pub(crate) const STOP: Duration = Duration::from_secs(3);
/// Between two looks at the store for bans, deletions, renames and removed texts.
pub(crate) const MODERATION_PAUSE: Duration = Duration::from_secs(2);
/// Over the life of a connection. Only a stream of pastes comes near it.
pub(crate) const INPUT_BYTES: usize = 32 << 20;
/// For a connection. Keys past this are dropped. A held key repeats about 30 times a second.
pub(crate) const KEYS: Rate = Rate::per_second(200, 50);
pub(crate) const CHAT_CHARACTERS: usize = 120;
/// As many as fit a terminal of 24 rows.
pub(crate) const LISTED_ROOMS: usize = 9;
/// For a seat.
pub(crate) const CHAT_LINES: Rate = Rate::per_second(5, 1);

/// Room for a school of 300 to come, and to lose its network three times.
pub(crate) const ARRIVALS_FOR_ADDRESS: Rate = Rate::per_second(1_200, 5);
/// Twice the arrivals, so that whoever meets that limit can be told why.
pub(crate) const HANDSHAKES_FOR_ADDRESS: Rate = Rate::per_second(2_400, 10);
/// The keys that an SSH client may offer. A key that it can sign with gets it in.
pub(crate) const OFFERED_KEYS: usize = 64;

/// What the lobby asks of the store.
pub(crate) const LOBBY_REQUESTS: Rate = Rate::per_second(20, 1);
pub(crate) const LOBBY_REQUESTS_FOR_ADDRESS: Rate = Rate::per_second(3_000, 20);
/// Codes that no room has.
pub(crate) const WRONG_CODES: Rate = Rate::per_minute(20, 6);
pub(crate) const WRONG_CODES_FOR_ADDRESS: Rate = Rate::per_minute(300, 12);
/// Parties that are added to the store. In the week that one is kept, that is 6% of the codes.
pub(crate) const PARTIES_FOR_ADDRESS: Rate = Rate::per_minute(1_500, 2);

/// How many players and rooms one server holds.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Capacity {
    pub(crate) players: usize,
    pub(crate) players_for_address: usize,
    /// More than the players, because a room outlasts a cut connection by a minute.
    pub(crate) rooms: usize,
    pub(crate) rooms_for_address: usize,
}

impl Default for Capacity {
    fn default() -> Self {
        Self { players: 2_000, players_for_address: 400, rooms: 3_000, rooms_for_address: 600 }
    }
}

/// A party of guests alone is saved from this floor on. Before it, they have nothing that a new run
/// would not give them.
pub(crate) const GUESTS_SAVED_FROM_FLOOR: u32 = 2;
