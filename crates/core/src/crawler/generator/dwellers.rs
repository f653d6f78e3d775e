//! Who is on a floor, and what is in store there.

use super::Site;
use super::furniture::BUSY_ROOMS;
use crate::crawler::floor::Area;
use crate::crawler::modifier::Twist;
use crate::crawler::{Modifier, Omen, Species, Spot, rules};

const OMENS: usize = 2;
/// Guards stand in packs of about this many, which is what makes combos.
const PACK: i32 = 4;
const TRIES: usize = 20;

impl Site {
    pub(super) fn roll_fortunes(&mut self) {
        self.floor.modifier = Some(self.dice.pick(&Modifier::ALL));
        let mut steps = 0;
        for _ in 0..OMENS {
            steps += self.dice.span(rules::OMEN_STEPS).unsigned_abs();
            self.floor.omens.push((steps, self.dice.pick(&Omen::ALL)));
        }
    }

    pub(super) fn invite_merchant(&mut self) {
        if self.dice.percent(rules::MERCHANT_PCT) && self.depth >= rules::MERCHANT_FROM_FLOOR - 1 {
            self.floor.merchant = Some(self.floor.spawn.offset(-2, -2));
        }
    }

    pub(super) fn post_guards(&mut self) {
        let twist = Twist::of(self.floor.modifier);
        let count =
            rules::guard_count(self.depth, self.dungeon.multiplier_pct(), twist.monsters_pct);
        let packs = ((count + PACK - 1) / PACK).clamp(2, BUSY_ROOMS as i32 - 1);
        let rooms: Vec<_> = self.route.iter().copied().skip(1).take(packs as usize).collect();
        if let Some(boss) = self.boss() {
            self.floor.guards.push((boss, self.floor.exit.offset(0, -1)));
        }
        for room in rooms.into_iter().cycle().take(count as usize) {
            let guard = (self.dice.species(self.depth), self.post_in(room));
            self.floor.guards.push(guard);
        }
    }

    fn boss(&self) -> Option<Species> {
        let floor = self.depth.saturating_add(1);
        let last = (self.dungeon.floors(), Species::OriginalPoster);
        rules::BOSS_FLOORS.into_iter().chain([last]).find(|it| it.0 == floor).map(|it| it.1)
    }

    /// A free tile, or else the room's corner, where nothing is ever put.
    fn post_in(&mut self, room: Area) -> Spot {
        for _ in 0..TRIES {
            let spot = self.spot_in(room);
            if self.is_bare(spot) && self.floor.guards.iter().all(|(_, post)| *post != spot) {
                return spot;
            }
        }
        room.corner
    }
}
