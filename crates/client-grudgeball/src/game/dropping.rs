//! A drop: the release, the nudges, the ending and its record.

use std::sync::Arc;

use grudgeball_core::grudgeball::physics::Event;
use grudgeball_core::grudgeball::wire::{
    Board, DropAnswer, DropRequest, Replay, ResultAnswer, ResultRequest, Trail,
};
use grudgeball_core::grudgeball::{Direction, Flight, Inputs, Nudges, Outcome, rules};
use grudgeball_core::wire::RunId;
use serde::{Deserialize, Serialize};

use super::{
    Call, Camera, Cue, Effect, Ending, Game, Goal, Level, LowerFloor, Mode, Play, Progress,
    Purpose, Save,
};
use crate::look;
use crate::roll::Roll;
use crate::sound::Sound;

/// How long the end of a run has the screen to itself.
const AFTERMATH_MS: f64 = 850.0;
/// A marble that is home waits this much longer for its floor to open, before a card says so.
const PATIENCE_MS: f64 = 2_500.0;

/// A marble that has been asked for, and how far it has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OpenRun {
    pub(super) request: DropRequest,
    pub(super) nudges: Nudges,
    /// The ticks that the player has seen, which they cannot play again.
    #[serde(default)]
    pub(super) tick: u16,
    /// What it scored on the floors above.
    #[serde(default)]
    pub(super) carried: u32,
    /// Set while it is taken up again: how it waits for the player.
    #[serde(skip)]
    pause: Option<Pause>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pause {
    for_ms: Option<f64>,
}

impl Play {
    fn open_run(&self) -> Option<OpenRun> {
        let Purpose::Marble(request) = &self.purpose else { return None };
        let flight = self.roll.flight();
        (!self.roll.is_over()).then(|| OpenRun {
            request: request.clone(),
            nudges: flight.inputs().nudges.clone(),
            tick: flight.marble().tick(),
            carried: self.level.carried,
            pause: None,
        })
    }
}

impl Game {
    /// How many of today's marbles are spent and have no result yet.
    pub(crate) fn marbles_out(&self) -> usize {
        let spent = usize::from(rules::MARBLES.saturating_sub(self.marbles_left));
        self.me.as_ref().map_or(0, |me| spent.saturating_sub(me.runs.len()))
    }

    pub(super) fn drop_marble(&mut self) {
        if let Mode::Practising(board) = &self.mode {
            return self.drop_for_practice(board.clone());
        }
        let lower = match &self.mode {
            Mode::Aiming => None,
            Mode::Descending(lower) => Some(lower.clone()),
            _ => return,
        };
        let request = DropRequest {
            run_id: self.new_id(),
            aim_col: self.aim,
            day: self.day(),
            rules_version: self.board_in_view().map(|board| board.rules_version),
            board: self.board_to_ask_for().filter(|_| lower.is_none()),
            after: lower.as_ref().map(|lower| lower.descent.after.clone()),
        };
        let carried = self.level().carried;
        let run = OpenRun { request, nudges: Nudges::default(), tick: 0, carried, pause: None };
        self.release(run, lower);
    }

    pub(super) fn new_id(&mut self) -> RunId {
        RunId::from(self.dice.bits())
    }

    /// Takes up a run that was cut off, if its marble was spent. Its id spends no second one.
    pub(super) fn resume_left_run(&mut self, pause_ms: Option<f64>) {
        let Some(run) = self.left_run.take() else { return };
        let is_out = match &run.request.after {
            None => self.marbles_out() > 0,
            Some(after) => {
                self.has_marble_out_below() && self.descents().iter().all(|it| it.after != *after)
            }
        };
        // The server no longer tells of yesterday's marbles, and refuses one that it never dealt.
        if is_out || run.request.day != self.day() {
            self.release(OpenRun { pause: Some(Pause { for_ms: pause_ms }), ..run }, None);
        } else {
            self.emit(Effect::Save(Save::OpenRun(None)));
        }
    }

    fn release(&mut self, run: OpenRun, lower: Option<LowerFloor>) {
        self.aim = run.request.aim_col;
        self.emit(Effect::Save(Save::OpenRun(Some(run.clone()))));
        self.emit(Effect::Camera(Camera::GlideTo(0)));
        self.call_as_player(Goal::Release, vec![Call::Drop(run.request.clone())]);
        self.enter(Mode::Releasing(run, lower));
    }

