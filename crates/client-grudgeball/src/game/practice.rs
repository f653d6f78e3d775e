//! Free marbles, of which the server hears nothing.

use std::sync::Arc;

use grudgeball_core::grudgeball::wire::Board;
use grudgeball_core::grudgeball::{BoardId, Direction, Inputs, rules};
use grudgeball_core::{Day, KEPT_DAYS};
use serde::{Deserialize, Serialize};

use super::{Call, Effect, Game, Goal, Host, Level, Mode, Play, Progress, Purpose, Save};
use crate::sound::Sound;

/// What a free marble is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Practice {
    /// A board as it ended.
    Past,
    /// A newcomer's one, on today's board.
    WarmUp,
    /// Today's board, for someone who is logged out of Reddit.
    Visit,
}

/// The best score with free marbles on one day's boards.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct PracticeBest {
    day: Day,
    score: u32,
}

impl Game {
    /// `None` unless a free marble is in hand or in play.
    pub(crate) fn practice(&self) -> Option<Practice> {
        let board = match &self.mode {
            Mode::Practising(board) => board,
            Mode::Playing(play) if matches!(play.purpose, Purpose::Practice) => &play.board,
            _ => return None,
        };
        Some(match self.host {
            _ if Some(board.day) < self.day() => Practice::Past,
            Host::RedditVisitor => Practice::Visit,
            Host::SelfHosted | Host::Reddit => Practice::WarmUp,
        })
    }

    pub(crate) fn is_practice(&self) -> bool {
        self.practice().is_some()
    }

    /// Whether this is the player's first day.
    pub(crate) fn is_new(&self) -> bool {
        self.me.as_ref().is_none_or(|me| !me.returning)
    }

    pub(crate) fn practice_best(&self, day: Day) -> Option<u32> {
        self.practice_bests.iter().find(|best| best.day == day).map(|best| best.score)
    }

    /// Whether a day is over, and its boards are kept.
    pub(crate) fn can_practise_on(&self, day: Day) -> bool {
        self.today.as_ref().is_some_and(|today| {
            let oldest = if today.demo { KEPT_DAYS } else { KEPT_DAYS.min(today.day_number - 1) };
            (1..=oldest).contains(&today.day.since(day))
        })
    }

    pub(super) fn warm_up_newcomer(&mut self) {
        let Some(today) = self.today.clone().filter(|today| !today.demo) else { return };
        let is_fresh = self.is_new() && self.marbles_left == rules::MARBLES;
        if is_fresh && !self.is_warmed_up && self.practice_best(today.day).is_none() {
            self.practise_on(today);
        }
    }

    /// Goes on with the past board that is in view.
    pub(super) fn practise(&mut self) {
        match self.past_board() {
            Some(ended) => self.practise_on(ended),
            None => self.show_today(),
        }
    }

    pub(super) fn practise_on(&mut self, board: Arc<Board>) {
        let number = board.day_number;
        self.close_sheet();
        self.enter_at_top(Mode::Practising(board));
        self.announce(format!(
            "A free marble on the board of day {number}. It counts for nothing."
        ));
    }

    pub(super) fn step_practice(&mut self, direction: Direction) {
        let step = i32::from(direction.sign());
        if let Some(board) = self.past_board() {
            self.load_practice(board.day.plus(step), step);
        }
    }

    /// Loads the board that has the name of the player's own. See [`Goal::Practise`] for `step`.
    pub(super) fn load_practice(&mut self, day: Day, step: i32) {
        let own = self.today.as_ref().map_or(0, |today| today.id.index());
        self.load_past(BoardId::new(day, own), step);
    }

    /// There is no such board.
    pub(super) fn practise_past(&mut self, missing: BoardId, step: i32) {
        match (missing.index(), step) {
            (0, 0) => self.notify("There was no board that day."),
            (0, _) => self.load_practice(missing.day().plus(step), step),
            _ => self.load_past(BoardId::first(missing.day()), step),
        }
    }

    fn load_past(&mut self, board: BoardId, step: i32) {
        if self.can_practise_on(board.day()) {
            self.errands.push(Goal::Practise(board, step), vec![Call::Board(board, None)]);
        } else {
            self.notify("There are no more boards that way.");
        }
    }

    pub(super) fn drop_for_practice(&mut self, board: Arc<Board>) {
        let inputs = Inputs::blind(self.aim, self.any_spin());
        self.launch(board, inputs, Purpose::Practice, Level::TOP);
    }

    /// Holds a warm-up marble just before a death that a nudge would prevent.
    pub(super) fn teach(&mut self) {
        let is_lesson = self.practice() == Some(Practice::WarmUp);
        let Mode::Playing(play) = &mut self.mode else { return };
        let Play { roll, progress, lesson, .. } = &mut **play;
        let death = roll.fate().ticks;
        if is_lesson
            && lesson.is_none_or(|(taught, _)| taught != death)
            && let Some(direction) = roll.way_out()
        {
            *lesson = Some((death, direction));
            *progress = Progress::Paused { until_ms: None };
            self.emit(Effect::Play(Sound::Dread));
            self.announce(lesson_words(direction));
        }
    }

    /// The nudge that a marble is being held for.
    pub(crate) fn lesson(&self) -> Option<(Direction, &'static str)> {
        let play = self.play().filter(|play| matches!(play.progress, Progress::Paused { .. }))?;
        let (_, direction) = play.lesson.filter(|&(death, _)| death == play.roll.fate().ticks)?;
        Some((direction, lesson_words(direction)))
    }

    pub(super) fn note_practice(&mut self, day: Day, score: u32) {
        if self.practice() == Some(Practice::WarmUp) || Some(score) <= self.practice_best(day) {
            return;
        }
        let today = self.day().unwrap_or(day);
        self.practice_bests.retain(|best| best.day != day && today.since(best.day) <= KEPT_DAYS);
        self.practice_bests.push(PracticeBest { day, score });
        self.emit(Effect::Save(Save::PracticeBests(self.practice_bests.clone())));
    }
}

fn lesson_words(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "A trap is next. Nudge left!",
        Direction::Right => "A trap is next. Nudge right!",
    }
}
