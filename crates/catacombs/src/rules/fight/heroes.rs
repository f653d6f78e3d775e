//! The heroes' half of a turn.

use super::blow::{Blow, attack_verb};
use super::turn::Turn;
use crate::rules::dice::share;
use crate::rules::numbers::*;
use crate::rules::{Action, Fighter, Intent, Item, Seat, Skill, Talent, Tone};

impl Turn<'_> {
    /// Notes everyone's targets before the first blow, so that it too earns the teamwork bonus.
    pub(super) fn take_aim(&mut self) {
        for (seat, action) in self.plan.into_iter().enumerate() {
            if action.and_then(Action::skill) == Some(Skill::Firestorm) {
                self.attackers.iter_mut().for_each(|seats| seats[seat] = true);
            } else if let Some(index) = action.and_then(Action::foe) {
                self.attackers[index][seat] = true;
            }
        }
    }

    pub(super) fn hero_acts(&mut self, seat: Seat, action: Action) {
        match action {
            Action::Flee => {}
            Action::Defend => {
                self.log.say(Tone::Plain, format!("{} defends.", self.heroes[seat].name));
            }
            Action::Potion(patient) => self.use_potion(seat, patient),
            Action::Attack(index) => self.attack_foe(seat, index),
            Action::Skill(skill, target) => {
                self.fight.stances[seat].skill_uses -= 1;
                match skill {
                    Skill::Taunt => self.taunt(seat),
                    Skill::Firestorm => self.firestorm(seat),
                    Skill::Frost => self.spread_frost(seat),
                    Skill::Mend => self.mend(seat, target),
                    Skill::Ward => self.ward(seat),
                    Skill::Ambush => self.scout(seat),
                    Skill::Bash | Skill::Expose => {}
                }
                if let Some(index) = action.foe().and_then(|chosen| self.foe(chosen)) {
                    self.strike(seat, index, Some(skill));
                }
            }
        }
    }

    /// The chosen monster while it stands, else the weakest that is not parrying.
    fn foe(&self, chosen: usize) -> Option<usize> {
        let by_preference = self.fight.living().min_by_key(|&(index, monster)| {
            (index != chosen, monster.intent == Intent::Parry, monster.hp)
        });
        by_preference.map(|(index, _)| index)
    }

    /// The chosen hero while they stand, else the worst hurt.
    fn patient(&self, chosen: Option<Seat>) -> Option<Seat> {
        let living = (0..self.heroes.len()).filter(|&seat| self.heroes[seat].is_alive());
        living.min_by_key(|&seat| (Some(seat) != chosen, self.heroes[seat].health_pct()))
    }

    fn attack_foe(&mut self, seat: Seat, chosen: usize) {
        let Some(index) = self.foe(chosen) else { return };
        // A parry answers the blow that was struck, whatever was meant.
        self.plan[seat] = Some(Action::Attack(index));
        self.strike(seat, index, None);
        if !self.fight.monsters[index].is_alive() {
            self.fight.stances[seat].skill_uses += self.heroes[seat].talent(Talent::Momentum);
        }
    }

    fn strike(&mut self, seat: Seat, index: usize, skill: Option<Skill>) {
        self.attackers[index][seat] = true;
        let is_teamwork = self.attackers[index].iter().filter(|&&it| it).count() > 1;
        let hero = &mut self.heroes[seat];
        let monster = &mut self.fight.monsters[index];
        let blow = Blow::by_hero(hero, skill, monster, monster.conditions);
        let hp = blow.times_if(is_teamwork, TEAMWORK_PCT).roll(self.dice);
        let note = match monster.conditions {
            it if skill.is_none() && monster.intent == Intent::Parry && !it.is_stunned => {
                " (parried)"
            }
            it if it.is_exposed() => " (exposed)",
            _ if is_teamwork => " (co-op)",
            _ => "",
        };
        monster.conditions.suffer(hero, skill);
        if skill.is_some() {
            hero.heal(share(hp.min(monster.hp), hero.talent(Talent::Siphon)));
        }
        let verb = skill.map_or(attack_verb(hero.class), Skill::verb);
        let text = format!("{} {verb} {} for {hp}{note}.", hero.name, monster.name);
        self.wound_monster(seat, index, hp, text);
    }

    fn taunt(&mut self, seat: Seat) {
        self.fight.stances[seat].taunt_turns = TAUNT_TURNS;
        let name = &self.heroes[seat].name;
        self.log.say(Tone::Strike, format!("{name} roars a challenge. Every head turns."));
    }

    fn firestorm(&mut self, seat: Seat) {
        self.log.say(Tone::Strike, format!("{} calls down a firestorm!", self.heroes[seat].name));
        for index in 0..self.fight.monsters.len() {
            if self.fight.monsters[index].is_alive() {
                self.strike(seat, index, Some(Skill::Firestorm));
            }
        }
    }

    fn spread_frost(&mut self, seat: Seat) {
        let turns = self.heroes[seat].talent(Talent::Blizzard);
        self.fight.monsters.iter_mut().for_each(|monster| monster.conditions.chill(turns));
    }

    fn mend(&mut self, seat: Seat, chosen: Option<Fighter>) {
        let patient = self.patient(chosen.and_then(Fighter::seat)).unwrap_or(seat);
        let hp = mend_hp(self.floor.depth());
        let healed = self.heroes[patient].heal(hp);
        self.heroes[seat].totals.healed += healed;
        let cured = self.fight.stances[patient].ailment.take();
        let cured = cured.map(|(it, _)| format!(", no longer {}", it.name())).unwrap_or_default();
        let whom = if patient == seat { "their own wounds" } else { &self.heroes[patient].name };
        let text = format!("{} mends {whom}: +{healed} HP{cured}.", self.heroes[seat].name);
        self.log.say_hp(Tone::Heal, Fighter::Hero(patient), self.heroes[patient].hp, text);

        let overflow = share(hp, self.heroes[seat].talent(Talent::Overflow));
        for other in (0..self.heroes.len()).filter(|&other| other != patient) {
            let hero = &mut self.heroes[other];
            let healed = if hero.is_alive() { hero.heal(overflow) } else { 0 };
            if healed > 0 {
                let text = format!("It flows on to {}: +{healed} HP.", hero.name);
                self.log.say_hp(Tone::Heal, Fighter::Hero(other), hero.hp, text);
                self.heroes[seat].totals.healed += healed;
            }
        }
    }

    fn ward(&mut self, seat: Seat) {
        let hp = self.heroes[seat].ward_hp(self.floor.depth());
        self.shields = self.shields.map(|shield| shield.max(hp));
        let text = format!("{} shields everyone against {hp}.", self.heroes[seat].name);
        self.log.say(Tone::Heal, text);
    }

    fn scout(&mut self, seat: Seat) {
        let rooms = self.floor.scout();
        if rooms > 0 {
            let rooms = if rooms == 1 { "a room".into() } else { format!("{rooms} rooms") };
            let text = format!("{} slips away and scouts {rooms} nearby.", self.heroes[seat].name);
            self.log.say(Tone::Plain, text);
        }
    }

    fn use_potion(&mut self, seat: Seat, chosen: Seat) {
        let patient = self.patient(Some(chosen)).unwrap_or(seat);
        let name = self.heroes[seat].name.clone();
        let slot = self.heroes[seat].best_slot(Item::Potion(0));
        let Some(slot) = slot.filter(|_| self.heroes[patient].wounds() > 0) else {
            let text = format!("{name} finds no wound, and keeps the potion.");
            return self.log.say(Tone::Plain, text);
        };
        let hp = self.heroes[seat].potion_hp(slot);
        self.heroes[seat].bag.remove(slot);
        let drinker = &mut self.heroes[patient];
        let healed = drinker.heal(hp);
        let text = if patient == seat {
            format!("{name} drinks a potion: +{healed} HP.")
        } else {
            format!("{name} tosses {} a potion: +{healed} HP.", drinker.name)
        };
        self.log.say_hp(Tone::Heal, Fighter::Hero(patient), drinker.hp, text);
    }
}
