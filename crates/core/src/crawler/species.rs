//! Five monsters and three bosses.

use serde::{Deserialize, Serialize};

use super::Dungeon;
use super::rules::{self, BOSS_GROWTH, BOSS_RUSH, MONSTER_GROWTH};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Species {
    /// Circles in from the side.
    ShadowCrawler,
    /// Drifts through walls.
    LostSoul,
    /// Charges in a straight line.
    FleshGolem,
    /// Blinks to the hero's side.
    VoidStalker,
    /// Keeps its distance and shoots.
    BoneHorror,
    /// The boss of floor 3. It fires three shots in a fan.
    ThreadWraith,
    /// The boss of floor 5. It fires a ring, and charges.
    Hydra,
    /// The boss of floor 7 and of the last. It fires a spiral, summons, and slams the ground.
    OriginalPoster,
}

/// What a monster winds up to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Attack {
    Bite,
    Charge,
    Blink,
    Shot,
    Fan,
    Ring,
    Spiral,
    Summon,
    Slam,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Might {
    pub(super) hp: i32,
    pub(super) damage: i32,
    pub(super) speed_px_s: i32,
}

impl Might {
    pub(super) fn scaled(self, pct: i32) -> Self {
        Self {
            hp: rules::scaled(self.hp, [pct]),
            damage: rules::scaled(self.damage, [pct]),
            ..self
        }
    }

    /// An elite's bonus only adds up with depth, as the hero's strength does. So it is what makes the
    /// first floors dangerous, while the last are made so by HP that compounds.
    pub(super) fn of_elite(self, clout: u8, depth: u8, dungeon: Dungeon) -> Self {
        let bonus = |usual, crowded: i32| {
            let crowded = crowded * i32::from(depth.min(rules::LAST_CROWDED_DEPTH));
            rules::at_depth(usual, depth) + rules::scaled(crowded, [dungeon.crowding_pct()])
        };
        let clout_pct = rules::ELITE_LEAST_PCT + i32::from(clout);
        let own_hp = rules::scaled(self.hp, [rules::ELITE_HP_PCT]);
        let hp = rules::scaled(own_hp + bonus(rules::ELITE_HP, rules::CROWDED_HP), [clout_pct]);
        let bonus_damage = bonus(rules::ELITE_DAMAGE, rules::CROWDED_DAMAGE);
        Self { hp, damage: self.damage + rules::scaled(bonus_damage, [clout_pct]), ..self }
    }
}

impl Attack {
    /// What an elite does in turn, in place of its species' own specials.
    pub(super) fn of_elite(clout: u8) -> &'static [Self] {
        match clout {
            90.. => &[Self::Fan, Self::Charge],
            70.. => &[Self::Slam],
            50.. => &[Self::Ring],
            30.. => &[Self::Charge],
            _ => &[Self::Fan],
        }
    }
}

struct Row {
    name: &'static str,
    glyph: char,
    might: Might,
    radius_px: i32,
    specials: &'static [Attack],
}

impl Species {
    /// The five monsters in the order in which they are met, and then the three bosses.
    pub const ALL: [Self; 8] = [
        Self::ShadowCrawler,
        Self::LostSoul,
        Self::FleshGolem,
        Self::VoidStalker,
        Self::BoneHorror,
        Self::ThreadWraith,
        Self::Hydra,
        Self::OriginalPoster,
    ];

    #[rustfmt::skip]
    fn row(self) -> Row {
        use Attack::*;
        let (name, glyph, hp, damage, speed_px_s, radius_px, specials): (_, _, _, _, _, _, &[_]) =
        match self {
            Self::ShadowCrawler  => ("Shadow Crawler",             'c',  25,  10, 50,  6, &[]),
            Self::LostSoul       => ("Lost Soul",                  's', 100,  47, 60,  6, &[]),
            Self::FleshGolem     => ("Flesh Golem",                'g', 165,  54, 50,  8, &[Charge]),
            Self::VoidStalker    => ("Void Stalker",               'v', 240,  70, 60,  6, &[Blink]),
            Self::BoneHorror     => ("Bone Horror",                'b',  65,  95, 85,  7, &[Shot]),
            Self::ThreadWraith   => ("The Thread Wraith",          'W', 150,  41, 30, 12, &[Fan]),
            Self::Hydra          => ("Hydra of Forgotten Replies", 'H', 250,  50, 35, 14, &[Ring, Charge]),
            Self::OriginalPoster => ("The Original Poster",        'O', 400,  82, 40, 14, &[Spiral, Summon, Slam]),
        };
        Row { name, glyph, might: Might { hp, damage, speed_px_s }, radius_px, specials }
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// How a picture of a floor writes it.
    pub fn glyph(self) -> char {
        self.row().glyph
    }

    /// The size of its body.
    pub fn radius_px(self) -> i32 {
        self.row().radius_px
    }

    /// Whether it is one of the three bosses.
    pub fn is_boss(self) -> bool {
        BOSS_RUSH.contains(&self)
    }

    /// What it does in turn, besides biting.
    pub(super) fn specials(self) -> &'static [Attack] {
        self.row().specials
    }

    /// The monsters met down to a depth: a new one on every second floor.
    pub(super) fn met_by(depth: u8) -> &'static [Self] {
        &Self::ALL[..=usize::from(depth / 2).min(Self::BoneHorror as usize)]
    }

    pub(super) fn might_at(self, depth: u8) -> Might {
        let base = self.row().might;
        let growth = if self.is_boss() { BOSS_GROWTH } else { MONSTER_GROWTH };
        let steep = depth.min(rules::LAST_STEEP_DEPTH);
        let early = i32::from(steep);
        let late = i32::from(depth - steep);
        let hp = rules::compound(base.hp, growth.hp_pct, steep);
        let damage_pct = 100 + growth.damage_pct * i32::from(depth);
        let bonus_hp = if self.is_boss() { rules::at_depth(rules::BOSS_HP, depth) } else { 0 };
        Might {
            hp: rules::scaled(hp, [100 + rules::LATE_HP_PCT * late]) + bonus_hp,
            damage: rules::scaled(base.damage, [damage_pct]),
            speed_px_s: base.speed_px_s + growth.speed_px_s * early,
        }
    }

    pub(super) fn might_in_rush(self, depth: u8) -> Might {
        let grown = |base| rules::compound(base, rules::RUSH_GROWTH_PCT, depth);
        Might { hp: grown(rules::RUSH_HP), damage: grown(rules::RUSH_DAMAGE), ..self.row().might }
    }
}
