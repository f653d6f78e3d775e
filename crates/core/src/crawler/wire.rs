//! The bodies of requests and answers under `/api/crawler/`.

use serde::{Deserialize, Serialize};

use super::{Dungeon, Game, Mode, Run, Speaker, Tape, Trail, Upgrade, Vault};
use crate::Day;
use crate::wire::RunId;

/// The largest thread that a server reads.
pub const MAX_THREAD_BYTES: usize = 10 << 20;
/// Seeds travel as JSON numbers, which a browser reads exactly only up to here.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// The id that stands for today's dungeon of the day.
pub const DAILY: &str = "daily";

/// The community multiplier, held in percent and written as a number such as `1.5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Multiplier(i32);

impl Multiplier {
    pub fn of(dungeon: Dungeon) -> Self {
        Self(dungeon.multiplier_pct())
    }
}

impl From<f64> for Multiplier {
    fn from(factor: f64) -> Self {
        Self((factor * 100.0).round() as i32)
    }
}

impl From<Multiplier> for f64 {
    fn from(Multiplier(pct): Multiplier) -> Self {
        Self::from(pct) / 100.0
    }
}

impl std::fmt::Display for Multiplier {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let hundredths = format!("{}.{:02}", self.0 / 100, self.0 % 100);
        f.write_str(hundredths.strip_suffix('0').unwrap_or(&hundredths))
    }
}

wire! {
    /// A thread, as a dungeon. Its texts are plain, and each is one line.
    pub struct Thread {
        /// For `/crawler?thread=`. On Reddit it is the post's.
        pub id: String,
        /// At most 300 characters.
        pub title: String,
        /// Who posted it, if that is known.
        pub author: Option<String>,
        pub comments: u32,
        /// From 10 to 30.
        pub floors: u8,
        /// What the comments do to gold, XP, loot and monsters: from 1 to 5.
        #[cfg_attr(feature = "utoipa", schema(value_type = f64))]
        pub multiplier: Multiplier,
        /// What the rules need of it.
        #[cfg_attr(feature = "utoipa", schema(value_type = BTreeMap<String, Value>))]
        pub dungeon: Dungeon,
        /// The lines that name its monsters, rooms and weapons, best first.
        pub quotes: Vec<Quote>,
        /// For a dungeon of the day, its day.
        pub day: Option<Day>,
    }

    /// The start of a comment.
    pub struct Quote {
        /// Who wrote it, if that is known.
        pub author: Option<String>,
        /// At most 64 characters.
        pub text: String,
        /// Its votes, if they are known.
        pub score: Option<i32>,
        /// Its chain, from 0 for the best: a top comment and the replies under it.
        pub chain: u8,
        pub is_reply: bool,
    }

    pub struct ThreadAnswer {
        pub thread: Thread,
    }

    /// The threads that every server has.
    pub struct Samples {
        /// The quietest first.
        pub samples: Vec<Thread>,
    }

    /// A run that can go on.
    pub struct Save {
        /// As the client chose it.
        pub run_id: RunId,
        /// The id of its thread.
        pub thread: String,
        /// The run at the top of its floor. Its shape is tied to `rulesVersion`.
        #[cfg_attr(feature = "utoipa", schema(value_type = BTreeMap<String, Value>))]
        pub run: Run,
        /// The floor's inputs up to its stairs, if they were reached.
        #[cfg_attr(feature = "utoipa", schema(value_type = Vec<u16>))]
        pub tape: Tape,
    }

    /// What a player has in Thread Crawler.
    #[derive(Default)]
    pub struct Progress {
        /// `gold`, `bestFloor`, `kills`, `achievements`, and the `levels` of the five upgrades.
        #[cfg_attr(feature = "utoipa", schema(value_type = BTreeMap<String, Value>))]
        pub vault: Vault,
        /// Their one run in progress.
        pub save: Option<Save>,
    }

    pub struct ProgressAnswer {
        /// Null for a visitor.
        pub progress: Option<Progress>,
    }

    /// Starts a run. One that was in progress is given up, and its gold goes to the Vault.
    pub struct StartRequest {
        /// Picked by the client.
        pub run_id: RunId,
        /// The id of a thread.
        pub thread: String,
        /// `normal` by default.
        pub mode: Option<Mode>,
        /// The version of the client's rules.
        pub rules_version: Option<u16>,
    }

    /// A floor as it was played: to its end, to its stairs, or until the player gave up.
    pub struct FloorRequest {
        pub run_id: RunId,
        /// The floor, from 0.
        pub depth: u8,
        /// Pairs of an input and the ticks for which it was held, from the top of the floor. The
        /// inputs are tied to `rulesVersion`.
        #[cfg_attr(feature = "utoipa", schema(value_type = Vec<u16>))]
        pub tape: Tape,
        /// Whether the run ends where the tape does.
        #[serde(default)]
        pub give_up: bool,
        /// The version of the client's rules.
        pub rules_version: Option<u16>,
    }

    /// Buys a level of an upgrade.
    pub struct UpgradeRequest {
        pub upgrade: Upgrade,
        /// The level to buy, from 1. One that the player has costs nothing.
        pub level: u8,
    }

    /// A player's best ranked run.
    pub struct Rung {
        /// From 1.
        pub rank: u64,
        pub player_id: String,
        /// Their name, as plain text.
        pub name: String,
        /// More is better.
        pub floors_cleared: u8,
        /// The time on those floors, at 60 a second. Less breaks a tie.
        pub ticks: u32,
    }

    /// The ranked runs of one thread at one count of floors.
    pub struct ThreadLadder {
        /// The first ten.
        pub top: Vec<Rung>,
        /// The player's own.
        pub me: Option<Rung>,
        /// The name under which the player is ranked. Null for a visitor.
        pub player_name: Option<String>,
    }

    /// The best run of a ladder that left a trail.
    pub struct Ghost {
        /// Its player's name, as plain text.
        pub name: String,
        /// For each floor that it cleared: a column and a row, four times a second.
        #[cfg_attr(feature = "utoipa", schema(value_type = Vec<Vec<u16>>))]
        pub trails: Vec<Trail>,
    }

    pub struct GhostAnswer {
        /// Null if the ladder has none.
        pub ghost: Option<Ghost>,
    }
}

