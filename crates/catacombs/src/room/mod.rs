//! A room: a [`Table`] that its players share, and word to them when it changes.

mod journal;
mod listing;
mod people;
mod play;
mod seats;
mod table;
mod wish;

use std::sync::{Arc, Mutex, MutexGuard};

use grudgeball_platform::limits::{Allowance, Limits};
use tokio::sync::watch;
use tokio::time::Instant;

pub(crate) use self::journal::{Journal, JournalEntry};
pub(crate) use self::listing::Listing;
pub(crate) use self::play::{Play, turn_time};
pub(crate) use self::seats::{Connection, Joiner, NoSeat, Occupant, Presence};
pub(crate) use self::table::{Dungeon, Table};
pub(crate) use self::wish::{Refused, Start, Wish};
use crate::records::Updates;
use crate::rules::Seat;
use crate::{limits, lock};

pub(crate) struct Room {
    /// Unlike its code, no other room has it.
    pub(crate) id: String,
    table: Mutex<Table>,
    changed: watch::Sender<()>,
    /// By seat, so that connecting again earns no more lines.
    pub(crate) chat: Allowance<Seat>,
}

impl Room {
    pub(crate) fn new(id: String, table: Table, shared: &Limits) -> Arc<Self> {
        let chat = shared.allowance(limits::CHAT_LINES);
        Arc::new(Self { id, table: Mutex::new(table), changed: watch::Sender::new(()), chat })
    }

    /// For reading. A change goes through [`Room::update`].
    pub(crate) fn table(&self) -> MutexGuard<'_, Table> {
        lock(&self.table)
    }

    /// Changes the table, does all that follows from it, and tells whoever is watching.
    pub(crate) fn update<T>(&self, change: impl FnOnce(&mut Table, Instant) -> T) -> T {
        let mut table = self.table();
        let now = Instant::now();
        let outcome = change(&mut table, now);
        table.settle(now);
        drop(table);
        self.changed.send_replace(());
        outcome
    }

    /// Wakes nobody unless one of the updates concerns this room.
    pub(crate) fn follow(&self, updates: &Updates) {
        let has_changed = self.table().follow(updates, &self.id);
        if has_changed {
            self.update(|_, _| ());
        }
    }

    pub(crate) fn watch(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }
}
