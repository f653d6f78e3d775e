//! What the bot does in a fight. It forecasts the turn for each thing that it could do, and weighs
//! every outcome in the party's HP.

use crate::rules::fight::Blow;
use crate::rules::numbers::*;
use crate::rules::{
    Action, Aim, Fight, Fighter, Hero, Intent, Item, Monster, Prospect, Run, Seat, Skill,
};

/// Below this share of their HP, a hero is in trouble.
const DESPERATE_PCT: u32 = 30;
/// What a hero's last hit point is worth, where the first is worth 100.
const LAST_HP_PCT: i64 = 300;
/// A death, in the hero's full HP.
const DEATH_PCT: i64 = 200;
/// A potion that is kept, in the HP that it heals.
const POTION_PCT: i64 = 170;
/// A use of a skill that a later turn will want, in a hero's share of the monsters' menace.
const SKILL_USE_PCT: i64 = 60;

pub(super) fn action(run: &Run, fight: &Fight, seat: Seat) -> Action {
    let tactician = Tactician::new(run, fight, seat);
    if tactician.should_flee() && run.floor().has_way_down() {
        return Action::Flee;
    }
    tactician.options().max_by_key(|&action| tactician.worth(action)).unwrap_or(Action::Defend)
}

/// A fight as one hero sees it, with what the others have chosen so far. Worths are in hundredths
/// of a hit point.
struct Tactician<'a> {
    heroes: &'a [Hero],
    fight: &'a Fight,
    seat: Seat,
    depth: u32,
    /// What each monster does to the party in a usual turn.
    menace: [i64; MAX_GROUP],
    /// What the party does to a monster in a usual turn.
    party_blow: i64,
    /// In hundredths.
    turns_left: i64,
}

impl<'a> Tactician<'a> {
    fn new(run: &'a Run, fight: &'a Fight, seat: Seat) -> Self {
        let heroes = run.heroes();
        let living = || heroes.iter().filter(|hero| hero.is_alive()).map(Hero::stats);
        let party = living().count() as u32;
        let hero_def = living().map(|stats| stats.def).sum::<u32>() / party;
        let monster_def = fight.living().map(|(_, it)| it.stats.def).max().unwrap_or(0);
        let blows = living().map(|stats| Blow::new(stats.atk, 100, monster_def).usual());
        let party_blow = i64::from(blows.sum::<u32>());
        let monsters_hp = i64::from(fight.living().map(|(_, it)| it.hp).sum::<u32>());
        let mut menace = [0; MAX_GROUP];
        for (index, monster) in fight.living() {
            menace[index] = usual_harm(fight, monster, party, hero_def);
        }
        let turns_left = (100 * monsters_hp / party_blow).clamp(100, 600);
        Self { heroes, fight, seat, depth: run.floor().depth(), menace, party_blow, turns_left }
    }

    fn living(&self) -> impl Iterator<Item = (Seat, &Hero)> {
        self.heroes.iter().enumerate().filter(|(_, hero)| hero.is_alive())
    }

    /// Whether to give up a fight is for people to say, while any of them stands.
    fn should_flee(&self) -> bool {
        self.heroes[self.seat].potions() == 0
            && self.turns_left > 200
            && self.living().all(|(_, hero)| hero.is_bot && hero.health_pct() < DESPERATE_PCT)
    }

    /// Of two that are worth the same, the later is taken.
    fn options(&self) -> impl Iterator<Item = Action> {
        let hero = &self.heroes[self.seat];
        let foes = || self.fight.living().map(|(index, _)| index);
        let mut options = vec![Action::Defend];
        options.extend((hero.potions() > 0).then_some(Action::Potion(self.seat)));
        for skill in hero.class.skills().into_iter().filter(|_| self.skill_uses() > 0) {
            let at = |target| Action::Skill(skill, Some(target));
            match skill.aim() {
                Aim::Nobody => options.push(Action::Skill(skill, None)),
                Aim::Monster => options.extend(foes().map(Fighter::Monster).map(at)),
                Aim::Hero => options.extend(self.living().map(|it| at(Fighter::Hero(it.0)))),
            }
        }
        options.into_iter().chain(foes().map(Action::Attack))
    }

    fn skill_uses(&self) -> i64 {
        self.fight.skill_uses(self.seat).into()
    }

