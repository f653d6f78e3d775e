//! How monsters notice the hero and close in.

use super::monster::Stance;
use super::{Game, Monster, motion};
use crate::crawler::distances::Distances;
use crate::crawler::rules::{self, TILE_PX};
use crate::crawler::species::Attack;
use crate::crawler::{Event, Floor, Point, Species, Spot};

/// A monster further from the hero than this, on foot, has lost the trail.
const SCENT_STEPS: u16 = 26;
const WAKE_STEPS: u16 = 10;
/// A crawler this near starts to circle.
const FLANK_PX: i32 = 64;
/// A Bone Horror backs away inside the first distance, and stands still inside the second.
const SHY_PX: (i32, i32) = (48, 96);
const RETREAT_PCT: i32 = 50;
const JOSTLE_PX_S: i32 = 30;

pub(super) fn scent(floor: &Floor, hero: Spot) -> Distances {
    let is_open = |spot| !floor.tile(spot).is_solid();
    Distances::spread(&[hero], is_open, |_, steps| steps == SCENT_STEPS)
}

impl Game {
    pub(super) fn move_monsters(&mut self) {
        // By index, because a summons adds to the list.
        for index in 0..self.monsters.len() {
            for (_, hp) in self.monsters[index].statuses.pass(self.tape.ticks()) {
                self.wound(index, self.burn_bonus() - hp, false);
            }
            let mut monster = self.monsters[index];
            if monster.hp > 0 {
                self.reel(&mut monster);
                monster.stance = self.behave(&mut monster);
                self.monsters[index] = monster;
            }
        }
        self.jostle();
    }

    /// Plays one tick of a monster, and gives its next stance.
    fn behave(&mut self, monster: &mut Monster) -> Stance {
        if monster.is_asleep() {
            if !self.is_noticed_by(monster) {
                return Stance::Asleep;
            }
            self.events.push(Event::Woke(monster.species, monster.at));
        }
        monster.special_ticks = monster.special_ticks.saturating_sub(1);
        match monster.stance {
            Stance::Hunting => self.hunt(monster),
            Stance::WindingUp { attack, target, ticks: 1 } => self.strike(monster, attack, target),
            Stance::WindingUp { attack, target, ticks } => {
                Stance::WindingUp { attack, target, ticks: ticks - 1 }
            }
            Stance::Charging { velocity, ticks } => self.charge(monster, velocity, ticks),
            Stance::Spinning { ticks } => self.spin(monster, ticks),
            Stance::Asleep | Stance::Arriving { ticks: 1 } | Stance::Resting { ticks: 1 } => {
                Stance::Hunting
            }
            Stance::Arriving { ticks } => Stance::Arriving { ticks: ticks - 1 },
            Stance::Resting { ticks } => Stance::Resting { ticks: ticks - 1 },
        }
    }

    fn is_noticed_by(&self, monster: &Monster) -> bool {
        let senses = monster.species == Species::LostSoul
            && monster.at.is_within(i32::from(WAKE_STEPS) * TILE_PX, self.avatar.at);
        let smells = self.scent.get(monster.at.spot()).is_some_and(|steps| steps <= WAKE_STEPS);
        let is_roused =
            |other: &Monster| other.role.pack == monster.role.pack && !other.is_asleep();
        let is_called = monster.role.pack.is_some() && self.monsters.iter().any(is_roused);
        senses || smells || is_called || monster.hp < monster.max_hp
    }

    fn hunt(&mut self, monster: &mut Monster) -> Stance {
        let hero = self.avatar.at;
        let sees = monster.at.is_within(rules::SIGHT_TILES * TILE_PX, hero)
            && self.floor.is_clear(monster.at, hero);
        if let Some((attack, target)) = self.choose_attack(monster, sees) {
            if attack != Attack::Bite {
                monster.special_ticks = rules::SPECIAL_TICKS;
                monster.specials_used += 1;
            }
            self.events.push(Event::WoundUp(monster.species, monster.at));
            return Stance::WindingUp { attack, target, ticks: attack.timing().wind_up_ticks };
        }
        let (way, pace_pct) = self.approach(monster, sees);
        let ground_pct = match monster.species {
            Species::LostSoul => 100,
            _ => self.floor.tile(monster.at.spot()).speed_pct(),
        };
        let pct = pace_pct * ground_pct / 100 * monster.statuses.speed_pct() / 100;
        monster.at = shifted(&self.floor, monster, way.resized(monster.speed_px_s * pct / 100));
        Stance::Hunting
    }

    /// Which way a monster walks, and at what share of its speed.
    fn approach(&self, monster: &Monster, sees: bool) -> (Point, i32) {
        let at = monster.at;
        let hero = self.avatar.at;
        let straight = hero - at;
        match monster.species {
            Species::LostSoul => (straight, 100),
            _ if !sees => {
                let next = self.scent.downhill(at.spot());
                (next.map_or(Point::default(), |next| next.centre() - at), 100)
            }
            Species::ShadowCrawler if at.is_within(FLANK_PX, hero) => {
                (straight.turned(if monster.id.is_multiple_of(2) { 2 } else { -2 }), 150)
            }
            Species::BoneHorror if at.is_within(SHY_PX.0, hero) => (-straight, RETREAT_PCT),
            Species::BoneHorror if at.is_within(SHY_PX.1, hero) => (straight, 0),
            _ => (straight, 100),
        }
    }

    /// A blow pushes back a monster that is loose.
    fn reel(&self, monster: &mut Monster) {
        if monster.flinch_ticks > 0 {
            monster.flinch_ticks -= 1;
            if monster.is_loose() {
                monster.at = shifted(&self.floor, monster, monster.knockback);
            }
        }
    }

    /// Eases monsters off each other, so that a pack surrounds the hero and each can be seen.
    fn jostle(&mut self) {
        for index in 0..self.monsters.len() {
            let monster = &self.monsters[index];
            if !monster.is_loose() {
                continue;
            }
            let radius_px = monster.species.radius_px();
            let crowds = |other: &&Monster| {
                other.id != monster.id && other.is_touched(monster.at, radius_px)
            };
            if let Some(other) = self.monsters.iter().find(crowds) {
                // The nudge parts two that stand on the very same point.
                let away =
                    monster.at - other.at + Point { x: monster.id.cmp(&other.id) as i32, y: 0 };
                self.monsters[index].at = shifted(&self.floor, monster, away.resized(JOSTLE_PX_S));
            }
        }
    }
}

fn shifted(floor: &Floor, monster: &Monster, velocity: Point) -> Point {
    match monster.species {
        Species::LostSoul => monster.at + velocity,
        _ => motion::slide(floor, monster.at, velocity),
    }
}
