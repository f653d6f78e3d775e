//! The state of the game, and everything that a player can do to it.

mod commenting;
mod crowd;
mod dropping;
mod frame;
mod identity;
mod input;
mod keepsake;
mod planting;
mod privacy;
mod standings;
mod today;

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

use grudgeball_core::grudgeball::wire::{Board, Me, Object, Placement, Reports};
use grudgeball_core::grudgeball::{Column, rules};
use leptos::prelude::*;

pub(crate) use self::dropping::Ending;
use self::dropping::Playing;
pub(crate) use self::planting::Draft;
use super::backend::{Answer, Backend};
use super::clock::ServerClock;
use super::stage::Stage;
use super::status::Status;
use crate::browser;
use crate::browser::time::{now_ms, sleep};

/// A new panel's main button waits this long, so that a double press cannot fall through to it.
const ARMING_MS: u32 = 350;

/// Boxed, so that the code which runs it is in the download once.
type Task = Pin<Box<dyn Future<Output = Answer<()>>>>;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Loading,
    Aiming,
    /// The server is dealing a spin.
    Releasing,
    Flying,
    /// Another player's run is being shown.
    Watching,
    Ended,
    Planting,
    /// Today's marbles are spent.
    Done,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sheet {
    Report,
    Ladders,
    Player,
    /// Asks before a carry link replaces the player who is here.
    Adopt,
    /// Names the day's grudge by a comment, on Reddit.
    Name,
    /// Asks before the player's data is deleted.
    Erase,
}

/// What the page shows. Only [`Game`] writes it, but for the text that a player types.
#[derive(Default)]
pub(crate) struct Shown {
    pub(crate) phase: RwSignal<Phase>,
    pub(crate) armed: RwSignal<bool>,
    /// A request that the player made is under way.
    pub(crate) waiting: RwSignal<bool>,
    pub(crate) board: RwSignal<Option<Arc<Board>>>,
    pub(crate) me: RwSignal<Option<Me>>,
    pub(crate) to_next_board_s: RwSignal<i64>,
    pub(crate) depth: RwSignal<u8>,
    pub(crate) nudges_left: RwSignal<usize>,
    pub(crate) paused: RwSignal<bool>,
    /// Whose run is being watched.
    pub(crate) watched: RwSignal<Option<String>>,
    pub(crate) ending: RwSignal<Option<Ending>>,
    /// The object that was tapped, and whether it is in the lower half of the screen.
    pub(crate) inspected: RwSignal<Option<(Object, bool)>>,
    pub(crate) placement: RwSignal<Option<Arc<Placement>>>,
    /// Whether the stage shows tomorrow's board.
    pub(crate) tomorrow: RwSignal<bool>,
    pub(crate) draft: RwSignal<Draft>,
    pub(crate) grudge_name: RwSignal<String>,
    /// Why the name that was last sent is refused.
    pub(crate) name_error: RwSignal<String>,
    pub(crate) sheet: RwSignal<Option<Sheet>>,
    /// The latest word of other players.
    pub(crate) ticker: RwSignal<String>,
    pub(crate) reports: RwSignal<Option<Reports>>,
}

pub(crate) struct State {
    pub(crate) shown: Shown,
    pub(crate) status: Rc<Status>,
    pub(crate) backend: Backend,
    pub(crate) aim: RwSignal<Column>,
    clock: Cell<ServerClock>,
    stage: RefCell<Option<Stage>>,
    playing: RefCell<Option<Playing>>,
    carry_code: Cell<Option<String>>,
    /// Counts the player's moves, so that an answer which a later move has overtaken is dropped.
    turn: Cell<u32>,
    phase_since_ms: Cell<f64>,
    is_refreshing: Cell<bool>,
    /// The live channel has told of another board.
    is_behind: Cell<bool>,
    /// Counts the ticker's lines, so that each is shown for its whole time.
    ticks: Cell<u32>,
}

/// A handle that any closure can copy.
#[derive(Clone, Copy)]
pub(crate) struct Game(StoredValue<&'static State, LocalStorage>);

impl Deref for Game {
    type Target = State;

    fn deref(&self) -> &State {
        self.0.get_value()
    }
}

impl Game {
    pub(crate) fn new() -> Self {
        let status = Rc::<Status>::default();
        let state = State {
            shown: Shown::default(),
            backend: Backend::new(status.clone()),
            status,
            aim: RwSignal::new(Column::CENTRE),
            clock: Cell::default(),
            stage: RefCell::default(),
            playing: RefCell::default(),
            carry_code: Cell::default(),
            turn: Cell::default(),
            phase_since_ms: Cell::default(),
            is_refreshing: Cell::default(),
            is_behind: Cell::default(),
            ticks: Cell::default(),
        };
        // There is one game, and it lasts as long as the page.
        Self(StoredValue::new_local(Box::leak(Box::new(state))))
    }

    pub(crate) fn phase(self) -> Phase {
        self.shown.phase.get()
    }

    /// A visitor has them all.
    pub(crate) fn marbles_left(self) -> u8 {
        self.about_me(|me| me.marbles_left).unwrap_or(rules::MARBLES)
    }

    pub(crate) fn can_stake(self) -> bool {
        self.about_me(|me| me.can_stake).unwrap_or(false)
    }

    pub(crate) fn about_me<T>(self, read: impl FnOnce(&Me) -> T) -> Option<T> {
        self.shown.me.with(|me| me.as_ref().map(read))
    }

    /// Whether something is under way that must not be interrupted.
    pub(crate) fn is_busy(self) -> bool {
        use Phase::*;
        self.shown.waiting.get() || matches!(self.phase(), Loading | Releasing | Flying | Watching)
    }

    pub(crate) fn is_ready(self) -> bool {
        self.shown.armed.get() && !self.is_busy()
    }

    fn enter(self, phase: Phase) {
        let since_ms = now_ms();
        self.next_turn();
        self.phase_since_ms.set(since_ms);
        self.shown.phase.set(phase);
        self.shown.inspected.set(None);
        self.shown.paused.set(false);
        self.shown.armed.set(false);
        browser::spawn(async move {
            sleep(ARMING_MS).await;
            if self.phase_since_ms.get() == since_ms {
                self.shown.armed.set(true);
            }
        });
    }

    fn next_turn(self) {
        self.turn.update(|turn| turn.wrapping_add(1));
    }

    fn on_stage<T>(self, act: impl FnOnce(&mut Stage) -> T) -> Option<T> {
        self.stage.borrow_mut().as_mut().map(act)
    }

    /// Runs a task in the background. If it is refused, the player is told why.
    fn spawn(self, task: impl Future<Output = Answer<()>> + 'static) {
        self.run(Box::pin(task));
    }

    fn run(self, task: Task) {
        browser::spawn(async move {
            match task.await {
                Err(refusal) if refusal.code == "STALE_RULES" => self.status.outdated.set(true),
                Err(refusal) => self.status.notify(refusal.message),
                Ok(()) => {}
            }
        });
    }

    /// Runs a task that the player waits for. A second press meanwhile does nothing.
    fn wait_for(self, task: impl Future<Output = Answer<()>> + 'static) {
        if !self.shown.waiting.get() {
            self.hold_until(Box::pin(task));
        }
    }

    fn hold_until(self, task: Task) {
        self.next_turn();
        self.shown.waiting.set(true);
        self.spawn(async move {
            let answer = task.await;
            self.shown.waiting.set(false);
            answer
        });
    }
}
