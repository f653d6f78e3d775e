//! Every number of the game. `cargo xtask sim catacombs` shows what a change does to the balance.

use super::floor::Purpose;
use super::{Ailment, Class, Intent, Skill, Species, Stats, Talent};

/// The floor on which the last boss waits.
pub const FLOORS: u32 = 20;
pub const MAX_PARTY: usize = 4;
/// How often a hero can use a skill, of either kind, in one fight.
pub const SKILL_USES: u32 = 3;
pub const BAG_SLOTS: usize = 10;

// Floors.

pub(super) const FLOORS_PER_THEME: u32 = 5;
pub(super) const ROOMS: (u32, u32) = (5, 8);
pub(super) const ROOM_ODDS_PCT: [(Purpose, u32); 5] = [
    (Purpose::Monsters, 45),
    (Purpose::Treasure, 15),
    (Purpose::Shop, 10),
    (Purpose::Event, 15),
    (Purpose::Empty, 15),
];
/// Across and down. A terminal's cell is twice as tall as it is wide.
pub(super) const TORCH_TILES: (i32, i32) = (8, 4);

// Heroes.

pub(super) struct ClassRow {
    pub(super) start: Stats,
    /// What ten flights of stairs add, a tenth at each.
    pub(super) growth: Stats,
}

pub(super) fn class(class: Class) -> ClassRow {
    let (start, growth) = match class {
        Class::Warrior => (stats(120, 12, 8), stats(110, 8, 4)),
        Class::Mage => (stats(70, 20, 3), stats(70, 7, 3)),
        Class::Healer => (stats(90, 8, 5), stats(70, 10, 4)),
        Class::Rogue => (stats(85, 15, 4), stats(80, 8, 3)),
    };
    ClassRow { start, growth }
}

pub(super) const REST_PCT: u32 = 15;
pub(super) const REVIVAL_PCT: u32 = 30;

/// The floors at whose top each hero learns a talent.
pub(super) const TALENT_FLOORS: [u32; 6] = [2, 4, 7, 10, 13, 17];
pub(super) const TALENTS_OFFERED: usize = 3;

/// The number in a talent's help.
pub(super) fn talent(talent: Talent) -> u32 {
    match talent {
        Talent::SpikedShield => 40,
        Talent::Bulwark => 30,
        Talent::Concussion => 2,
        Talent::LastStand => 50,
        Talent::Inferno => 30,
        Talent::Blizzard => 1,
        Talent::Shatter => 50,
        Talent::Siphon => 15,
        Talent::Overflow => 30,
        Talent::Aegis => 50,
        Talent::Smite => 100,
        Talent::Vigil => 5,
        Talent::Assassin => 60,
        Talent::DeepCut => 2,
        Talent::Evasion => 40,
        Talent::TwinBlades => 30,
        Talent::SecondWind => 1,
        Talent::Riposte => 80,
        Talent::Finisher => 30,
        Talent::Herbalist => 50,
        Talent::Momentum => 1,
    }
}

// Skills.

/// Of the hero's ATK.
pub(super) fn skill_force_pct(skill: Skill) -> u32 {
    match skill {
        Skill::Taunt | Skill::Mend => 0,
        Skill::Bash => 80,
        Skill::Firestorm => 80,
        Skill::Frost => 70,
        Skill::Ward => 100,
        Skill::Ambush => 160,
        Skill::Expose => 100,
    }
}

pub(super) const TAUNT_TURNS: u32 = 2;
/// Of the damage of an attack.
pub(super) const HIT_BACK_PCT: u32 = 30;
/// Of an Ambush on a monster that a Bash has stopped.
pub(super) const BACKSTAB_PCT: u32 = 200;
pub(super) const CHILL_TURNS: u32 = 3;
pub(super) const CHILLED_PCT: u32 = 50;
pub(super) const EXPOSE_TURNS: u32 = 3;
pub(super) const EXPOSED_PCT: u32 = 190;

