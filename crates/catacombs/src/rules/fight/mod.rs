//! A fight: the heroes choose, and then a turn plays out.

mod blow;
mod forecast;
mod heroes;
mod intents;
mod monsters;
mod turn;
mod wounds;

pub(super) use self::blow::Blow;
pub use self::forecast::{Forecast, Prospect};
use self::turn::Turn;
use super::dice::FloorDice;
use super::log::Log;
use super::monster::describe_group;
use super::numbers::{MAX_PARTY, SKILL_USES};
use super::{
    Action, Ailment, Aim, Conditions, Denied, Fighter, Floor, Hero, Monster, Seat, Skill, Talent,
    Tone,
};

/// What each seat does in a turn.
pub(super) type Plan = [Option<Action>; MAX_PARTY];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Won,
    Fled,
    Lost,
}

/// What a hero has only for the length of a fight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Stance {
    action: Option<Action>,
    skill_uses: u32,
    taunt_turns: u32,
    /// With the turns that it has left.
    ailment: Option<(Ailment, u32)>,
}

/// A fight between two turns.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fight {
    monsters: Vec<Monster>,
    stances: Vec<Stance>,
    turn: u32,
    /// How many were not stopped.
    roars: u32,
}

impl Fight {
    pub(super) fn new(
        monsters: Vec<Monster>,
        heroes: &[Hero],
        dice: &mut FloorDice,
        log: &mut Log,
    ) -> Self {
        log.say(Tone::Danger, format!("You face {}!", describe_group(&monsters)));
        let stance = |hero: &Hero| Stance {
            skill_uses: SKILL_USES + hero.talent(Talent::SecondWind),
            ..Stance::default()
        };
        let stances = heroes.iter().map(stance).collect();
        let mut fight = Self { monsters, stances, turn: 0, roars: 0 };
        fight.plan_turn(heroes, dice, log);
        fight
    }

    /// One to five. The dead keep their places.
    pub fn monsters(&self) -> &[Monster] {
        &self.monsters
    }

    /// The turn that is being chosen, from 1.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// What a hero has chosen for this turn.
    pub fn action(&self, seat: Seat) -> Option<Action> {
        self.stance(seat).action
    }

    /// How many more times a hero can use a skill.
    pub fn skill_uses(&self, seat: Seat) -> u32 {
        self.stance(seat).skill_uses
    }

    pub fn ailment(&self, seat: Seat) -> Option<Ailment> {
        self.stance(seat).ailment.map(|(ailment, _)| ailment)
    }

    /// Whether a hero's taunt holds for this turn.
    pub fn is_taunting(&self, seat: Seat) -> bool {
        self.stance(seat).taunt_turns > 0
    }

    /// What has been chosen so far.
    pub(super) fn plan(&self) -> Plan {
        std::array::from_fn(|seat| self.action(seat))
    }

    pub(super) fn is_waiting_for(&self, seat: Seat) -> bool {
        self.action(seat).is_none() && !self.is_frozen(seat)
    }

    pub(super) fn has_boss(&self) -> bool {
        self.monsters.iter().any(|monster| monster.species.is_boss())
    }

    /// The monsters that still stand, with their indices.
    pub(super) fn living(&self) -> impl Iterator<Item = (usize, &Monster)> + Clone {
        self.monsters.iter().enumerate().filter(|(_, monster)| monster.is_alive())
    }

    /// Those who keep the room when the party flees, their wounds healed.
    pub(super) fn survivors(&self) -> Vec<Monster> {
        let conditions = Conditions::default();
        self.living().map(|(_, it)| Monster { hp: it.stats.hp, conditions, ..it.clone() }).collect()
    }

    /// A target that has fallen will do: the action then goes to the next best.
    pub(super) fn choose(
        &mut self,
        heroes: &[Hero],
        seat: Seat,
        action: Action,
    ) -> Result<(), Denied> {
        let is_foe = |index: usize| index < self.monsters.len();
        let is_friend = |seat: Seat| seat < heroes.len();
        let has_target = match action {
            _ if self.is_frozen(seat) => return Err(Denied::Frozen),
            Action::Skill(..) if self.skill_uses(seat) == 0 => return Err(Denied::SkillSpent),
            Action::Potion(_) if heroes[seat].potions() == 0 => return Err(Denied::NoPotion),
            Action::Potion(patient) if heroes.get(patient).is_some_and(|it| it.wounds() == 0) => {
                return Err(Denied::Unhurt);
            }
            Action::Attack(index) => is_foe(index),
            Action::Potion(patient) => is_friend(patient),
            Action::Skill(skill, _) if !heroes[seat].class.skills().contains(&skill) => false,
            Action::Skill(skill, target) => match (skill.aim(), target) {
                (Aim::Monster, Some(Fighter::Monster(index))) => is_foe(index),
                (Aim::Hero, Some(Fighter::Hero(patient))) => is_friend(patient),
                (Aim::Hero | Aim::Nobody, None) => true,
                _ => false,
            },
            Action::Flee | Action::Defend => true,
        };
        if !has_target {
            return Err(Denied::NoSuchThing);
        }
        self.stances[seat].action = Some(action);
        Ok(())
    }

    /// Gives how the fight ended, if it did.
    pub(super) fn play_turn(
        &mut self,
        heroes: &mut [Hero],
        floor: &mut Floor,
        dice: &mut FloorDice,
        log: &mut Log,
    ) -> Option<Outcome> {
        let outcome = Turn::new(self, heroes, floor, dice, log).play();
        if outcome.is_none() {
            self.plan_turn(heroes, dice, log);
        }
        outcome
    }

    fn stance(&self, seat: Seat) -> Stance {
        self.stances.get(seat).copied().unwrap_or_default()
    }

    fn is_frozen(&self, seat: Seat) -> bool {
        self.ailment(seat) == Some(Ailment::Frozen)
    }
}

/// By seat, but those who open a monster up go first, so that nobody gains by where they sit.
fn acting_order(plan: Plan) -> impl Iterator<Item = (Seat, Action)> {
    let actions = plan.into_iter().enumerate().filter_map(|(seat, it)| Some((seat, it?)));
    let opens = |(_, it): &(Seat, Action)| matches!(it.skill(), Some(Skill::Expose | Skill::Bash));
    actions.clone().filter(opens).chain(actions.filter(move |it| !opens(it)))
}

#[cfg(test)]
mod tests;
