//! The game as a state machine, with no browser in it.
//!
//! All that happens reaches [`Game::update`] as a [`Message`], and all that the game wants done
//! comes back as [`Effect`]s. Views only read it.

mod account;
mod boards;
mod call;
mod career;
mod challenge;
mod clock;
mod crowd;
mod demo;
mod descent;
mod dropping;
mod effect;
mod ending;
mod errands;
mod feuds;
mod graves;
mod input;
mod lending;
mod message;
mod mode;
mod perks;
mod planting;
mod practice;
mod replies;
mod samples;
mod sharing;
mod sheets;
#[cfg(test)]
mod tests;
mod today;
mod yesterday;

use std::sync::Arc;

use grudgeball_core::dice::{Dice, Stream};
use grudgeball_core::grudgeball::wire::{
    Board, Career, Feud, Me, Perks, Placement, Replay, Reports, ResultRequest, Row,
};
use grudgeball_core::grudgeball::{BoardId, Cell, Column, rules};
use grudgeball_core::wire::CommunityInfo;

pub(crate) use self::account::NameAction;
pub(crate) use self::call::{Call, Change, Reply, StandIn};
use self::challenge::Ghost;
use self::clock::ServerClock;
pub(crate) use self::demo::Demo;
pub(crate) use self::descent::{Level, LowerFloor};
pub(crate) use self::dropping::OpenRun;
pub(crate) use self::effect::{Camera, Cue, Effect, Save};
pub(crate) use self::ending::Ending;
use self::errands::{Errands, Goal};
pub(crate) use self::feuds::Prey;
use self::graves::Graveyard;
pub(crate) use self::message::{Action, Message};
pub(crate) use self::mode::{Draft, Mode, Play, Progress, Purpose, Scene, TimeLapse};
pub(crate) use self::practice::{Practice, PracticeBest};
use self::sheets::WayBack;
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
    /// Logged out of Reddit. The server cannot know them, so their marbles count for nothing.
    RedditVisitor,
}

/// What the browser knows as the page opens.
pub(crate) struct Setup {
    pub(crate) host: Host,
    pub(crate) seed: u64,
    pub(crate) stand_in: Option<StandIn>,
    /// How far east of UTC the device is.
    pub(crate) zone_minutes: i64,
    /// The board of a friend whose link opened the page.
    pub(crate) friends_board: Option<BoardId>,
    /// The run that such a link names.
    pub(crate) shared_run: Option<Replay>,
    pub(crate) is_warmed_up: bool,
    pub(crate) practice_bests: Vec<PracticeBest>,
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
    /// The player's row on today's Depth ladder, and how many are on that.
    pub(crate) standing: Option<(Row, u64)>,
    pub(crate) feuds: Vec<Feud>,
    pub(crate) career: Option<Career>,
    pub(crate) perks: Option<Perks>,
    /// Whether the whole board is shown, however small that makes it.
    pub(crate) is_overview: bool,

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
    pub(crate) community: Option<CommunityInfo>,

    errands: Errands,
    stand_in: Option<StandIn>,
    prey: Option<Arc<Prey>>,
    graveyard: Graveyard,
    /// A friend's run that is yet to be shown.
    shared_run: Option<Replay>,
    ghost: Option<Ghost>,
    /// Where watching a run leads back to.
    way_back: WayBack,
    is_warmed_up: bool,
    practice_bests: Vec<PracticeBest>,
    has_asked_name: bool,
    next_sample_ms: f64,
    zone_minutes: i64,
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
        let can_resume = setup.stand_in.is_none() && setup.host != Host::RedditVisitor;
        let friends_board = setup.shared_run.as_ref().map(|run| run.board).or(setup.friends_board);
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
            standing: None,
            feuds: Vec::new(),
            career: None,
            perks: None,
            is_overview: false,
            notice: None,
            ticker: None,
            announcement: String::new(),
            name_error: String::new(),
            is_outdated: false,
            community: None,
            errands: Errands::default(),
            prey: None,
            graveyard: Graveyard::default(),
            ghost: None,
            way_back: WayBack::Board,
            is_warmed_up: setup.is_warmed_up,
            practice_bests: setup.practice_bests,
            has_asked_name: false,
            next_sample_ms: 0.0,
            zone_minutes: setup.zone_minutes,
            left_run: setup.open_run.filter(|_| can_resume),
            board_id: friends_board.filter(|board| !board.is_floor()),
            shared_run: setup.shared_run,
            stand_in: setup.stand_in,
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
        // These go first: asking who the player is settles an overdue run without its nudges.
        for result in setup.unsent_results.into_iter().filter(|_| can_resume) {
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
        self.stand_in.is_some()
    }

    /// Whether this page is a server's, with the other games beside it.
    pub(crate) fn is_self_hosted(&self) -> bool {
        self.host == Host::SelfHosted && !self.is_demo() && self.today.is_some()
    }

    fn enter(&mut self, mode: Mode) {
        let was_loading = matches!(self.mode, Mode::Loading);
        self.mode = mode;
        self.inspected = None;
        self.is_overview = false;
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
        self.drop_sample();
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
