//! Between two turns, each monster settles what it will do, and to whom.

use super::Fight;
use crate::rules::dice::FloorDice;
use crate::rules::log::Log;
use crate::rules::numbers::{self, CALM_TURNS, HUNT_WEAKEST_PCT};
use crate::rules::{Hero, Intent, Seat, Tone};

impl Fight {
    pub(super) fn plan_turn(&mut self, heroes: &[Hero], dice: &mut FloorDice, log: &mut Log) {
        self.turn += 1;
        for stance in &mut self.stances {
            stance.action = None;
            stance.taunt_turns = stance.taunt_turns.saturating_sub(1);
        }
        if self.turn == CALM_TURNS + 1 {
            log.say(Tone::Danger, "This has gone on too long. They hit harder with every turn.");
        }
        for index in 0..self.monsters.len() {
            let intent = self.next_intent(index);
            let monster = &mut self.monsters[index];
            monster.intent = intent;
            monster.conditions = monster.conditions.next_turn();
            if monster.is_alive() && intent.has_victim() {
                monster.victim = pick_victim(heroes, dice);
            }
        }
    }

    fn next_intent(&self, index: usize) -> Intent {
        let monster = &self.monsters[index];
        let moves = numbers::species(monster.species).moves;
        // A pack is out of step, so that each turn asks something else. A countdown starts at its top.
        let is_countdown = matches!(moves.last(), Some(Intent::Escape | Intent::Burst));
        let head_start = if is_countdown { 0 } else { index };
        match moves[(self.turn as usize - 1 + head_start) % moves.len()] {
            Intent::Escape if monster.stolen_gold.iter().all(|&gold| gold == 0) => Intent::Steal,
            Intent::Pray if self.prayer_target(index).is_none() => Intent::Attack,
            intent => intent,
        }
    }

    /// The monster with the worst wounds, other than the priest. Bosses are past praying for.
    pub(super) fn prayer_target(&self, priest: usize) -> Option<usize> {
        let hurt = self.living().filter(|&(at, it)| at != priest && it.wounds() > 0);
        let ordinary = hurt.filter(|(_, monster)| !monster.species.is_boss());
        ordinary.max_by_key(|(_, monster)| monster.wounds()).map(|(index, _)| index)
    }
}

/// Sometimes the living hero with the least HP, else any.
fn pick_victim(heroes: &[Hero], dice: &mut FloorDice) -> Seat {
    let living = Vec::from_iter((0..heroes.len()).filter(|&seat| heroes[seat].is_alive()));
    let weakest = living.iter().copied().min_by_key(|&seat| heroes[seat].hp);
    let victim = if dice.chance(HUNT_WEAKEST_PCT) { weakest } else { dice.pick(&living) };
    victim.expect("a fight ends when the last hero falls")
}
