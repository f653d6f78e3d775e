//! A member of the party.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::dice::{FloorDice, share};
use super::numbers::{self, *};
use super::{Achievement, Class, Item, Relic, Seat, Stats, Talent};

/// What a monster's blow can leave behind, until the fight ends at the latest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ailment {
    /// Loses a little HP for many turns.
    Poisoned,
    /// Loses much HP for a few turns.
    Burning,
    /// Loses a turn.
    Frozen,
}

impl Ailment {
    /// One word in lower case.
    pub fn name(self) -> &'static str {
        ["poisoned", "burning", "frozen"][self as usize]
    }
}

/// What a hero has done in this run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// Killing blows.
    pub kills: u32,
    /// HP taken from monsters.
    pub dealt: u32,
    /// HP lost to monsters.
    pub taken: u32,
    /// HP given back by their skill.
    pub healed: u32,
    pub deaths: u32,
}

/// Someone who is about to become a hero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recruit {
    /// What the log will call them.
    pub name: String,
    pub class: Class,
    pub is_bot: bool,
}

pub fn bot_name(seat: Seat) -> &'static str {
    const NAMES: [&str; MAX_PARTY] = ["Brom", "Isolde", "Wick", "Odile"];
    NAMES[seat % MAX_PARTY]
}

/// A member of the party. A checkpoint stores it, so a new field goes last and has a default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hero {
    /// What the log calls them.
    pub name: String,
    pub is_bot: bool,
    pub class: Class,
    /// 0 when dead.
    pub hp: u32,
    pub gold: u32,
    /// At most [`BAG_SLOTS`] items.
    pub bag: Vec<Item>,
    pub relics: BTreeSet<Relic>,
    pub totals: Totals,
    /// What they have earned in this run, whether or not their player had it before.
    pub achievements: BTreeSet<Achievement>,
    /// Without gear and relics.
    pub(super) base_stats: Stats,
    /// In the order in which they were learnt.
    #[serde(default)]
    pub talents: Vec<Talent>,
    /// The party's points that were won before their player came, or while a bot stood in.
    #[serde(default)]
    pub(super) missed_points: u32,
}

impl Hero {
    pub(super) fn new(Recruit { name, class, is_bot }: Recruit) -> Self {
        Self {
            name,
            is_bot,
            class,
            hp: class.stats().hp,
            gold: 0,
            bag: vec![Item::potion(1); STARTING_POTIONS],
            relics: BTreeSet::new(),
            totals: Totals::default(),
            achievements: BTreeSet::new(),
            base_stats: class.stats(),
            talents: Vec::new(),
            missed_points: 0,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.hp > 0
    }

    /// Their full HP, ATK and DEF, with gear and relics.
    pub fn stats(&self) -> Stats {
        let relic = |relic, bonus| if self.relics.contains(&relic) { bonus } else { 0 };
        Stats {
            hp: self.base_stats.hp,
            atk: self.base_stats.atk
                + self.best(Item::Weapon(0))
                + relic(Relic::Whetstone, WHETSTONE_ATK),
            def: self.base_stats.def + self.best(Item::Armour(0)) + relic(Relic::Scale, SCALE_DEF),
        }
    }

    /// Whether this slot of the bag holds the weapon or the armour that counts.
    pub fn is_equipped(&self, slot: usize) -> bool {
        let gear = self.bag.get(slot).filter(|item| !matches!(item, Item::Potion(_)));
        gear.is_some_and(|&item| self.best_slot(item) == Some(slot))
    }

    /// How much ATK or DEF an item would add to what they have. 0 for a potion.
    pub fn gain_from(&self, item: Item) -> u32 {
        match item {
            Item::Weapon(bonus) | Item::Armour(bonus) => bonus.saturating_sub(self.best(item)),
            Item::Potion(_) => 0,
        }
    }

    pub fn potions(&self) -> usize {
        self.bag.iter().filter(|item| matches!(item, Item::Potion(_))).count()
    }

    /// A talent's number if they have learnt it, and else 0.
    pub(super) fn talent(&self, talent: Talent) -> u32 {
        if self.talents.contains(&talent) { numbers::talent(talent) } else { 0 }
    }

    /// Whether they have a talent to pick. One who was saved under earlier rules may have several.
    pub(super) fn is_owed_a_talent(&self, depth: u32) -> bool {
        let due = TALENT_FLOORS.into_iter().filter(|&floor| floor <= depth).count();
        self.is_alive() && self.talents.len() < due
    }

    /// What the potion in this slot heals in their hands.
    pub(super) fn potion_hp(&self, slot: usize) -> u32 {
        share(strength(self.bag[slot]), 100 + self.talent(Talent::Herbalist))
    }

    pub(super) fn ward_hp(&self, depth: u32) -> u32 {
        share(numbers::ward_hp(depth), 100 + self.talent(Talent::Aegis))
    }

    /// The slot of the strongest item of the same kind as `like`.
    pub(super) fn best_slot(&self, like: Item) -> Option<usize> {
        let slots = (0..self.bag.len()).rev();
        let alike = slots.filter(|&slot| is_alike(self.bag[slot], like));
        alike.max_by_key(|&slot| strength(self.bag[slot]))
    }

    pub(super) fn best(&self, like: Item) -> u32 {
        self.best_slot(like).map_or(0, |slot| strength(self.bag[slot]))
    }

    /// The slot of the cheapest gear that does not count.
    pub(super) fn spare_slot(&self) -> Option<usize> {
        let gear = (0..self.bag.len()).filter(|&slot| !matches!(self.bag[slot], Item::Potion(_)));
        gear.filter(|&slot| !self.is_equipped(slot)).min_by_key(|&slot| self.bag[slot].price())
    }

    pub(super) fn has_room(&self) -> bool {
        self.bag.len() < BAG_SLOTS
    }

    pub(super) fn wounds(&self) -> u32 {
        self.base_stats.hp - self.hp
    }

    pub(super) fn health_pct(&self) -> u32 {
        self.hp * 100 / self.base_stats.hp
    }

    /// Gives the HP that it restored.
    pub(super) fn heal(&mut self, hp: u32) -> u32 {
        let healed = hp.min(self.wounds());
        self.hp += healed;
        healed
    }

    pub(super) fn missing_relic(&self, dice: &mut FloorDice) -> Option<Relic> {
        dice.pick(&Vec::from_iter(Relic::ALL.into_iter().filter(|it| !self.relics.contains(it))))
    }

    /// Grows, and rests or rises, on the stairs down from `depth`.
    pub(super) fn take_stairs(&mut self, depth: u32) {
        let growth = numbers::class(self.class).growth;
        let step = |in_ten: u32| in_ten * depth / 10 - in_ten * (depth - 1) / 10;
        self.base_stats.hp += step(growth.hp);
        self.base_stats.atk += step(growth.atk);
        self.base_stats.def += step(growth.def);
        let hp = if self.is_alive() {
            step(growth.hp) + share(self.base_stats.hp, REST_PCT)
        } else {
            share(self.base_stats.hp, REVIVAL_PCT)
        };
        self.heal(hp);
    }
}

fn is_alike(one: Item, other: Item) -> bool {
    std::mem::discriminant(&one) == std::mem::discriminant(&other)
}

fn strength(item: Item) -> u32 {
    let (Item::Weapon(amount) | Item::Armour(amount) | Item::Potion(amount)) = item;
    amount
}
