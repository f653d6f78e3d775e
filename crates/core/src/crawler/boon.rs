//! What a level lets the player choose, and what two choices make together.

use serde::{Deserialize, Serialize};

use super::Hero;
use crate::dice::{Dice, Stream};

/// How many boons a level offers.
const OFFERED: usize = 3;

/// A gift for the rest of the run. Taking it again adds as much again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Boon {
    HotTake,
    ColdShoulder,
    FlameWar,
    Crosspost,
    SharpWit,
    RapidReply,
    Repost,
    LongRead,
    NinjaEdit,
    Clapback,
    ThickSkin,
    KarmaFarm,
}

impl Boon {
    pub const MAX_RANK: u8 = 3;
    #[rustfmt::skip]
    pub const ALL: [Self; 12] = [
        Self::HotTake, Self::ColdShoulder, Self::FlameWar, Self::Crosspost,
        Self::SharpWit, Self::RapidReply, Self::Repost, Self::LongRead,
        Self::NinjaEdit, Self::Clapback, Self::ThickSkin, Self::KarmaFarm,
    ];

    /// Its name, what a rank adds, and its blurb, in which `#` is the sum of its ranks.
    #[rustfmt::skip]
    fn row(self) -> (&'static str, i32, &'static str) {
        match self {
            Self::HotTake      => ("Hot Take",       40, "Your hits burn for #% ATK a second"),
            Self::ColdShoulder => ("Cold Shoulder",  20, "Your hits freeze. The frozen take #% more"),
            Self::FlameWar     => ("Flame War",      80, "Kills explode for #% ATK"),
            Self::Crosspost    => ("Crosspost",       2, "Swings arc on to # more monsters"),
            Self::SharpWit     => ("Sharp Wit",      20, "+#% chance to crit"),
            Self::RapidReply   => ("Rapid Reply",    25, "Swing #% faster"),
            Self::Repost       => ("Repost",          2, "Fireball throws # more at its sides"),
            Self::LongRead     => ("Long Read",      30, "Swings reach #% further"),
            Self::NinjaEdit    => ("Ninja Edit",    150, "Dodges cut what they pass for #% ATK"),
            Self::Clapback     => ("Clapback",      150, "When struck, blast all near you for #% ATK"),
            Self::ThickSkin    => ("Thick Skin",     12, "Hits hurt you #% less"),
            Self::KarmaFarm    => ("Karma Farm",      3, "Each kill heals #% of your HP"),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    /// What it does at a rank, from 1.
    pub fn blurb(self, rank: u8) -> String {
        self.row().2.replace('#', &self.amount(rank).to_string())
    }

    /// The duo of which it is half, and the other half.
    pub fn partner(self) -> (Duo, Self) {
        let pairings = Duo::ALL.into_iter().flat_map(|duo| {
            let [first, second] = duo.halves();
            [(first, duo, second), (second, duo, first)]
        });
        let mut own = pairings.filter(|&(half, ..)| half == self);
        own.next().map(|(_, duo, other)| (duo, other)).expect("every boon is half of a duo")
    }

    fn amount(self, rank: u8) -> i32 {
        self.row().1 * i32::from(rank)
    }
}

/// What two boons do once the hero has both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Duo {
    ThermalShock,
    GoingViral,
    LastWord,
    EchoChamber,
    MicDrop,
    PlotArmor,
}

impl Duo {
    pub const ALL: [Self; 6] = [
        Self::ThermalShock,
        Self::GoingViral,
        Self::LastWord,
        Self::EchoChamber,
        Self::MicDrop,
        Self::PlotArmor,
    ];

    #[rustfmt::skip]
    fn row(self) -> (&'static str, [Boon; 2], &'static str) {
        use Boon::*;
        match self {
            Self::ThermalShock => ("Thermal Shock", [HotTake, ColdShoulder], "Your fire is twice as hot"),
            Self::GoingViral   => ("Going Viral",   [FlameWar, Crosspost],   "Kills explode twice as wide"),
            Self::LastWord     => ("Last Word",     [SharpWit, RapidReply],  "Crits do triple damage"),
            Self::EchoChamber  => ("Echo Chamber",  [Repost, LongRead],      "Every sixth swing casts Fireball"),
            Self::MicDrop      => ("Mic Drop",      [NinjaEdit, Clapback],   "Each dodge ends in a Clapback"),
            Self::PlotArmor    => ("Plot Armor",    [ThickSkin, KarmaFarm],  "A kill at full HP gives a block"),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn halves(self) -> [Boon; 2] {
        self.row().1
    }

    pub fn blurb(self) -> &'static str {
        self.row().2
    }
}

impl Hero {
    /// How often a boon has been taken.
    pub fn rank(&self, boon: Boon) -> u8 {
        self.boons.iter().filter(|&&taken| taken == boon).count() as u8
    }

    pub fn has_duo(&self, duo: Duo) -> bool {
        duo.halves().iter().all(|half| self.boons.contains(half))
    }

    /// The figure in a boon's blurb, or 0 without the boon.
    pub(super) fn boon(&self, boon: Boon) -> i32 {
        boon.amount(self.rank(boon))
    }

    /// The boons on offer, if a level is still unspent. The first builds on an earlier choice.
    ///
    /// It follows from the seed and the choices so far, so playing a floor again does not change it.
    pub(super) fn offer(&self, seed: u64) -> Vec<Boon> {
        let taken = self.boons.len() as u8;
        if taken >= self.level.saturating_sub(1) {
            return Vec::new();
        }
        let mut dice = Dice::at_depth(seed, taken, Stream::CrawlerBoons);
        let mut open = Boon::ALL.to_vec();
        open.retain(|&boon| self.rank(boon) < Boon::MAX_RANK);
        let mut related = open.clone();
        related.retain(|boon| self.boons.contains(boon) || self.boons.contains(&boon.partner().1));

        let mut offer = Vec::new();
        while offer.len() < OFFERED && !open.is_empty() {
            let pool = if offer.is_empty() && !related.is_empty() { &related } else { &open };
            let boon = dice.pick(pool);
            open.retain(|&other| other != boon);
            offer.push(boon);
        }
        offer
    }
}
