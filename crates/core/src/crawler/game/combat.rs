//! What the hero does to monsters.

use std::mem;

use super::{Game, Monster};
use crate::crawler::rules::{self, BODY_PX, TILE_PX, scaled};
use crate::crawler::{
    Ability, Boon, Denial, Duo, Event, Heading, Point, Species, Status, WeaponKind,
};

const FLINCH_TICKS: u32 = 6;

impl Game {
    /// Cuts every monster in the half circle toward the nearest one.
    pub(super) fn swing(&mut self) {
        if self.avatar.swing_ticks > 0 || self.avatar.is_darting() {
            return;
        }
        let at = self.avatar.at;
        let stats = self.stats();
        let way = self.aim(stats.reach_px);
        self.avatar.facing = Heading::toward(way.x, way.y).unwrap_or(self.avatar.facing);
        self.avatar.swing_ticks = stats.swing_ticks;
        self.avatar.swings += 1;
        self.events.push(Event::Swung);
        let status = match self.hero().weapon.map(|weapon| weapon.kind) {
            Some(WeaponKind::FireStaff) => Some(Status::Burn),
            Some(WeaponKind::IceBow) => Some(Status::Freeze),
            _ => None,
        };
        let mut struck = Vec::new();
        for index in 0..self.monsters.len() {
            let monster = &self.monsters[index];
            let is_ahead = (monster.at - at).dot(way) >= 0 || monster.is_touched(at, BODY_PX);
            if is_ahead && self.can_reach(monster, stats.reach_px) {
                struck.push(index);
                self.cut(index, stats.attack);
                if let Some(status) = status.filter(|_| self.dice.percent(rules::WEAPON_STATUS_PCT))
                {
                    self.monsters[index].statuses.add(status);
                }
            }
        }
        self.arc_on(struck);
        if self.hero().has_duo(Duo::EchoChamber)
            && self.avatar.swings.is_multiple_of(rules::ECHO_SWINGS)
        {
            self.throw_fireballs();
        }
    }

    pub(super) fn cast(&mut self, ability: Ability) -> Result<(), Denial> {
        if self.avatar.cooldown_ticks(ability) > 0 {
            return Ok(());
        }
        let stats = self.stats();
        match ability {
            Ability::Fireball => self.throw_fireballs(),
            Ability::Heal => self.mend(scaled(stats.max_hp, [rules::HEAL_ABILITY_PCT]))?,
            Ability::DashStrike => {
                self.avatar.dash_ticks = rules::DASH_TICKS;
                self.avatar.dashed.clear();
            }
            Ability::Shield => self.raise_shield()?,
        }
        self.avatar.cooldowns[ability as usize] = ability.cooldown_ticks();
        self.events.push(Event::Cast(ability));
        Ok(())
    }

    /// One at the nearest monster, and with Repost more to either side of it.
    fn throw_fireballs(&mut self) {
        // Long, so that turning it loses no precision.
        let way = self.aim(rules::SIGHT_TILES * TILE_PX).resized_px(TILE_PX);
        let attack = self.stats().attack;
        let each_side = self.hero().boon(Boon::Repost) / 2;
        for turn in -each_side..=each_side {
            let share_pct = if turn == 0 { 100 } else { rules::REPOST_DAMAGE_PCT };
            let damage = scaled(attack, [rules::FIREBALL_DAMAGE_PCT, share_pct]);
            self.launch(None, self.avatar.at, way.turned(turn), damage);
        }
    }

    pub(super) fn cut_in_passing(&mut self, damage_pct: i32) {
        let damage = scaled(self.stats().attack, [damage_pct]);
        let mut dashed = mem::take(&mut self.avatar.dashed);
        self.cut_once(self.avatar.at, rules::DASH_REACH_PX, damage, &mut dashed);
        self.avatar.dashed = dashed;
    }

    /// Cuts the monsters in reach of a point that are not yet on a list, and puts them on it.
    pub(super) fn cut_once(&mut self, at: Point, reach_px: i32, damage: i32, done: &mut Vec<u32>) {
        for index in 0..self.monsters.len() {
            let monster = &self.monsters[index];
            if monster.is_touched(at, reach_px) && !done.contains(&monster.id) {
                done.push(monster.id);
                self.cut(index, damage);
            }
        }
    }

    /// A blow of the hero's own, which may be a crit and which pushes back.
    pub(super) fn cut(&mut self, index: usize, damage: i32) {
        let crit = self.dice.percent(self.stats().crit_pct);
        let damage_pct = match crit {
            true if self.hero().has_duo(Duo::LastWord) => rules::LAST_WORD_DAMAGE_PCT,
            true => rules::CRIT_DAMAGE_PCT,
            false => 100,
        };
        self.wound(index, scaled(damage, [damage_pct]), crit);
        self.brand(index);
        let monster = &mut self.monsters[index];
        monster.knockback = (monster.at - self.avatar.at).resized(rules::KNOCKBACK_PX_S);
    }

    pub(super) fn wound(&mut self, index: usize, damage: i32, crit: bool) {
        let frozen_pct = 100 + self.hero().boon(Boon::ColdShoulder);
        let monster = &mut self.monsters[index];
        if monster.hp > 0 {
            let is_frozen = monster.statuses.has(Status::Freeze);
            let damage = if is_frozen { scaled(damage, [frozen_pct]) } else { damage };
            monster.hp -= damage;
            (monster.flinch_ticks, monster.knockback) = (FLINCH_TICKS, Point::default());
            self.events.push(Event::Hit { at: monster.at, damage, crit });
        }
    }

    /// The way to the nearest monster in reach, or else the way the hero faces.
    fn aim(&self, reach_px: i32) -> Point {
        let targets = self.monsters.iter().filter(|monster| self.can_reach(monster, reach_px));
        let nearest = targets.map(|it| it.at - self.avatar.at).min_by_key(|way| way.squared());
        nearest.filter(|way| *way != Point::default()).unwrap_or(self.avatar.facing.vector())
    }

    /// A Lost Soul can bite from inside a wall, so it can be cut there too.
    fn can_reach(&self, monster: &Monster, reach_px: i32) -> bool {
        let at = self.avatar.at;
        let is_haunting =
            monster.species == Species::LostSoul && monster.is_touched(at, self.stats().reach_px);
        monster.is_touched(at, reach_px) && (is_haunting || self.floor.is_clear(at, monster.at))
    }
}