impl Thread {
    /// The comment that a monster is, unless it has been deleted.
    pub fn quote_of(&self, Speaker { chain, turn }: Speaker) -> Option<&Quote> {
        let kin = |quote: &&Quote| quote.chain == chain && quote.is_reply == (turn > 0);
        self.quotes.iter().filter(kin).nth(turn.saturating_sub(1).into())
    }
}

impl Save {
    /// The floor as it was left. A tape that these rules cannot play gives the top of the floor.
    pub fn resume(&self) -> Game {
        let resumed = Game::replay(self.run.clone(), &self.tape).ok();
        resumed.filter(|it| it.result().is_none()).unwrap_or_else(|| Game::new(self.run.clone()))
    }
}

impl Progress {
    /// Keeps what was played of the saved run. The client shows this before the server has it.
    pub fn record(&mut self, game: &Game, give_up: bool) {
        let Some(save) = self.save.take() else { return };
        let run = game.result().unwrap_or(game.run());
        if give_up || run.ending.is_some() {
            return self.vault.bank(run);
        }
        self.vault.note(run);
        self.save = Some(match game.result() {
            Some(next) => Save { run: next.clone(), tape: Tape::default(), ..save },
            None => Save { tape: game.tape().clone(), ..save },
        });
    }

    /// Gives up the saved run, and saves a new one. `None`, with nothing changed, if the mode is
    /// still locked.
    pub fn start(&mut self, request: &StartRequest, dungeon: Dungeon, seed: u64) -> Option<()> {
        let mut vault = self.vault.clone();
        if let Some(save) = &self.save {
            vault.bank(save.resume().run());
        }
        let run = Run::start(dungeon, request.mode.unwrap_or(Mode::Normal), seed, &vault)?;
        let run_id = request.run_id.clone();
        let thread = request.thread.clone();
        *self = Self { vault, save: Some(Save { run_id, thread, run, tape: Tape::default() }) };
        Some(())
    }
}
