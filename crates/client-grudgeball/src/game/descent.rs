//! The descent: a marble that gets home falls on through the floors below.

use std::sync::Arc;

use grudgeball_core::grudgeball::wire::{Board, Descent, Replay, RunSummary};
use grudgeball_core::grudgeball::{Outcome, rules};

use super::{ARMING_MS, Call, Cue, Effect, Game, Goal, Mode, Play, Progress, Purpose};
use crate::look;
use crate::stage::PLUNGE_S;

/// A lower floor takes no press until the plunge has brought it into sight.
pub(super) const PLUNGE_MS: f64 = PLUNGE_S * 1000.0;
/// A replay shows each lower floor for this long before its marble falls.
const LOOK_MS: f64 = 500.0;

/// How far down a marble is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Level {
    /// From 1.
    pub(crate) floor: u8,
    /// What it scored on the floors above.
    pub(crate) carried: u32,
}

impl Level {
    pub(super) const TOP: Self = Self { floor: 1, carried: 0 };
}

/// A marble above the floor that it has earned.
#[derive(Clone)]
pub(crate) struct LowerFloor {
    pub(super) descent: Descent,
    pub(super) board: Arc<Board>,
}

impl Game {
    /// Of the marble on the stage.
    pub(crate) fn level(&self) -> Level {
        match &self.mode {
            Mode::Playing(play) => play.level,
            Mode::Descending(lower) | Mode::Releasing(_, Some(lower)) => {
                Level { floor: lower.descent.next.floor, carried: lower.descent.total }
            }
            _ => Level::TOP,
        }
    }

    /// What that marble would have in all if it died now.
    pub(crate) fn running_total(&self) -> u32 {
        let here = self.play().map_or(0, |play| play.roll.score_so_far(play.board.cruelty));
        self.level().carried + here
    }

    /// Today's marbles that wait above a lower floor.
    pub(crate) fn descents(&self) -> &[Descent] {
        self.me.as_ref().map_or(&[], |me| &me.descents)
    }

    /// Whether a marble has left one floor, and has no result on the next.
    pub(super) fn has_marble_out_below(&self) -> bool {
        let falls_on =
            |run: &&RunSummary| run.outcome == Outcome::Goal && run.floor < rules::FLOORS;
        let runs = self.me.iter().flat_map(|me| &me.runs);
        runs.filter(falls_on).count() > self.descents().len()
    }

    pub(super) fn take_up(&mut self, descent: Descent) {
        let call = Call::Board(descent.next.board, None);
        self.errands.push(Goal::TakeUp(descent), vec![call]);
    }

    pub(super) fn take_up_best(&mut self) {
        if let Some(best) = self.descents().iter().max_by_key(|descent| descent.total) {
            self.take_up(best.clone());
        }
    }

    /// Goes down to a marble that was left.
    pub(super) fn return_to(&mut self, descent: Descent, board: Board) {
        self.emit(Effect::Cue(Cue::Plunge { floor: descent.next.floor, from: None }));
        self.hold_above(LowerFloor { descent, board: Arc::new(board) });
    }

    /// The floor below the marble that has just got home is here.
    pub(super) fn set_next_board(&mut self, board: Board) {
        if let Mode::Playing(play) = &mut self.mode {
            play.next_board = Some(Arc::new(board));
            if matches!(play.progress, Progress::Ended(_)) {
                self.fall_on();
            }
        }
    }

    /// Opens the floor under a marble that is home.
    pub(super) fn fall_on(&mut self) {
        let Mode::Playing(play) = &mut self.mode else { return };
        let Play { roll, purpose, level, progress, next_board, .. } = &mut **play;
        let (Progress::Landed { ending, .. } | Progress::Ended(ending)) = progress else { return };
        let Some(board) = next_board.take() else { return };
        let level = Level { floor: level.floor + 1, carried: ending.total };
        let from = Some(roll.flight().marble().clone());
        self.effects.push(Effect::Cue(Cue::Plunge { floor: level.floor, from }));
        match (purpose, ending.next) {
            (Purpose::Marble(request), Some(next)) => {
                let descent = Descent { after: request.run_id.clone(), next, total: level.carried };
                self.hold_above(LowerFloor { descent, board });
            }
            (Purpose::Replay { player, below }, _) if !below.is_empty() => {
                let Replay { inputs, .. } = below.remove(0);
                let purpose = Purpose::Replay { player: player.clone(), below: below.clone() };
                let words = look::arrival(&board, level.floor, level.carried);
                self.launch(board, inputs, purpose, level);
                if let Mode::Playing(play) = &mut self.mode {
                    let until_ms = Some(self.now_ms + PLUNGE_MS + LOOK_MS);
                    play.progress = Progress::Paused { until_ms };
                }
                self.announce(words);
            }
            _ => {}
        }
    }

    fn hold_above(&mut self, lower: LowerFloor) {
        let board = lower.board.clone();
        self.is_outdated |= board.ruleset().is_none();
        self.close_sheet();
        self.enter_at_top(Mode::Descending(lower));
        self.mode_since_ms += PLUNGE_MS - ARMING_MS;
        let Level { floor, carried } = self.level();
        self.announce(format!("{} Pick a lane.", look::arrival(&board, floor, carried)));
    }

    /// Leaves a floor whose marble has gone: another tab has dropped it, or the day is over.
    pub(super) fn check_descent(&mut self) {
        let Mode::Descending(LowerFloor { descent, .. }) = &self.mode else { return };
        if self.descents().contains(descent) || self.is_waiting() {
            return;
        }
        if self.marbles_left == rules::MARBLES {
            // A press that was meant for this floor must not spend one of the new day's marbles.
            self.enter_at_top(Mode::Done { shows_tomorrow: false });
            self.notify("A new day. Your descent ended at midnight, and its points stand.");
        } else {
            self.show_today();
            self.notify("That marble has fallen on elsewhere.");
        }
    }
}
