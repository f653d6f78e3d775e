//! The hero's body: walking, rolling and dashing.

use super::{Game, motion};
use crate::crawler::rules::{self, scaled};
use crate::crawler::{Ability, Boon, Denial, Event, Heading, Point, Statuses, Synergy, Ware};

/// The hero's body on this floor. Each count of ticks runs down to 0.
#[derive(Debug, Clone)]
pub struct Avatar {
    pub at: Point,
    /// The way it last walked or swung.
    pub facing: Heading,
    /// Whether it moved in the last tick.
    pub is_moving: bool,
    /// Time until the next swing, from [`Stats::swing_ticks`](super::Stats::swing_ticks).
    pub swing_ticks: u32,
    /// What is left of a roll.
    pub dodge_ticks: u32,
    /// What is left of a Dash Strike.
    pub dash_ticks: u32,
    /// What is left of the safety after a hit.
    pub safe_ticks: u32,
    /// Rolls in hand.
    pub dodges: u8,
    /// Time until another comes back.
    pub recharge_ticks: u32,
    pub statuses: Statuses,
    pub(super) cooldowns: [u32; Ability::ALL.len()],
    /// The monsters that this dash or roll has cut.
    pub(super) dashed: Vec<u32>,
    /// Swings so far on this floor.
    pub(super) swings: u32,
    /// Whether a hit has landed or been blocked in this tick.
    pub(super) was_struck: bool,
}

impl Avatar {
    pub(super) fn new(at: Point) -> Self {
        Self {
            at,
            facing: Heading::default(),
            is_moving: false,
            swing_ticks: 0,
            dodge_ticks: 0,
            dash_ticks: 0,
            safe_ticks: 0,
            dodges: rules::DODGE_CHARGES,
            recharge_ticks: 0,
            statuses: Statuses::default(),
            cooldowns: [0; _],
            dashed: Vec::new(),
            swings: 0,
            was_struck: false,
        }
    }

    /// Time until an ability can be used again.
    pub fn cooldown_ticks(&self, ability: Ability) -> u32 {
        self.cooldowns[ability as usize]
    }

    /// Whether it is rolling or dashing, when it cannot be steered or hit.
    pub fn is_darting(&self) -> bool {
        self.dodge_ticks > 0 || self.dash_ticks > 0
    }

    pub(super) fn count_down(&mut self) {
        if self.recharge_ticks == 1 {
            self.dodges += 1;
        }
        let moves = [&mut self.swing_ticks, &mut self.dodge_ticks, &mut self.dash_ticks];
        let waits = [&mut self.safe_ticks, &mut self.recharge_ticks];
        for ticks in moves.into_iter().chain(waits).chain(&mut self.cooldowns) {
            *ticks = ticks.saturating_sub(1);
        }
        if self.recharge_ticks == 0 && self.dodges < rules::DODGE_CHARGES {
            self.recharge_ticks = rules::DODGE_RECHARGE_TICKS;
        }
    }
}

impl Game {
    pub(super) fn face(&mut self, heading: Option<Heading>) {
        if let Some(heading) = heading.filter(|_| !self.avatar.is_darting()) {
            self.avatar.facing = heading;
        }
    }

    pub(super) fn dodge(&mut self) {
        if self.avatar.dodges > 0 && !self.avatar.is_darting() {
            self.avatar.dodges -= 1;
            self.avatar.dodge_ticks = rules::DODGE_TICKS;
            self.avatar.dashed.clear();
            self.events.push(Event::Dodged);
        }
    }

    pub(super) fn shadow_step(&mut self) -> Result<(), Denial> {
        if !self.hero().has(Synergy::ShadowStep) {
            return Err(Denial::NoShadowStep);
        }
        if !self.lock.is_open() {
            return Err(Denial::ExitLocked);
        }
        self.events.push(Event::ShadowStepped(self.avatar.at));
        self.place_hero(self.floor.exit.centre());
        Ok(())
    }

    pub(super) fn move_hero(&mut self, heading: Option<Heading>) {
        let speed_px_s = match heading {
            _ if self.avatar.dash_ticks > 0 => rules::DASH_PX_S,
            _ if self.avatar.dodge_ticks > 0 => scaled(self.pace_px_s(), [rules::DODGE_SPEED_PCT]),
            Some(_) => self.pace_px_s(),
            None => 0,
        };
        let velocity = self.avatar.facing.vector().resized(speed_px_s);
        let to = motion::slide(&self.floor, self.avatar.at, velocity);
        self.avatar.is_moving = to != self.avatar.at;
        self.place_hero(to);
        if self.avatar.dash_ticks > 0 {
            self.cut_in_passing(rules::DASH_DAMAGE_PCT);
        } else if self.avatar.dodge_ticks > 0 && self.hero().rank(Boon::NinjaEdit) > 0 {
            self.cut_in_passing(self.hero().boon(Boon::NinjaEdit));
        }
        self.suffer_ground();
    }

    fn place_hero(&mut self, to: Point) {
        let from = self.avatar.at.spot();
        self.avatar.at = to;
        if to.spot() != from {
            self.step_onto(from, to.spot());
        }
    }

    fn pace_px_s(&self) -> i32 {
        let boots_pct = if self.hero().boots { rules::BOOTS_SPEED_PCT } else { 0 };
        let own_pct = self.hero().speed_pct + boots_pct + self.boost(Ware::SpeedBoost);
        let ground_pct = self.floor.tile(self.avatar.at.spot()).speed_pct();
        let status_pct = self.avatar.statuses.speed_pct();
        scaled(rules::HERO_SPEED_PX_S, [own_pct, ground_pct, status_pct, self.twist().speed_pct])
    }
}
