//! The ways into a room: hosting one, its code, the list of open rooms, a saved party, a held seat.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::time::Instant;

use super::{Hub, LobbyError, moderation, upkeep};
use crate::limits::{LISTED_ROOMS, Payer};
use crate::lock;
use crate::records::SavedParty;
use crate::room::{Dungeon, Joiner, Listing, Room, Table};

type Entered = Result<Arc<Room>, LobbyError>;

impl Hub {
    /// Opens a room, with `bots` companions.
    pub(crate) async fn host(
        self: &Arc<Self>,
        joiner: &Joiner,
        bots: usize,
        dungeon: Dungeon,
    ) -> Entered {
        // There are hundreds of codes for each room, so a second try is rare.
        for _ in 0..8 {
            let code = self.records.new_code().await?;
            let mut rooms = lock(&self.rooms);
            if !rooms.contains_key(&code) {
                let mut table = Table::new(code, dungeon);
                table.seat(joiner)?;
                (0..bots).for_each(|_| table.add_bot());
                return self.open(&mut rooms, table, joiner.payer);
            }
        }
        Err(LobbyError::NoMoreRooms(self.capacity.rooms))
    }

    /// Enters by a code that was typed or came in an invitation. Only a wrong one is paid for, but
    /// past the limit none is looked up, or the answer would still tell right from wrong.
    pub(crate) async fn guess(self: &Arc<Self>, joiner: &Joiner, code: &str) -> Entered {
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

    async fn join(self: &Arc<Self>, joiner: &Joiner, code: &str) -> Entered {
        if let Some(room) = lock(&self.rooms).get(code) {
            return enter(room, joiner);
        }
        let saved = self.records.saved_by_code(code).await?;
        self.wake(saved.ok_or(LobbyError::NoRoom)?, joiner)
    }

    /// Goes back to a party in which the joiner has a seat. Its code may be another room's by now.
    pub(crate) async fn go_on(self: &Arc<Self>, joiner: &Joiner, code: &str) -> Entered {
        if let Some(room) = lock(&self.rooms).get(code) {
            let has_seat = room.table().seat_owned_by(&joiner.identity).is_some();
            return if has_seat { enter(room, joiner) } else { Err(LobbyError::PartyGone) };
        }
        let saved = self.records.saved_by_code(code).await?;
        let own = saved.filter(|saved| saved.party.seat_of(&joiner.identity).is_some());
        self.wake(own.ok_or(LobbyError::PartyGone)?, joiner)
    }

    /// Those that have yet to set out come first, and of equals the oldest.
    pub(crate) fn listings(&self) -> Vec<Listing> {
        let rooms = self.rooms();
        let listed = rooms.iter().filter_map(|room| Some((room.table().listing()?, &room.id)));
        let mut listed = Vec::from_iter(listed);
        listed.sort_unstable_by_key(|(listing, id)| (listing.depth, *id));
        listed.into_iter().take(LISTED_ROOMS).map(|(listing, _)| listing).collect()
    }

    pub(crate) fn join_listed(&self, joiner: &Joiner, code: &str) -> Entered {
        let rooms = lock(&self.rooms);
        let room = rooms.get(code).filter(|room| room.table().listing().is_some());
        enter(room.ok_or(LobbyError::NotListed)?, joiner)
    }

    /// Takes back a seat that is being held for a player: in the room of `code`, or in any.
    pub(crate) fn rejoin(&self, joiner: &Joiner, code: Option<&str>) -> Option<Arc<Room>> {
        let rooms = lock(&self.rooms);
        let now = Instant::now();
        let wanted = rooms.iter().filter(|(other, _)| code.is_none_or(|code| code == *other));
        let held = wanted
            .filter_map(|(_, room)| Some((room.table().held_until(&joiner.identity, now)?, room)));
        let (_, room) = held.max_by_key(|&(until, _)| until)?;
        enter(room, joiner).ok()
    }

    /// Opens a room for a saved party, unless another of the party has been quicker.
    fn wake(self: &Arc<Self>, saved: SavedParty, joiner: &Joiner) -> Entered {
        let mut rooms = lock(&self.rooms);
        if let Some(room) = rooms.get(&saved.party.code) {
            return enter(room, joiner);
        }
        let mut table = Table::resume(saved, Instant::now());
        table.seat(joiner)?;
        self.open(&mut rooms, table, joiner.payer)
    }

    /// The room counts against `payer` for as long as it is open.
    fn open(
        self: &Arc<Self>,
        rooms: &mut HashMap<String, Arc<Room>>,
        table: Table,
        payer: Payer,
    ) -> Entered {
        let place = self.quotas.admit_room(payer)?;
        let code = table.code.clone();
        let room = Room::new(self.records.new_room_id(&code), table, self.records.limits());
        // A saved party may have talents to pick, and its bots pick at once.
        room.update(|_, _| ());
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
}

fn enter(room: &Arc<Room>, joiner: &Joiner) -> Entered {
    room.update(|table, _| table.seat(joiner))?;
    Ok(room.clone())
}
