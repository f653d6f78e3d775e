//! Every limit on players and rooms. `docs/hosting.md` states them.

use std::time::Duration;

use tokio::time::Instant;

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
/// Over the life of a connection. Only a stream of pastes comes near it.
pub(crate) const INPUT_BYTES: usize = 32 << 20;
/// Keys past this are dropped. A held key repeats about 30 times a second.
pub(crate) const KEYS: Rate = Rate { burst: 200, refill: Duration::from_millis(20) };
pub(crate) const CHAT_LINES: Rate = Rate { burst: 5, refill: Duration::from_secs(1) };
/// What asks the store or tries a room's code, so that codes cannot be searched.
pub(crate) const ERRANDS: Rate = Rate { burst: 20, refill: Duration::from_secs(1) };

/// How many players and rooms one server takes.
#[derive(Debug, Clone, Copy)]
pub struct Capacity {
    pub(crate) players: usize,
    pub(crate) players_for_address: usize,
    pub(crate) rooms: usize,
}

impl Default for Capacity {
    fn default() -> Self {
        Self { players: 2_000, players_for_address: 64, rooms: 1_000 }
    }
}

impl Capacity {
    /// Lets one address take every place, as a load test does.
    #[must_use]
    pub fn open_to_one_address(self) -> Self {
        Self { players_for_address: self.players, ..self }
    }
}

/// `burst` at once, and one more after each `refill`.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    burst: u32,
    refill: Duration,
}

/// What is left of a [`Rate`], on tokio's clock so that tests can steer it.
pub(crate) struct Allowance {
    rate: Rate,
    whole_at: Instant,
}

impl Allowance {
    pub(crate) fn new(rate: Rate) -> Self {
        Self { rate, whole_at: Instant::now() }
    }

    pub(crate) fn spend(&mut self, now: Instant) -> bool {
        let whole_at = self.whole_at.max(now) + self.rate.refill;
        let is_allowed = whole_at - now <= self.rate.refill * self.rate.burst;
        if is_allowed {
            self.whole_at = whole_at;
        }
        is_allowed
    }
}
