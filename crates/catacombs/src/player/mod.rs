//! Where a player is, and how they get from one screen to the next.

mod double_press;
mod dungeon;
mod lists;
mod lobby;
mod press;
mod requests;
mod seated;
mod selection;

use std::sync::Arc;

use grudgeball_core::Name;
use grudgeball_platform::Refusal;
use tokio::time::sleep_until;

use self::double_press::DoublePressGuard;
pub(crate) use self::lists::{Leaderboard, OpenRooms, SavedRuns};
use self::lobby::Request;
pub(crate) use self::lobby::{Lobby, MenuItem, Prompt};
pub(crate) use self::press::{Press, Targets};
use self::seated::{Seated, Whereabouts};
pub(crate) use self::selection::{Overlay, Selection};
use crate::hub::{Arrival, Hub, Ticket};
use crate::invitation::Directions;
use crate::limits::Payer;
use crate::link::Farewell;
use crate::records::{Identity, Profile};
use crate::room::{Connection, Joiner};
use crate::terminal::field::Field;
use crate::terminal::keyboard::Key;

pub(crate) struct Player {
    hub: Arc<Hub>,
    identity: Identity,
    connection: Connection,
    payer: Payer,
    guard: DoublePressGuard,
    pub(crate) standing: Standing,
    pub(crate) directions: Directions,
    /// The code of the room that they came for, until they have a name to enter it by.
    pub(crate) invited_to: Option<String>,
    /// `None` until they have a nickname.
    pub(crate) profile: Option<Profile>,
    pub(crate) screen: Screen,
    /// Why the last press did nothing.
    pub(crate) notice: Option<String>,
}

/// Whether anything is kept for a player, and if not, what they lack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Known,
    Keyless,
    Cookieless,
}

pub(crate) enum Screen {
    /// An empty field takes the suggestion.
    Nickname {
        field: Field,
        suggestion: String,
    },
    Lobby(Lobby),
    Saved(SavedRuns),
    OpenRooms(OpenRooms),
    Leaderboard(Box<Leaderboard>),
    Achievements,
    Room(Seated),
}

impl Player {
    /// Goes straight to the room that they were invited to, or else to a seat that is being held.
    pub(crate) async fn arrive(
        hub: Arc<Hub>,
        identity: Identity,
        connection: Connection,
        arrival: Arrival,
    ) -> Result<Self, Farewell> {
        let profile = hub.records.profile(&identity).await.map_err(|refusal| match refusal {
            _ if refusal == Refusal::banned() => Farewell::Banned,
            _ if refusal == Refusal::unavailable() => Farewell::Unavailable,
            _ => Farewell::Damaged,
        })?;
        let screen = nickname(match &profile {
            Some(profile) => profile.name.clone(),
            None => hub.records.suggest_name().await.map_err(|_| Farewell::Unavailable)?,
        });
        let standing = match arrival.ticket {
            _ if !identity.is_guest() => Standing::Known,
            Ticket::UserName(_) => Standing::Keyless,
            Ticket::Checked => Standing::Cookieless,
        };
        let mut player = Self {
            hub,
            identity,
            connection,
            payer: arrival.payer,
            guard: DoublePressGuard::default(),
            standing,
            directions: arrival.directions,
            invited_to: arrival.room,
            profile,
            screen,
            notice: None,
        };
        let Some(joiner) = player.joiner() else { return Ok(player) };
        if let Some(room) = player.hub.rejoin(&joiner, player.invited_to.as_deref()) {
            player.invited_to = None;
            player.screen = Screen::Room(Seated::new(room, connection));
        } else if !arrival.is_new {
            player.ask(Request::Return).await?;
        }
        Ok(player)
    }

    /// Resolves when what the screen shows may have changed by itself. Safe to cancel.
    pub(crate) async fn changed(&mut self) {
        match &mut self.screen {
            Screen::Room(seated) => seated.changed().await,
            Screen::OpenRooms(list) => {
                sleep_until(list.refresh_at).await;
                list.refresh(self.hub.listings());
            }
            _ => std::future::pending().await,
        }
    }

    pub(crate) async fn leave_if_expelled(&mut self) -> Result<(), Farewell> {
        match &self.screen {
            Screen::Room(seated) if !seated.has_seat() => self.ask(Request::Return).await,
            _ => Ok(()),
        }
    }

    pub(crate) async fn press(&mut self, press: Press) -> Result<(), Farewell> {
        if let Screen::Room(seated) = &mut self.screen
            && seated.is_in_new_scene()
        {
            self.guard.arm_for_new_scene();
        }
        if self.guard.blocks(&press) {
            return Ok(());
        }
        self.notice = None;
        let Some(request) = self.interpret(&press) else { return Ok(()) };
        // In the lobby Q quits, and a Y would start a nickname.
        let is_letter = matches!(press, Press::Key(Key::Char(_)));
        if is_letter && matches!(request, Request::Return | Request::Erase) {
            self.guard.arm();
        }
        match request {
            Request::Pick(MenuItem::Quit) => Err(Farewell::Quit),
            request => self.ask(request).await,
        }
    }

    fn interpret(&mut self, press: &Press) -> Option<Request> {
        match (&mut self.screen, press) {
            (Screen::Nickname { field, suggestion }, Press::Key(Key::Enter)) => {
                Some(match field.text() {
                    "" => Request::Suggested(suggestion.clone()),
                    typed => Request::Name(typed.to_owned()),
                })
            }
            (Screen::Nickname { .. }, Press::Key(Key::Esc)) => {
                self.profile.is_some().then_some(Request::Return)
            }
            (Screen::Nickname { field, .. }, Press::Key(key)) => {
                field.press(key);
                None
            }
            (Screen::Nickname { .. }, _) => None,
            (Screen::Lobby(lobby), _) => lobby.press(press),
            (Screen::Saved(list), _) => list.press(press),
            (Screen::OpenRooms(list), _) => list.press(press),
            (Screen::Leaderboard(board), _) => board.press(press),
            (Screen::Achievements, _) => lists::closes_a_page(press).then_some(Request::Return),
            (Screen::Room(seated), _) => {
                let outcome = seated.press(press, &self.hub.records, &mut self.guard);
                self.notice = outcome.as_ref().err().map(ToString::to_string);
                (outcome == Ok(Whereabouts::Left)).then_some(Request::Return)
            }
        }
    }

    fn joiner(&self) -> Option<Joiner> {
        let name = self.profile.as_ref()?.name.clone();
        let identity = self.identity.clone();
        Some(Joiner { identity, connection: self.connection, payer: self.payer, name })
    }
}

/// The field takes more than a name may have, so that the refusal can say what the limit is.
fn nickname(suggestion: String) -> Screen {
    Screen::Nickname { field: Field::new(Name::MAX_CHARACTERS + 8), suggestion }
}
