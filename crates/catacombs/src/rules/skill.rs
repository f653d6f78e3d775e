//! The eight skills: two for each class, which draw on one stock of uses in a fight.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Skill {
    Taunt,
    Bash,
    Firestorm,
    Frost,
    Mend,
    Ward,
    Ambush,
    Expose,
}

/// What a skill is pointed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Nobody,
    Monster,
    /// One living hero, who may be the user.
    Hero,
}

impl Skill {
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it does, in at most 30 characters.
    pub fn help(self) -> &'static str {
        self.words().1
    }

    pub fn aim(self) -> Aim {
        match self {
            Self::Taunt | Self::Firestorm => Aim::Nobody,
            Self::Mend => Aim::Hero,
            Self::Bash | Self::Frost | Self::Ward | Self::Ambush | Self::Expose => Aim::Monster,
        }
    }

    pub(super) fn verb(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Taunt => ("Taunt", "draw all blows for two turns", "taunts"),
            Self::Bash => ("Bash", "hit, and stop the foe's move", "bashes"),
            Self::Firestorm => ("Firestorm", "hit every foe", "burns"),
            Self::Frost => ("Frost", "hit, and halve the foe's blows", "chills"),
            Self::Mend => ("Mend", "heal and cure one hero", "mends"),
            Self::Ward => ("Ward", "hit, and shield all this turn", "dazzles"),
            Self::Ambush => ("Ambush", "hit through armour, and scout", "ambushes"),
            Self::Expose => ("Expose", "hit, and all hit it harder", "exposes"),
        }
    }
}
