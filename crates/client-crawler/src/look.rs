//! The picture, colour and tune that each thing of the rules has.

use grudgeball_client::browser::synth::Wave::{Saw, Sine, Triangle};
use grudgeball_core::crawler::{
    Ability, Boon, Item, Rarity, Species, Status, Theme, Upgrade, Ware, WeaponKind,
};

use super::art::{Art, BLUE, Colour, FLAME, FROST, GOLD, GREEN, PURPLE, RED, VENOM, WHITE};
use super::sound::{Ambience, Tune};

/// A mood, as a class of the page and as a colour of the canvas.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    Rich,
    Cool,
    Eerie,
}

impl Tone {
    pub(super) fn class(self) -> &'static str {
        ["plain", "good", "bad", "neutral", "cool", "eerie"][self as usize]
    }

    pub(super) fn colour(self) -> Colour {
        [WHITE, GREEN, RED, GOLD, BLUE, PURPLE][self as usize]
    }

    pub(super) fn of_item(item: Item) -> Self {
        let Item::Weapon(weapon) = item else { return Self::Plain };
        match weapon.rarity {
            Rarity::Common => Self::Plain,
            Rarity::Uncommon => Self::Good,
            Rarity::Rare => Self::Cool,
            Rarity::Epic => Self::Eerie,
            Rarity::Legendary => Self::Rich,
        }
    }
}

/// Two frames of its walk, and the colour that it bursts into.
pub(super) fn species(species: Species) -> ([Art; 2], Colour) {
    match species {
        Species::ShadowCrawler => ([Art::ShadowCrawler, Art::ShadowCrawler2], PURPLE),
        Species::LostSoul => ([Art::LostSoul, Art::LostSoul2], FROST),
        Species::FleshGolem => ([Art::FleshGolem, Art::FleshGolem2], RED),
        Species::VoidStalker => ([Art::VoidStalker, Art::VoidStalker2], BLUE),
        Species::BoneHorror => ([Art::BoneHorror, Art::BoneHorror2], FLAME),
        Species::ThreadWraith => ([Art::Wraith; 2], PURPLE),
        Species::Hydra => ([Art::Hydra; 2], VENOM),
        Species::OriginalPoster => ([Art::OriginalPoster; 2], GOLD),
    }
}

pub(super) fn item(item: Item) -> Art {
    match item {
        Item::Weapon(weapon) => match weapon.kind {
            WeaponKind::RustySword => Art::RustySword,
            WeaponKind::IronBlade => Art::IronBlade,
            WeaponKind::FireStaff => Art::FireStaff,
            WeaponKind::IceBow => Art::IceBow,
            WeaponKind::ShadowDagger => Art::ShadowDagger,
            WeaponKind::HolyLance => Art::HolyLance,
        },
        Item::HealthPotion => Art::HealthPotion,
        Item::MegaPotion => Art::MegaPotion,
        Item::Bomb => Art::Bomb,
        Item::Shield => Art::Shield,
        Item::SpeedBoots => Art::SpeedBoots,
        Item::AttackGem => Art::AttackGem,
        Item::DefenseGem => Art::DefenseGem,
        Item::Compass => Art::Compass,
    }
}

pub(super) fn ability(ability: Ability) -> Art {
    match ability {
        Ability::Fireball => Art::Fireball,
        Ability::Heal => Art::Cross,
        Ability::DashStrike => Art::Dash,
        Ability::Shield => Art::Shield,
    }
}

pub(super) fn boon(boon: Boon) -> Art {
    match boon {
        Boon::HotTake => Art::FireStaff,
        Boon::ColdShoulder => Art::IceBow,
        Boon::FlameWar => Art::Bomb,
        Boon::Crosspost => Art::Bolt,
        Boon::SharpWit => Art::ShadowDagger,
        Boon::RapidReply => Art::Dash,
        Boon::Repost => Art::Fireball,
        Boon::LongRead => Art::HolyLance,
        Boon::NinjaEdit => Art::Swirl,
        Boon::Clapback => Art::Skull,
        Boon::ThickSkin => Art::Shield,
        Boon::KarmaFarm => Art::Heart,
    }
}

pub(super) fn ware(ware: Ware) -> Art {
    match ware {
        Ware::AttackBoost => Art::AttackGem,
        Ware::DefenseBoost => Art::DefenseGem,
        Ware::SpeedBoost => Art::SpeedBoots,
        Ware::CritBoost => Art::ShadowDagger,
        Ware::FullHeal => Art::Cross,
        Ware::MaxHp => Art::Heart,
        Ware::Bomb => Art::Bomb,
        Ware::MegaPotion => Art::MegaPotion,
    }
}

pub(super) fn upgrade(upgrade: Upgrade) -> Art {
    match upgrade {
        Upgrade::MaxHp => Art::Heart,
        Upgrade::Attack => Art::IronBlade,
        Upgrade::Defense => Art::Shield,
        Upgrade::Speed => Art::SpeedBoots,
        Upgrade::BagSize => Art::Bag,
    }
}

pub(super) fn status(status: Status) -> (Colour, Tone) {
    match status {
        Status::Poison => (VENOM, Tone::Bad),
        Status::Freeze => (BLUE, Tone::Cool),
        Status::Burn => (FLAME, Tone::Bad),
        Status::Haste => (GOLD, Tone::Good),
        Status::Regen => (GREEN, Tone::Good),
    }
}

#[rustfmt::skip]
pub(super) fn tune(theme: Theme) -> Tune {
    let (root, scale, chords, lead, beat_s) = match theme {
        Theme::Hollow  => (-3, [0, 2, 3, 5, 7, 8, 10], [0, 5, 3, 4], Triangle, 0.27),
        Theme::Orchard => ( 2, [0, 2, 3, 5, 7, 9, 10], [0, 3, 6, 3], Triangle, 0.22),
        Theme::Archive => ( 0, [0, 2, 3, 5, 7, 8, 11], [0, 3, 4, 0], Saw,      0.24),
        Theme::Cistern => (-1, [0, 1, 3, 5, 7, 8, 10], [0, 1, 0, 6], Sine,     0.31),
        Theme::Glacier => ( 7, [0, 2, 4, 6, 7, 9, 11], [0, 1, 5, 1], Sine,     0.33),
        Theme::Mines   => ( 4, [0, 1, 4, 5, 7, 8, 10], [0, 0, 1, 6], Triangle, 0.23),
        Theme::Forge   => (-2, [0, 1, 3, 5, 6, 8, 10], [0, 4, 0, 1], Saw,      0.19),
    };
    Tune { root, scale, chords, lead, beat_s }
}

pub(super) fn ambience(theme: Theme) -> [Ambience; 2] {
    match theme {
        Theme::Hollow => [Ambience::Drip, Ambience::Wind],
        Theme::Orchard => [Ambience::Crickets, Ambience::Wind],
        Theme::Archive => [Ambience::Creak, Ambience::Crackle],
        Theme::Cistern => [Ambience::Drip, Ambience::Bubbles],
        Theme::Glacier => [Ambience::Wind, Ambience::Creak],
        Theme::Mines => [Ambience::Rockfall, Ambience::Drip],
        Theme::Forge => [Ambience::Crackle, Ambience::Bubbles],
    }
}
