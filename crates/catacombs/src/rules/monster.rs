//! Monsters, and the groups that they come in.

use super::dice::{FloorDice, share};
use super::numbers::{self, *};
use super::{Ailment, Conditions, Intent, Seat, Stats};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Species {
    Slime,
    Cutpurse,
    Skeleton,
    Orc,
    Sporecap,
    EmberPriest,
    DarkKnight,
    Headsman,
    Guardian,
    Warden,
    Overlord,
    Archlich,
}

impl Species {
    const ORDINARY: [Self; 8] = [
        Self::Slime,
        Self::Cutpurse,
        Self::Skeleton,
        Self::Orc,
        Self::Sporecap,
        Self::EmberPriest,
        Self::DarkKnight,
        Self::Headsman,
    ];
    const BOSSES: [Self; 4] = [Self::Guardian, Self::Warden, Self::Overlord, Self::Archlich];

    /// Every kind that a party can meet.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ORDINARY.into_iter().chain(Self::BOSSES)
    }

    /// What a newcomer should know of it, in at most 56 characters.
    pub fn help(self) -> &'static str {
        self.words().2
    }

    /// Whether it is a boss, or a mini-boss in a boss's shape.
    pub fn is_boss(self) -> bool {
        Self::BOSSES.contains(&self)
    }

    pub(super) fn verb(self) -> &'static str {
        self.words().1
    }

    pub(super) fn ailment(self) -> Option<Ailment> {
        match self {
            Self::Guardian | Self::Sporecap => Some(Ailment::Poisoned),
            Self::Warden | Self::EmberPriest => Some(Ailment::Burning),
            Self::Overlord => Some(Ailment::Frozen),
            _ => None,
        }
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Slime => ("Slime", "slaps", "Soft, slow and seldom alone."),
            Self::Cutpurse => {
                ("Cutpurse", "nicks", "Steals gold, then runs. Kill it to get it back.")
            }
            Self::Skeleton => {
                ("Skeleton", "slashes", "Still on guard, long after the last pay day.")
            }
            Self::Orc => ("Orc", "clubs", "Roars its pack into a rage."),
            Self::Sporecap => {
                ("Sporecap", "chokes", "Bursts over everyone. Kill it first, or defend.")
            }
            Self::EmberPriest => {
                ("Ember Priest", "scorches", "Heals its friends and burns its foes.")
            }
            Self::DarkKnight => ("Dark Knight", "cleaves", "Its armour blunts weak blows."),
            Self::Headsman => ("Headsman", "chops", "Winds up, then smashes."),
            Self::Guardian => ("Guardian", "stings", "Poisons. Defend to keep the venom out."),
            Self::Warden => ("Warden", "brands", "Burns. Defend to keep the fire off."),
            Self::Overlord => ("Overlord", "smites", "Freezes. Defend to keep your next turn."),
            Self::Archlich => ("Archlich", "withers", "Heals itself with every sweep. Be quick."),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Monster {
    /// Unique in its group, such as "Orc B". At most 16 characters.
    pub name: String,
    pub species: Species,
    /// 0 once it is dead or gone.
    pub hp: u32,
    /// Its full HP, ATK and DEF.
    pub stats: Stats,
    pub intent: Intent,
    pub conditions: Conditions,
    /// Whom its intent is for, if it [has a victim](Intent::has_victim) and nobody taunts.
    pub(super) victim: Seat,
    /// What it has stolen from each seat.
    pub(super) stolen_gold: [u32; MAX_PARTY],
}

impl Monster {
    /// Whether it is still in the fight.
    pub fn is_alive(&self) -> bool {
        self.hp > 0
    }

    /// As it is on a floor, at so many hundredths of its strength. A boss met early is a mini-boss.
    pub(super) fn new(species: Species, depth: u32, strength_pct: Stats) -> Self {
        let row = numbers::species(species);
        let mut name = species.words().0.to_owned();
        let mut size_pct = growth_pct(species, depth);
        let mut def_pct = 100;
        if depth < row.floors.0 {
            size_pct = MINI_BOSS_PCT;
            def_pct = MINI_BOSS_PCT;
            name.push_str("'s Shade");
        }
        let stats = Stats {
            hp: share(row.stats.hp, share(size_pct, strength_pct.hp)),
            atk: share(row.stats.atk, share(size_pct, strength_pct.atk)),
            def: share(row.stats.def, share(def_pct, strength_pct.def)),
        };
        Self {
            name,
            species,
            hp: stats.hp,
            stats,
            intent: Intent::Attack,
            conditions: Conditions::default(),
            victim: 0,
            stolen_gold: [0; MAX_PARTY],
        }
    }

    pub(super) fn wounds(&self) -> u32 {
        self.stats.hp - self.hp
    }
}

/// The boss who holds a floor's stairs, in person or as a shade.
pub(super) fn boss_of(depth: u32) -> Option<Species> {
    let is_near = |boss: &Species| (depth..=depth + 1).contains(&numbers::species(*boss).floors.0);
    Species::BOSSES.into_iter().find(is_near)
}

/// One to five monsters. A grown one counts for more, so old kinds come alone and new in packs.
pub(super) fn group(
    boss: Option<Species>,
    depth: u32,
    party: usize,
    dice: &mut FloorDice,
) -> Vec<Monster> {
    let opposition = numbers::opposition(party);
    let usual = match boss {
        Some(_) => opposition.escort,
        None => share(opposition.group, dice.between(GROUP_SPREAD_PCT)),
    };
    let mut room = share(usual, 100 + CROWDING_PCT * (depth - 1));
    let natives = Vec::from_iter(Species::ORDINARY.into_iter().filter(|&species| {
        let (first, last) = numbers::species(species).floors;
        (first..=last).contains(&depth)
    }));

    let mut kinds = Vec::from_iter(boss);
    while let Some(species) = dice.pick(&natives).filter(|_| kinds.len() < MAX_GROUP) {
        // One that half fits comes half the time, so that no small change has a sudden effect.
        let size = growth_pct(species, depth);
        if !kinds.is_empty() && !dice.chance(room * 100 / size) {
            break;
        }
        kinds.push(species);
        room = room.saturating_sub(size);
    }
    kinds.sort_by_key(|&species| (!species.is_boss(), species));
    let Stats { hp, atk, def } = opposition.strength_pct;
    let ferocity_pct = numbers::ferocity_pct(depth).max(opposition.least_ferocity_pct);
    let (hp, atk) = (share(hp, ferocity_pct.min(100)), share(atk, ferocity_pct));
    lettered(&kinds, depth, Stats { hp, atk, def })
}

pub(super) fn lettered(kinds: &[Species], depth: u32, strength_pct: Stats) -> Vec<Monster> {
    let monsters = kinds.iter().enumerate().map(|(index, &species)| {
        let count = |among: &[Species]| among.iter().filter(|&&kind| kind == species).count();
        let mut monster = Monster::new(species, depth, strength_pct);
        if count(kinds) > 1 {
            monster.name.extend([' ', char::from(b'A' + count(&kinds[..index]) as u8)]);
        }
        monster
    });
    monsters.collect()
}

/// Such as "two Orcs and a Sporecap". Those of a kind stand together.
pub(super) fn describe_group(group: &[Monster]) -> String {
    let kinds = group.chunk_by(|a, b| a.species == b.species).map(|alike| {
        let species = alike[0].species;
        let name = alike[0].species.words().0;
        let count = ["a", "two", "three", "four", "five"][alike.len() - 1];
        match (species, alike.len()) {
            (boss, _) if boss.is_boss() => format!("the {}", alike[0].name),
            (Species::Orc | Species::EmberPriest, 1) => format!("an {name}"),
            (_, 1) => format!("{count} {name}"),
            (Species::Headsman, _) => format!("{count} Headsmen"),
            _ => format!("{count} {name}s"),
        }
    });
    match Vec::from_iter(kinds).as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        one => one.concat(),
    }
}

fn growth_pct(species: Species, depth: u32) -> u32 {
    let floors = numbers::species(species).floors.0..depth;
    share(floors.fold(10_000, |size, _| share(size, GROWTH_PCT)), 1)
}
