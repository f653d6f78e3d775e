//! Everyone on this server, and every room. Its locks come before a room's.

mod entering;
mod errors;
mod moderation;
pub(crate) mod quotas;
pub(crate) mod shares;
mod upkeep;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Once};

use grudgeball_platform::Refusal;
use tokio::sync::{Notify, oneshot, watch};

pub(crate) use self::errors::LobbyError;
use self::quotas::Quotas;
use self::shares::Shares;
use crate::invitation::Directions;
use crate::limits::{Capacity, Payer};
use crate::lock;
use crate::records::{Identity, Records};
use crate::room::{Connection, Room};
use crate::terminal::display::Window;

pub(crate) struct Hub {
    pub(crate) records: Records,
    pub(crate) capacity: Capacity,
    pub(crate) quotas: Quotas,
    pub(crate) shares: Shares,
    rooms: Mutex<HashMap<String, Arc<Room>>>,
    room_opened: Notify,
    /// Moderation starts with the first room, and so on the threads that run rooms.
    start_moderation: Once,
    /// Each player's one connection. Dropping the sender tells it that it has been replaced.
    online: Mutex<HashMap<Identity, (Connection, oneshot::Sender<()>)>>,
    connections: AtomicU64,
    is_stopping: watch::Sender<bool>,
}

/// What a way in knows of someone who has connected.
pub(crate) struct Arrival {
    pub(crate) payer: Payer,
    /// `None` for a guest.
    pub(crate) identity: Option<Identity>,
    pub(crate) window: Window,
    /// The site has only just signed them up, under a name that they did not choose.
    pub(crate) is_new: bool,
    pub(crate) ticket: Ticket,
    /// The code in the invitation by which they came. It is as much a guess as one that is typed.
    pub(crate) room: Option<String>,
    pub(crate) directions: Directions,
}

/// What a stranger has to show, if the community has an invitation code.
pub(crate) enum Ticket {
    /// The site's guard has let them in.
    Checked,
    /// An SSH user name, which may be that code.
    UserName(String),
}

/// Hears that the server is stopping, and holds the stop up until dropped.
pub(crate) struct Stopping(watch::Receiver<bool>);

impl Stopping {
    pub(crate) async fn begun(&mut self) {
        // An error means that the hub is gone, which is as good as stopped.
        let _ = self.0.wait_for(|&is_stopping| is_stopping).await;
    }
}

/// A player's claim to be online, until dropped or replaced.
pub(crate) struct Online {
    hub: Arc<Hub>,
    pub(crate) identity: Identity,
    pub(crate) connection: Connection,
    pub(crate) replaced: oneshot::Receiver<()>,
}

impl Drop for Online {
    fn drop(&mut self) {
        let mut online = lock(&self.hub.online);
        if online.get(&self.identity).is_some_and(|(holder, _)| *holder == self.connection) {
            online.remove(&self.identity);
        }
    }
}

impl Hub {
    pub(crate) fn new(records: Records, capacity: Capacity) -> Arc<Self> {
        Arc::new(Self {
            quotas: Quotas::new(records.limits(), capacity),
            shares: Shares::new(),
            records,
            capacity,
            rooms: Mutex::default(),
            room_opened: Notify::new(),
            start_moderation: Once::new(),
            online: Mutex::default(),
            connections: AtomicU64::new(0),
            is_stopping: watch::Sender::new(false),
        })
    }

    pub(crate) fn sign_in(self: &Arc<Self>, identity: Identity) -> Online {
        let connection = Connection(self.connections.fetch_add(1, Ordering::Relaxed));
        let (replace, replaced) = oneshot::channel();
        lock(&self.online).insert(identity.clone(), (connection, replace));
        Online { hub: self.clone(), identity, connection, replaced }
    }

    pub(crate) fn players_online(&self) -> usize {
        lock(&self.online).len()
    }

    pub(crate) fn rooms(&self) -> Vec<Arc<Room>> {
        lock(&self.rooms).values().cloned().collect()
    }

    pub(crate) async fn until_a_room_is_open(&self) {
        while lock(&self.rooms).is_empty() {
            self.room_opened.notified().await;
        }
    }

    /// Deletes a player's data. The rooms here are told at once, because the same key can take a
    /// new name before they next look, and would then seem only to have been renamed.
    pub(crate) async fn erase(&self, identity: &Identity) -> Result<(), Refusal> {
        self.records.erase(identity).await?;
        for room in self.rooms() {
            let is_named = room.table().people().iter().any(|it| it.identity == *identity);
            if is_named {
                room.update(|table, _| table.expel(identity));
            }
        }
        Ok(())
    }

    /// Gives up a player's seat in a saved party. If its room is open, that is told first, or its
    /// next save would give the seat back.
    pub(crate) async fn discard(
        &self,
        who: &Identity,
        seed: u64,
        code: &str,
    ) -> Result<(), Refusal> {
        let room = lock(&self.rooms).get(code).cloned();
        if let Some(room) = room {
            room.update(|table, _| table.give_up_seat(who));
        }
        self.records.discard(who, seed).await
    }

    /// Removes a room that has nobody left and nothing to save, and says whether it did.
    pub(crate) fn close_if_finished(&self, room: &Room) -> bool {
        let mut rooms = lock(&self.rooms);
        let table = room.table();
        table.is_finished() && rooms.remove(&table.code).is_some()
    }

    pub(crate) fn stopping(&self) -> Stopping {
        Stopping(self.is_stopping.subscribe())
    }

    pub(crate) async fn stop(&self) {
        self.is_stopping.send_replace(true);
        self.is_stopping.closed().await;
    }
}
