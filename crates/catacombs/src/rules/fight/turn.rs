//! The order of a turn: heroes, flight, ailments, monsters.

use super::{Fight, Outcome, Plan, acting_order};
use crate::rules::dice::{FloorDice, share};
use crate::rules::log::Log;
use crate::rules::numbers::{self, CLOAK_PCT, FLEE_PCT, MAX_GROUP, MAX_PARTY};
use crate::rules::{Action, Ailment, Floor, Hero, Relic, Seat, Tone};

/// All that a turn can change.
pub(super) struct Turn<'a> {
    pub(super) fight: &'a mut Fight,
    pub(super) heroes: &'a mut [Hero],
    pub(super) floor: &'a mut Floor,
    pub(super) dice: &'a mut FloorDice,
    pub(super) log: &'a mut Log,
    /// `None` for the dead and the frozen.
    pub(super) plan: Plan,
    /// What is left of each hero's Ward.
    pub(super) shields: [u32; MAX_PARTY],
    /// For each monster, which seats are going for it.
    pub(super) attackers: [[bool; MAX_PARTY]; MAX_GROUP],
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        fight: &'a mut Fight,
        heroes: &'a mut [Hero],
        floor: &'a mut Floor,
        dice: &'a mut FloorDice,
        log: &'a mut Log,
    ) -> Self {
        let plan = std::array::from_fn(|seat| {
            let can_act = heroes.get(seat).is_some_and(Hero::is_alive) && !fight.is_frozen(seat);
            can_act.then(|| fight.action(seat).unwrap_or(Action::Defend))
        });
        let (shields, attackers) = Default::default();
        Self { fight, heroes, floor, dice, log, plan, shields, attackers }
    }

    pub(super) fn play(mut self) -> Option<Outcome> {
        self.take_aim();
        for (seat, action) in acting_order(self.plan) {
            self.hero_acts(seat, action);
            if let Some(outcome) = self.outcome() {
                return Some(outcome);
            }
        }
        if self.try_to_flee() {
            return Some(Outcome::Fled);
        }
        (0..self.heroes.len()).for_each(|seat| self.suffer_ailment(seat));
        for index in 0..self.fight.monsters.len() {
            if self.outcome().is_none() && self.fight.monsters[index].is_alive() {
                self.monster_acts(index);
            }
        }
        self.outcome()
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        if self.heroes.iter().any(Hero::is_alive) {
            self.fight.living().next().is_none().then_some(Outcome::Won)
        } else {
            Some(Outcome::Lost)
        }
    }

    /// One roll, however many try.
    fn try_to_flee(&mut self) -> bool {
        let Some(seat) = self.plan.iter().position(|&it| it == Some(Action::Flee)) else {
            return false;
        };
        let name = &self.heroes[seat].name;
        let is_out = self.dice.chance(FLEE_PCT);
        if is_out {
            self.log.say(Tone::Plain, format!("{name} finds a gap, and you run for the door."));
        } else {
            self.log.say(Tone::Hurt, format!("{name} looks for a way out, and finds none."));
        }
        is_out
    }

    fn suffer_ailment(&mut self, seat: Seat) {
        let hero = &self.heroes[seat];
        let stance = &mut self.fight.stances[seat];
        let Some((ailment, turns)) = stance.ailment else { return };
        stance.ailment = (turns > 1).then(|| (ailment, turns - 1));
        let hp = share(hero.base_stats.hp, numbers::ailment(ailment).1);
        let (cause, hp) = match ailment {
            Ailment::Frozen => {
                return self
                    .log
                    .say(Tone::Hurt, format!("{} struggles out of the ice.", hero.name));
            }
            Ailment::Poisoned => ("Poison gnaws", hp),
            Ailment::Burning if hero.relics.contains(&Relic::Cloak) => {
                ("Fire singes", share(hp, CLOAK_PCT))
            }
            Ailment::Burning => ("Fire sears", hp),
        };
        let text = format!("{cause} {} for {hp}.", hero.name);
        self.wound_hero(seat, hp, text);
    }
}
