//! Choosing a boon, and the blasts and arcs that boons add to a fight.

use std::mem;

use super::Game;
use crate::crawler::rules::{self, scaled};
use crate::crawler::{Boon, Duo, Event, Point, Status};

impl Game {
    /// The boons of which the player may take one now. The floor does not wait for the choice.
    pub fn offer(&self) -> Vec<Boon> {
        self.hero().offer(self.run.seed)
    }

    pub(super) fn choose(&mut self, index: usize) {
        let Some(&boon) = self.offer().get(index) else { return };
        self.run.hero.boons.push(boon);
        self.events.push(Event::Chose(boon));
        let (duo, _) = boon.partner();
        if self.hero().rank(boon) == 1 && self.hero().has_duo(duo) {
            self.events.push(Event::Paired(duo));
        }
    }

    /// Hot Take and Cold Shoulder, on a monster that the hero has hit.
    pub(super) fn brand(&mut self, index: usize) {
        for (boon, status) in [(Boon::HotTake, Status::Burn), (Boon::ColdShoulder, Status::Freeze)]
        {
            if self.hero().rank(boon) > 0 {
                self.monsters[index].statuses.add(status);
            }
        }
    }

    /// What Hot Take adds to each pulse of a monster's burn.
    pub(super) fn burn_bonus(&self) -> i32 {
        let shock_pct = if self.hero().has_duo(Duo::ThermalShock) { rules::SHOCK_PCT } else { 100 };
        let pulse_pct = (100 * rules::PULSE_TICKS / rules::TICKS_PER_SECOND) as i32;
        scaled(self.stats().attack, [self.hero().boon(Boon::HotTake), pulse_pct, shock_pct])
    }

    /// Crosspost: from the last monster that a swing cut, on to those that it did not.
    pub(super) fn arc_on(&mut self, mut struck: Vec<usize>) {
        let damage = scaled(self.stats().attack, [rules::ARC_DAMAGE_PCT]);
        for _ in 0..self.hero().boon(Boon::Crosspost) {
            let Some(from) = struck.last().map(|&index| self.monsters[index].at) else { return };
            let in_range = self.monsters.iter().enumerate().filter(|(index, monster)| {
                !struck.contains(index)
                    && monster.is_touched(from, rules::ARC_PX)
                    && self.floor.is_clear(from, monster.at)
            });
            let nearest = in_range.min_by_key(|(_, monster)| (monster.at - from).squared());
            let Some((index, monster)) = nearest else { return };
            self.events.push(Event::Arced(from, monster.at));
            self.cut(index, damage);
            struck.push(index);
        }
    }

    /// Flame War, where a monster has died.
    pub(super) fn detonate(&mut self, at: Point) {
        let is_viral = self.hero().has_duo(Duo::GoingViral);
        self.blast(
            Boon::FlameWar,
            at,
            if is_viral { rules::VIRAL_PX } else { rules::FLAME_WAR_PX },
        );
    }

    /// Clapback. It waits until the monsters have moved, so that none is wounded in mid-attack.
    pub(super) fn clap_back(&mut self) {
        let is_landing = self.avatar.dodge_ticks == 1 && self.hero().has_duo(Duo::MicDrop);
        if mem::take(&mut self.avatar.was_struck) || is_landing {
            self.blast(Boon::Clapback, self.avatar.at, rules::CLAPBACK_PX);
        }
    }

    /// Karma Farm and Plot Armor, for a kill.
    pub(super) fn reap(&mut self) {
        let max_hp = self.stats().max_hp;
        if self.hero().has_duo(Duo::PlotArmor) && self.hero().hp == max_hp {
            self.regain_block();
        }
        self.heal(scaled(max_hp, [self.hero().boon(Boon::KarmaFarm)]));
    }

    fn blast(&mut self, boon: Boon, at: Point, radius_px: i32) {
        if self.hero().rank(boon) > 0 {
            let damage = scaled(self.stats().attack, [self.hero().boon(boon)]);
            self.events.push(Event::Blasted(at, radius_px));
            self.cut_once(at, radius_px, damage, &mut Vec::new());
        }
    }
}
