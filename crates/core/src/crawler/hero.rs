//! What the player carries from floor to floor.

use serde::{Deserialize, Serialize};

use super::rules::{self, FIRST_LEVEL_XP, LEVEL_XP_GROWTH_PCT, RISK_PCT};
use super::{Boon, Item, Synergy, Upgrade, Vault, Ware, Weapon, WeaponKind};

/// What the player carries from floor to floor.
///
/// These figures are bare. [`Game::stats`](super::Game::stats) adds the weapon, buffs and modifier.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub hp: i32,
    pub max_hp: i32,
    /// The damage of a swing.
    pub attack: i32,
    /// Taken off each hit.
    pub defense: i32,
    /// Walking speed, where 100 is a newcomer's.
    pub speed_pct: i32,
    /// From 1.
    pub level: u8,
    /// Toward the next level.
    pub xp: u32,
    /// In hand. It goes to the Vault when the run ends.
    pub gold: u32,
    /// Heals refused, up to 16.
    pub risk: u8,
    /// Hits that will be blocked. All shields share this count.
    pub blocks: u8,
    /// In hand.
    pub weapon: Option<Weapon>,
    /// One item to a slot.
    pub bag: Vec<Item>,
    /// How many items the bag holds.
    pub slots: u8,
    /// Whether Speed Boots are worn.
    pub boots: bool,
    /// Whether a Compass shows each exit.
    pub compass: bool,
    /// The merchant's boosts that are still running.
    pub buffs: Vec<Buff>,
    /// One for each level gained, as they were chosen.
    #[serde(default)]
    pub boons: Vec<Boon>,
}

/// A boost from the merchant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buff {
    pub ware: Ware,
    pub ticks: u32,
}

impl Hero {
    pub(super) fn new(vault: &Vault) -> Self {
        let max_hp = rules::HERO_HP + vault.bonus(Upgrade::MaxHp);
        Self {
            hp: max_hp,
            max_hp,
            attack: rules::HERO_ATTACK + vault.bonus(Upgrade::Attack),
            defense: rules::HERO_DEFENSE + vault.bonus(Upgrade::Defense),
            speed_pct: 100 + vault.bonus(Upgrade::Speed),
            level: 1,
            xp: 0,
            gold: 0,
            risk: 0,
            blocks: 0,
            weapon: None,
            bag: Vec::new(),
            slots: rules::BAG_SLOTS + vault.bonus(Upgrade::BagSize) as u8,
            boots: false,
            compass: false,
            buffs: Vec::new(),
            boons: Vec::new(),
        }
    }

    /// The XP at which the next level comes.
    pub fn xp_needed(&self) -> u32 {
        let levels = self.level.saturating_sub(1);
        rules::compound(FIRST_LEVEL_XP, LEVEL_XP_GROWTH_PCT, levels).unsigned_abs()
    }

    /// What risk tokens add to gold and XP.
    pub fn risk_bonus_pct(&self) -> i32 {
        i32::from(self.risk) * RISK_PCT
    }

    /// The synergies that are at work.
    pub fn synergies(&self) -> impl Iterator<Item = Synergy> {
        Synergy::ALL.into_iter().filter(|&synergy| self.has(synergy))
    }

    /// Whether both halves of a synergy are in hand, worn or in the bag.
    pub fn has(&self, synergy: Synergy) -> bool {
        let (kind, item) = synergy.needs();
        self.owns(item) && self.owns_weapon(kind)
    }

    pub(super) fn owns(&self, item: Item) -> bool {
        self.bag.contains(&item)
            || (item == Item::SpeedBoots && self.boots)
            || (item == Item::Compass && self.compass)
    }

    fn owns_weapon(&self, kind: WeaponKind) -> bool {
        self.wields(kind)
            || self.bag.iter().any(|item| matches!(item, Item::Weapon(it) if it.kind == kind))
    }

    pub(super) fn wields(&self, kind: WeaponKind) -> bool {
        self.weapon.is_some_and(|weapon| weapon.kind == kind)
    }

    pub(super) fn has_room(&self) -> bool {
        self.bag.len() < usize::from(self.slots)
    }
}
