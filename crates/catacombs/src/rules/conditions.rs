//! What heroes have done to a monster, other than wound it.

use super::numbers::{CHILL_TURNS, EXPOSE_TURNS};
use super::{Hero, Intent, Skill, Talent};

/// Turns are counted with the one in which a condition begins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Conditions {
    pub(super) exposed_turns: u32,
    pub(super) chilled_turns: u32,
    pub(super) is_stunned: bool,
    pub(super) is_struck: bool,
    is_wary: bool,
}

impl Conditions {
    /// Whether it takes more from every blow.
    pub fn is_exposed(self) -> bool {
        self.exposed_turns > 0
    }

    /// Whether its blows are weaker.
    pub fn is_chilled(self) -> bool {
        self.chilled_turns > 0
    }

    /// Whether it was bashed last turn, so that no Bash stops it in this one.
    pub fn is_wary(self) -> bool {
        self.is_wary
    }

    pub(super) fn stops(self, intent: Intent) -> bool {
        self.is_stunned || self.is_struck && intent.is_broken_by_a_blow()
    }

    /// Takes in what a hero's blow leaves behind.
    pub(super) fn suffer(&mut self, hero: &Hero, skill: Option<Skill>) {
        self.is_struck = true;
        match skill {
            Some(Skill::Bash) => {
                self.is_stunned = !self.is_wary;
                self.expose(hero.talent(Talent::Concussion));
            }
            Some(Skill::Frost) => self.chill(CHILL_TURNS),
            Some(Skill::Expose) => self.expose(EXPOSE_TURNS + hero.talent(Talent::DeepCut)),
            _ => {}
        }
    }

    pub(super) fn expose(&mut self, turns: u32) {
        self.exposed_turns = self.exposed_turns.max(turns);
    }

    pub(super) fn chill(&mut self, turns: u32) {
        self.chilled_turns = self.chilled_turns.max(turns);
    }

    pub(super) fn next_turn(self) -> Self {
        Self {
            exposed_turns: self.exposed_turns.saturating_sub(1),
            chilled_turns: self.chilled_turns.saturating_sub(1),
            is_wary: self.is_stunned,
            ..Self::default()
        }
    }
}
