//! The four classes.

use serde::{Deserialize, Serialize};

use super::{Skill, numbers};

/// What a hero or a monster brings to a fight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// HP when unhurt.
    pub hp: u32,
    /// Damage dealt, before the target's DEF.
    pub atk: u32,
    /// Taken off each blow.
    pub def: u32,
}

/// A hero's calling. A party may have several of one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    /// Takes the blows.
    Warrior,
    /// Clears crowds.
    Mage,
    /// Keeps the rest standing.
    Healer,
    /// Fells one foe, and knows what is next door.
    Rogue,
}

impl Class {
    pub const ALL: [Self; 4] = [Self::Warrior, Self::Mage, Self::Healer, Self::Rogue];

    pub fn name(self) -> &'static str {
        ["Warrior", "Mage", "Healer", "Rogue"][self as usize]
    }

    /// Its stats on the first floor.
    pub fn stats(self) -> Stats {
        numbers::class(self).start
    }

    pub fn skills(self) -> [Skill; 2] {
        match self {
            Self::Warrior => [Skill::Taunt, Skill::Bash],
            Self::Mage => [Skill::Firestorm, Skill::Frost],
            Self::Healer => [Skill::Mend, Skill::Ward],
            Self::Rogue => [Skill::Ambush, Skill::Expose],
        }
    }
}
