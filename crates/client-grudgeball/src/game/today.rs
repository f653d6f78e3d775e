//! Opening the game, and keeping up with the server's day and hour.

use std::sync::Arc;

use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{Board, MeAnswer, Tab};
use grudgeball_core::grudgeball::words;

use super::{Call, Camera, Cue, Effect, Game, Goal, Host, Mode, Practice, Save, ServerClock};

/// The least time between two looks at the server, and the time after one that failed.
pub(super) const REFRESH_GAP_MS: f64 = 1_000.0;
const FAILED_REFRESH_GAP_MS: f64 = 8_000.0;
/// After a reload, the player gets this long to find their marble before it falls on.
const BREATH_MS: f64 = 1_200.0;

impl Game {
    pub(crate) fn day(&self) -> Option<Day> {
        self.today.as_ref().map(|board| board.day)
    }

    pub(super) fn open(&mut self) {
        self.show_today();
        self.resume_left_run(Some(BREATH_MS));
        if matches!(self.mode, Mode::Done { .. }) && self.can_stake() && self.descents().is_empty()
        {
            self.begin_planting();
        }
        if !matches!(self.mode, Mode::Releasing(..)) {
            match self.shared_run.take() {
                Some(run) => self.show_challenge(run),
                None => self.warm_up_newcomer(),
            }
        }
        self.look_for_news();
        self.look_for_graves();
    }

    /// Goes to the top of today's board, with a marble in hand if one is left.
    pub(super) fn show_today(&mut self) {
        if self.practice() == Some(Practice::WarmUp) {
            self.emit(Effect::Save(Save::WarmedUp));
        }
        if let Some(today) = self.today.clone().filter(|_| self.host == Host::RedditVisitor) {
            return self.practise_on(today);
        }
        if self.marbles_left > 0 {
            self.enter_at_top(Mode::Aiming);
        } else {
            self.enter_at_top(Mode::Done { shows_tomorrow: false });
            self.load_rank();
        }
        let waiting = match self.descents().len() {
            0 => String::new(),
            count => format!(" {} waiting below. F goes down.", words::marbles(count as u64)),
        };
        self.announce(format!("{} left.{waiting}", words::marbles(self.marbles_left.into())));
    }

    pub(super) fn enter_at_top(&mut self, mode: Mode) {
        self.enter(mode);
        self.emit(Effect::Cue(Cue::ClearLandings));
        self.emit(Effect::Camera(Camera::GlideTo(0)));
    }

    pub(super) fn load_rank(&mut self) {
        if let Some(day) = self.day().filter(|_| self.me.is_some()) {
            self.errands.push(Goal::Quiet, vec![Call::Ladder(Tab::Depth, day), Call::Career]);
            self.look_for_perks();
        }
    }

    pub(super) fn set_me(&mut self, answer: MeAnswer) {
        self.choose_board(&answer);
        self.is_behind |= self.today.as_ref().is_some_and(|it| Some(it.id) != self.board_id);
        self.clock = ServerClock::reading(&answer, self.now_ms);
        let MeAnswer { me, marbles_left, community, .. } = answer;
        self.community = Some(community);
        self.me = me;
        self.marbles_left = marbles_left;
    }

    pub(super) fn set_today(&mut self, me: MeAnswer, board: Board) {
        self.is_outdated |= board.ruleset().is_none();
        self.tune_in(&board);
        let (id, day, revision) = (board.id, board.day, board.revision);
        let old = self.today.replace(Arc::new(board));
        self.set_me(me);
        let Some(old) = old else { return };
        if day != old.day {
            self.begin_day();
            self.look_for_news();
        } else if id != old.id {
            self.inspected = None;
            self.mode_since_ms = self.now_ms;
        } else if revision != old.revision {
            self.greet_arrivals(&old);
            self.look_for_news();
        }
    }

    /// The mode stays, so that no press can land on a control that midnight put there.
    fn begin_day(&mut self) {
        self.standing = None;
        self.inspected = None;
        self.mode_since_ms = self.now_ms;
        if self.is_lending() {
            self.enter_at_top(Mode::Done { shows_tomorrow: false });
        }
        if self.draft().is_some() {
            return self.notify("A new day. Your grudge now goes into the next day's board.");
        }
        self.tomorrow = None;
        if let Mode::Done { shows_tomorrow } = &mut self.mode {
            *shows_tomorrow = false;
        }
        self.notify("A new day: a fresh board, and three marbles.");
    }

    /// The player may have spent their marbles or their stake elsewhere.
    pub(super) fn follow_other_tabs(&mut self) {
        let is_overtaken = match self.mode {
            Mode::Aiming => self.marbles_left == 0,
            Mode::Planting(_) if self.is_lending() => self.loans_left() == 0,
            Mode::Planting(_) => !self.can_stake(),
            Mode::Descending(_) => return self.check_descent(),
            _ => false,
        };
        if is_overtaken && !self.is_waiting() {
            self.show_today();
        }
    }

    /// The calls that bring all that is shown of today and tomorrow up to date.
    pub(super) fn reloads(&self) -> Vec<Call> {
        let needs_tomorrow =
            self.tomorrow.is_some() && matches!(self.mode, Mode::Planting(_) | Mode::Done { .. });
        [Call::TODAY].into_iter().chain(needs_tomorrow.then(|| self.reload_tomorrow())).collect()
    }

    /// Catches up with the server, unless a run is on the stage.
    pub(super) fn refresh_if_behind(&mut self) {
        let is_behind =
            self.is_behind || self.day().is_none_or(|day| Some(day) != self.server_day());
        let is_free = !self.is_busy() && self.play().is_none() && self.errands.goals().count() == 0;
        if is_behind && is_free && self.is_visible && self.now_ms >= self.refresh_after_ms {
            self.is_behind = false;
            self.refresh_after_ms = self.now_ms + REFRESH_GAP_MS;
            self.errands.push(Goal::Refresh, self.reloads());
        }
    }

    pub(super) fn put_off_refresh(&mut self) {
        self.is_behind = true;
        self.refresh_after_ms = self.now_ms + FAILED_REFRESH_GAP_MS;
    }

    pub(super) fn set_visible(&mut self, is_visible: bool) {
        self.is_visible = is_visible;
        if is_visible {
            self.is_behind = true;
            self.refresh_after_ms = 0.0;
        } else {
            self.pause();
        }
    }
}
