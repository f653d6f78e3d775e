//! A past board, as a time-lapse of its hours.

use std::sync::Arc;

use grudgeball_core::grudgeball::wire::{Board, Trail};
use grudgeball_core::grudgeball::{BoardId, Run, demo};

use super::{Call, Cue, Effect, Game, Goal, Mode, Practice, TimeLapse};
use crate::look;
use crate::sound::Sound;

pub(crate) const LAST_HOUR: u8 = 23;
/// How long the time-lapse shows each hour.
const HOUR_S: f64 = 0.5;
/// Marbles without nudges, which show what each hour's board does to a drop.
const SAMPLES_AN_HOUR: usize = 3;

impl TimeLapse {
    fn show_hour(&mut self, hour: u8) {
        self.shown = Arc::new(at_hour(&self.ended, hour));
    }
}

impl Game {
    pub(super) fn load_yesterday(&mut self) {
        if let Some(today) = self.day() {
            let own = self.me.as_ref().and_then(|me| me.yesterdays_board);
            let call = Call::Board(own.unwrap_or(BoardId::first(today.previous())), None);
            self.errands.push(Goal::ShowYesterday, vec![call]);
        }
    }

    pub(super) fn open_time_lapse(&mut self, board: Board) {
        self.start_time_lapse(Arc::new(board));
    }

    pub(super) fn replay_time_lapse(&mut self) {
        if let Some(ended) = self.past_board() {
            self.start_time_lapse(ended);
        }
    }

    fn start_time_lapse(&mut self, mut ended: Arc<Board>) {
        if ended.demo {
            demo::invent_hours(&mut Arc::make_mut(&mut ended).objects);
        }
        let shown = Arc::new(at_hour(&ended, 0));
        self.enter_at_top(Mode::TimeLapse(TimeLapse { ended, shown, playing_s: Some(0.0) }));
        self.announce("The board, hour by hour. Left and right step. Space is practice.");
    }

    /// The board of the time-lapse or of the practice, as it ended.
    pub(super) fn past_board(&self) -> Option<Arc<Board>> {
        match self.time_lapse() {
            Some(lapse) => Some(lapse.ended.clone()),
            None => {
                self.board_in_view().filter(|_| self.practice() == Some(Practice::Past)).cloned()
            }
        }
    }

    pub(super) fn toggle_time_lapse(&mut self) {
        let Mode::TimeLapse(lapse) = &mut self.mode else { return };
        if lapse.playing_s.take().is_none() {
            lapse.playing_s = Some(0.0);
            if lapse.shown.active_hour == LAST_HOUR {
                lapse.show_hour(0);
            }
        }
    }

    /// Stops the time-lapse at an hour.
    pub(super) fn seek(&mut self, hour: u8) {
        let Mode::TimeLapse(lapse) = &mut self.mode else { return };
        lapse.playing_s = None;
        lapse.show_hour(hour.min(LAST_HOUR));
        self.inspected = None;
    }

    pub(super) fn announce_hour(&mut self) {
        if let Some(lapse) = self.time_lapse() {
            self.announce(look::hour(&lapse.shown, self.todays_clock()));
        }
    }

    pub(super) fn play_time_lapse(&mut self, elapsed_s: f64) {
        let Mode::TimeLapse(lapse) = &mut self.mode else { return };
        let Some(playing_s) = &mut lapse.playing_s else { return };
        *playing_s += elapsed_s;
        if *playing_s < HOUR_S {
            return;
        }
        let hour = lapse.shown.active_hour + 1;
        lapse.show_hour(hour);
        lapse.playing_s = (hour < LAST_HOUR).then_some(0.0);
        let board = lapse.shown.clone();
        self.cue_hour(&board);
        if hour == LAST_HOUR {
            self.announce_hour();
        }
    }

    fn cue_hour(&mut self, board: &Board) {
        for object in board.objects.iter().filter(|it| it.release_hour == board.active_hour) {
            self.emit(Effect::Cue(Cue::Arrival(object.kind, object.cell)));
        }
        let layout = board.layout();
        for _ in 0..SAMPLES_AN_HOUR {
            let Run { polyline: points, outcome, .. } = Run::replay(&layout, &self.any_drop());
            self.emit(Effect::Cue(Cue::Landing(Trail { points, outcome })));
        }
        self.emit(Effect::Play(Sound::Tick));
    }
}

/// A day that has ended, as it stood in one of its hours. Its trails are those of its last runs.
fn at_hour(ended: &Board, hour: u8) -> Board {
    let mut board = ended.clone();
    board.objects.retain(|object| object.release_hour <= hour);
    board.waiting.clear();
    if hour < LAST_HOUR {
        board.trails.clear();
    }
    let layout = board.layout();
    Board {
        active_hour: hour,
        cruelty: layout.cruelty(),
        active_trap_count: layout.trap_count(),
        ..board
    }
}