    pub(super) fn take_deal(&mut self, dealt: DropAnswer) {
        let Mode::Releasing(OpenRun { request, nudges, carried, .. }, _) = &self.mode else {
            return;
        };
        let level = Level { floor: dealt.floor, carried: *carried };
        let inputs = Inputs { aim_col: request.aim_col, spin: dealt.spin, nudges: nudges.clone() };
        let purpose = Purpose::Marble(request.clone());
        if self.day() == Some(dealt.day) {
            self.marbles_left = self.marbles_left.min(dealt.marbles_left);
        }
        let DropAnswer { board, day, revision, .. } = dealt;
        self.start_run(Replay { board, day, revision, inputs }, purpose, level);
    }

    /// Launches a run, once its board is here.
    pub(super) fn start_run(&mut self, run: Replay, purpose: Purpose, level: Level) {
        let Replay { board: id, revision, inputs, .. } = run;
        let mut at_hand = self.board_in_view().into_iter().chain(&self.today);
        match at_hand.find(|board| board.id == id && board.revision == revision).cloned() {
            Some(board) => self.launch(board, inputs, purpose, level),
            None => {
                let call = Call::Board(id, Some(revision));
                self.errands.push(Goal::Launch(inputs, purpose, level), vec![call]);
            }
        }
    }

    pub(super) fn launch(
        &mut self,
        board: Arc<Board>,
        inputs: Inputs,
        purpose: Purpose,
        level: Level,
    ) {
        if board.ruleset().is_none() {
            return self.is_outdated = true;
        }
        let mut flight =
            Flight::new(board.layout(), inputs).with_nudges(rules::nudges(level.floor));
        let mut progress = Progress::Falling;
        if let Mode::Releasing(OpenRun { tick, pause, .. }, _) = self.mode {
            for _ in 0..tick {
                flight.step();
            }
            if let Some(Pause { for_ms }) = pause {
                progress = Progress::Paused { until_ms: for_ms.map(|ms| self.now_ms + ms) };
            }
            let is_other = self.today.as_ref().is_none_or(|it| it.revision != board.revision);
            self.is_behind |= is_other && level.floor == 1;
        }
        // A replay's lower floor opens with the plunge.
        if level.floor == 1 || matches!(purpose, Purpose::Marble(_)) {
            self.emit(Effect::Cue(Cue::Release(flight.marble().clone())));
        }
        self.close_sheet();
        let roll = Roll::new(flight);
        let play = Play { roll, board, purpose, level, progress, next_board: None, lesson: None };
        self.enter(Mode::Playing(Box::new(play)));
        self.announce("The marble is falling.");
    }

    /// A press on a paused marble only lets it go on, unless it was held for that nudge.
    pub(super) fn nudge(&mut self, direction: Direction) {
        if self.lesson().is_some() {
            self.unpause();
        }
        let Mode::Playing(play) = &mut self.mode else { return };
        if matches!(play.progress, Progress::Paused { .. }) {
            return self.unpause();
        }
        if !matches!(play.purpose, Purpose::Replay { .. }) && play.roll.nudge(direction) {
            self.announce(match direction {
                Direction::Left => "Nudged left.",
                Direction::Right => "Nudged right.",
            });
            self.save_run();
        }
    }

    pub(super) fn pause(&mut self) {
        if self.watched().is_none()
            && let Mode::Playing(play) = &mut self.mode
            && matches!(play.progress, Progress::Falling | Progress::Paused { .. })
        {
            play.progress = Progress::Paused { until_ms: None };
            self.save_run();
        }
    }

    pub(super) fn unpause(&mut self) {
        if let Mode::Playing(play) = &mut self.mode
            && matches!(play.progress, Progress::Paused { .. })
        {
            play.progress = Progress::Falling;
        }
    }

    fn save_run(&mut self) {
        if let Some(run) = self.play().and_then(Play::open_run) {
            self.emit(Effect::Save(Save::OpenRun(Some(run))));
        }
    }

    pub(super) fn leave_run(&mut self) {
        self.pause();
        if let Some(run) = self.play().and_then(Play::open_run) {
            self.emit(Effect::Save(Save::LeftRun(run)));
        }
    }

