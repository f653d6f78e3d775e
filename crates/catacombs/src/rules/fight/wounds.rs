//! Wounds, deaths and bounties.

use super::Stance;
use super::turn::Turn;
use crate::rules::dice::share;
use crate::rules::numbers::{self, CHALICE_HP, FANG_PCT, PENNY_GOLD};
use crate::rules::{Fighter, Relic, Seat, Tone};

impl Turn<'_> {
    pub(super) fn wound_hero(&mut self, seat: Seat, hp: u32, text: String) {
        let hero = &mut self.heroes[seat];
        let lost = hp.min(hero.hp);
        hero.hp -= lost;
        hero.totals.taken += lost;
        self.log.say_hp(Tone::Hurt, Fighter::Hero(seat), hero.hp, text);
        if !hero.is_alive() {
            hero.totals.deaths += 1;
            self.fight.stances[seat] = Stance::default();
            self.log.say(Tone::Danger, format!("{} falls!", hero.name));
        }
    }

    pub(super) fn wound_monster(&mut self, seat: Seat, index: usize, hp: u32, mut text: String) {
        let hero = &mut self.heroes[seat];
        let monster = &mut self.fight.monsters[index];
        let lost = hp.min(monster.hp);
        monster.hp -= lost;
        hero.totals.dealt += lost;
        if hero.relics.contains(&Relic::Fang) {
            let drunk = hero.heal(share(lost, FANG_PCT));
            if drunk > 0 {
                text.push_str(&format!(" The Fang drinks {drunk}."));
            }
        }
        self.log.say_hp(Tone::Strike, Fighter::Monster(index), monster.hp, text);
        if !monster.is_alive() {
            self.slay(seat, index);
        }
    }

    fn slay(&mut self, seat: Seat, index: usize) {
        let bounty = self.pay_bounty(seat);
        let hero = &mut self.heroes[seat];
        let monster = &self.fight.monsters[index];
        hero.totals.kills += 1;
        let mut text = format!("{} is slain: {bounty} gold.", monster.name);
        if hero.relics.contains(&Relic::Chalice) && hero.wounds() > 0 {
            text.push_str(&format!(" The Chalice heals {}.", hero.heal(CHALICE_HP)));
        }
        self.log.say_hp(Tone::Triumph, Fighter::Hero(seat), hero.hp, text);

        let stolen: u32 = monster.stolen_gold.iter().sum();
        if stolen > 0 {
            self.heroes.iter_mut().zip(monster.stolen_gold).for_each(|(it, gold)| it.gold += gold);
            self.log.say(Tone::Loot, format!("You take back {stolen} stolen gold."));
        }
        if monster.species.is_boss() {
            for (index, guard) in self.fight.monsters.iter_mut().enumerate() {
                if std::mem::take(&mut guard.hp) > 0 {
                    let text = format!("{} sees its master fall, and runs.", guard.name);
                    self.log.say_hp(Tone::Triumph, Fighter::Monster(index), 0, text);
                }
            }
        }
    }

    /// Shares it evenly, so that nobody gains by stealing kills. Odd coins go to the killer.
    fn pay_bounty(&mut self, killer: Seat) -> u32 {
        let bounty = numbers::bounty_gold(self.floor.depth());
        let party = self.heroes.len() as u32;
        self.heroes.iter_mut().for_each(|hero| hero.gold += bounty / party);
        let killer = &mut self.heroes[killer];
        let penny = if killer.relics.contains(&Relic::Penny) { PENNY_GOLD } else { 0 };
        killer.gold += bounty % party + penny;
        bounty + penny
    }
}
