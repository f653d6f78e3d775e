//! Catacombs in a terminal: its rules, its rooms, its screens, and the two ways in.
//!
//! ```text
//! ssh ────┐   keys    ┌─────────┐  commands  ┌──────┐  Run  ┌───────┐
//!         ├─ link ───►│ session │───────────►│ room │──────►│ rules │
//! socket ─┘◄─ frames ─└─────────┘◄─ screens ─└──────┘       └───────┘
//! ```
//!
//! Each connection and each room is a task. A room knows nothing of connections but their numbers,
//! and never waits for one: a session draws the room as it is whenever its client can take a frame.
//!
//! Each module uses only those below it:
//!
//! | Module | Holds |
//! |---|---|
//! | `ssh`, `socket` | The two ways in |
//! | `session` | One connection's loop |
//! | `door` | Who may play, by the host's settings |
//! | `screens` | Drawing |
//! | `player` | Which screen a player is on, and what their keys and taps do |
//! | `hub` | This server's players and rooms, their quotas, and the tasks that save and moderate them |
//! | `room` | What a party shares. It is told the time, and does no I/O |
//! | `link` | What passes between a way in and its session |
//! | `invitation` | The link and the `ssh` line that lead into a room |
//! | `terminal`, `limits` | Keys from bytes and bytes from frames; every limit |
//! | `records` | All that is stored |
//! | `rules` | The game, with no clock and no I/O |

mod door;
mod hub;
mod invitation;
mod limits;
mod link;
mod player;
pub mod records;
mod room;
pub mod rules;
mod screens;
mod session;
mod socket;
mod ssh;
mod terminal;
#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::Request;
use axum::response::Response;
use tokio::net::TcpListener;
use tokio::time::{Instant, sleep_until, timeout};

use self::hub::Hub;
pub use self::invitation::Site;
use self::limits::Capacity;
use crate::records::Records;

/// The game on one server. A clone shares its rooms.
#[derive(Clone)]
pub struct Catacombs {
    hub: Arc<Hub>,
    ssh_port: Option<u16>,
}

impl Catacombs {
    /// A game with no rooms yet, and no way in but [`Catacombs::upgrade`].
    pub fn new(records: Records) -> Self {
        Self { hub: Hub::new(records, Capacity::default()), ssh_port: None }
    }

    /// Also serves SSH, until [`Catacombs::stop`]. `host_key` is the seed of an Ed25519 key.
    #[must_use]
    pub fn with_ssh(self, listener: TcpListener, host_key: [u8; 32], site: Site) -> Self {
        let ssh_port = listener.local_addr().ok().map(|address| address.port());
        tokio::spawn(ssh::serve(self.hub.clone(), listener, host_key, site.into()));
        Self { ssh_port, ..self }
    }

    /// Answers the page's request for a WebSocket. `client` is the address that limits count by.
    pub async fn upgrade(&self, client: IpAddr, request: Request) -> Response {
        socket::upgrade(self.hub.clone(), client, self.ssh_port, request).await
    }

    /// Says goodbye to everyone, and waits a little for that to be sent and for parties to be saved.
    pub async fn stop(&self) {
        if timeout(limits::STOP, self.hub.stop()).await.is_err() {
            tracing::warn!("Catacombs stopped before every player was told and every party saved");
        }
    }
}

/// One player's panic must not lock the others out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// With no time, never.
async fn wake_at(time: Option<Instant>) {
    match time {
        Some(time) => sleep_until(time).await,
        None => std::future::pending().await,
    }
}
