//! Thread Crawler: a Reddit thread becomes a dungeon.
//!
//! A [`Dungeon`] is a seed, a count of comments and their [`Chains`]. A [`Run`] through it is what
//! is saved between floors. A [`Game`] is one [`Floor`] in play: it takes an [`Input`] each tick,
//! tells what happened as [`Event`]s, and keeps a [`Tape`] that [`Game::replay`] turns into the
//! same game again. What outlives a run is in the [`Vault`].

mod ability;
mod achievement;
mod boon;
mod chain;
mod distances;
mod dungeon;
mod event;
mod floor;
mod game;
mod generator;
mod geometry;
mod hero;
mod input;
mod item;
mod luck;
mod modifier;
mod omen;
pub mod rules;
mod run;
mod sight;
mod species;
mod status;
mod synergy;
mod tape;
mod theme;
mod tile;
mod trail;
mod vault;
mod ware;
mod weapon;
pub mod wire;

pub use self::ability::Ability;
pub use self::achievement::Achievement;
pub use self::boon::{Boon, Duo};
pub use self::chain::{Chain, Chains, Speaker};
pub use self::dungeon::{Dungeon, Mention};
pub use self::event::{Cause, Denial, Event};
pub use self::floor::{BadPicture, Floor, Guard, Role, Room, RoomKind};
pub use self::game::{
    Avatar, Combo, Game, Lock, Loot, Missile, Monster, Patch, Prompt, Shape, Stats, Timer, Warning,
};
pub use self::geometry::{Heading, Point, Spot};
pub use self::hero::{Buff, Hero};
pub use self::input::{Action, Input};
pub use self::item::Item;
pub use self::modifier::Modifier;
pub use self::omen::{Effect, Omen};
pub use self::run::{Ending, Mode, Run, Tally};
pub use self::sight::Sight;
pub use self::species::Species;
pub use self::status::{Status, Statuses};
pub use self::synergy::Synergy;
pub use self::tape::{BadTape, Tape};
pub use self::theme::Theme;
pub use self::tile::Tile;
pub use self::trail::Trail;
pub use self::vault::{NoSale, Upgrade, Vault};
pub use self::ware::Ware;
pub use self::weapon::{Rarity, Weapon, WeaponKind};