    pub(super) fn show_frame(&mut self, elapsed_s: f64) {
        self.play_time_lapse(elapsed_s);
        let Mode::Playing(play) = &mut self.mode else { return };
        let Play { roll, board, progress: Progress::Falling, .. } = &mut **play else { return };
        let depth_before = roll.flight().marble().depth();
        let was_calm = roll.suspense() == 0.0;
        roll.advance(elapsed_s, |event, marble| {
            self.effects.push(Effect::Cue(Cue::Physics(event, marble.clone())));
            if let Event::Saved { by, .. } = event
                && let Some(saviour) = board.objects.iter().find(|object| object.cell == by)
            {
                self.announcement = format!("Saved by {}.", look::name(saviour));
            }
        });
        if was_calm && roll.suspense() > 0.0 && roll.fate().outcome == Outcome::Killed {
            self.effects.push(Effect::Play(Sound::Dread));
        }
        if roll.is_over() {
            return self.land();
        }
        if roll.flight().marble().depth() != depth_before {
            // A tab can be ended with no warning.
            self.save_run();
        }
        self.teach();
    }

    fn land(&mut self) {
        let Mode::Playing(play) = &mut self.mode else { return };
        let ending = Ending::of(play.roll.fate(), &play.board, play.level);
        let (day, score) = (play.board.day, ending.score);
        play.progress = Progress::Landed { ending, until_ms: self.now_ms + AFTERMATH_MS };
        if let Purpose::Replay { below, .. } = &play.purpose
            && let Some(next) = below.first()
        {
            self.errands.push(Goal::FallOn, vec![Call::Board(next.board, Some(next.revision))]);
        }
        let request = match &play.purpose {
            Purpose::Marble(request) => request,
            Purpose::Practice => return self.note_practice(day, score),
            Purpose::Replay { .. } => return,
        };
        let result = ResultRequest {
            run_id: request.run_id.clone(),
            nudges: play.roll.flight().inputs().nudges.clone(),
            claim: Some(play.roll.fate().into()),
        };
        self.emit(Effect::Save(Save::Result(result.clone())));
        self.emit(Effect::Save(Save::OpenRun(None)));
        self.errands
            .push(Goal::Record(result.run_id.clone()), vec![Call::Settle(result), Call::Me]);
    }

    /// Ends a pause or an aftermath whose time is up.
    pub(super) fn time_play(&mut self) {
        let is_answer_near = self.is_waiting() && self.trouble().is_none();
        let Mode::Playing(play) = &mut self.mode else { return };
        match &play.progress {
            Progress::Paused { until_ms: Some(until_ms) } if *until_ms <= self.now_ms => {
                play.progress = Progress::Falling;
            }
            Progress::Landed { ending, until_ms } if *until_ms <= self.now_ms => {
                if play.next_board.is_some() {
                    return self.fall_on();
                }
                let is_patient = self.now_ms < until_ms + PATIENCE_MS;
                if ending.outcome == Outcome::Goal && is_answer_near && is_patient {
                    return;
                }
                let ending = ending.clone();
                self.announcement = ending.spoken();
                if ending.counted {
                    self.effects.push(Effect::Play(Sound::Tally));
                }
                play.progress = Progress::Ended(ending);
                self.start_afresh();
            }
            _ => {}
        }
    }

    /// The server has replayed the run that has just ended.
    pub(super) fn confirm_ending(&mut self, answer: ResultAnswer) {
        let Mode::Playing(play) = &mut self.mode else { return };
        let (Progress::Landed { ending, .. } | Progress::Ended(ending)) = &mut play.progress else {
            return;
        };
        // The server's board may lag by a second, so this run is added to ours.
        let run = play.roll.fate();
        let played = play.board.id;
        let today = self.today.as_mut().filter(|today| today.id == played);
        for board in today.into_iter().chain([&mut play.board]).map(Arc::make_mut) {
            for object in &mut board.objects {
                if let Some(killer) = answer.killer.as_ref().filter(|it| it.id == object.id) {
                    object.clone_from(killer);
                }
            }
            board.trails.push(Trail { points: run.polyline.clone(), outcome: run.outcome });
        }
        if let Some(next) = answer.next {
            self.errands.push(Goal::FallOn, vec![Call::Board(next.board, None)]);
        }
        let is_expired = answer.expired;
        ending.confirm(answer);
        if ending.floor == 1 && ending.killer.as_ref().is_some_and(|killer| !killer.house) {
            self.look_for_feuds();
        }
        if is_expired {
            self.notify("That marble was out too long, so it counted without its nudges.");
        }
    }

    pub(super) fn carry_on(&mut self) {
        let Some(play) = self.play() else { return };
        match play.purpose {
            Purpose::Replay { .. } => self.stop_watching(),
            _ if !self.is_ready() => {}
            Purpose::Practice => self.practise(),
            Purpose::Marble(_) if self.marbles_left == 0 && self.can_stake() => {
                self.begin_planting();
            }
            Purpose::Marble(_) => self.show_today(),
        }
    }
}
