//! A monster in play, and the warning that it gives.

use super::Game;
use crate::crawler::rules;
use crate::crawler::species::{Attack, Might};
use crate::crawler::{Cause, Event, Guard, Mode, Point, Role, Species, Spot, Statuses};

/// How long a newcomer takes to appear. It does nothing meanwhile.
const ARRIVAL_TICKS: u32 = 45;
const MAX_BITE_PX: i32 = 22;

/// A living monster.
#[derive(Debug, Clone, Copy)]
pub struct Monster {
    /// Its own for the whole floor.
    pub id: u32,
    pub species: Species,
    pub at: Point,
    pub hp: i32,
    pub max_hp: i32,
    /// Whether the floor began with it, so that it counts for the lock and for Greed.
    pub is_guard: bool,
    pub role: Role,
    /// Burn and Freeze.
    pub statuses: Statuses,
    /// Counts down from 6 after it is hit.
    pub flinch_ticks: u32,
    pub(super) damage: i32,
    pub(super) speed_px_s: i32,
    pub(super) stance: Stance,
    /// Where the last hit pushes it in each tick of its flinch.
    pub(super) knockback: Point,
    /// Time until it may use a special.
    pub(super) special_ticks: u32,
    pub(super) specials_used: u32,
}

/// What a monster is doing. Each count of ticks runs down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Asleep,
    Arriving { ticks: u32 },
    Hunting,
    WindingUp { attack: Attack, target: Point, ticks: u32 },
    Charging { velocity: Point, ticks: u32 },
    Spinning { ticks: u32 },
    Resting { ticks: u32 },
}

/// What a monster is about to do. No monster does harm without one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Warning {
    pub shape: Shape,
    /// Time until it does.
    pub left_ticks: u32,
    /// The whole wind-up.
    pub total_ticks: u32,
}

/// The ground that a warning is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A blow on a circle: its middle, and its radius in pixels.
    Circle(Point, i32),
    /// A charge from the monster to here, as wide as its body.
    Lane(Point),
    /// A shot, or a fan of them, toward here.
    Aim(Point),
    /// The monster will appear here.
    Blink(Point),
    /// Something on all sides: a ring, a spiral or a summons.
    Burst,
}

impl Monster {
    /// Whether it has yet to notice the hero.
    pub fn is_asleep(&self) -> bool {
        self.stance == Stance::Asleep
    }

    pub fn is_arriving(&self) -> bool {
        matches!(self.stance, Stance::Arriving { .. })
    }

    /// Whether it is in the middle of a charge.
    pub fn is_charging(&self) -> bool {
        matches!(self.stance, Stance::Charging { .. })
    }

    /// What it is winding up to, if anything.
    pub fn warning(&self) -> Option<Warning> {
        let Stance::WindingUp { attack, target, ticks } = self.stance else { return None };
        let shape = match attack {
            Attack::Bite => Shape::Circle(target, self.bite_px()),
            Attack::Slam => Shape::Circle(target, rules::SLAM_PX),
            Attack::Charge => Shape::Lane(target),
            Attack::Shot | Attack::Fan => Shape::Aim(target),
            Attack::Blink => Shape::Blink(target),
            Attack::Ring | Attack::Spiral | Attack::Summon => Shape::Burst,
        };
        Some(Warning { shape, left_ticks: ticks, total_ticks: attack.timing().wind_up_ticks })
    }

    /// What a wound from it is put down to.
    pub(super) fn cause(&self) -> Cause {
        let comment = self.role.speaker.map(|speaker| Cause::Comment(self.species, speaker));
        comment.unwrap_or(Cause::Monster(self.species))
    }

    /// What it does in turn, besides biting.
    pub(super) fn specials(&self) -> &'static [Attack] {
        self.role.clout.map_or(self.species.specials(), Attack::of_elite)
    }

    /// Whether it can be pushed: it is small, awake and not committed to an attack.
    pub(super) fn is_loose(&self) -> bool {
        matches!(self.stance, Stance::Hunting | Stance::Resting { .. }) && !self.species.is_boss()
    }

    /// The radius of its bite. Even a boss's can be left on foot.
    pub(super) fn bite_px(&self) -> i32 {
        (self.species.radius_px() + 12).min(MAX_BITE_PX)
    }

    pub(super) fn is_touched(&self, from: Point, reach_px: i32) -> bool {
        self.hp > 0 && from.is_within(reach_px + self.species.radius_px(), self.at)
    }
}

impl Game {
    pub(super) fn post_guards(&mut self) {
        for Guard { species, post, role } in self.floor.guards.clone() {
            let might = self.might_of(species);
            let of_elite = |clout| might.of_elite(clout, self.run.depth, self.run.dungeon);
            let might = role.clout.map_or(might, of_elite);
            let guard = self.breed(species, post, might);
            self.monsters.push(Monster { is_guard: true, role, stance: Stance::Asleep, ..guard });
        }
    }

    /// Brings in one of the floor's monsters that does not count for the lock, if there is room.
    pub(super) fn spawn(&mut self, spot: Spot, strength_pct: i32) {
        if self.monsters.len() < rules::MAX_MONSTERS {
            let species = self.dice.species(self.run.depth);
            let might = self.might_of(species).scaled(strength_pct);
            let monster = self.breed(species, spot, might);
            self.monsters.push(monster);
            self.events.push(Event::Spawned(species, monster.at));
        }
    }

    fn might_of(&self, species: Species) -> Might {
        match self.run.mode {
            Mode::Normal | Mode::Ranked => species.might_at(self.run.depth),
            Mode::BossRush => species.might_in_rush(self.run.depth),
        }
    }

    fn breed(&mut self, species: Species, spot: Spot, might: Might) -> Monster {
        let Might { hp, damage, speed_px_s } = might;
        self.born += 1;
        Monster {
            id: self.born,
            species,
            at: spot.centre(),
            hp,
            max_hp: hp,
            is_guard: false,
            role: Role::default(),
            statuses: Statuses::default(),
            flinch_ticks: 0,
            damage,
            speed_px_s,
            stance: Stance::Arriving { ticks: ARRIVAL_TICKS },
            knockback: Point::default(),
            // Staggered, so that a pack does not fire as one.
            special_ticks: self.dice.span(20..=80).unsigned_abs(),
            specials_used: 0,
        }
    }
}
