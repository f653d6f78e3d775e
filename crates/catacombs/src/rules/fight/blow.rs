//! How hard a blow is. A turn rolls it, and a forecast takes the usual figure.

use super::Fight;
use crate::rules::dice::{FloorDice, share};
use crate::rules::numbers::{self, *};
use crate::rules::{Class, Conditions, Hero, Intent, Monster, Skill, Talent};

/// In hundredths of a hit point, so that it is rounded once.
#[derive(Debug, Clone, Copy)]
pub(in crate::rules) struct Blow(u32);

/// How a hero meets a blow.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Guard {
    pub(super) is_defending: bool,
    pub(super) is_taunting: bool,
}

impl Blow {
    pub(in crate::rules) fn new(atk: u32, force_pct: u32, def: u32) -> Self {
        Self((atk * force_pct).saturating_sub(def * 100).max(100))
    }

    /// With a skill, or with none for a plain attack.
    pub(super) fn by_hero(
        hero: &Hero,
        skill: Option<Skill>,
        monster: &Monster,
        conditions: Conditions,
    ) -> Self {
        let pierced_pct =
            if skill == Some(Skill::Ambush) { 100 } else { hero.talent(Talent::Smite) };
        let def = share(monster.stats.def, 100 - pierced_pct);
        let talents = [
            (Talent::TwinBlades, skill.is_none()),
            (Talent::Inferno, skill == Some(Skill::Firestorm)),
            (Talent::Assassin, skill == Some(Skill::Ambush) && monster.wounds() == 0),
            (Talent::Shatter, conditions.is_chilled()),
            (Talent::LastStand, hero.health_pct() < 50),
            (Talent::Finisher, monster.hp < monster.wounds()),
        ];
        let bonuses = talents.into_iter().filter(|&(_, applies)| applies);
        let bonus_pct: u32 = bonuses.map(|(talent, _)| hero.talent(talent)).sum();
        let is_parried = skill.is_none() && monster.intent == Intent::Parry;
        Self::new(hero.stats().atk, skill.map_or(100, numbers::skill_force_pct), def)
            .times(100 + bonus_pct)
            .times_if(conditions.is_exposed(), EXPOSED_PCT)
            .times_if(skill == Some(Skill::Ambush) && conditions.is_stunned, BACKSTAB_PCT)
            .times_if(is_parried && !conditions.is_stunned, PARRIED_PCT)
    }

    /// What a hero who taunts, or has learnt to riposte, gives back to a monster that hits them.
    pub(super) fn in_return(hero: &Hero, guard: Guard, monster: &Monster) -> Option<Self> {
        let taunt_pct = HIT_BACK_PCT + hero.talent(Talent::SpikedShield);
        let pct = u32::from(guard.is_taunting) * taunt_pct
            + u32::from(guard.is_defending) * hero.talent(Talent::Riposte);
        (pct > 0).then(|| Self::new(hero.stats().atk, 100, monster.stats.def).times(pct))
    }

    pub(super) fn times(self, pct: u32) -> Self {
        Self(share(self.0, pct))
    }

    pub(super) fn times_if(self, applies: bool, pct: u32) -> Self {
        if applies { self.times(pct) } else { self }
    }

    /// Never less than 1.
    pub(in crate::rules) fn usual(self) -> u32 {
        share(self.0, 1).max(1)
    }

    pub(super) fn roll(self, dice: &mut FloorDice) -> u32 {
        self.times(dice.between(SPREAD_PCT)).usual()
    }
}

impl Fight {
    /// What a monster's intent does to a hero whom it reaches.
    pub(super) fn blow(
        &self,
        monster: &Monster,
        conditions: Conditions,
        hero: &Hero,
        guard: Guard,
    ) -> Blow {
        let intent = monster.intent;
        let def = if intent == Intent::Burst { 0 } else { hero.stats().def };
        let defended_pct = if intent == Intent::Smash { BLOCKED_PCT } else { DEFENDED_PCT };
        let can_evade = matches!(intent, Intent::Smash | Intent::Sweep);
        Blow::new(self.atk(monster), numbers::intent_force_pct(intent), def)
            .times_if(conditions.is_chilled(), CHILLED_PCT)
            .times_if(guard.is_defending, defended_pct)
            .times_if(guard.is_taunting, 100 - hero.talent(Talent::Bulwark))
            .times_if(can_evade, 100 - hero.talent(Talent::Evasion))
    }

    /// A monster's ATK this turn.
    pub fn atk(&self, monster: &Monster) -> u32 {
        let fury_pct = FURY_PCT * self.turn.saturating_sub(CALM_TURNS);
        share(monster.stats.atk, 100 + fury_pct + ROAR_PCT * self.roars)
    }
}

/// The verb for a class's plain attack.
pub(super) fn attack_verb(class: Class) -> &'static str {
    match class {
        Class::Warrior => "strikes",
        Class::Mage => "blasts",
        Class::Healer => "thumps",
        Class::Rogue => "stabs",
    }
}