pub(super) fn mend_hp(depth: u32) -> u32 {
    30 + 4 * (depth - 1)
}

pub(super) fn ward_hp(depth: u32) -> u32 {
    12 + 2 * depth
}

// Fights.

pub(super) const SPREAD_PCT: (u32, u32) = (85, 115);
pub(super) const TEAMWORK_PCT: u32 = 110;
pub(super) const DEFENDED_PCT: u32 = 50;
/// What is left of a smash for a hero who defends.
pub(super) const BLOCKED_PCT: u32 = 25;
/// For which a blocked smash exposes its monster: what is left of this turn, and the next.
pub(super) const OFF_BALANCE_TURNS: u32 = 2;
pub(super) const FLEE_PCT: u32 = 50;
pub(super) const HUNT_WEAKEST_PCT: u32 = 30;
/// Each turn after this one adds to the monsters' ATK, so that no fight can last for ever.
pub(super) const CALM_TURNS: u32 = 8;
pub(super) const FURY_PCT: u32 = 10;

pub(super) const AILMENT_PCT: u32 = 50;

/// How many turns it lasts, and the share of full HP that it takes in each.
pub(super) fn ailment(ailment: Ailment) -> (u32, u32) {
    match ailment {
        Ailment::Poisoned => (4, 5),
        Ailment::Burning => (2, 8),
        Ailment::Frozen => (1, 0),
    }
}

// Monsters.

pub(super) struct SpeciesRow {
    pub(super) stats: Stats,
    /// The first and the last.
    pub(super) floors: (u32, u32),
    /// What it does, turn by turn, and then again from the start.
    pub(super) moves: &'static [Intent],
}

pub(super) fn species(species: Species) -> SpeciesRow {
    use Intent::*;
    let (stats, floors, moves): (_, _, &[_]) = match species {
        Species::Slime => (stats(20, 5, 1), (1, 5), &[Attack, WindUp, Smash]),
        Species::Cutpurse => (stats(30, 18, 2), (1, 7), &[Steal, Steal, Escape]),
        Species::Skeleton => (stats(35, 10, 4), (3, 10), &[Attack, Parry, Smash]),
        Species::Orc => (stats(55, 14, 6), (6, 14), &[Attack, Roar, Smash]),
        Species::Sporecap => (stats(60, 18, 2), (4, 10), &[Swell, Swell, Burst]),
        Species::EmberPriest => (stats(55, 25, 5), (7, 14), &[Attack, Pray]),
        Species::DarkKnight => (stats(80, 18, 10), (12, 20), &[Attack, Parry, Smash, Roar]),
        Species::Headsman => (stats(100, 24, 7), (15, 20), &[WindUp, Smash]),
        Species::Guardian => (stats(150, 15, 8), (5, 5), &[Parry, Smash, Sweep]),
        Species::Warden => (stats(250, 22, 12), (10, 10), &[Smash, Parry, Sweep]),
        Species::Overlord => {
            (stats(400, 30, 16), (15, 15), &[Attack, Smash, Sweep, Parry, Smash, Sweep])
        }
        Species::Archlich => {
            (stats(600, 40, 20), (20, 20), &[Attack, Smash, Sweep, Smash, Parry, Sweep])
        }
    };
    SpeciesRow { stats, floors, moves }
}

/// Of the monster's ATK.
pub(super) fn intent_force_pct(intent: Intent) -> u32 {
    match intent {
        Intent::Attack => 100,
        Intent::Steal => 70,
        Intent::Smash => 300,
        Intent::Parry => 200,
        Intent::Burst => 150,
        Intent::Sweep => 50,
        Intent::Roar | Intent::Pray | Intent::Escape | Intent::WindUp | Intent::Swell => 0,
    }
}

/// Of HP and ATK, for each floor past a monster's first.
pub(super) const GROWTH_PCT: u32 = 115;
pub(super) const MINI_BOSS_PCT: u32 = 60;
pub(super) const MAX_GROUP: usize = 5;

