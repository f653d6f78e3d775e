//! The game with no browser: a table plays the part of the page, and the demo that of the server.

mod account;
mod boards;
mod days;
mod descent;
mod drops;
mod grudges;
mod keys;
mod outages;
mod planting;
mod practice;

use std::collections::VecDeque;

use grudgeball_client::browser::http::Failure;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::Direction;
use grudgeball_core::grudgeball::wire::MeAnswer;
use grudgeball_core::wire::{Code, Rejection};

use super::*;

const FRAME_MS: f64 = 20.0;

fn first_day() -> Day {
    "2026-12-25".parse().unwrap()
}

fn refused(code: Code) -> Result<Reply, Failure> {
    Err(Failure::Refused(Rejection { code, message: format!("{code:?}") }))
}

fn visitor(board: BoardId) -> MeAnswer {
    let (now_ms, marbles_left) = (board.day().start_ms(), rules::MARBLES);
    MeAnswer {
        me: None,
        now_ms,
        marbles_left,
        board,
        board_is_fixed: false,
        community: demo::community(board.day()),
    }
}

fn setup() -> Setup {
    Setup {
        host: Host::SelfHosted,
        seed: 1,
        stand_in: None,
        zone_minutes: 9 * 60,
        friends_board: None,
        shared_run: None,
        is_warmed_up: true,
        practice_bests: Vec::new(),
        open_run: None,
        unsent_results: Vec::new(),
    }
}

/// Each page has ids of its own for its runs.
fn reopened(open_run: Option<OpenRun>) -> Game {
    Game::new(Setup { seed: 2, open_run, ..setup() })
}

struct Table {
    game: Game,
    server: Demo,
    now_ms: f64,
    /// What becomes of the next calls, in place of the server's answers.
    script: VecDeque<Result<Reply, Failure>>,
    is_down: bool,
    /// Every call that the server has heard.
    heard: Vec<Call>,
    saved_run: Option<OpenRun>,
    board_has_focus: bool,
    channel: Option<BoardId>,
    /// The words and the query of what was last shared.
    shared: Option<(String, String)>,
    has_left_for_demo: bool,
}

impl Table {
    fn unopened() -> Self {
        Self {
            game: Game::new(setup()),
            server: Demo::new(first_day(), 2),
            now_ms: 0.0,
            script: VecDeque::new(),
            is_down: false,
            heard: Vec::new(),
            saved_run: None,
            board_has_focus: false,
            channel: None,
            shared: None,
            has_left_for_demo: false,
        }
    }

    fn open() -> Self {
        let mut table = Self::unopened();
        table.send(Message::Tick);
        table
    }

    /// With the day's marbles spent, and a cell picked.
    fn planting() -> Self {
        let mut table = Self::open();
        for _ in 0..rules::MARBLES {
            table.press(Action::Drop);
            table.fall();
            table.press(Action::CarryOn);
        }
        table.press(Action::Browse { down: true });
        assert!(table.game.chosen_spot().is_some());
        table
    }

    /// With the day's stake planted, and no lent trap placed.
    fn planted() -> Self {
        let mut table = Self::planting();
        table.act(Action::Plant);
        table.press(Action::LeavePalette);
        table
    }

    fn send(&mut self, message: Message) {
        for effect in self.game.update(self.now_ms, message) {
            match effect {
                Effect::Call(call) => {
                    let answer = self.answer(call);
                    self.send(Message::Answer(Box::new(answer)));
                }
                Effect::Save(Save::OpenRun(run)) => self.saved_run = run,
                Effect::FocusBoard => self.board_has_focus = true,
                Effect::Listen(board) => self.channel = Some(board),
                Effect::Share(words, query) => self.shared = Some((words, query)),
                Effect::OpenDemo => self.has_left_for_demo = true,
                _ => {}
            }
        }
    }

    fn answer(&mut self, call: Call) -> Result<Reply, Failure> {
        if self.is_down {
            return Err(Failure::Unreachable);
        }
        self.heard.push(call.clone());
        let scripted = self.script.pop_front();
        scripted.unwrap_or_else(|| self.server.answer(call, self.now_ms).map_err(Failure::Refused))
    }

    /// At once, as the second half of a double press comes.
    fn act(&mut self, action: Action) {
        self.send(Message::Player(action));
    }

    /// After a look at the screen.
    fn press(&mut self, action: Action) {
        self.now_ms += ARMING_MS;
        self.act(action);
    }

    fn wait(&mut self, duration_ms: f64) {
        for _ in 0..(duration_ms / FRAME_MS) as u32 {
            self.now_ms += FRAME_MS;
            self.send(Message::Frame { elapsed_s: FRAME_MS / 1000.0 });
            self.send(Message::Tick);
        }
    }

    /// Until the ending's card is shown.
    fn fall(&mut self) -> Ending {
        for _ in 0..2_000 {
            if let Progress::Ended(ending) = &self.game.play().expect("a run").progress {
                return ending.clone();
            }
            self.wait(FRAME_MS);
        }
        panic!("the marble never landed");
    }

    fn reload(&mut self) {
        self.send(Message::Closing);
        self.game = reopened(self.saved_run.clone());
        self.send(Message::Tick);
    }

    fn pass_midnight(&mut self) {
        self.server = Demo::new(first_day().next(), 2);
        self.now_ms += 60_000.0;
        self.send(Message::Poll);
    }

    fn drops_heard(&self) -> usize {
        self.heard.iter().filter(|call| matches!(call, Call::Drop(_))).count()
    }

    fn notice(&self) -> &str {
        self.game.notice.as_ref().map_or("", |notice| &notice.words)
    }

    fn tick_in_flight(&self) -> u16 {
        self.game.play().expect("a run").roll.flight().marble().tick()
    }
}
