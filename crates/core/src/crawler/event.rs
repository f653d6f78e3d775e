//! What a tick tells, for particles, sound and toasts.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Achievement, Boon, Duo, Effect, Item, Omen, Point, Room, Speaker, Species, Spot,
    Status, Synergy, Ware,
};

/// Something that happened in a tick. One with no place happened where the hero is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// The hero swung, the way the avatar now faces.
    Swung,
    /// The hero began a roll.
    Dodged,
    /// The hero used an ability.
    Cast(Ability),
    /// A monster took damage.
    Hit {
        at: Point,
        damage: i32,
        crit: bool,
    },
    /// A monster died.
    Killed {
        at: Point,
        species: Species,
        is_elite: bool,
        gold: i32,
        xp: i32,
    },
    /// The hero lost this much HP.
    Hurt(i32, Cause),
    /// A shield took a hit.
    Blocked,
    /// The hero got this much HP back.
    Healed(i32),
    /// The hero got a status.
    Afflicted(Status),
    /// The hero reached this level.
    LevelledUp(u8),
    Chose(Boon),
    /// The boon just chosen completed a duo.
    Paired(Duo),
    /// A boon's blast on a circle of this radius in pixels.
    Blasted(Point, i32),
    /// Crosspost leapt from the first place to the second.
    Arced(Point, Point),
    /// The combo reached 3, 5, 8, 12 or 20.
    ComboMilestone(u32),
    /// A monster noticed the hero. For a boss, this is its entrance.
    Woke(Species, Point),
    /// A monster of a wave, of the tall grass or of a summons is arriving.
    Spawned(Species, Point),
    /// A monster began to wind up: see [`Monster::warning`](super::Monster::warning).
    WoundUp(Species, Point),
    Fired(Species, Point),
    /// A monster blinked from the first place to the second.
    Blinked(Point, Point),
    /// A monster's blow landed on a circle of this radius in pixels, whether it hit or not.
    Struck(Point, i32),
    /// This wave began, from 1.
    Wave(u32),
    /// A fifth of the time is left.
    Hurry,
    /// The time ran out.
    Collapsing,
    Unlocked,
    /// The last of the floor's own monsters died. This much gold is paid at the exit.
    Greed(i32),
    /// The hero came into a room for the first time.
    Entered(Room),
    SecretFound(Spot),
    /// A tile became another, so a cached drawing of it is stale.
    TileChanged(Spot),
    /// A chest gave this much gold, and its item lies there.
    ChestOpened(Spot, i32),
    /// A power tile or a bonus tile gave this.
    Empowered(Effect),
    /// A random event, and what came of it.
    Omen(Omen, Effect),
    /// The hero refused a heal, and now has this many risk tokens.
    Refused(u8),
    /// The hero stepped on the stairs: send the tape so far.
    Saved,
    PickedUp(Item),
    /// The hero used or wielded something. A bomb reaches [`BOMB_PX`](super::rules::BOMB_PX).
    Used(Item),
    Bought(Ware),
    /// A synergy began to work.
    Synergy(Synergy),
    /// The hero shadow-stepped to the exit from here.
    ShadowStepped(Point),
    /// An achievement that the player did not have.
    Achieved(Achievement),
    /// An action could not be done.
    Denied(Denial),
    /// The floor is over: see [`Game::result`](super::Game::result).
    Ended,
}

/// What hurt the hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// A monster, or its missile.
    Monster(Species),
    Trap,
    Lava,
    Spikes,
    /// The status.
    Poison,
    /// The status.
    Burn,
    /// The floor, once its time is up.
    Collapse,
    /// A random event.
    Omen,
    /// A monster that is a comment, or its missile.
    Comment(Species, Speaker),
}

impl Cause {
    /// Words that can follow "Killed by".
    pub fn name(self) -> &'static str {
        match self {
            Self::Monster(species) | Self::Comment(species, _) => species.name(),
            Self::Trap => "a trap",
            Self::Lava => "lava",
            Self::Spikes => "spikes",
            Self::Poison => "poison",
            Self::Burn => "fire",
            Self::Collapse => "the collapsing floor",
            Self::Omen => "bad luck",
        }
    }
}

/// Why an action could not be done. It prints as a line for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    /// Too few monsters are dead, or the boss lives.
    #[error("The exit is locked. Follow the thread to its guards.")]
    ExitLocked,
    /// The thread is too quiet.
    #[error("This chest opens on a thread with 20 comments.")]
    ChestLocked,
    #[error("The curse on this floor spoils it.")]
    Cursed,
    /// Healing would be wasted.
    #[error("You are not hurt.")]
    Unhurt,
    /// A shield would be wasted.
    #[error("Your shield is whole.")]
    Shielded,
    /// The hero has 16 risk tokens.
    #[error("You can carry no more risk.")]
    RiskFull,
    #[error("Your bag is full.")]
    BagFull,
    /// The hero lacks the synergy.
    #[error("Shadow Step takes a Shadow Dagger and a Compass.")]
    NoShadowStep,
    /// The floor has no merchant.
    #[error("There is no merchant on this floor.")]
    NoMerchant,
    #[error("That is sold out.")]
    SoldOut,
    /// The price is more than the hero has.
    #[error("You need more gold for that.")]
    TooDear,
}
