//! The monsters' half of a turn.

use super::blow::{Blow, Guard};
use super::turn::Turn;
use crate::rules::dice::share;
use crate::rules::numbers::{self, *};
use crate::rules::{Action, Ailment, Fighter, Intent, Relic, Seat, Species, Tone};

impl Turn<'_> {
    pub(super) fn monster_acts(&mut self, index: usize) {
        let monster = &self.fight.monsters[index];
        let name = monster.name.clone();
        let species = monster.species;
        match monster.intent {
            intent if monster.conditions.stops(intent) => {
                self.log.say(Tone::Strike, format!("{name} reels, and loses its move."));
            }
            Intent::Attack | Intent::Smash | Intent::Steal => self.hit_victim(index),
            Intent::Parry => self.hit_each(index, |action| action == Some(Action::Attack(index))),
            Intent::WindUp | Intent::Swell => {}
            Intent::Roar => {
                self.fight.roars += 1;
                self.log.say(Tone::Danger, format!("{name} roars! Every foe hits harder."));
            }
            Intent::Pray => match self.fight.prayer_target(index) {
                Some(patient) => self.heal(patient, PRAYER_PCT, &format!("{name} prays over")),
                None => self.log.say(Tone::Plain, format!("{name} prays, too late.")),
            },
            Intent::Escape => {
                let gold: u32 = monster.stolen_gold.iter().sum();
                self.depart(index, format!("{name} slips away with {gold} gold!"));
            }
            Intent::Burst => {
                self.depart(index, format!("{name} bursts in a cloud of spores!"));
                self.hit_each(index, |_| true);
            }
            Intent::Sweep => {
                self.log.say(Tone::Danger, format!("{name} sweeps the room!"));
                self.hit_each(index, |_| true);
                let lich = &self.fight.monsters[index];
                if species == Species::Archlich && lich.is_alive() && lich.wounds() > 0 {
                    self.heal(index, LICH_HEAL_PCT, "Stolen life flows into");
                }
            }
        }
    }

    /// The blow lands where it was shown, or on nobody.
    fn hit_victim(&mut self, index: usize) {
        let monster = &self.fight.monsters[index];
        let taunter = (0..self.heroes.len()).find(|&seat| self.fight.is_taunting(seat));
        let seat = taunter.unwrap_or(monster.victim);
        if self.heroes[seat].is_alive() {
            self.hit(index, seat);
        } else {
            self.log.say(Tone::Plain, format!("{} strikes at the air.", monster.name));
        }
    }

    /// Hits the living heroes for whose action `is_hit` holds.
    fn hit_each(&mut self, index: usize, is_hit: impl Fn(Option<Action>) -> bool) {
        let is_burst = self.fight.monsters[index].intent == Intent::Burst;
        for seat in 0..self.heroes.len() {
            let can_strike = is_burst || self.fight.monsters[index].is_alive();
            if can_strike && self.heroes[seat].is_alive() && is_hit(self.plan[seat]) {
                self.hit(index, seat);
            }
        }
    }

    fn hit(&mut self, index: usize, seat: Seat) {
        let is_defending = self.plan[seat] == Some(Action::Defend);
        let guard = Guard { is_defending, is_taunting: self.fight.is_taunting(seat) };
        let hero = &self.heroes[seat];
        let monster = &self.fight.monsters[index];
        let (species, intent) = (monster.species, monster.intent);
        let rolled = self.fight.blow(monster, monster.conditions, hero, guard).roll(self.dice);
        let shielded = rolled.min(self.shields[seat]);
        self.shields[seat] -= shielded;
        let hp = rolled - shielded;

        let is_blocked = is_defending && intent == Intent::Smash;
        let verb = match intent {
            Intent::Smash => "smashes",
            Intent::Parry => "hits back at",
            _ => species.verb(),
        };
        let note = match () {
            () if is_blocked => " (blocked)",
            () if is_defending => " (halved)",
            () if shielded > 0 => " (warded)",
            () => "",
        };
        self.wound_hero(seat, hp, format!("{} {verb} {} for {hp}{note}.", monster.name, hero.name));
        if let Some(ailment) = species.ailment().filter(|_| !is_defending && hp > 0) {
            self.afflict(seat, ailment);
        }
        if intent == Intent::Steal {
            self.steal(index, seat);
        }
        if is_blocked {
            let monster = &mut self.fight.monsters[index];
            monster.conditions.expose(OFF_BALANCE_TURNS);
            self.log.say(Tone::Triumph, format!("{} is off balance, and exposed!", monster.name));
        }
        self.hit_back(seat, guard, index);
    }

    fn hit_back(&mut self, seat: Seat, guard: Guard, index: usize) {
        let hero = &self.heroes[seat];
        let monster = &self.fight.monsters[index];
        let blow = Blow::in_return(hero, guard, monster);
        if let Some(blow) = blow.filter(|_| hero.is_alive() && monster.is_alive()) {
            let hp = blow.roll(self.dice);
            self.wound_monster(seat, index, hp, format!("{} hits back for {hp}.", hero.name));
        }
    }

    fn afflict(&mut self, seat: Seat, ailment: Ailment) {
        let hero = &self.heroes[seat];
        let stance = &mut self.fight.stances[seat];
        // Whoever has just lost a turn to the ice is spared, or they might never move again.
        let is_spared = !hero.is_alive() || self.plan[seat].is_none();
        if is_spared || stance.ailment.is_some() || !self.dice.chance(AILMENT_PCT) {
            return;
        }
        if ailment == Ailment::Poisoned && hero.relics.contains(&Relic::Bezoar) {
            return self
                .log
                .say(Tone::Heal, format!("{}'s Bezoar soaks up the poison.", hero.name));
        }
        stance.ailment = Some((ailment, numbers::ailment(ailment).0));
        self.log.say(Tone::Danger, format!("{} is {}!", hero.name, ailment.name()));
    }

    fn steal(&mut self, index: usize, seat: Seat) {
        let thief = &mut self.fight.monsters[index];
        let hero = &mut self.heroes[seat];
        let gold = share(hero.gold, THEFT_PCT);
        if gold > 0 {
            hero.gold -= gold;
            thief.stolen_gold[seat] += gold;
            self.log
                .say(Tone::Hurt, format!("{} lifts {gold} gold from {}.", thief.name, hero.name));
        }
    }

    fn heal(&mut self, index: usize, pct: u32, how: &str) {
        let monster = &mut self.fight.monsters[index];
        let healed = share(monster.stats.hp, pct).min(monster.wounds());
        monster.hp += healed;
        let text = format!("{how} {}: +{healed} HP.", monster.name);
        self.log.say_hp(Tone::Danger, Fighter::Monster(index), monster.hp, text);
    }

    /// It is out of the fight, and pays no bounty.
    fn depart(&mut self, index: usize, text: String) {
        self.fight.monsters[index].hp = 0;
        self.log.say_hp(Tone::Danger, Fighter::Monster(index), 0, text);
    }
}
