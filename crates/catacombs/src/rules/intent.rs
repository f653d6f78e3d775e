//! What a monster is about to do. It settles that a turn ahead, for the heroes to answer.

/// What a monster will do this turn, once the heroes have acted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// Hit its victim.
    Attack,
    /// Hit its victim very hard. One who defends takes little, and leaves it exposed.
    Smash,
    /// Hit everyone.
    Sweep,
    /// Turn plain attacks aside, and hit back at each.
    Parry,
    /// Strengthen every monster, unless it is struck first.
    Roar,
    /// Heal the most wounded monster, unless it is struck first.
    Pray,
    /// Hit its victim and take some of their gold.
    Steal,
    /// Leave, with what it has stolen.
    Escape,
    /// Nothing yet: a smash comes next.
    WindUp,
    /// Nothing yet: a burst is coming.
    Swell,
    /// Die, and hit everyone through their armour.
    Burst,
}

impl Intent {
    /// In at most 7 characters, or 5 if it does harm.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// How to answer it, in at most 56 characters.
    pub fn advice(self) -> Option<&'static str> {
        Some(self.words().1).filter(|advice| !advice.is_empty())
    }

    /// Whether it calls for an answer this turn.
    pub fn is_urgent(self) -> bool {
        !matches!(self, Self::Attack | Self::Steal | Self::WindUp | Self::Swell)
    }

    /// Whether it goes for one hero, so that a taunt can draw it.
    pub fn has_victim(self) -> bool {
        matches!(self, Self::Attack | Self::Smash | Self::Steal)
    }

    pub fn hits_everyone(self) -> bool {
        matches!(self, Self::Sweep | Self::Burst)
    }

    pub(super) fn is_broken_by_a_blow(self) -> bool {
        matches!(self, Self::Roar | Self::Pray)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Attack => ("hit", ""),
            Self::Smash => ("smash", "Defend blocks most of a smash, and exposes the foe."),
            Self::Sweep => ("sweep", "A sweep hits everyone. Defend, Ward or stop it."),
            Self::Parry => ("parry", "It hits back at an Attack. Use a skill, or another foe."),
            Self::Roar => ("roar", "A roar makes every foe stronger. Any hit stops it."),
            Self::Pray => ("heal", "It is about to heal a foe. Any hit stops it."),
            Self::Steal => ("steal", ""),
            Self::Escape => ("escape", "It is about to run with your gold. Kill or stop it."),
            Self::WindUp => ("wind up", "It does nothing now, and smashes next turn."),
            Self::Swell => ("swell", ""),
            Self::Burst => ("burst", "A burst hits all, through armour. Kill it, or defend."),
        }
    }
}
