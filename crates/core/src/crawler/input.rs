//! What the player does in one tick.

use super::{Ability, Heading, Ware};

/// The controls during one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Input {
    /// Where to walk.
    pub heading: Option<Heading>,
    /// Held to keep swinging. A swing turns to the nearest monster in reach.
    pub attack: bool,
    /// Sent once for each press. A tick has room for one, so two can never fire together.
    pub action: Option<Action>,
}

/// Something done at a press. One that cannot be done changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Roll, unharmed, the way the hero walks or faces.
    Dodge,
    /// Do what [`Game::prompt`](super::Game::prompt) offers.
    Interact,
    /// Give up the heal tile in reach for a risk token.
    Refuse,
    /// Go straight to an open exit, with that synergy.
    ShadowStep,
    Cast(Ability),
    /// Use or wield what is in this slot of the bag, from 0.
    Use(u8),
    /// Put down what is in this slot.
    Drop(u8),
    /// Buy from this floor's merchant.
    Buy(Ware),
    /// Take this one of the boons on [offer](super::Game::offer), from 0.
    Choose(u8),
}

/// More than any bag has, so that every later slot can be written as this empty one.
const LAST_SLOT: u8 = 31;
/// The same for the places of an offer.
const LAST_CHOICE: u8 = 3;

/// A code is 5 bits of heading, 1 of attack and 7 of action. Tapes are stored, so it never changes.
impl Input {
    pub(super) fn code(self) -> u16 {
        let heading = self.heading.map_or(0, |heading| heading.sixteenths() + 1);
        let action = match self.action {
            None => 0,
            Some(Action::Dodge) => 1,
            Some(Action::Interact) => 2,
            Some(Action::Refuse) => 3,
            Some(Action::ShadowStep) => 4,
            Some(Action::Cast(ability)) => 8 + ability as u8,
            Some(Action::Choose(index)) => 12 + index.min(LAST_CHOICE),
            Some(Action::Buy(ware)) => 16 + ware as u8,
            Some(Action::Use(slot)) => 32 + slot.min(LAST_SLOT),
            Some(Action::Drop(slot)) => 64 + slot.min(LAST_SLOT),
        };
        u16::from(heading) | u16::from(self.attack) << 5 | u16::from(action) << 6
    }

    pub(super) fn from_code(code: u16) -> Option<Self> {
        let heading = match code & 31 {
            0 => None,
            number @ 1..=16 => Some(Heading::new(i32::from(number) - 1)),
            _ => return None,
        };
        let action = match u8::try_from(code >> 6).ok()? {
            0 => None,
            1 => Some(Action::Dodge),
            2 => Some(Action::Interact),
            3 => Some(Action::Refuse),
            4 => Some(Action::ShadowStep),
            number @ 8..12 => Some(Action::Cast(Ability::ALL[usize::from(number - 8)])),
            number @ 12..16 => Some(Action::Choose(number - 12)),
            number @ 16..24 => Some(Action::Buy(Ware::ALL[usize::from(number - 16)])),
            number @ 32..64 => Some(Action::Use(number - 32)),
            number @ 64..96 => Some(Action::Drop(number - 64)),
            _ => return None,
        };
        Some(Self { heading, attack: code & 32 != 0, action })
    }
}
