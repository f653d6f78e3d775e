//! What a player can ask for, and why they may not have it.

use super::{Direction, Skill};

/// A hero's index in [`Run::heroes`](super::Run::heroes).
pub type Seat = usize;

/// Someone on either side of a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fighter {
    Hero(Seat),
    /// An index in [`Fight::monsters`](super::Fight::monsters).
    Monster(usize),
}

impl Fighter {
    pub(super) fn seat(self) -> Option<Seat> {
        match self {
            Self::Hero(seat) => Some(seat),
            Self::Monster(_) => None,
        }
    }
}

/// What a hero does with a turn. If its target falls first, it goes to the next best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Hits the monster of this index.
    Attack(usize),
    /// Uses one of the class's skills, on the target that its [`Aim`](super::Aim) calls for. Mend
    /// with `None` goes to the worst hurt.
    Skill(Skill, Option<Fighter>),
    /// Uses the strongest potion in the bag on a hero.
    Potion(Seat),
    /// Tries to lead the whole party out.
    Flee,
    /// Halves the damage taken and keeps ailments off. A hero who does not choose does this.
    Defend,
}

impl Action {
    pub fn skill(self) -> Option<Skill> {
        match self {
            Self::Skill(skill, _) => Some(skill),
            _ => None,
        }
    }

    /// The one monster that it strikes.
    pub(super) fn foe(self) -> Option<usize> {
        match self {
            Self::Attack(index) | Self::Skill(_, Some(Fighter::Monster(index))) => Some(index),
            _ => None,
        }
    }
}

/// A player's wish. A dead hero's player can still walk the party, and nothing else.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// Exploring: moves the party by one tile.
    Step(Direction),
    /// Exploring: takes the stairs, if [`Run::can_descend`](super::Run::can_descend).
    Descend,
    /// Exploring: opens the shop again, if [`Run::can_trade`](super::Run::can_trade).
    Trade,
    /// Fighting: chooses this turn's action, or changes it.
    Act(Action),
    /// Choosing: takes the offer of this index, at once.
    Choose(usize),
    /// Shopping: buys the ware of this index on the hero's own shelf.
    Buy(usize),
    /// Shopping: sells what is in this slot of the bag.
    Sell(usize),
    /// Shopping: is ready to go.
    Leave,
    /// Outside a fight: drinks the potion in this slot of the bag.
    Drink(usize),
    /// Outside a fight: hands what is in this slot of the bag to another hero.
    Give(usize, Seat),
    /// Outside a fight: throws away what is in this slot of the bag.
    Drop(usize),
}

/// Why a [`Command`] changed nothing. The message is for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Denied {
    #[error("A party has one to four heroes.")]
    PartySize,
    #[error("You cannot do that just now.")]
    NotNow,
    #[error("There is nothing like that to pick.")]
    NoSuchThing,
    #[error("A wall is in the way.")]
    Wall,
    #[error("Stand on the stairs (>) to go down.")]
    NoStairs,
    #[error("You have fallen. You will rise on the next floor.")]
    Dead,
    #[error("You are frozen for this turn.")]
    Frozen,
    #[error("Your skills are spent until the next fight.")]
    SkillSpent,
    #[error("That takes a potion.")]
    NoPotion,
    #[error("There is no wound to heal.")]
    Unhurt,
    #[error("You do not have the gold.")]
    TooPoor,
    #[error("That would kill you.")]
    TooWeak,
    #[error("Your bag is full. Sell, give or drop something.")]
    BagFull,
    #[error("Their bag is full. Give it to someone else, or keep it.")]
    TheirBagFull,
}
