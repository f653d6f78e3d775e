//! What tiles do.

use super::{Game, Prompt, hunt};
use crate::crawler::rules::{self, scaled};
use crate::crawler::{Cause, Denial, Effect, Event, Spot, Status, Synergy, Tile};

/// How far from the hero a monster comes out of the grass.
const AMBUSH_TILES: i32 = 2;

impl Game {
    /// What happens once, as the hero crosses from one tile to another.
    pub(super) fn step_onto(&mut self, from: Spot, to: Spot) {
        if let Some(wall) = self.floor.cracked_wall.take_if(|wall| wall.steps_to(to) <= 1) {
            self.change(wall, Tile::Path);
            self.events.push(Event::SecretFound(wall));
        }
        self.scent = hunt::scent(&self.floor, to);
        if self.hero().has(Synergy::FrostSprint) {
            self.lay_patch(from.centre(), Status::Freeze);
        }
        self.trodden.set(to, true);
        self.steps += 1;
        self.meet_omen();
        match self.floor.tile(to) {
            Tile::Power => {
                let effect = self.dice.weighted(&rules::POWERS);
                self.empower(to, effect);
            }
            Tile::Bonus => {
                let community_pct = self.run.dungeon.multiplier_pct();
                let gold = scaled(self.at_depth(rules::BONUS_TILE_GOLD), [community_pct]);
                self.empower(to, Effect::Gold(gold));
                let item = self.dice.supply(&self.run.hero);
                self.drop_loot(to.centre(), item);
            }
            Tile::TallGrass if self.dice.percent(rules::GRASS_AMBUSH_PCT) => self.ambush(to),
            Tile::Stairs => {
                if !std::mem::replace(&mut self.rested, true) {
                    self.afflict(Status::Regen);
                }
                self.events.push(Event::Saved);
            }
            _ => {}
        }
    }

    /// What happens in every tick on a tile. A roll or a dash passes over it all.
    pub(super) fn suffer_ground(&mut self) {
        let spot = self.avatar.at.spot();
        self.note_room(spot);
        match self.floor.tile(spot) {
            _ if self.avatar.is_darting() => {}
            Tile::Trap => {
                self.change(spot, Tile::Floor);
                let hurt = self.hit_hero(self.at_depth(rules::TRAP_DAMAGE), Cause::Trap);
                if hurt && self.dice.percent(rules::TRAP_STATUS_PCT) {
                    let status = self.dice.pick(&rules::TRAP_STATUSES);
                    self.afflict(status);
                }
            }
            Tile::Lava => {
                self.hit_hero(self.at_depth(rules::LAVA_DAMAGE), Cause::Lava);
                self.afflict(Status::Burn);
            }
            Tile::Spikes => _ = self.hit_hero(self.at_depth(rules::SPIKES_DAMAGE), Cause::Spikes),
            Tile::Poison => self.afflict(Status::Poison),
            _ => {}
        }
    }

    pub(super) fn interact(&mut self) -> Result<(), Denial> {
        match self.prompt() {
            Some(Prompt::Exit(_)) if self.lock.is_open() => self.leave(),
            Some(Prompt::Exit(_)) => return Err(Denial::ExitLocked),
            Some(Prompt::Chest(spot)) => self.open_chest(spot)?,
            Some(Prompt::Heal(spot)) => {
                // Rolled on a copy, so that a refusal leaves even the dice as they were.
                let mut dice = self.dice.clone();
                self.drink(dice.span(rules::HEAL_TILE_HP))?;
                self.dice = dice;
                self.change(spot, Tile::Floor);
            }
            Some(Prompt::Merchant(_)) | None => {}
        }
        Ok(())
    }

    pub(super) fn refuse(&mut self) -> Result<(), Denial> {
        let Some(Prompt::Heal(spot)) = self.prompt() else { return Ok(()) };
        if self.twist().cursed {
            return Err(Denial::Cursed);
        }
        if self.hero().risk >= rules::MAX_RISK {
            return Err(Denial::RiskFull);
        }
        self.run.hero.risk += 1;
        self.change(spot, Tile::Floor);
        self.events.push(Event::Refused(self.hero().risk));
        Ok(())
    }

    pub(super) fn change(&mut self, spot: Spot, tile: Tile) {
        self.floor.tiles.set(spot, tile);
        self.events.push(Event::TileChanged(spot));
    }

    fn note_room(&mut self, spot: Spot) {
        let room = self.floor.rooms.iter().find(|room| room.contains(spot));
        if let Some(&room) = room.filter(|room| !self.visited.contains(&room.centre())) {
            self.visited.push(room.centre());
            self.events.push(Event::Entered(room));
        }
    }

    fn empower(&mut self, spot: Spot, effect: Effect) {
        self.change(spot, Tile::Floor);
        self.events.push(Event::Empowered(effect));
        self.undergo(effect);
    }

    fn meet_omen(&mut self) {
        if let Some(&(_, omen)) = self.floor.omens.iter().find(|(steps, _)| *steps == self.steps) {
            let gold = self.hero().gold;
            let max_hp = self.stats().max_hp;
            let effect = omen.roll(&mut self.dice, self.run.depth, gold, max_hp);
            self.events.push(Event::Omen(omen, effect));
            self.undergo(effect);
        }
    }

    /// The grass is trampled, so that no patch of it is an endless source of kills.
    fn ambush(&mut self, spot: Spot) {
        self.change(spot, Tile::Floor);
        let is_lair =
            |it: &Spot| self.floor.tile(*it) == Tile::TallGrass && self.scent.get(*it).is_some();
        let lair = spot.around(AMBUSH_TILES).filter(is_lair).max_by_key(|it| it.steps_to(spot));
        self.spawn(lair.unwrap_or(spot), 100);
    }
}
