//! What monsters do to the hero. Each attack is aimed as its wind-up starts, so it can be left.

use super::monster::Stance;
use super::{Game, Monster, motion};
use crate::crawler::rules::{self, BODY_PX, UNITS_PER_PX};
use crate::crawler::species::Attack;
use crate::crawler::{Event, Heading, Mode, Point, Species};

const BLINK_PX: i32 = 24;
const SPIN_TICKS: u32 = 72;
const SPIN_BEAT_TICKS: u32 = 6;
const SUMMONED: usize = 2;

pub(super) struct Timing {
    pub(super) wind_up_ticks: u32,
    /// The opening that it leaves afterwards.
    rest_ticks: u32,
    /// How near the hero must be for it to start.
    range_px: i32,
}

impl Attack {
    pub(super) fn timing(self) -> Timing {
        let (wind_up_ticks, rest_ticks, range_px) = match self {
            Self::Bite => (24, 18, 16),
            Self::Charge => (36, 45, 120),
            Self::Blink => (30, 4, 160),
            Self::Shot => (30, 20, 150),
            Self::Fan => (30, 15, 180),
            Self::Ring => (36, 20, 180),
            Self::Spiral => (36, 15, 180),
            Self::Summon => (40, 15, 180),
            Self::Slam => (54, 40, 180),
        };
        Timing { wind_up_ticks, rest_ticks, range_px }
    }

    fn rest(self) -> Stance {
        Stance::Resting { ticks: self.timing().rest_ticks }
    }
}

impl Game {
    /// The attack that a monster can start now, and where it aims.
    pub(super) fn choose_attack(
        &mut self,
        monster: &Monster,
        sees: bool,
    ) -> Option<(Attack, Point)> {
        let at = monster.at;
        let hero = self.avatar.at;
        let radius_px = monster.species.radius_px();
        let is_in_range = |it: &Attack| at.is_within(it.timing().range_px + radius_px, hero);
        let specials = monster.specials();
        let turn = (monster.specials_used as usize).checked_rem(specials.len());
        let special = turn.map(|turn| specials[turn]).filter(|_| monster.special_ticks == 0);
        let special = special.filter(|&it| sees || it == Attack::Blink).filter(is_in_range);
        let can_bite = sees || monster.species == Species::LostSoul;
        let attack = special.or(can_bite.then_some(Attack::Bite).filter(is_in_range))?;
        // From the very same point there would be no way to aim.
        let way = if hero == at { Heading::default().vector() } else { hero - at };
        Some(match attack {
            Attack::Bite => (attack, at + way.resized_px(radius_px + 6)),
            Attack::Charge => {
                (attack, at + way.resized(rules::CHARGE_PX_S * rules::CHARGE_TICKS as i32))
            }
            Attack::Blink => (attack, self.landing_near(hero, BLINK_PX)?),
            // Boss Rush is a duel.
            Attack::Summon if self.run.mode == Mode::BossRush => (Attack::Ring, hero),
            _ => (attack, at + way),
        })
    }

    pub(super) fn strike(
        &mut self,
        monster: &mut Monster,
        attack: Attack,
        target: Point,
    ) -> Stance {
        let way = target - monster.at;
        match attack {
            Attack::Bite => self.smash(monster, target, monster.bite_px()),
            Attack::Slam => self.smash(monster, target, rules::SLAM_PX),
            Attack::Shot => self.fire(monster, way, [0]),
            Attack::Fan => self.fire(monster, way, [-1, 0, 1]),
            Attack::Ring => self.fire(monster, way, 0..16),
            Attack::Blink => {
                self.events.push(Event::Blinked(monster.at, target));
                monster.at = target;
            }
            Attack::Summon => {
                for _ in 0..SUMMONED {
                    let place = self.landing_near(monster.at, 2 * BLINK_PX).unwrap_or(monster.at);
                    self.spawn(place.spot(), 100);
                }
            }
            Attack::Charge => {
                let velocity = way.resized(rules::CHARGE_PX_S);
                return Stance::Charging { velocity, ticks: rules::CHARGE_TICKS };
            }
            Attack::Spiral => return Stance::Spinning { ticks: SPIN_TICKS },
        }
        attack.rest()
    }

    /// A charge keeps to its lane, and ends early at a wall.
    pub(super) fn charge(&mut self, monster: &mut Monster, velocity: Point, ticks: u32) -> Stance {
        if ticks == 0 || !motion::fits(&self.floor, monster.at + velocity) {
            return Attack::Charge.rest();
        }
        monster.at = monster.at + velocity;
        if monster.is_touched(self.avatar.at, BODY_PX) {
            self.hit_hero(monster.damage, monster.cause());
        }
        Stance::Charging { velocity, ticks: ticks - 1 }
    }

    pub(super) fn spin(&mut self, monster: &Monster, ticks: u32) -> Stance {
        if ticks.is_multiple_of(SPIN_BEAT_TICKS) {
            let way = Heading::new((ticks / SPIN_BEAT_TICKS) as i32).vector();
            self.fire(monster, way, [0, 8]);
        }
        if ticks == 0 { Attack::Spiral.rest() } else { Stance::Spinning { ticks: ticks - 1 } }
    }

    fn smash(&mut self, monster: &Monster, at: Point, radius_px: i32) {
        self.events.push(Event::Struck(at, radius_px));
        if at.is_within(radius_px, self.avatar.at) {
            self.hit_hero(monster.damage, monster.cause());
        }
    }

    fn fire(&mut self, monster: &Monster, way: Point, turns: impl IntoIterator<Item = i32>) {
        // Long, so that turning it loses no precision.
        let way = way.resized(16 * UNITS_PER_PX);
        for turn in turns {
            self.launch(Some(monster.cause()), monster.at, way.turned(turn), monster.damage);
        }
        self.events.push(Event::Fired(monster.species, monster.at));
    }

    /// A place for a body, so far from a point and in the open, if one try finds one.
    fn landing_near(&mut self, middle: Point, distance_px: i32) -> Option<Point> {
        let place = middle + Heading::new(self.dice.span(0..=15)).vector().resized_px(distance_px);
        let is_free = motion::fits(&self.floor, place) && self.floor.is_clear(middle, place);
        (is_free && self.scent.get(place.spot()).is_some()).then_some(place)
    }
}