/// What a party of some size is up against.
pub(super) struct Opposition {
    /// Of a monster's stats.
    pub(super) strength_pct: Stats,
    /// A group's usual size, in hundredths of a monster that has not grown.
    pub(super) group: u32,
    /// The same, for those who stand with a boss.
    pub(super) escort: u32,
    /// The least [`ferocity_pct`]. A small party's monsters are weak enough to learn on as they are.
    pub(super) least_ferocity_pct: u32,
}

pub(super) fn opposition(party: usize) -> Opposition {
    let (strength_pct, group, escort, least_ferocity_pct) = match party {
        1 => (stats(60, 62, 50), 375, 360, 95),
        2 => (stats(157, 141, 99), 268, 252, 85),
        3 => (stats(232, 208, 105), 300, 300, 0),
        _ => (stats(312, 262, 110), 315, 330, 0),
    };
    Opposition { strength_pct, group, escort, least_ferocity_pct }
}

/// Of every monster's ATK on a floor, and up to 100 of its HP too. The first floors are quick, and
/// for learning to read intents.
pub(super) fn ferocity_pct(depth: u32) -> u32 {
    match depth {
        1 => 55,
        2 => 70,
        3 => 85,
        4 => 100,
        5 => 135,
        6..=9 => 122,
        10 => 115,
        11..=14 => 128,
        15 => 100,
        16..=19 => 122,
        _ => 98,
    }
}

pub(super) const GROUP_SPREAD_PCT: (u32, u32) = (60, 140);
/// What each floor adds to the size of groups.
pub(super) const CROWDING_PCT: u32 = 1;

/// What is left of an attack on a monster that parries.
pub(super) const PARRIED_PCT: u32 = 50;
/// What each roar adds to every monster's ATK.
pub(super) const ROAR_PCT: u32 = 25;
pub(super) const LICH_HEAL_PCT: u32 = 10;
pub(super) const THEFT_PCT: u32 = 20;
pub(super) const PRAYER_PCT: u32 = 30;

// Loot.

pub(super) fn bounty_gold(depth: u32) -> u32 {
    5 + 2 * depth
}

pub(super) fn weapon_bonus(depth: u32) -> (u32, u32) {
    (3 + depth / 3, 8 + depth / 3)
}

pub(super) fn armour_bonus(depth: u32) -> (u32, u32) {
    (2 + depth / 4, 5 + depth / 4)
}

pub(super) const POTION_HP: u32 = 30;
pub(super) const WEAPON_GOLD: u32 = 40;
pub(super) const ARMOUR_GOLD: u32 = 30;
pub(super) const BONUS_GOLD: u32 = 5;
pub(super) const POTION_GOLD: u32 = 20;
pub(super) const RELIC_GOLD: u32 = 150;
pub(super) const RESALE_PCT: u32 = 25;
pub(super) const STARTING_POTIONS: usize = 2;
pub(super) const SHELF_POTIONS: usize = 3;
pub(super) const CHEST_RELIC_PCT: u32 = 25;
/// In bounties of the floor.
pub(super) const CHEST_BOUNTIES: (u32, u32) = (2, 4);

pub(super) const CHALICE_HP: u32 = 5;
pub(super) const WHETSTONE_ATK: u32 = 3;
pub(super) const SCALE_DEF: u32 = 2;
pub(super) const PENNY_GOLD: u32 = 5;
pub(super) const CLOAK_PCT: u32 = 50;
pub(super) const FANG_PCT: u32 = 10;

// Records.

pub(super) const RICH_GOLD: u32 = 200;
pub(super) const COLLECTION_RELICS: usize = 3;
pub(super) const FLOOR_POINTS: u32 = 500;
pub(super) const FIGHT_POINTS: u32 = 20;
pub(super) const VICTORY_POINTS: u32 = 5_000;

const fn stats(hp: u32, atk: u32, def: u32) -> Stats {
    Stats { hp, atk, def }
}
