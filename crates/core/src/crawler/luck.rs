//! The rolls of the game.

use std::ops::RangeInclusive;

use super::{Hero, Item, Mention, Rarity, Species, Weapon, WeaponKind, rules};
use crate::dice::{Dice, Stream};

impl Dice {
    /// Dice for one floor, which no roll on another floor can shift.
    pub(super) fn at_depth(seed: u64, depth: u8, stream: Stream) -> Self {
        Self::new(seed ^ u64::from(depth) << 56, stream)
    }

    /// One of at most 255 numbers.
    pub(super) fn span(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + i32::from(self.below((range.end() - range.start() + 1) as u8))
    }

    pub(super) fn percent(&mut self, chance_pct: i32) -> bool {
        i32::from(self.below(100)) < chance_pct
    }

    /// One row of a table whose chances, in percent, add up to 100.
    pub(super) fn weighted<T: Copy>(&mut self, table: &[(T, u8)]) -> T {
        let mut roll = self.below(100);
        for &(value, chance_pct) in table {
            match roll.checked_sub(chance_pct) {
                Some(rest) => roll = rest,
                None => return value,
            }
        }
        table[0].0
    }

    pub(super) fn species(&mut self, depth: u8) -> Species {
        let met = Species::met_by(depth);
        if self.percent(rules::NATIVE_PCT) { met[met.len() - 1] } else { self.pick(met) }
    }

    pub(super) fn weapon(&mut self) -> Item {
        let kind = self.pick(&WeaponKind::ALL);
        let rarity = self.weighted(&Rarity::ALL.map(|rarity| (rarity, rarity.chance_pct())));
        // A legendary weapon has the top comment, an epic one the next two, and so on.
        let ranks = 1 << (Rarity::Legendary as u8 - rarity as u8);
        Item::Weapon(Weapon { kind, rarity, mention: Mention(ranks - 1 + self.below(ranks)) })
    }

    /// A consumable. Boots or a compass that the hero already has become a potion.
    pub(super) fn supply(&mut self, hero: &Hero) -> Item {
        match self.weighted(&rules::SUPPLIES) {
            item @ (Item::SpeedBoots | Item::Compass) if hero.owns(item) => Item::HealthPotion,
            item => item,
        }
    }
}
