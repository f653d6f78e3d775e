//! What hurts, heals and strengthens the hero.

use super::{Combo, Game};
use crate::crawler::rules::{self, scaled};
use crate::crawler::{Boon, Cause, Denial, Effect, Event, Status};

impl Game {
    /// Lets a tick pass for cooldowns, buffs, the combo and statuses.
    pub(super) fn recover(&mut self) {
        self.avatar.count_down();
        self.run.hero.buffs.retain_mut(|buff| {
            buff.ticks = buff.ticks.saturating_sub(1);
            buff.ticks > 0
        });
        self.combo = match self.combo.ticks {
            0 | 1 => Combo::default(),
            ticks => Combo { ticks: ticks - 1, ..self.combo },
        };
        for (status, hp) in self.avatar.statuses.pass(self.tape.ticks()) {
            match status {
                Status::Poison => self.drain(-hp, Cause::Poison),
                Status::Burn => self.drain(-hp, Cause::Burn),
                _ => self.heal(hp),
            }
        }
    }

    /// A blow that a roll, a shield or DEF can stop. Returns whether it got through.
    pub(super) fn hit_hero(&mut self, damage: i32, cause: Cause) -> bool {
        if self.avatar.safe_ticks > 0 || self.avatar.is_darting() {
            return false;
        }
        self.avatar.was_struck = true;
        if self.hero().blocks > 0 {
            self.run.hero.blocks -= 1;
            self.avatar.safe_ticks = rules::BLOCK_SAFETY_TICKS;
            self.events.push(Event::Blocked);
            return false;
        }
        self.avatar.safe_ticks = rules::SAFETY_TICKS;
        let felt_pct = 100 - self.hero().boon(Boon::ThickSkin);
        self.drain(scaled(damage - self.stats().defense, [felt_pct]).max(1), cause);
        true
    }

    /// Damage that nothing stops.
    pub(super) fn drain(&mut self, hp: i32, cause: Cause) {
        if hp > 0 && self.is_alive() {
            self.run.hero.hp = (self.hero().hp - hp).max(0);
            self.combo = Combo::default();
            self.last_hurt = Some(cause);
            self.events.push(Event::Hurt(hp, cause));
        }
    }

    /// Nothing later in the tick of a death can undo it.
    pub(super) fn is_alive(&self) -> bool {
        self.hero().hp > 0
    }

    pub(super) fn heal(&mut self, hp: i32) {
        let hp = hp.min(self.stats().max_hp - self.hero().hp);
        if hp > 0 && self.is_alive() {
            self.run.hero.hp += hp;
            self.events.push(Event::Healed(hp));
        }
    }

    /// Healing that the player asked for, which is refused rather than wasted.
    pub(super) fn mend(&mut self, hp: i32) -> Result<(), Denial> {
        if self.hero().hp >= self.stats().max_hp {
            return Err(Denial::Unhurt);
        }
        self.heal(hp);
        Ok(())
    }

    /// Healing that a Cursed Floor spoils.
    pub(super) fn drink(&mut self, hp: i32) -> Result<(), Denial> {
        if self.twist().cursed { Err(Denial::Cursed) } else { self.mend(hp) }
    }

    pub(super) fn raise_shield(&mut self) -> Result<(), Denial> {
        if self.hero().blocks >= rules::SHIELD_BLOCKS {
            return Err(Denial::Shielded);
        }
        self.run.hero.blocks = rules::SHIELD_BLOCKS;
        Ok(())
    }

    pub(super) fn regain_block(&mut self) {
        self.run.hero.blocks = (self.hero().blocks + 1).min(rules::SHIELD_BLOCKS);
    }

    pub(super) fn afflict(&mut self, status: Status) {
        if self.avatar.statuses.add(status) {
            self.events.push(Event::Afflicted(status));
        }
    }

    pub(super) fn undergo(&mut self, effect: Effect) {
        match effect {
            Effect::Attack(points) => self.run.hero.attack += points,
            Effect::Defense(points) => self.run.hero.defense += points,
            Effect::MaxHp(hp) => {
                self.run.hero.max_hp += hp;
                self.heal(hp);
            }
            Effect::Gold(gold) => self.earn(gold),
            Effect::Heal(hp) => self.heal(hp),
            Effect::Harm(hp) => self.drain(hp.min(self.hero().hp - 1), Cause::Omen),
            Effect::Bargain { gold, attack } => {
                self.run.hero.gold -= gold;
                self.run.hero.attack += attack;
            }
            Effect::Nothing => {}
        }
    }
}
