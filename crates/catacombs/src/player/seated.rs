//! A player in a room. A press opens or moves something of their own, or becomes a wish for the
//! room. Only a wish makes the others' screens draw again.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::Instant;

use super::double_press::DoublePressGuard;
use super::press::next;
use super::{Overlay, Press, Selection, dungeon};
use crate::limits::CHAT_CHARACTERS;
use crate::records::Records;
use crate::room::{Connection, Refused, Room, Start, Table, Wish};
use crate::rules::{Action, Class, Command, Phase, Run, Seat};
use crate::terminal::field::Field;
use crate::terminal::keyboard::Key;

/// Dropping it, however that comes about, holds the seat for the player's return.
pub(crate) struct Seated {
    pub(crate) room: Arc<Room>,
    pub(crate) connection: Connection,
    pub(crate) selection: Selection,
    changes: watch::Receiver<()>,
    /// When the phase began in which they last pressed something.
    last_phase: Option<Instant>,
}

/// Where a press leaves a player.
#[derive(PartialEq, Eq)]
pub(super) enum Whereabouts {
    Seated,
    Left,
}

impl Seated {
    pub(super) fn new(room: Arc<Room>, connection: Connection) -> Self {
        let changes = room.watch();
        Self { room, connection, selection: Selection::default(), changes, last_phase: None }
    }

    pub(super) async fn changed(&mut self) {
        // The sender is in `self.room`, so this cannot fail.
        let _ = self.changes.changed().await;
    }

    pub(super) fn has_seat(&self) -> bool {
        self.room.table().seat_of(self.connection).is_some()
    }

    /// Whether a fight, a shop or a choice has opened since this was last asked.
    pub(super) fn is_in_new_scene(&mut self) -> bool {
        let table = self.room.table();
        let Some(play) = &table.play else { return false };
        let is_new = self.last_phase.replace(play.phase_since()) != Some(play.phase_since());
        is_new && *play.shown().phase() != Phase::Exploring
    }

    pub(super) fn press(
        &mut self,
        press: &Press,
        records: &Records,
        guard: &mut DoublePressGuard,
    ) -> Result<Whereabouts, Refused> {
        let room = self.room.clone();
        let wish = self.interpret(&room.table(), press, records, guard)?;
        let Some(wish) = wish else { return Ok(Whereabouts::Seated) };
        let whereabouts = if wish == Wish::Leave { Whereabouts::Left } else { Whereabouts::Seated };
        if spends_something(&wish) {
            guard.arm();
        }
        room.update(|table, now| match table.seat_of(self.connection) {
            Some(seat) => table.grant(seat, wish, now),
            None => Ok(()),
        })?;
        Ok(whereabouts)
    }

