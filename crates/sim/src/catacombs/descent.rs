//! One run, with the game's own companion bot in every seat, or one that only attacks.

use std::fmt;

use anyhow::{Result, bail};
use grudgeball_catacombs::rules::{
    Action, Class, Command, MAX_PARTY, Phase, Recruit, Run, Seat, bot,
};

/// Some ten times the rooms and turns of a long run.
const MAX_MOVES: u32 = 10_000;

/// Who goes down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Party {
    /// So many heroes, with no class twice.
    Sensible(usize),
    /// Four heroes, with a second of another class in place of this one.
    Without(Class),
    /// Every sensible lineup, with nobody doing anything in a fight but attack.
    Attackers,
    /// One of each class, of whom the first only attacks.
    OneAttacker,
}

impl Party {
    /// Every choice of classes that it allows.
    pub(super) fn lineups(self) -> Vec<Vec<Class>> {
        match self {
            Self::Sensible(size) => {
                let sets = (0..1_u32 << Class::ALL.len()).map(|set| {
                    Class::ALL.into_iter().filter(|&it| set >> it as u32 & 1 == 1).collect()
                });
                sets.filter(|lineup: &Vec<_>| lineup.len() == size).collect()
            }
            Self::Without(absent) => {
                let with = |twin| Class::ALL.map(|it| if it == absent { twin } else { it }).into();
                Class::ALL.into_iter().filter(|&it| it != absent).map(with).collect()
            }
            Self::Attackers => {
                (1..=MAX_PARTY).flat_map(|it| Self::Sensible(it).lineups()).collect()
            }
            Self::OneAttacker => {
                let from = |first| Class::ALL.into_iter().cycle().skip(first).take(MAX_PARTY);
                (0..Class::ALL.len()).map(|first| from(first).collect()).collect()
            }
        }
    }

    fn only_attacks(self, seat: Seat) -> bool {
        self == Self::Attackers || self == Self::OneAttacker && seat == 0
    }
}

impl fmt::Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sensible(size) => write!(f, "Party of {size}"),
            Self::Without(class) => write!(f, "Four, no {}", class.name()),
            Self::Attackers => write!(f, "All only attack"),
            Self::OneAttacker => write!(f, "One only attacks"),
        }
    }
}

/// How far a lineup got.
#[derive(Debug, Clone)]
pub(super) struct Descent {
    pub(super) lineup: Vec<Class>,
    pub(super) floors_cleared: u32,
}

impl Descent {
    /// Fails if the party gets stuck, which is what a floor that cannot be finished comes to.
    pub(super) fn play(seed: u64, party: Party, lineup: &[Class]) -> Result<Self> {
        let recruit =
            |(seat, &class)| Recruit { name: bot::name(seat).into(), class, is_bot: true };
        let mut run = Run::new(seed, &Vec::from_iter(lineup.iter().enumerate().map(recruit)))?;
        for _ in 0..MAX_MOVES {
            if run.is_over() {
                return Ok(Self { lineup: lineup.into(), floors_cleared: run.floors_cleared() });
            }
            for seat in 0..lineup.len() {
                if party.only_attacks(seat) {
                    attack(&mut run, seat)?;
                }
                bot::play(&mut run, seat);
            }
            match run.phase() {
                Phase::Exploring => bot::lead(&mut run),
                _ => run.advance(),
            };
        }
        let floor = run.floor();
        bail!("{floor}\nseed {seed}, {lineup:?}: the party is stuck on floor {}", floor.depth())
    }
}

/// Goes for the first monster that stands, as a player does who presses nothing but A. Between
/// fights the companion bot still shops, drinks and picks talents for it.
fn attack(run: &mut Run, seat: Seat) -> Result<()> {
    if let Phase::Fighting(fight) = run.phase()
        && run.is_waiting_for(seat)
        && let Some(first) = fight.monsters().iter().position(|it| it.is_alive())
    {
        run.apply(seat, Command::Act(Action::Attack(first)))?;
    }
    Ok(())
}
