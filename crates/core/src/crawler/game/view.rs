//! What a game shows, for drawing and for the HUD. Nothing here changes it.

use super::{Avatar, Game, Loot, Missile, Monster, Patch};
use crate::crawler::modifier::Twist;
use crate::crawler::rules::{self, scaled};
use crate::crawler::{Boon, Floor, Hero, Run, Spot, Tape, Tile, Trail, Ware, WeaponKind};

/// The hero's figures with the weapon, boons, buffs, combo and modifier counted in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stats {
    /// Health when whole, on this floor.
    pub max_hp: i32,
    /// The damage of a swing.
    pub attack: i32,
    /// Taken off each hit.
    pub defense: i32,
    pub crit_pct: i32,
    /// How far a swing reaches, over the half circle in front.
    pub reach_px: i32,
    /// The time from one swing to the next.
    pub swing_ticks: u32,
}

/// A floor's countdown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Timer {
    /// Time left. Kills can take it above the start.
    pub left_ticks: u32,
    pub start_ticks: u32,
    /// How long the floor has been collapsing, or 0.
    pub collapse_ticks: u32,
}

/// The count of a floor's own monsters, for the exit and for Greed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lock {
    pub killed: u32,
    /// How many the exit asks for.
    pub needed: u32,
    /// How many there were, and how many Greed asks for.
    pub total: u32,
    /// A living boss keeps the exit shut, whatever the count.
    pub boss_alive: bool,
}

impl Lock {
    /// Whether the exit can be used.
    pub fn is_open(self) -> bool {
        self.killed >= self.needed && !self.boss_alive
    }
}

/// Kills in quick succession.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Combo {
    pub kills: u32,
    /// Time left for the next.
    pub ticks: u32,
}

impl Combo {
    /// What it does to XP and gold, from 100 to 500.
    pub fn multiplier_pct(self) -> i32 {
        self.tier().0
    }

    fn tier(self) -> (i32, i32) {
        let reached = rules::COMBOS.iter().rfind(|(kills, ..)| self.kills >= *kills);
        reached.map_or((100, 0), |&(_, multiplier_pct, crit_pct)| (multiplier_pct, crit_pct))
    }
}

/// What is in the hero's reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prompt {
    /// The exit, open or not.
    Exit(Spot),
    /// A chest, locked or not.
    Chest(Spot),
    /// A heal tile, to drink from or to refuse.
    Heal(Spot),
    /// The merchant. Interacting does nothing in the rules: it is for the screen to open his shop.
    Merchant(Spot),
}

const PROMPT_PX: i32 = 24;

impl Game {
    /// The run so far, on this floor even when the floor is over.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Once the floor is over, the run to save: at the top of the next floor, or with its ending.
    pub fn result(&self) -> Option<&Run> {
        self.result.as_ref()
    }

    /// Every input so far. Its length is the floor's clock.
    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// Every tile on which the hero has stood.
    pub(in crate::crawler) fn trodden(&self) -> impl Iterator<Item = Spot> {
        Spot::all().filter(|&spot| self.trodden.get(spot) == Some(true))
    }

    /// Whether the floor can be saved as it stands, which is on its stairs.
    pub fn is_on_stairs(&self) -> bool {
        self.floor.tile(self.avatar.at.spot()) == Tile::Stairs
    }

    /// The floor as it is now, without what has been used up.
    pub fn floor(&self) -> &Floor {
        &self.floor
    }

    /// The hero's health, gold and belongings.
    pub fn hero(&self) -> &Hero {
        &self.run.hero
    }

    pub fn avatar(&self) -> &Avatar {
        &self.avatar
    }

    /// The living monsters, in view or not.
    pub fn monsters(&self) -> &[Monster] {
        &self.monsters
    }

    /// Fireballs and monsters' shots.
    pub fn missiles(&self) -> &[Missile] {
        &self.missiles
    }

    /// Items on the ground.
    pub fn loot(&self) -> &[Loot] {
        &self.loot
    }

    /// Fire and frost on the ground.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The countdown, if the floor has one.
    pub fn timer(&self) -> Option<Timer> {
        self.floor.timed.then_some(self.timer)
    }

    /// How many waves have come.
    pub fn wave(&self) -> u32 {
        self.wave
    }

    /// The count for the exit and for Greed.
    pub fn lock(&self) -> Lock {
        self.lock
    }

    pub fn combo(&self) -> Combo {
        self.combo
    }

    /// Whether this floor has a merchant who still has this.
    pub fn is_for_sale(&self, ware: Ware) -> bool {
        self.floor.merchant.is_some() && !self.sold.contains(&ware)
    }

    /// The hero's figures as they count now.
    pub fn stats(&self) -> Stats {
        let hero = self.hero();
        let twist = self.twist();
        let weapon = hero.weapon.map_or(0, |weapon| weapon.attack());
        let dagger = if hero.wields(WeaponKind::ShadowDagger) { rules::DAGGER_CRIT_PCT } else { 0 };
        let attack = hero.attack + weapon + self.boost(Ware::AttackBoost);
        let crit_bonus_pct =
            self.combo.tier().1 + self.boost(Ware::CritBoost) + hero.boon(Boon::SharpWit);
        let reach_px = hero.weapon.map_or(rules::BARE_REACH_PX, |weapon| weapon.kind.reach_px());
        let pace_pct = 100 + hero.boon(Boon::RapidReply).unsigned_abs();
        Stats {
            max_hp: hero.max_hp - self.forfeited_hp,
            attack: scaled(attack, [twist.attack_pct]),
            defense: hero.defense + twist.defense + self.boost(Ware::DefenseBoost),
            crit_pct: (rules::CRIT_PCT + dagger + crit_bonus_pct).min(100),
            reach_px: scaled(reach_px, [100 + hero.boon(Boon::LongRead)]),
            swing_ticks: rules::SWING_TICKS * 100 / pace_pct,
        }
    }

    /// The nearest thing that the hero can interact with.
    pub fn prompt(&self) -> Option<Prompt> {
        let at = self.avatar.at;
        let offer = |spot| match self.floor.tile(spot) {
            Tile::Exit => Some(Prompt::Exit(spot)),
            Tile::Chest | Tile::LockedChest => Some(Prompt::Chest(spot)),
            Tile::Heal => Some(Prompt::Heal(spot)),
            _ => (self.floor.merchant == Some(spot)).then_some(Prompt::Merchant(spot)),
        };
        let near = at.spot().around(1).filter(|spot| at.is_within(PROMPT_PX, spot.centre()));
        let offers = near.filter_map(|spot| Some(((spot.centre() - at).squared(), offer(spot)?)));
        offers.min_by_key(|&(distance, _)| distance).map(|(_, prompt)| prompt)
    }

    pub(super) fn twist(&self) -> Twist {
        Twist::of(self.floor.modifier)
    }

    pub(super) fn boost(&self, ware: Ware) -> i32 {
        if self.hero().buffs.iter().any(|buff| buff.ware == ware) { ware.amount() } else { 0 }
    }
}
