//! Treasure, events and talents: each hero takes one of a few offers, for themselves.

mod events;

use std::fmt;

use super::dice::FloorDice;
use super::log::Log;
use super::numbers::MAX_PARTY;
use super::{Denied, Fighter, Hero, Seat, Talent, Tone, Ware};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cost {
    Free,
    Hp(u32),
    FullHp(u32),
    Gold(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Gain {
    Nothing,
    Hp(u32),
    FullHp(u32),
    Atk(u32),
    Def(u32),
    Gold(u32),
    Ware(Ware),
    Talent(Talent),
}

impl fmt::Display for Gain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => write!(f, "nothing"),
            Self::Hp(hp) => write!(f, "{hp} HP"),
            Self::FullHp(hp) => write!(f, "+{hp} max HP"),
            Self::Atk(atk) => write!(f, "+{atk} ATK"),
            Self::Def(def) => write!(f, "+{def} DEF"),
            Self::Gold(gold) => write!(f, "{gold} gold"),
            Self::Ware(ware) => write!(f, "the {ware} ({})", ware.help()),
            Self::Talent(talent) => f.write_str(talent.name()),
        }
    }
}

/// One thing that a hero may do. It hides nothing: the cost and the odds are in its help.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Offer {
    name: &'static str,
    pub(super) cost: Cost,
    pub(super) gain: Gain,
    pub(super) odds_pct: u32,
}

impl Offer {
    /// Such as "Drink". At most 16 characters.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it costs and gives, in at most 64 characters.
    pub fn help(&self) -> String {
        if let Gain::Talent(talent) = self.gain {
            return talent.help();
        }
        let gain = match self.odds_pct {
            100 => self.gain.to_string(),
            pct => format!("a {pct}% chance of {}", self.gain),
        };
        match self.cost {
            Cost::Free if self.gain == Gain::Nothing => "Nothing ventured".into(),
            Cost::Free => format!("Get {gain}"),
            Cost::Hp(hp) => format!("Pay {hp} HP for {gain}"),
            Cost::FullHp(hp) => format!("Pay {hp} max HP for {gain}"),
            Cost::Gold(gold) => format!("Pay {gold} gold for {gain}"),
        }
    }

    /// Why a hero cannot take it, if they cannot.
    pub fn check(&self, hero: &Hero) -> Result<(), Denied> {
        match (self.cost, self.gain) {
            (Cost::Gold(gold), _) if gold > hero.gold => Err(Denied::TooPoor),
            (Cost::Hp(hp) | Cost::FullHp(hp), _) if hp >= hero.hp => Err(Denied::TooWeak),
            (_, Gain::Ware(ware)) if !ware.fits(hero) && hero.spare_slot().is_none() => {
                Err(Denied::BagFull)
            }
            _ => Ok(()),
        }
    }

    fn pay(&self, hero: &mut Hero) -> String {
        let (amount, unit) = match self.cost {
            Cost::Free => return String::new(),
            Cost::Hp(hp) => {
                hero.hp -= hp;
                (hp, "HP")
            }
            Cost::FullHp(hp) => {
                hero.base_stats.hp -= hp;
                hero.hp = hero.hp.min(hero.base_stats.hp);
                (hp, "max HP")
            }
            Cost::Gold(gold) => {
                hero.gold -= gold;
                (gold, "gold")
            }
        };
        format!(" pays {amount} {unit} and")
    }
}

/// What a [`Choice`] is made at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Treasure,
    Event,
    Training,
}

/// A chest, an event, or a talent to learn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    occasion: Occasion,
    title: &'static str,
    story: &'static str,
    offers: Vec<Vec<Offer>>,
    pub(super) is_done: [bool; MAX_PARTY],
}

impl Choice {
    pub fn occasion(&self) -> Occasion {
        self.occasion
    }

    /// Such as "A black altar".
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// A sentence of at most 72 characters.
    pub fn story(&self) -> &'static str {
        self.story
    }

    /// A hero's offers, four at most. The last is free and safe: who does not choose gets it.
    pub fn offers(&self, seat: Seat) -> &[Offer] {
        self.offers.get(seat).map_or(&[], Vec::as_slice)
    }

    pub(super) fn take(
        &mut self,
        seat: Seat,
        hero: &mut Hero,
        index: usize,
        dice: &mut FloorDice,
        log: &mut Log,
    ) -> Result<(), Denied> {
        if self.is_done[seat] {
            return Err(Denied::NotNow);
        }
        let offer = *self.offers(seat).get(index).ok_or(Denied::NoSuchThing)?;
        offer.check(hero)?;
        self.is_done[seat] = true;
        let paid = offer.pay(hero);
        let gain = if dice.chance(offer.odds_pct) { offer.gain } else { Gain::Nothing };
        let gain = grant(gain, hero, log);
        let name = &hero.name;
        let (tone, text) = match gain {
            Gain::Nothing if paid.is_empty() => (Tone::Plain, format!("{name} walks on.")),
            Gain::Nothing => (Tone::Hurt, format!("{name}{paid} gets nothing at all.")),
            Gain::Gold(_) | Gain::Ware(_) => (Tone::Loot, format!("{name}{paid} gets {gain}.")),
            Gain::Talent(_) => (Tone::Triumph, format!("{name} learns {gain}.")),
            _ => (Tone::Heal, format!("{name}{paid} gains {gain}.")),
        };
        log.say_hp(tone, Fighter::Hero(seat), hero.hp, text);
        Ok(())
    }
}

/// Gives what the hero really got.
fn grant(gain: Gain, hero: &mut Hero, log: &mut Log) -> Gain {
    match gain {
        Gain::Nothing => {}
        Gain::Hp(_) if hero.wounds() == 0 => return Gain::Nothing,
        Gain::Hp(hp) => return Gain::Hp(hero.heal(hp)),
        Gain::FullHp(hp) => {
            hero.base_stats.hp += hp;
            hero.hp += hp;
        }
        Gain::Atk(atk) => hero.base_stats.atk += atk,
        Gain::Def(def) => hero.base_stats.def += def,
        Gain::Gold(gold) => hero.gold += gold,
        Gain::Talent(talent) => hero.talents.push(talent),
        Gain::Ware(ware) => {
            if let Some(slot) = hero.spare_slot().filter(|_| !ware.fits(hero)) {
                let spare = hero.bag.remove(slot);
                log.say(Tone::Plain, format!("{} drops the {spare} to make room.", hero.name));
            }
            ware.hand_to(hero);
        }
    }
    gain
}
