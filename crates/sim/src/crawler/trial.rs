//! The bot's runs with one Vault on threads of one size, and how many of them it should win.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, ensure};
use grudgeball_core::crawler::rules::TICKS_PER_SECOND;
use grudgeball_core::crawler::{Achievement, Ending, Game, Mode, Run, Upgrade, Vault};
use rand::RngExt;

use super::deaths::Deaths;
use super::{bot, threads};
use crate::dice;

/// The levels of each upgrade in a well-stocked Vault, or as many as it has.
pub(super) const STOCKED: u8 = 10;

pub(super) struct Trial {
    pub(super) name: &'static str,
    mode: Mode,
    comments: u32,
    levels: u8,
    /// The share of wins must lie strictly between these.
    wins_pct: (f64, f64),
}

pub(super) const TRIALS: [Trial; 5] = [
    trial("10 floors, empty Vault", Mode::Normal, 0, 0, (0.0, 20.0)),
    trial("10 floors, stocked", Mode::Normal, 0, STOCKED, (50.0, 100.0)),
    trial("30 floors, stocked", Mode::Normal, 400, STOCKED, (0.0, 50.0)),
    trial("Boss Rush, stocked", Mode::BossRush, 0, STOCKED, (0.0, 100.0)),
    trial("12 floors, empty Vault", Mode::Normal, 50, 0, (0.0, 20.0)),
];

const fn trial(
    name: &'static str,
    mode: Mode,
    comments: u32,
    levels: u8,
    wins_pct: (f64, f64),
) -> Trial {
    Trial { name, mode, comments, levels, wins_pct }
}

impl Trial {
    /// Plays one run for each seed, each in a dungeon of its own.
    pub(super) fn hold(&self, seeds: impl Iterator<Item = u64>) -> Result<Figures> {
        let vault = vault(self.levels);
        let play = |seed| play_run(seed, self.mode, self.comments, &vault);
        seeds.map(play).collect::<Result<_>>().map(Figures).context(self.name)
    }

    pub(super) fn is_for_newcomers(&self) -> bool {
        self.levels == 0
    }

    /// What is wrong with a share of wins, if anything.
    pub(super) fn miss(&self, wins_pct: f64) -> Option<String> {
        let (name, (above, below)) = (self.name, self.wins_pct);
        (wins_pct <= above || below <= wins_pct)
            .then(|| format!("{name}: {wins_pct:.1}% won, not over {above} and under {below}%"))
    }
}

/// Only what a replay of the bot's inputs comes to is counted, as on a server.
pub(super) fn play_run(seed: u64, mode: Mode, comments: u32, vault: &Vault) -> Result<Run> {
    let mut dice = dice::seeded(seed);
    let dungeon = threads::dungeon(dice.random(), comments);
    let mut run = Run::start(dungeon, mode, dice.random(), vault).context("no such mode")?;
    while run.ending.is_none() {
        let played = bot::play(Game::new(run.clone()));
        let replayed = Game::replay(run, played.tape()).ok();
        let result = replayed.as_ref().and_then(Game::result);
        ensure!(result == played.result(), "seed {seed}: a replay ends another way");
        run = result.context("the bot stops short")?.clone();
    }
    Ok(run)
}

fn vault(levels: u8) -> Vault {
    let mut vault = Vault::default();
    (vault.gold, vault.keys) = (u32::MAX, u32::MAX);
    vault.achievements = vec![Achievement::ThreadMaster];
    for upgrade in Upgrade::ALL {
        while vault.level(upgrade) < levels && vault.buy(upgrade).is_ok() {}
    }
    vault
}

/// The runs of a trial, as they ended. There is at least one.
pub(super) struct Figures(Vec<Run>);

impl Figures {
    pub(super) const HEADING: &str =
        "                           won   floor   level     gold  s a floor  deadliest";

    pub(super) fn wins_pct(&self) -> f64 {
        let wins = self.0.iter().filter(|run| run.ending == Some(Ending::Won)).count();
        100.0 * wins as f64 / self.0.len() as f64
    }

    pub(super) fn deaths(&self) -> Deaths {
        Deaths::of(&self.0)
    }

    fn median(&self, measure: impl Fn(&Run) -> u32) -> u32 {
        let mut values: Vec<_> = self.0.iter().map(measure).collect();
        values.sort_unstable();
        values[values.len() / 2]
    }

    /// What ended the most runs, and how many.
    fn deadliest(&self) -> Option<(&'static str, usize)> {
        let mut deaths = BTreeMap::new();
        for run in &self.0 {
            if let Some(Ending::Died(cause)) = run.ending {
                *deaths.entry(cause.name()).or_default() += 1;
            }
        }
        deaths.into_iter().max_by_key(|&(_, count)| count)
    }
}

/// A row under the heading. The floor, the level, the gold and the seconds are medians.
impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let floor = self.median(|run| run.floor().into());
        let level = self.median(|run| run.hero.level.into());
        let gold = self.median(|run| run.hero.gold);
        let pace_s = self.median(|run| run.tally.ticks / u32::from(run.floor()) / TICKS_PER_SECOND);
        write!(f, "{:5.1}%{floor:8}{level:8}{gold:9}{pace_s:11}", self.wins_pct())?;
        self.deadliest().map_or(Ok(()), |(cause, deaths)| write!(f, "  {cause}, {deaths} runs"))
    }
}
