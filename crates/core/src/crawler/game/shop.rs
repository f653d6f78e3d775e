//! Buying from the merchant.

use super::Game;
use crate::crawler::{Buff, Denial, Effect, Event, Item, Ware};

impl Game {
    pub(super) fn buy(&mut self, ware: Ware) -> Result<(), Denial> {
        self.floor.merchant.ok_or(Denial::NoMerchant)?;
        if !self.is_for_sale(ware) {
            return Err(Denial::SoldOut);
        }
        let change = self.hero().gold.checked_sub(ware.price()).ok_or(Denial::TooDear)?;
        match ware {
            Ware::AttackBoost | Ware::DefenseBoost | Ware::SpeedBoost | Ware::CritBoost => {
                let buffs = &mut self.run.hero.buffs;
                buffs.retain(|buff| buff.ware != ware);
                buffs.push(Buff { ware, ticks: ware.duration_ticks() });
            }
            Ware::FullHeal => self.mend(i32::MAX)?,
            Ware::MaxHp => self.undergo(Effect::MaxHp(ware.amount())),
            Ware::Bomb => self.take(Item::Bomb)?,
            Ware::MegaPotion => self.take(Item::MegaPotion)?,
        }
        self.run.hero.gold = change;
        self.sold.push(ware);
        self.events.push(Event::Bought(ware));
        Ok(())
    }
}
