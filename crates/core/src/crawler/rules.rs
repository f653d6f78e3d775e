//! The numbers and formulas of the game. Those of a kind of thing are a table in that kind's file.

use std::ops::RangeInclusive;

use super::{Effect, Item, Species, Status};

/// Raised whenever a tape would play out another way.
pub const VERSION: u16 = 2;

/// The pace of [`Game::step`](super::Game::step).
pub const TICKS_PER_SECOND: u32 = 60;
/// A floor that has lasted this long falls in, which bounds the cost of a replay.
pub const MAX_FLOOR_TICKS: u32 = seconds(600);
/// The same as the ticks in a second, so that pixels a second are exactly units a tick.
pub const UNITS_PER_PX: i32 = TICKS_PER_SECOND as i32;
/// The side of a tile.
pub const TILE_PX: i32 = 16;
/// A floor's columns.
pub const WIDTH: i32 = 100;
/// A floor's rows.
pub const HEIGHT: i32 = 80;
/// How far the hero sees.
pub const SIGHT_TILES: i32 = 12;

// The thread.
pub(super) const BASE_FLOORS: u8 = 10;
pub(super) const COMMENTS_PER_FLOOR: u32 = 20;
pub(super) const MAX_COMMENTS: u32 = 400;

// The hero.
pub(super) const HERO_HP: i32 = 100;
pub(super) const HERO_ATTACK: i32 = 14;
pub(super) const HERO_DEFENSE: i32 = 5;
pub(super) const HERO_SPEED_PX_S: i32 = 100;
/// Half the side of the square that walls stop, for the hero and for monsters.
pub const BODY_PX: i32 = 5;
pub(super) const BAG_SLOTS: u8 = 12;
pub(super) const CRIT_PCT: i32 = 15;
pub(super) const CRIT_DAMAGE_PCT: i32 = 200;
pub(super) const SAFETY_TICKS: u32 = 30;
pub(super) const BLOCK_SAFETY_TICKS: u32 = 12;
pub(super) const FIRST_LEVEL_XP: i32 = 80;
pub(super) const LEVEL_XP_GROWTH_PCT: i32 = 150;
pub(super) const LEVEL_HP: i32 = 4;
pub(super) const LEVEL_HEAL: i32 = 15;
pub(super) const RISK_PCT: i32 = 15;
pub(super) const MAX_RISK: u8 = 16;

// The hero's moves.
pub(super) const SWING_TICKS: u32 = 27;
pub(super) const BARE_REACH_PX: i32 = 24;
pub(super) const KNOCKBACK_PX_S: i32 = 60;
/// The length of a roll.
pub const DODGE_TICKS: u32 = 15;
/// How many rolls can be saved up.
pub const DODGE_CHARGES: u8 = 3;
/// The time in which one roll comes back.
pub const DODGE_RECHARGE_TICKS: u32 = seconds(4);
pub(super) const DODGE_SPEED_PCT: i32 = 250;
pub(super) const DASH_TICKS: u32 = 12;
pub(super) const DASH_PX_S: i32 = 360;
pub(super) const DASH_REACH_PX: i32 = 22;
pub(super) const DASH_DAMAGE_PCT: i32 = 150;
pub(super) const FIREBALL_PX_S: i32 = 240;
pub(super) const FIREBALL_DAMAGE_PCT: i32 = 200;
pub(super) const HEAL_ABILITY_PCT: i32 = 30;
pub(super) const SHIELD_BLOCKS: u8 = 3;

// Boons. What a rank of each adds is in `boon.rs`.
pub(super) const ARC_PX: i32 = 56;
pub(super) const ARC_DAMAGE_PCT: i32 = 70;
pub(super) const FLAME_WAR_PX: i32 = 28;
pub(super) const CLAPBACK_PX: i32 = 40;
pub(super) const REPOST_DAMAGE_PCT: i32 = 50;
pub(super) const SHOCK_PCT: i32 = 200;
pub(super) const VIRAL_PX: i32 = 2 * FLAME_WAR_PX;
pub(super) const LAST_WORD_DAMAGE_PCT: i32 = 300;
pub(super) const ECHO_SWINGS: u32 = 6;

