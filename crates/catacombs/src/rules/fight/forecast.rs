//! How a turn would go if every roll were the usual one. Screens show it, and bots weigh it.

use super::blow::{Blow, Guard};
use super::{Fight, Plan, acting_order};
use crate::rules::dice::share;
use crate::rules::numbers::{MAX_GROUP, MAX_PARTY, OFF_BALANCE_TURNS, SPREAD_PCT};
use crate::rules::{Action, Conditions, Hero, Intent, Seat, Skill, Talent};

#[derive(Debug, Clone, Default)]
pub struct Forecast {
    /// By index in [`Fight::monsters`].
    pub monsters: [Prospect; MAX_GROUP],
    /// The HP that monsters take from each seat.
    pub harm: [u32; MAX_PARTY],
}

/// One monster's turn.
#[derive(Debug, Clone, Copy, Default)]
pub struct Prospect {
    /// The HP that heroes take from it.
    pub wounds: u32,
    /// Whether even the worst rolls kill it before it acts.
    pub is_doomed: bool,
    /// Whether it lives, and loses its move.
    pub is_stopped: bool,
    /// Whom it goes for, after taunts.
    pub victim: Option<Seat>,
    /// Its hardest blow, before any Ward.
    pub blow: u32,
    pub(in crate::rules) conditions: Conditions,
}

impl Fight {
    /// For the actions that have been chosen so far. Whoever has not chosen does nothing.
    pub(in crate::rules) fn forecast(&self, heroes: &[Hero], plan: &Plan, depth: u32) -> Forecast {
        let mut forecast = Forecast::default();
        for (index, monster) in self.living() {
            forecast.monsters[index].conditions = monster.conditions;
        }
        let mut shield = 0;
        for (seat, action) in acting_order(*plan) {
            let hero = &heroes[seat];
            if action.skill() == Some(Skill::Ward) {
                shield = hero.ward_hp(depth).max(shield);
            }
            self.foresee_action(hero, action, &mut forecast);
        }
        for (index, _) in self.living() {
            self.foresee_intent(heroes, plan, index, &mut forecast);
        }
        forecast.harm = forecast.harm.map(|harm| harm.saturating_sub(shield));
        forecast
    }

    fn foresee_action(&self, hero: &Hero, action: Action, forecast: &mut Forecast) {
        let skill = action.skill();
        for (index, monster) in self.living() {
            let prospect = &mut forecast.monsters[index];
            if action.foe() == Some(index) || skill == Some(Skill::Firestorm) {
                prospect.wounds += Blow::by_hero(hero, skill, monster, prospect.conditions).usual();
                prospect.conditions.suffer(hero, skill);
            }
            if skill == Some(Skill::Frost) {
                prospect.conditions.chill(hero.talent(Talent::Blizzard));
            }
        }
    }

    fn foresee_intent(&self, heroes: &[Hero], plan: &Plan, index: usize, forecast: &mut Forecast) {
        let monster = &self.monsters[index];
        let intent = monster.intent;
        let prospect = &mut forecast.monsters[index];
        let is_taunting = |seat: Seat| {
            self.is_taunting(seat) || plan[seat].and_then(Action::skill) == Some(Skill::Taunt)
        };
        let taunter = (0..heroes.len()).find(|&seat| is_taunting(seat));
        prospect.victim = intent.has_victim().then(|| taunter.unwrap_or(monster.victim));
        prospect.is_doomed = share(prospect.wounds, SPREAD_PCT.0) >= monster.hp;
        prospect.is_stopped = !prospect.is_doomed && prospect.conditions.stops(intent);
        if prospect.is_doomed || prospect.is_stopped {
            return;
        }
        for (seat, hero) in heroes.iter().enumerate().filter(|(_, hero)| hero.is_alive()) {
            let is_parried = intent == Intent::Parry && plan[seat] == Some(Action::Attack(index));
            if !(is_parried || intent.hits_everyone() || prospect.victim == Some(seat)) {
                continue;
            }
            let is_defending = plan[seat] == Some(Action::Defend);
            let guard = Guard { is_defending, is_taunting: is_taunting(seat) };
            let blow = self.blow(monster, prospect.conditions, hero, guard).usual();
            forecast.harm[seat] += blow;
            prospect.blow = prospect.blow.max(blow);
            prospect.wounds += Blow::in_return(hero, guard, monster).map_or(0, Blow::usual);
            if is_defending && intent == Intent::Smash {
                prospect.conditions.expose(OFF_BALANCE_TURNS);
            }
        }
    }
}
