//! The game as a state machine, with no browser in it.
//!
//! All that happens reaches [`Game::update`] as a [`Message`], and all that the game wants done
//! comes back as [`Effect`]s. Views only read it.

mod account;
mod boards;
mod call;
mod clock;
mod crowd;
mod demo;
mod descent;
mod dropping;
mod effect;
mod ending;
mod errands;
mod input;
mod lending;
mod message;
mod mode;
mod planting;
mod replies;
mod sheets;
#[cfg(test)]
mod tests;
mod today;
mod yesterday;

use std::sync::Arc;

use grudgeball_core::Day;
use grudgeball_core::dice::{Dice, Stream};
use grudgeball_core::grudgeball::wire::{Board, Me, Placement, Reports, ResultRequest};
use grudgeball_core::grudgeball::{BoardId, Cell, Column, rules};

pub(crate) use self::account::NameAction;
pub(crate) use self::call::{Call, Change, Reply};
use self::clock::ServerClock;
use self::demo::Demo;
pub(crate) use self::descent::{Level, LowerFloor};
pub(crate) use self::dropping::OpenRun;
pub(crate) use self::effect::{Camera, Cue, Effect, Save};
pub(crate) use self::ending::Ending;
use self::errands::{Errands, Goal};
pub(crate) use self::message::{Action, Message};
pub(crate) use self::mode::{Draft, Mode, Play, Progress, Purpose, Scene, TimeLapse};
pub(crate) use self::sheets::{LadderChoice, Question, Sheet};
pub(crate) use self::yesterday::LAST_HOUR;

/// A new mode's main action waits this long. A mode can change with no press, as when a marble
/// lands, and a press that was meant for the old one must not fall through.
const ARMING_MS: f64 = 350.0;
const NOTICE_MS: f64 = 7_000.0;

/// Where the page is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Host {
    /// A player is a cookie, and chooses their own name.
    SelfHosted,
    /// A player is an account, and what they type or share is their comment.
    Reddit,
    /// Logged out of Reddit. The server cannot know them, so they get the demo.
    RedditVisitor,
}

/// What the browser knows as the page opens.
pub(crate) struct Setup {
    pub(crate) host: Host,
    pub(crate) seed: u64,
    /// By the device's own clock, which only the demo goes by.
    pub(crate) device_day: Day,
    /// The board of a friend whose link opened the page.
    pub(crate) friends_board: Option<BoardId>,
    pub(crate) open_run: Option<OpenRun>,
    pub(crate) unsent_results: Vec<ResultRequest>,
}

/// Words that leave the screen by themselves.
pub(crate) struct Passing {
    pub(crate) words: String,
    until_ms: f64,
}

pub(crate) struct Game {
    pub(crate) host: Host,
    pub(crate) mode: Mode,
    pub(crate) sheet: Option<Sheet>,
    pub(crate) question: Option<Question>,
    pub(crate) aim: Column,
    /// The cell of the object whose card is open.
    pub(crate) inspected: Option<Cell>,
    /// It outlasts the sheet, so that watching a run loses no place.
    pub(crate) ladder_choice: LadderChoice,

    /// `None` for someone who has not signed up.
    pub(crate) me: Option<Me>,
    pub(crate) marbles_left: u8,
    pub(crate) today: Option<Arc<Board>>,
    pub(crate) tomorrow: Option<Arc<Placement>>,
    pub(crate) reports: Option<Reports>,
    /// The player's place on today's Depth ladder.
    pub(crate) rank: Option<u64>,

    /// A refusal or a confirmation.
    pub(crate) notice: Option<Passing>,
    /// The latest word of other players.
    pub(crate) ticker: Option<Passing>,
    /// What screen readers are told.
    pub(crate) announcement: String,
    /// Why the name that was last sent is refused.
    pub(crate) name_error: String,
    /// Set when only a newer page can play.
    pub(crate) is_outdated: bool,

    errands: Errands,
    /// Answers every call where there is no server.
    demo: Option<Demo>,
    device_day: Day,
    /// A run that was cut off, of which the server may or may not have heard.
    left_run: Option<OpenRun>,
    /// The player's board, as far as is known.
    board_id: Option<BoardId>,
    /// The code of a device link that is yet to be followed.
    link_code: Option<String>,
    /// Whether the server may have a newer board.
    is_behind: bool,
    refresh_after_ms: f64,
    is_visible: bool,
    clock: ServerClock,
    /// Since the page opened.
    now_ms: f64,
    mode_since_ms: f64,
    dice: Dice,
    effects: Vec<Effect>,
}

