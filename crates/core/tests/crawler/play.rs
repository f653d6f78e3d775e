//! The one way into a game: `play(picture, |setup| …)`.

use grudgeball_core::crawler::rules::UNITS_PER_PX;
use grudgeball_core::crawler::*;

pub(crate) const SECOND: u32 = rules::TICKS_PER_SECOND;
pub(crate) const STILL: Input = Input { heading: None, attack: false, action: None };
pub(crate) const EAST: Input = Input { heading: Some(Heading::new(0)), ..STILL };
pub(crate) const WEST: Input = Input { heading: Some(Heading::new(8)), ..STILL };
pub(crate) const FIGHT: Input = Input { attack: true, ..STILL };

/// No hits, or no hurts.
pub(crate) const NONE: [i32; 0] = [];

/// A long way east with nothing on it.
pub(crate) const ROAD: &str = "@...................................................";

/// What a test may change before the first tick.
pub(crate) struct Setup {
    pub(crate) floor: Floor,
    pub(crate) run: Run,
}

impl Setup {
    pub(crate) fn hero(&mut self) -> &mut Hero {
        &mut self.run.hero
    }

    /// Kills anything at a blow.
    pub(crate) fn mighty(&mut self) {
        self.hero().attack = 1_000_000;
    }

    /// Outlives anything, and feels each hit in full.
    pub(crate) fn sturdy(&mut self) {
        (self.hero().hp, self.hero().max_hp, self.hero().defense) = (30_000, 30_000, 0);
    }
}

pub(crate) struct Play {
    pub(crate) game: Game,
    /// Every event so far, with its tick.
    pub(crate) log: Vec<(u32, Event)>,
}

pub(crate) fn new_run(mode: Mode, vault: &Vault) -> Run {
    Run::start(Dungeon::new(1, 0), mode, 1, vault).unwrap()
}

pub(crate) fn play(picture: &str, arrange: impl FnOnce(&mut Setup)) -> Play {
    let run = new_run(Mode::Normal, &Vault::default());
    let mut setup = Setup { floor: picture.parse().unwrap(), run };
    arrange(&mut setup);
    Play { game: Game::on(setup.floor, setup.run), log: Vec::new() }
}

/// The game as it is, for `play(picture, plain)`.
pub(crate) fn plain(_: &mut Setup) {}

/// A square of floor with the hero in the middle, and a row of glyphs to the east.
pub(crate) fn field(east: &str) -> String {
    let rows = format!("{} ", ".".repeat(41)).repeat(20);
    format!("{rows} {}@{east:.<20} {rows}", ".".repeat(20))
}

pub(crate) fn weapon(kind: WeaponKind) -> Weapon {
    Weapon { kind, rarity: Rarity::Common, mention: Mention::default() }
}

/// What a pattern takes from each event that it matches. `tick` may be bound first.
macro_rules! seen {
    ($play:expr, $pattern:pat => $value:expr) => { seen!($play, _, $pattern => $value) };
    ($play:expr, $tick:pat, $pattern:pat => $value:expr) => {
        $play.log.iter().filter_map(|&entry| match entry {
            ($tick, $pattern) => Some($value),
            _ => None,
        }).collect::<Vec<_>>()
    };
}
pub(crate) use seen;

/// Checks, over 1,000 seeds, that something happens about as often as it should.
#[track_caller]
pub(crate) fn assert_chance(expected_pct: i32, happens: impl Fn(u64) -> bool) {
    let count = (0..1_000).filter(|&seed| happens(seed)).count() as i32;
    // Three and a half standard deviations.
    let slack = (expected_pct * (100 - expected_pct) * 1225 / 1_000).isqrt();
    assert!((count - 10 * expected_pct).abs() <= slack, "{count} in 1,000, not {expected_pct}%");
}

impl Play {
    pub(crate) fn hold(mut self, input: Input, ticks: u32) -> Self {
        for _ in 0..ticks {
            let tick = self.game.tape().ticks() + 1;
            self.log.extend(self.game.step(input).iter().map(|&event| (tick, event)));
        }
        self
    }

    pub(crate) fn wait(self, ticks: u32) -> Self {
        self.hold(STILL, ticks)
    }

    pub(crate) fn act(self, action: Action) -> Self {
        self.hold(Input { action: Some(action), ..STILL }, 1)
    }

    /// Holds an input until something is so, which must be within two minutes.
    #[track_caller]
    pub(crate) fn until(mut self, input: Input, is_done: impl Fn(&Game) -> bool) -> Self {
        for _ in 0..120 * SECOND {
            if is_done(&self.game) {
                return self;
            }
            self = self.hold(input, 1);
        }
        panic!("it never happened: {:?}", self.log.last());
    }

    /// Swings until the run has so many kills.
    #[track_caller]
    pub(crate) fn kill(self, kills: u32) -> Self {
        self.until(FIGHT, |game| game.run().tally.kills >= kills)
    }

    /// Walks east to the middle of a column.
    #[track_caller]
    pub(crate) fn walk_to(self, column: i32) -> Self {
        self.until(EAST, |game| game.avatar().at.x >= Spot::new(column, 0).centre().x)
    }

    /// How far a second's walk east takes the hero.
    pub(crate) fn pace_px(self) -> i32 {
        let from = self.game.avatar().at;
        (self.hold(EAST, SECOND).game.avatar().at - from).x / UNITS_PER_PX
    }

    pub(crate) fn hero(&self) -> &Hero {
        self.game.hero()
    }

    pub(crate) fn monster(&self) -> &Monster {
        &self.game.monsters()[0]
    }

    pub(crate) fn saw(&self, event: Event) -> bool {
        self.log.iter().any(|&(_, seen)| seen == event)
    }

    /// The HP that the hero lost each time.
    pub(crate) fn hurts(&self) -> Vec<i32> {
        seen!(self, Event::Hurt(hp, _) => hp)
    }

    /// The damage of each hit on a monster, with crits halved.
    pub(crate) fn hits(&self) -> Vec<i32> {
        seen!(self, Event::Hit { damage, crit, .. } => if crit { damage / 2 } else { damage })
    }

    /// Whether the first hit was a crit.
    pub(crate) fn crit(&self) -> bool {
        seen!(self, Event::Hit { crit, .. } => crit)[0]
    }

    /// The gold and XP of each kill.
    pub(crate) fn pay(&self) -> Vec<(i32, i32)> {
        seen!(self, Event::Killed { gold, xp, .. } => (gold, xp))
    }
}
