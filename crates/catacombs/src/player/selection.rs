//! What is one player's alone in a room: their cursors, and what they have opened.

use tokio::time::Instant;

use crate::room::Table;
use crate::rules::{Phase, Seat};
use crate::terminal::field::Field;

#[derive(Default)]
pub(crate) struct Selection {
    /// An offer, or a row of the shop. It starts on none, so that a stray Enter spends nothing.
    pub(crate) row: Option<usize>,
    /// The monster to hit.
    pub(crate) foe: usize,
    /// Whom to heal this turn, or to give to.
    pub(crate) ally: Option<Seat>,
    pub(crate) overlay: Option<Overlay>,
    phase_since: Option<Instant>,
    turn: u32,
}

pub(crate) enum Overlay {
    Chat(Field),
    Bag {
        slot: usize,
    },
    /// Asks before an item is thrown away.
    Dropping {
        slot: usize,
    },
    /// The hero's talents and relics.
    Hero,
    Invitation,
    Help,
    Leaving,
}

impl Selection {
    /// Keeps the cursors on things that exist, whatever the others have done meanwhile.
    pub(crate) fn follow(&mut self, table: &Table, seat: Seat) {
        let Some(play) = &table.play else { return };
        if self.phase_since.replace(play.phase_since()) != Some(play.phase_since()) {
            (self.row, self.foe, self.ally) = (None, 0, None);
            // A fight must not start behind anything but the player's own words.
            self.overlay.take_if(|overlay| !matches!(overlay, Overlay::Chat(_) | Overlay::Leaving));
        }
        let run = play.shown();
        let bag = run.heroes()[seat].bag.len();
        if let Some(Overlay::Bag { slot }) = &mut self.overlay {
            *slot = (*slot).min(bag.saturating_sub(1));
        }
        match run.phase() {
            Phase::Fighting(fight) => {
                if std::mem::replace(&mut self.turn, fight.turn()) != fight.turn() {
                    self.ally = None;
                }
                if !fight.monsters()[self.foe].is_alive() {
                    self.foe = fight.monsters().iter().position(|it| it.is_alive()).unwrap_or(0);
                }
            }
            Phase::Shopping(shop) => {
                let last = (shop.shelf(seat).len() + bag).checked_sub(1);
                self.row = self.row.min(last);
            }
            _ => {}
        }
    }
}
