//! A run, as it is saved between floors.

use serde::{Deserialize, Serialize};

use super::rules::{BOSS_RUSH, KEY_FLOORS};
use super::{Achievement, Cause, Dungeon, Hero, Vault};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema), schema(as = CrawlerMode))]
pub enum Mode {
    /// The dungeon, with the Vault's upgrades.
    Normal,
    /// The dungeon without them, for the ladder.
    Ranked,
    /// The three bosses in a row, with upgrades. It takes a win to unlock.
    BossRush,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// Through the last floor's exit.
    Won,
    /// With no HP left.
    Died(Cause),
}

/// What a run has come to so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub kills: u32,
    /// Gold collected, spent or not.
    pub gold: u32,
    pub best_combo: u32,
    /// Time on the floors that are over.
    pub ticks: u32,
}

/// A run at the top of a floor, or at its end. [`Game::new`](super::Game::new) plays it on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The thread, with the count of comments that it had when the run began.
    pub dungeon: Dungeon,
    pub mode: Mode,
    /// Decides loot and the rolls of combat.
    pub seed: u64,
    /// The floor, from 0.
    pub depth: u8,
    pub hero: Hero,
    pub tally: Tally,
    /// The player's kills before this run, which count toward an achievement.
    pub earlier_kills: u32,
    /// All that the player has earned, in this run or before it.
    pub achievements: Vec<Achievement>,
    /// None while it goes on.
    pub ending: Option<Ending>,
}

impl Run {
    /// A new run, or none if the Vault has not unlocked that mode.
    pub fn start(dungeon: Dungeon, mode: Mode, seed: u64, vault: &Vault) -> Option<Self> {
        let hero = match mode {
            Mode::BossRush if !vault.has_boss_rush() => return None,
            Mode::Normal | Mode::BossRush => Hero::new(vault),
            Mode::Ranked => Hero::new(&Vault::default()),
        };
        Some(Self {
            dungeon,
            mode,
            seed,
            depth: 0,
            hero,
            tally: Tally::default(),
            earlier_kills: vault.kills,
            achievements: vault.achievements.clone(),
            ending: None,
        })
    }

    /// The floor as the player sees it, from 1.
    pub fn floor(&self) -> u8 {
        self.depth.saturating_add(1)
    }

    /// How many floors it takes to win.
    pub fn floors(&self) -> u8 {
        match self.mode {
            Mode::Normal | Mode::Ranked => self.dungeon.floors(),
            Mode::BossRush => BOSS_RUSH.len() as u8,
        }
    }

    /// How many floors it has left by their exits.
    pub fn floors_cleared(&self) -> u8 {
        if self.ending == Some(Ending::Won) { self.floor() } else { self.depth }
    }

    /// The keys that it brings to the Vault.
    pub fn keys(&self) -> u32 {
        KEY_FLOORS.iter().filter(|&&floor| floor <= self.floors_cleared()).count() as u32
    }
}