// Items.
pub(super) const POTION_HP: i32 = 40;
pub(super) const MEGA_POTION_HP: i32 = 80;
/// The reach of a bomb.
pub const BOMB_PX: i32 = 120;
pub(super) const BOMB_DAMAGE: i32 = 50;
pub(super) const BOOTS_SPEED_PCT: i32 = 30;
pub(super) const GEM_ATTACK: i32 = 5;
pub(super) const GEM_DEFENSE: i32 = 3;
pub(super) const WEAPON_STATUS_PCT: i32 = 30;
pub(super) const DAGGER_CRIT_PCT: i32 = 15;
pub(super) const LANCE_HEAL: i32 = 5;
/// The radius of a patch of fire or frost.
pub const PATCH_PX: i32 = 10;
pub(super) const PATCH_TICKS: u32 = seconds(4);
pub(super) const WEAPON_DROP_PCT: i32 = 5;
pub(super) const SUPPLY_DROP_PCT: i32 = 8;
pub(super) const CHEST_WEAPON_PCT: i32 = 30;
pub(super) const SUPPLIES: [(Item, u8); 8] = [
    (Item::HealthPotion, 32),
    (Item::MegaPotion, 12),
    (Item::Bomb, 16),
    (Item::Shield, 12),
    (Item::SpeedBoots, 5),
    (Item::AttackGem, 11),
    (Item::DefenseGem, 6),
    (Item::Compass, 6),
];

// Tiles. A pair is a base, and what each depth adds.
pub(super) const TRAP_DAMAGE: (i32, i32) = (15, 2);
pub(super) const LAVA_DAMAGE: (i32, i32) = (12, 3);
pub(super) const SPIKES_DAMAGE: (i32, i32) = (10, 2);
pub(super) const TRAP_STATUS_PCT: i32 = 35;
pub(super) const TRAP_STATUSES: [Status; 3] = [Status::Poison, Status::Freeze, Status::Burn];
pub(super) const HEAL_TILE_HP: RangeInclusive<i32> = 20..=34;
pub(super) const GRASS_AMBUSH_PCT: i32 = 6;
pub(super) const POWERS: [(Effect, u8); 4] = [
    (Effect::Attack(3), 35),
    (Effect::Defense(2), 30),
    (Effect::Gold(25), 20),
    (Effect::MaxHp(15), 15),
];

// Rewards. A pair is a base, and what each depth adds.
pub(super) const KILL_XP: (i32, i32) = (15, 8);
pub(super) const KILL_GOLD: (i32, i32) = (8, 5);
pub(super) const KILL_GOLD_PCT: (i32, i32) = (100, 5);
pub(super) const CHEST_GOLD: (i32, i32) = (15, 8);
pub(super) const CHEST_EXTRA_GOLD: RangeInclusive<i32> = 0..=24;
pub(super) const CHEST_GOLD_PCT: (i32, i32) = (100, 10);
pub(super) const GREED_GOLD: (i32, i32) = (50, 30);
pub(super) const BONUS_TILE_GOLD: (i32, i32) = (20, 10);
pub(super) const BOSS_REWARD_PCT: i32 = 500;
pub(super) const ELITE_REWARD_PCT: i32 = 200;
pub(super) const VICTORY_GOLD: i32 = 100;
/// The time in which the next kill keeps a combo going.
pub const COMBO_TICKS: u32 = seconds(2);
/// From so many kills: the multiplier of XP and gold, and the bonus to crits, both in percent.
pub(super) const COMBOS: [(u32, i32, i32); 5] =
    [(3, 150, 5), (5, 200, 10), (8, 300, 15), (12, 400, 15), (20, 500, 15)];

// The Vault.
/// Leaving one of these floors by its exit earns a key.
pub const KEY_FLOORS: [u8; 4] = [2, 4, 6, 8];
/// So many levels of each upgrade take gold alone.
pub(super) const KEYLESS_LEVELS: u8 = 2;

// Pressure.
/// The beat of statuses and of the collapse.
pub(super) const PULSE_TICKS: u32 = 30;
/// A floor as the player sees it, and its seconds. Floors between two rows are interpolated.
const TIMERS: [(u32, u32); 4] = [(1, 90), (5, 70), (10, 50), (15, 45)];
pub(super) const HURRY_PCT: u32 = 20;
pub(super) const KILL_REFUND_TICKS: u32 = seconds(2);
pub(super) const COLLAPSE_DAMAGE: (i32, i32) = (5, 3);
pub(super) const LOCK_PCT: u32 = 70;
pub(super) const WAVE_STRENGTH_PCT: i32 = 15;
/// Later waves are stronger than this one, but no larger.
pub(super) const LARGEST_WAVE: u32 = 4;
pub(super) const WAVE_DISTANCE_PX: RangeInclusive<i32> = 80..=200;
pub(super) const MERCHANT_FROM_FLOOR: u8 = 3;
pub(super) const MERCHANT_PCT: i32 = 15;
pub(super) const OMEN_STEPS: RangeInclusive<i32> = 50..=130;

