//! What heroes learn as they go down. Each picks one of three, six times in a run.

use serde::{Deserialize, Serialize};

use super::{Class, numbers};

/// It is stored by its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Talent {
    SpikedShield,
    Bulwark,
    Concussion,
    LastStand,
    Inferno,
    Blizzard,
    Shatter,
    Siphon,
    Overflow,
    Aegis,
    Smite,
    Vigil,
    Assassin,
    DeepCut,
    Evasion,
    TwinBlades,
    SecondWind,
    Riposte,
    Finisher,
    Herbalist,
    Momentum,
}

impl Talent {
    /// Those that any class can learn.
    pub(super) const COMMON: [Self; 5] =
        [Self::SecondWind, Self::Riposte, Self::Finisher, Self::Herbalist, Self::Momentum];

    /// Those that only this class can learn.
    pub(super) fn of(class: Class) -> [Self; 4] {
        match class {
            Class::Warrior => {
                [Self::SpikedShield, Self::Bulwark, Self::Concussion, Self::LastStand]
            }
            Class::Mage => [Self::Inferno, Self::Blizzard, Self::Shatter, Self::Siphon],
            Class::Healer => [Self::Overflow, Self::Aegis, Self::Smite, Self::Vigil],
            Class::Rogue => [Self::Assassin, Self::DeepCut, Self::Evasion, Self::TwinBlades],
        }
    }

    /// At most 13 characters.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it does, in at most 40 characters.
    pub fn help(self) -> String {
        self.words().1.replace('#', &numbers::talent(self).to_string())
    }

    /// `#` stands for its number.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::SpikedShield => ("Spiked Shield", "Taunt hits back for #% more of ATK"),
            Self::Bulwark => ("Bulwark", "Take #% less while you taunt"),
            Self::Concussion => ("Concussion", "Bash exposes the foe for # turns"),
            Self::LastStand => ("Last Stand", "Hit #% harder below half HP"),
            Self::Inferno => ("Inferno", "Firestorm hits #% harder"),
            Self::Blizzard => ("Blizzard", "Frost chills every foe for # turn"),
            Self::Shatter => ("Shatter", "Hit chilled foes #% harder"),
            Self::Siphon => ("Siphon", "Skills heal you for #% of the harm"),
            Self::Overflow => ("Overflow", "Mend heals all others for #% of it"),
            Self::Aegis => ("Aegis", "Ward shields #% more"),
            Self::Smite => ("Smite", "Your blows ignore #% of armour"),
            Self::Vigil => ("Vigil", "All heal #% after a fight is won"),
            Self::Assassin => ("Assassin", "Ambush hits unhurt foes #% harder"),
            Self::DeepCut => ("Deep Cut", "Expose lasts # more turns"),
            Self::Evasion => ("Evasion", "Take #% less from smash and sweep"),
            Self::TwinBlades => ("Twin Blades", "Attack hits #% harder"),
            Self::SecondWind => ("Second Wind", "# more use of a skill in each fight"),
            Self::Riposte => ("Riposte", "Defend hits back for #% of a blow"),
            Self::Finisher => ("Finisher", "Hit foes below half HP #% harder"),
            Self::Herbalist => ("Herbalist", "Your potions heal #% more"),
            Self::Momentum => ("Momentum", "A kill by Attack earns # skill use"),
        }
    }
}
