//! What kills and chests pay.

use super::{Combo, Game, Monster};
use crate::crawler::rules::{self, scaled};
use crate::crawler::{Denial, Event, Mode, Spot, Status, Synergy, Tile, WeaponKind};

impl Game {
    /// Takes the dead off the floor, and pays for each.
    pub(super) fn bury(&mut self) {
        while let Some(index) = self.monsters.iter().position(|monster| monster.hp <= 0) {
            let monster = self.monsters.remove(index);
            self.extend_combo();
            self.pay_for(&monster);
            self.leave_drops(&monster);
            self.refund_time();
            if self.hero().wields(WeaponKind::HolyLance) {
                self.heal(rules::LANCE_HEAL);
            }
            if self.hero().has(Synergy::HolyGuardian) {
                self.regain_block();
            }
            self.reap();
            self.detonate(monster.at);
            if monster.is_guard {
                self.loosen_lock(&monster);
            }
        }
    }

    fn extend_combo(&mut self) {
        let kills = self.combo.kills + 1;
        self.combo = Combo { kills, ticks: rules::COMBO_TICKS };
        self.run.tally.kills += 1;
        self.run.tally.best_combo = self.run.tally.best_combo.max(kills);
        if rules::COMBOS.iter().any(|&(milestone, ..)| milestone == kills) {
            self.events.push(Event::ComboMilestone(kills));
        }
    }

    fn pay_for(&mut self, &Monster { at, species, role, .. }: &Monster) {
        let [community, risk] = self.bonuses_pct();
        let twist = self.twist();
        let combo = self.combo.multiplier_pct();
        let is_elite = role.is_elite();
        let rank = match (species.is_boss(), is_elite) {
            (true, _) => rules::BOSS_REWARD_PCT,
            (_, true) => rules::ELITE_REWARD_PCT,
            _ => 100,
        };
        let xp =
            scaled(self.at_depth(rules::KILL_XP), [community, risk, combo, rank, twist.xp_pct]);
        let gold = scaled(
            self.at_depth(rules::KILL_GOLD),
            [
                community,
                risk,
                combo,
                rank,
                twist.kill_gold_pct,
                self.at_depth(rules::KILL_GOLD_PCT),
            ],
        );
        self.events.push(Event::Killed { at, species, is_elite, gold, xp });
        self.earn(gold);
        self.learn(xp);
    }

    fn leave_drops(&mut self, monster: &Monster) {
        // A Lost Soul may die where the hero cannot go.
        let is_reachable = self.scent.get(monster.at.spot()).is_some();
        let at = if is_reachable { monster.at } else { self.avatar.at };
        let community = [self.run.dungeon.multiplier_pct()];
        if monster.species.is_boss() || self.dice.percent(scaled(rules::WEAPON_DROP_PCT, community))
        {
            let weapon = self.dice.weapon();
            self.drop_loot(at, weapon);
        }
        if self.dice.percent(scaled(rules::SUPPLY_DROP_PCT, community)) {
            let supply = self.dice.supply(&self.run.hero);
            self.drop_loot(at, supply);
        }
    }

    fn loosen_lock(&mut self, guard: &Monster) {
        let was_open = self.lock.is_open();
        self.lock.killed += 1;
        self.lock.boss_alive &= !guard.species.is_boss();
        if self.lock.is_open() && !was_open {
            if self.run.mode == Mode::BossRush {
                self.change(self.floor.exit, Tile::Exit);
            }
            self.events.push(Event::Unlocked);
            self.afflict(Status::Haste);
        }
        self.events.extend(self.greed_gold().map(Event::Greed));
    }

    /// What the exit pays for killing every guard, once they are all dead.
    pub(super) fn greed_gold(&self) -> Option<i32> {
        let is_swept = self.lock.total > 0 && self.lock.killed == self.lock.total;
        is_swept
            .then(|| scaled(self.at_depth(rules::GREED_GOLD), [self.run.dungeon.multiplier_pct()]))
    }

    /// A locked chest holds twice the gold, and both a weapon and a consumable.
    pub(super) fn open_chest(&mut self, spot: Spot) -> Result<(), Denial> {
        let is_locked = self.floor.tile(spot) == Tile::LockedChest;
        if is_locked && !self.run.dungeon.opens_locked_chests() {
            return Err(Denial::ChestLocked);
        }
        let [community, risk] = self.bonuses_pct();
        let base = self.at_depth(rules::CHEST_GOLD) + self.dice.span(rules::CHEST_EXTRA_GOLD);
        let deep = self.at_depth(rules::CHEST_GOLD_PCT);
        let rich = if is_locked { 200 } else { 100 };
        let gold = scaled(base, [community, risk, deep, rich, self.twist().chest_gold_pct]);
        self.change(spot, Tile::Floor);
        self.events.push(Event::ChestOpened(spot, gold));
        self.earn(gold);
        let has_weapon = is_locked || self.dice.percent(rules::CHEST_WEAPON_PCT);
        if has_weapon {
            let weapon = self.dice.weapon();
            self.drop_loot(spot.centre(), weapon);
        }
        if is_locked || !has_weapon {
            let supply = self.dice.supply(&self.run.hero);
            self.drop_loot(spot.centre(), supply);
        }
        Ok(())
    }

    /// The community's multiplier and that of risk.
    fn bonuses_pct(&self) -> [i32; 2] {
        [self.run.dungeon.multiplier_pct(), 100 + self.hero().risk_bonus_pct()]
    }

    pub(super) fn earn(&mut self, gold: i32) {
        self.run.hero.gold = self.run.hero.gold.saturating_add_signed(gold);
        self.run.tally.gold = self.run.tally.gold.saturating_add_signed(gold);
    }

    fn learn(&mut self, xp: i32) {
        self.run.hero.xp = self.run.hero.xp.saturating_add_signed(xp);
        while let Some(rest) = self.hero().xp.checked_sub(self.hero().xp_needed()) {
            let hero = &mut self.run.hero;
            hero.xp = rest;
            hero.level = hero.level.saturating_add(1);
            hero.max_hp += rules::LEVEL_HP;
            self.events.push(Event::LevelledUp(hero.level));
            self.heal(rules::LEVEL_HEAL);
        }
    }
}