// Monsters.
/// No more than this are alive at once.
pub const MAX_MONSTERS: usize = 100;
pub(super) const GUARD_CAP: i32 = 20;
/// A longer chain of replies makes no larger pack.
pub(super) const MAX_REPLIES: u8 = 6;
/// An elite at a clout of 50 has this much of its species' HP, and a bonus to HP and to damage: a
/// base, and what each depth adds.
pub(super) const ELITE_HP_PCT: i32 = 300;
pub(super) const ELITE_HP: (i32, i32) = (20, 215);
pub(super) const ELITE_DAMAGE: (i32, i32) = (2, 15);
/// The share of that HP and of that bonus to damage with no clout. Each point of clout adds 1%.
pub(super) const ELITE_LEAST_PCT: i32 = 50;
/// A busy thread makes the hero strong early. So on the busiest, each of the first few depths adds
/// this much more to an elite.
pub(super) const CROWDED_HP: i32 = 1_500;
pub(super) const CROWDED_DAMAGE: i32 = 40;
pub(super) const LAST_CROWDED_DEPTH: u8 = 3;
/// What a boss has besides its own HP, so that it outlasts the elites of its floor.
pub(super) const BOSS_HP: (i32, i32) = (200, 750);
/// The share of a floor's monsters that are of its own kind. The rest are any kind met so far.
pub(super) const NATIVE_PCT: i32 = 50;
pub(super) const MONSTER_GROWTH: Growth = Growth { hp_pct: 135, damage_pct: 18, speed_px_s: 4 };
pub(super) const BOSS_GROWTH: Growth = Growth { hp_pct: 130, damage_pct: 15, speed_px_s: 0 };
/// Below this depth speed stays as it is, and HP no longer compounds: each floor adds a fixed share.
pub(super) const LAST_STEEP_DEPTH: u8 = 10;
pub(super) const LATE_HP_PCT: i32 = 100;
pub(super) const BOSS_FLOORS: [(u8, Species); 3] =
    [(3, Species::ThreadWraith), (5, Species::Hydra), (7, Species::OriginalPoster)];
pub(super) const BOSS_RUSH: [Species; 3] =
    [Species::ThreadWraith, Species::Hydra, Species::OriginalPoster];
pub(super) const RUSH_HP: i32 = 1_000;
pub(super) const RUSH_DAMAGE: i32 = 32;
pub(super) const RUSH_GROWTH_PCT: i32 = 150;
pub(super) const SPECIAL_TICKS: u32 = 105;
pub(super) const SHOT_PX_S: i32 = 150;
pub(super) const CHARGE_PX_S: i32 = 260;
pub(super) const CHARGE_TICKS: u32 = 30;
pub(super) const SLAM_PX: i32 = 60;

/// What each depth does to a monster: HP compounds, and the others add up.
pub(super) struct Growth {
    pub(super) hp_pct: i32,
    pub(super) damage_pct: i32,
    pub(super) speed_px_s: i32,
}

pub(super) const fn seconds(count: u32) -> u32 {
    count * TICKS_PER_SECOND
}

pub(super) fn at_depth((base, step): (i32, i32), depth: u8) -> i32 {
    base + step * i32::from(depth)
}

/// A value times several percentages, rounded down once, at the end.
pub(super) fn scaled<const N: usize>(value: i32, percentages: [i32; N]) -> i32 {
    let product = percentages.into_iter().map(i128::from).product::<i128>() * i128::from(value);
    (product / 100_i128.pow(N as u32)).try_into().unwrap_or(i32::MAX)
}

/// A value times a percentage so many times over, rounded down.
pub(super) fn compound(value: i32, pct: i32, times: u8) -> i32 {
    const FINE: i64 = 1_000_000;
    let grow = |fine: i64, _| fine.saturating_mul(pct.into()) / 100;
    ((0..times).fold(i64::from(value) * FINE, grow) / FINE).try_into().unwrap_or(i32::MAX)
}

pub(super) fn timer_ticks(depth: u8) -> u32 {
    let floor = u32::from(depth) + 1;
    let between = TIMERS.array_windows().find(|[_, (last, _)]| floor <= *last);
    between.map_or(seconds(TIMERS[TIMERS.len() - 1].1), |&[(first, long), (last, short)]| {
        seconds(long) - seconds(long - short) * (floor - first) / (last - first)
    })
}

pub(super) fn wave_ticks(depth: u8) -> u32 {
    seconds(15).saturating_sub(seconds(depth.into()) / 2).max(seconds(8))
}

/// (4 + 1.5 × depth) × √community × modifier, worked out under the root to stay exact.
pub(super) fn guard_count(depth: u8, community_pct: i32, modifier_pct: i32) -> i32 {
    let doubled = 8 + 3 * i32::from(depth);
    let square = scaled(doubled * doubled, [25, community_pct, modifier_pct, modifier_pct]);
    square.isqrt().min(scaled(GUARD_CAP, [modifier_pct]))
}