impl Game {
    /// Its first update makes its first call.
    pub(crate) fn new(setup: Setup) -> Self {
        let mut game = Self {
            host: setup.host,
            mode: Mode::Loading,
            sheet: None,
            question: None,
            aim: Column::CENTRE,
            inspected: None,
            ladder_choice: LadderChoice::default(),
            me: None,
            marbles_left: rules::MARBLES,
            today: None,
            tomorrow: None,
            reports: None,
            rank: None,
            notice: None,
            ticker: None,
            announcement: String::new(),
            name_error: String::new(),
            is_outdated: false,
            errands: Errands::default(),
            demo: None,
            device_day: setup.device_day,
            left_run: setup.open_run,
            board_id: setup.friends_board.filter(|board| !board.is_floor()),
            link_code: None,
            is_behind: false,
            refresh_after_ms: 0.0,
            is_visible: true,
            clock: ServerClock::default(),
            now_ms: 0.0,
            mode_since_ms: f64::MIN,
            dice: Dice::new(setup.seed, Stream::Page),
            effects: Vec::new(),
        };
        if game.host == Host::RedditVisitor {
            game.start_demo();
            return game;
        }
        // These go first: asking who the player is settles an overdue run without its nudges.
        for result in setup.unsent_results {
            game.errands.push(Goal::Resend(result.run_id.clone()), vec![Call::Settle(result)]);
        }
        game.errands.push(Goal::Open, vec![Call::TODAY]);
        game
    }

    /// `now_ms` is steady time since the page opened.
    pub(crate) fn update(&mut self, now_ms: f64, message: Message) -> Vec<Effect> {
        self.now_ms = now_ms;
        match message {
            Message::Player(action) => self.act(action),
            Message::Answer(answer) => self.receive(*answer),
            Message::Frame { elapsed_s } => self.show_frame(elapsed_s),
            Message::Tick => self.tick(),
            Message::Poll => self.is_behind = true,
            Message::Live(news) => self.hear(news),
            Message::LinkOpened(code) => self.link_code = Some(code),
            Message::MayComment(comment) => self.post_comment(comment),
            Message::Notice(words) => self.notify(words),
            Message::Blurred => self.pause(),
            Message::Visible(is_visible) => self.set_visible(is_visible),
            Message::Closing => self.leave_run(),
        }
        self.follow_link();
        self.refresh_if_behind();
        self.send_next_call();
        std::mem::take(&mut self.effects)
    }

    /// Whether something is under way that must not be interrupted.
    pub(crate) fn is_busy(&self) -> bool {
        let is_mode_busy = match &self.mode {
            Mode::Loading | Mode::Releasing(..) => true,
            Mode::Playing(play) => !matches!(play.progress, Progress::Ended(_)),
            Mode::Aiming
            | Mode::Descending(_)
            | Mode::Planting(_)
            | Mode::Done { .. }
            | Mode::TimeLapse(_)
            | Mode::Practising(_) => false,
        };
        is_mode_busy || self.is_waiting()
    }

    /// Whether the player is waiting for the server.
    pub(crate) fn is_waiting(&self) -> bool {
        self.errands.goals().any(Goal::is_awaited)
    }

    pub(crate) fn is_ready(&self) -> bool {
        !self.is_busy() && self.now_ms - self.mode_since_ms >= ARMING_MS
    }

    pub(crate) fn is_demo(&self) -> bool {
        self.demo.is_some()
    }

    /// Whether this page is a server's, with the other games beside it.
    pub(crate) fn is_self_hosted(&self) -> bool {
        self.host == Host::SelfHosted && !self.is_demo() && self.today.is_some()
    }

    fn start_demo(&mut self) {
        self.demo = Some(Demo::new(self.host, self.device_day, self.dice.bits()));
        self.left_run = None;
        self.board_id = None;
        self.errands = Errands::default();
        self.errands.push(Goal::Open, vec![Call::TODAY]);
    }

    fn enter(&mut self, mode: Mode) {
        let was_loading = matches!(self.mode, Mode::Loading);
        self.mode = mode;
        self.inspected = None;
        if !was_loading {
            self.start_afresh();
        }
    }

    /// A new panel is in the dock.
    fn start_afresh(&mut self) {
        self.mode_since_ms = self.now_ms;
        // The button that had the focus goes with its panel, and a screen reader's place with it.
        if self.sheet.is_none() {
            self.emit(Effect::FocusBoard);
        }
    }

    fn tick(&mut self) {
        let now_ms = self.now_ms;
        self.notice.take_if(|notice| notice.until_ms <= now_ms);
        self.ticker.take_if(|ticker| ticker.until_ms <= now_ms);
        self.time_play();
    }

    fn notify(&mut self, words: impl Into<String>) {
        self.notice = Some(Passing { words: words.into(), until_ms: self.now_ms + NOTICE_MS });
    }

    fn announce(&mut self, words: impl Into<String>) {
        self.announcement = words.into();
    }

    fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }
}
