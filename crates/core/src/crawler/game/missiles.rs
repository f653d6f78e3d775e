//! What flies, and what lingers on the ground.

use std::mem;

use super::Game;
use crate::crawler::rules::{self, seconds};
use crate::crawler::{Cause, Point, Status};

const FLIGHT_TICKS: u32 = seconds(2);
const SHOT_RADIUS_PX: i32 = 2;
const FIREBALL_RADIUS_PX: i32 = 8;
/// Past this many, the oldest patch goes out.
const MAX_PATCHES: usize = 96;
/// Patches are tested against monsters only this often, which no monster can outrun.
const PATCH_BEAT_TICKS: u32 = 4;

/// A fireball or a monster's shot. It lasts two seconds, or until it meets something solid.
#[derive(Debug, Clone)]
pub struct Missile {
    pub at: Point,
    /// How far it goes in a tick.
    pub velocity: Point,
    /// What fired it, or none for the hero's fireball.
    pub shooter: Option<Cause>,
    damage: i32,
    ticks: u32,
    /// The monsters that it has gone through.
    pierced: Vec<u32>,
}

/// Fire or frost on the ground, from a synergy. It touches only monsters.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    pub at: Point,
    /// Burn or Freeze.
    pub status: Status,
    pub ticks: u32,
}

impl Game {
    pub(super) fn launch(&mut self, shooter: Option<Cause>, at: Point, way: Point, damage: i32) {
        let speed_px_s = if shooter.is_some() { rules::SHOT_PX_S } else { rules::FIREBALL_PX_S };
        let velocity = way.resized(speed_px_s);
        let ticks = FLIGHT_TICKS;
        self.missiles.push(Missile { at, velocity, shooter, damage, ticks, pierced: Vec::new() });
    }

    pub(super) fn fly_missiles(&mut self) {
        let mut missiles = mem::take(&mut self.missiles);
        missiles.retain_mut(|missile| self.fly(missile));
        self.missiles = missiles;
    }

    /// Returns whether it flies on.
    fn fly(&mut self, missile: &mut Missile) -> bool {
        missile.at = missile.at + missile.velocity;
        missile.ticks -= 1;
        match missile.shooter {
            None => {
                let Missile { at, damage, .. } = *missile;
                self.cut_once(at, FIREBALL_RADIUS_PX, damage, &mut missile.pierced);
            }
            Some(shooter) => {
                let meets = missile.at.is_within(SHOT_RADIUS_PX + rules::BODY_PX, self.avatar.at);
                if meets && !self.avatar.is_darting() {
                    self.hit_hero(missile.damage, shooter);
                    return false;
                }
            }
        }
        missile.ticks > 0 && !self.floor.tile(missile.at.spot()).is_solid()
    }

    pub(super) fn lay_patch(&mut self, at: Point, status: Status) {
        if self.patches.len() == MAX_PATCHES {
            self.patches.remove(0);
        }
        self.patches.push(Patch { at, status, ticks: rules::PATCH_TICKS });
    }

    pub(super) fn spread_patches(&mut self) {
        self.patches.retain_mut(|patch| {
            patch.ticks -= 1;
            patch.ticks > 0
        });
        if !self.tape.ticks().is_multiple_of(PATCH_BEAT_TICKS) {
            return;
        }
        for patch in &self.patches {
            for monster in &mut self.monsters {
                if monster.is_touched(patch.at, rules::PATCH_PX) {
                    monster.statuses.add(patch.status);
                }
            }
        }
    }
}
