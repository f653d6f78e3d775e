//! Everyone on this server, and every room. Its locks come before a room's.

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
use tokio::time::Instant;

pub(crate) use self::errors::LobbyError;
use self::quotas::Quotas;
use self::shares::Shares;
use crate::limits::{Capacity, Payer};
use crate::lock;
use crate::records::{Identity, Records};
use crate::room::{Connection, Joiner, Room, Table};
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

    /// Opens a room, with `bots` companions.
    pub(crate) async fn host(
        self: &Arc<Self>,
        joiner: &Joiner,
        bots: usize,
    ) -> Result<Arc<Room>, LobbyError> {
        // There are hundreds of codes for each room, so a second try is rare.
        for _ in 0..8 {
            let code = self.records.new_code().await?;
            let mut rooms = lock(&self.rooms);
            if !rooms.contains_key(&code) {
                let mut table = Table::new(code);
                table.seat(joiner)?;
                (0..bots).for_each(|_| table.add_bot());
                return self.open(&mut rooms, table, joiner.payer);
            }
        }
        Err(LobbyError::NoMoreRooms(self.capacity.rooms))
    }

    /// As [`Hub::join`], for a code that was typed. Only a wrong one is paid for, but past the
    /// limit none is looked up, or the answer would still tell right from wrong.
    pub(crate) async fn guess(
        self: &Arc<Self>,
        joiner: &Joiner,
        code: &str,
    ) -> Result<Arc<Room>, LobbyError> {
        let wrong_codes = &self.quotas.wrong_codes;
        if !wrong_codes.spend(&joiner.identity, joiner.payer) {
            return Err(LobbyError::TooManyGuesses);
        }
        let joined = self.join(joiner, code).await;
        if !matches!(joined, Err(LobbyError::NoRoom)) {
            wrong_codes.give_back(&joiner.identity, joiner.payer);
        }
        joined
    }

    /// Enters the room of a code, which may first have to be woken from its save.
    pub(crate) async fn join(
        self: &Arc<Self>,
        joiner: &Joiner,
        code: &str,
    ) -> Result<Arc<Room>, LobbyError> {
        let enter = |room: &Arc<Room>| {
            room.update(|table, _| table.seat(joiner))?;
            Ok(room.clone())
        };
        if let Some(room) = lock(&self.rooms).get(code) {
            return enter(room);
        }
        let saved = self.records.saved_by_code(code).await?;
        let mut rooms = lock(&self.rooms);
        // Another of the party may have been quicker.
        if let Some(room) = rooms.get(code) {
            return enter(room);
        }
        let mut table = Table::resume(saved.ok_or(LobbyError::NoRoom)?, Instant::now());
        table.seat(joiner)?;
        self.open(&mut rooms, table, joiner.payer)
    }

    /// Takes back the seat that is being held for a player, if one is.
    pub(crate) fn rejoin(&self, joiner: &Joiner) -> Option<Arc<Room>> {
        let rooms = lock(&self.rooms);
        let now = Instant::now();
        let held = rooms
            .values()
            .filter_map(|room| Some((room.table().held_until(&joiner.identity, now)?, room)));
        let (_, room) = held.max_by_key(|&(until, _)| until)?;
        room.update(|table, _| table.seat(joiner)).ok()?;
        Some(room.clone())
    }

    /// The room counts against `payer` for as long as it is open.
    fn open(
        self: &Arc<Self>,
        rooms: &mut HashMap<String, Arc<Room>>,
        table: Table,
        payer: Payer,
    ) -> Result<Arc<Room>, LobbyError> {
        let place = self.quotas.admit_room(payer)?;
        let code = table.code.clone();
        let room = Room::new(self.records.new_room_id(&code), table, self.records.limits());
        rooms.insert(code.clone(), room.clone());
        self.room_opened.notify_one();
        self.start_moderation.call_once(|| drop(tokio::spawn(moderation::run(self.clone()))));
        let task = tokio::spawn(upkeep::run(self.clone(), room.clone(), payer));
        let hub = self.clone();
        tokio::spawn(async move {
            let _place = place;
            // A room whose task has panicked must not hold its code, and so its save, for ever.
            if task.await.is_err() {
                lock(&hub.rooms).remove(&code);
            }
        });
        Ok(room)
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