    fn interpret(
        &mut self,
        table: &Table,
        press: &Press,
        records: &Records,
        guard: &mut DoublePressGuard,
    ) -> Result<Option<Wish>, Refused> {
        let Some(seat) = table.seat_of(self.connection) else { return Ok(None) };
        self.selection.follow(table, seat);
        let has_set_out = table.play.is_some();
        let is_over = table.play.as_ref().is_some_and(|play| play.shown().is_over());
        let is_underway = has_set_out && !is_over;
        let has_to_pick = self.selection.row.is_none()
            && table.play.as_ref().is_some_and(|play| has_rows_for(play.shown(), seat));
        let ready =
            || Wish::ToggleReady(Start { seed: records.new_seed(), today: records.today() });
        let plain = press.plain();
        let key = match &plain {
            Press::Key(key) => Some(key),
            _ => None,
        };
        self.selection.overlay = match (&mut self.selection.overlay, key) {
            (Some(Overlay::Chat(_)), Some(Key::Enter)) => {
                let wish = self.send_chat(seat)?;
                // Behind the chat, Enter may buy or choose.
                if is_underway && wish.is_some() {
                    guard.arm();
                }
                return Ok(wish);
            }
            (&mut Some(Overlay::Dropping { slot }), Some(Key::Esc | Key::Char('n'))) => {
                Some(Overlay::Bag { slot })
            }
            (Some(_), Some(Key::Esc))
            | (Some(Overlay::Bag { .. }), Some(Key::Char('b')))
            | (Some(Overlay::Leaving), Some(Key::Char('n'))) => None,
            (Some(Overlay::Chat(field)), _) => {
                if let Press::Key(typed) = press {
                    field.press(typed);
                }
                return Ok(None);
            }
            (Some(Overlay::Invitation), Some(Key::Char('p'))) => return Ok(Some(Wish::TogglePace)),
            (Some(Overlay::Invitation), Some(Key::Char('o'))) => {
                return Ok(Some(Wish::ToggleListing));
            }
            (Some(Overlay::Invitation), None) => return Ok(None),
            (Some(Overlay::Help | Overlay::Hero | Overlay::Invitation), _) => {
                guard.arm();
                None
            }
            (Some(Overlay::Leaving), Some(Key::Char('y'))) => return Ok(Some(Wish::Leave)),
            (Some(Overlay::Leaving), _) => return Ok(None),
            (None, Some(Key::Char('q'))) if !is_underway => return Ok(Some(Wish::Leave)),
            // Esc also closes things, so one too many must not end a room.
            (None, Some(Key::Esc | Key::Char('q'))) => Some(Overlay::Leaving),
            // It takes more than can be sent, so that a long line is refused and not cut.
            (None, Some(Key::Char('t'))) => Some(Overlay::Chat(Field::new(2 * CHAT_CHARACTERS))),
            (None, Some(Key::Char('?'))) => Some(Overlay::Help),
            (None, Some(Key::Char('i'))) => Some(Overlay::Invitation),
            (None | Some(Overlay::Bag { .. }), Some(Key::Char('c'))) if has_set_out => {
                Some(Overlay::Hero)
            }
            (None, Some(Key::Enter)) if !has_set_out => return Ok(Some(ready())),
            (None, Some(Key::Enter)) if has_to_pick => return Err(Refused::NothingPicked),
            (None, Some(Key::Char('r'))) if is_over => return Ok(Some(ready())),
            _ => {
                return Ok(match &table.play {
                    // Nobody hurries a turn that others are reading.
                    Some(play) => dungeon::press(play, seat, &mut self.selection, &plain)
                        .filter(|wish| *wish != Wish::Hurry || table.people_here() == 1),
                    None => press_in_class_select(table.seats[seat].class, &plain),
                });
            }
        };
        Ok(None)
    }

    /// Closes the chat, unless its line has to wait or to be shortened.
    fn send_chat(&mut self, seat: Seat) -> Result<Option<Wish>, Refused> {
        let mut wish = None;
        if let Some(Overlay::Chat(field)) = &self.selection.overlay
            && !field.text().is_empty()
        {
            if field.characters() > CHAT_CHARACTERS {
                return Err(Refused::TooLong(field.characters(), CHAT_CHARACTERS));
            }
            self.room.chat.spend(&seat, 1).map_err(|_| Refused::TooChatty)?;
            wish = Some(Wish::Say(field.text().to_owned()));
        }
        self.selection.overlay = None;
        Ok(wish)
    }
}

impl Drop for Seated {
    fn drop(&mut self) {
        self.room.update(|table, now| table.drop_out(self.connection, now));
    }
}

fn has_rows_for(run: &Run, seat: Seat) -> bool {
    matches!(run.phase(), Phase::Shopping(_) | Phase::Choosing(_)) && run.is_waiting_for(seat)
}

/// Whether the same press again would use up a second thing.
fn spends_something(wish: &Wish) -> bool {
    use Command::*;
    matches!(
        wish,
        Wish::Command(
            Buy(_) | Sell(_) | Drink(_) | Give(..) | Act(Action::Potion(_) | Action::Skill(..))
        )
    )
}

fn press_in_class_select(current: Class, press: &Press) -> Option<Wish> {
    let index = match press {
        Press::Key(arrow @ (Key::Left | Key::Up | Key::Right | Key::Down)) => {
            next(Class::ALL.len(), current as usize, arrow, |_| true)?
        }
        Press::Key(Key::Char(digit @ '1'..='4')) => *digit as usize - '1' as usize,
        Press::Row(index) => *index,
        Press::Key(Key::Char('b')) => return Some(Wish::AddBot),
        Press::Key(Key::Char('x')) => return Some(Wish::RemoveBot),
        Press::Key(Key::Char('p')) => return Some(Wish::TogglePace),
        Press::Key(Key::Char('o')) => return Some(Wish::ToggleListing),
        _ => return None,
    };
    Class::ALL.get(index).copied().map(Wish::PickClass)
}
