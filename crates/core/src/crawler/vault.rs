//! What outlives a run.

use serde::{Deserialize, Serialize};

use super::{Achievement, Mode, Run, rules};

/// Something that the Vault sells, a level at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum Upgrade {
    MaxHp,
    /// Harder swings.
    Attack,
    /// Softer hits.
    Defense,
    /// Faster feet.
    Speed,
    /// More slots.
    BagSize,
}

struct Row {
    name: &'static str,
    blurb: &'static str,
    bonus: i32,
    cost: i32,
    growth_pct: i32,
    levels: u8,
}

impl Upgrade {
    pub const ALL: [Self; 5] =
        [Self::MaxHp, Self::Attack, Self::Defense, Self::Speed, Self::BagSize];

    fn row(self) -> Row {
        let (name, blurb, bonus, cost, growth_pct, levels) = match self {
            Self::MaxHp => ("Max HP", "+10 HP", 10, 30, 150, 20),
            Self::Attack => ("Attack", "+2 ATK", 2, 40, 150, 20),
            Self::Defense => ("Defense", "+1 DEF", 1, 35, 150, 20),
            Self::Speed => ("Speed", "+10% speed", 10, 50, 180, 5),
            Self::BagSize => ("Bag Size", "+2 slots", 2, 25, 130, 6),
        };
        Row { name, blurb, bonus, cost, growth_pct, levels }
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn blurb(self) -> &'static str {
        self.row().blurb
    }

    pub fn max_level(self) -> u8 {
        self.row().levels
    }
}

/// Why the Vault will not sell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NoSale {
    /// The price is more than the Vault holds.
    #[error("You need more gold for that. Bring some back from the dungeon.")]
    TooDear,
    /// The level takes a key, and the Vault has none.
    #[error("That level also takes a key. Floors 2, 4, 6 and 8 each hold one.")]
    NoKey,
    /// There is no higher level.
    #[error("That upgrade is at its highest level.")]
    Maxed,
}

/// A player's gold, keys, upgrades and records.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Vault {
    /// To spend on upgrades.
    pub gold: u32,
    /// The deepest floor reached, from 1; 0 before the first run.
    pub best_floor: u8,
    /// Kills in all the runs that are over.
    pub kills: u32,
    /// In the order in which they were earned.
    pub achievements: Vec<Achievement>,
    levels: [u8; Upgrade::ALL.len()],
    /// A busy thread pays for a whole Vault in one run, so these set its pace.
    pub keys: u32,
}

impl Vault {
    /// How many levels have been bought.
    pub fn level(&self, upgrade: Upgrade) -> u8 {
        self.levels[upgrade as usize].min(upgrade.max_level())
    }

    /// The price of the next level, if there is one.
    pub fn price(&self, upgrade: Upgrade) -> Option<u32> {
        let (Row { cost, growth_pct, levels, .. }, level) = (upgrade.row(), self.level(upgrade));
        (level < levels).then(|| rules::compound(cost, growth_pct, level).unsigned_abs())
    }

    /// Whether the next level takes a key besides its price.
    pub fn takes_key(&self, upgrade: Upgrade) -> bool {
        (rules::KEYLESS_LEVELS..upgrade.max_level()).contains(&self.level(upgrade))
    }

    /// Buys the next level, which counts from the next run on.
    pub fn buy(&mut self, upgrade: Upgrade) -> Result<(), NoSale> {
        let price = self.price(upgrade).ok_or(NoSale::Maxed)?;
        let gold = self.gold.checked_sub(price).ok_or(NoSale::TooDear)?;
        self.keys = self.keys.checked_sub(self.takes_key(upgrade).into()).ok_or(NoSale::NoKey)?;
        self.gold = gold;
        self.levels[upgrade as usize] += 1;
        Ok(())
    }

    /// Whether a dungeon has been won, which unlocks Boss Rush.
    pub fn has_boss_rush(&self) -> bool {
        self.achievements.contains(&Achievement::ThreadMaster)
    }

    /// Keeps a run's best floor and achievements. Call it after each floor; twice does no harm.
    pub fn note(&mut self, run: &Run) {
        if run.mode != Mode::BossRush {
            self.best_floor = self.best_floor.max(run.floor());
        }
        for achievement in &run.achievements {
            if !self.achievements.contains(achievement) {
                self.achievements.push(*achievement);
            }
        }
    }

    /// Notes a run and takes in its gold, keys and kills. Call it once, when it ends or when it is
    /// given up.
    pub fn bank(&mut self, run: &Run) {
        self.note(run);
        self.gold = self.gold.saturating_add(run.hero.gold);
        self.keys = self.keys.saturating_add(run.keys());
        self.kills = self.kills.saturating_add(run.tally.kills);
    }

    pub(super) fn bonus(&self, upgrade: Upgrade) -> i32 {
        upgrade.row().bonus * i32::from(self.level(upgrade))
    }
}