    fn worth(&self, action: Action) -> i64 {
        let mut plan = self.fight.plan();
        plan[self.seat] = Some(action);
        let forecast = self.fight.forecast(self.heroes, &plan, self.depth);
        let progress =
            self.fight.living().map(|(at, it)| self.progress(at, it, forecast.monsters[at]));
        let health = self.living().map(|(seat, hero)| {
            let healing = plan.iter().enumerate().map(|(by, &it)| self.healing(by, it, seat));
            let healed = (hero.hp + healing.sum::<u32>()).min(hero.stats().hp);
            health_worth(hero, healed.saturating_sub(at_worst(forecast.harm[seat])))
        });
        progress.sum::<i64>() + health.sum::<i64>() - self.price(action)
    }

    /// What the turn does towards being rid of a monster, and of its harm in the turns to come.
    fn progress(&self, index: usize, monster: &Monster, prospect: Prospect) -> i64 {
        let hp = i64::from(monster.hp);
        let later = prospect.conditions.next_turn();
        let undecided = self.living().filter(|&(seat, _)| self.fight.action(seat).is_none());
        let others_pct = 100 * (undecided.count() as i64 - 1) / self.living().count() as i64;
        let is_exposed = prospect.conditions.is_exposed();
        let exposed_pct =
            i64::from(later.exposed_turns.min(2)) * 100 + i64::from(is_exposed) * others_pct;
        let exposure = self.party_blow * exposed_pct * i64::from(EXPOSED_PCT - 100) / 10_000;
        let wounds = (i64::from(prospect.wounds) + exposure).min(hp);
        // The escort runs when its master falls.
        let all: i64 = self.menace.iter().sum();
        let menace = if monster.species.is_boss() { all } else { self.menace[index] };
        let mut worth = menace * self.turns_left * wounds / hp;
        if !prospect.is_doomed {
            let chilled_turns = (100 * i64::from(later.chilled_turns)).min(self.turns_left - 100);
            worth += self.menace[index] * chilled_turns * i64::from(100 - CHILLED_PCT) / 100;
        }
        if !prospect.is_doomed && !prospect.is_stopped {
            worth -= match monster.intent {
                Intent::Roar => all * i64::from(ROAR_PCT) * self.turns_left / 100,
                Intent::Pray => all * i64::from(PRAYER_PCT),
                Intent::Escape => 100 * i64::from(monster.stolen_gold.iter().sum::<u32>()) / 2,
                _ => 0,
            };
        }
        worth
    }

    /// The HP that one hero's action gives to another.
    fn healing(&self, healer: Seat, action: Option<Action>, patient: Seat) -> u32 {
        match action {
            Some(Action::Potion(seat)) if seat == patient => self.potion_hp(healer),
            Some(Action::Skill(Skill::Mend, target)) if target == Some(Fighter::Hero(patient)) => {
                mend_hp(self.depth)
            }
            _ => 0,
        }
    }

    fn potion_hp(&self, seat: Seat) -> u32 {
        let hero = &self.heroes[seat];
        hero.best_slot(Item::Potion(0)).map_or(0, |slot| hero.potion_hp(slot))
    }

    /// What an action uses up.
    fn price(&self, action: Action) -> i64 {
        match action {
            Action::Potion(_) => i64::from(self.potion_hp(self.seat)) * POTION_PCT,
            Action::Skill(..) if 100 * self.skill_uses() < self.turns_left => {
                self.menace.iter().sum::<i64>() * SKILL_USE_PCT / self.living().count() as i64
            }
            _ => 0,
        }
    }
}

/// What a monster does to the party in a turn, over the round of its moves.
fn usual_harm(fight: &Fight, monster: &Monster, party: u32, def: u32) -> i64 {
    let moves = species(monster.species).moves;
    let harm = |&intent: &Intent| {
        let victims = if intent.hits_everyone() { party } else { intent.has_victim().into() };
        victims * Blow::new(fight.atk(monster), intent_force_pct(intent), def).usual()
    };
    1 + i64::from(moves.iter().map(harm).sum::<u32>()) / moves.len() as i64
}

/// Harm as it is after bad rolls.
fn at_worst(harm: u32) -> u32 {
    harm * SPREAD_PCT.1 / 100
}

/// Each hit point is worth more than the one above it.
fn health_worth(hero: &Hero, hp: u32) -> i64 {
    let full = i64::from(hero.stats().hp);
    let wounds = full - i64::from(hp);
    let death = if hp == 0 { full * DEATH_PCT } else { 0 };
    -100 * wounds - (LAST_HP_PCT - 100) * wounds * wounds / (2 * full) - death
}
