//! What each press or key means, and when it is taken.

use grudgeball_core::grudgeball::{Cell, Column, Direction, rules};

use super::{Action, Camera, Effect, Game, Host, Mode, Progress, Sheet};
use crate::look;
use crate::sound::Sound;

impl Game {
    pub(super) fn act(&mut self, action: Action) {
        match action {
            // At any time.
            Action::Steer(direction) => self.steer(direction),
            Action::Nudge(direction) => self.nudge(direction),
            Action::Confirm => self.confirm(),
            Action::Cancel => self.cancel(),
            Action::CarryOn => self.carry_on(),
            Action::CloseCard => self.inspected = None,
            Action::TypeName(name) => self.type_name(name),
            Action::CloseSheet => self.close_sheet(),
            Action::Answer(is_yes) => self.answer(is_yes),
            Action::CopyLink => self.copy_link(),
            Action::DismissNotice => self.notice = None,
            Action::RetryNow => self.errands.retry_now(),
            Action::GiveUp => self.give_up(),

            // While nothing is under way.
            _ if self.is_busy() => {}
            Action::Browse { down } => self.browse(down),
            Action::Choose(index) => self.choose(index),
            Action::Tap(cell) => self.tap(cell),
            Action::PickKind(kind) => self.pick_kind(kind),
            Action::TurnFan => self.turn_fan(),
            Action::OfferName => self.offer_name(),
            // A lent trap's cell is picked already, so a second press would place it unseen.
            Action::Plant if self.is_lending() && !self.is_ready() => {}
            Action::Plant => self.plant(),
            Action::Back(id) => self.back(id),
            Action::OpenYesterday => self.load_yesterday(),
            Action::ToggleTimeLapse => self.toggle_time_lapse(),
            Action::Seek(hour) => self.seek(hour),
            Action::LogIn => self.emit(Effect::LogIn),
            Action::OpenReport if self.host == Host::RedditVisitor => self.emit(Effect::LogIn),
            Action::OpenReport => self.open_report(),
            Action::OpenLadders => self.open_ladders(),
            Action::PickLadder(tab) => {
                self.ladder_choice.tab = tab;
                self.open_ladders();
            }
            Action::ToggleLadderDay => {
                self.ladder_choice.is_yesterday ^= true;
                self.open_ladders();
            }
            Action::ToggleFlagging => self.toggle_flagging(),
            Action::Watch { player, replay, below } => self.watch(player, replay, below),
            Action::OpenPlayer => self.open_career(),
            Action::PractiseOn(day) => self.load_practice(day, 0),
            Action::ToggleOverview => {
                self.is_overview ^= true;
                self.emit(Effect::Camera(Camera::GlideTo(0)));
                self.emit(Effect::FocusBoard);
            }
            Action::OpenNaming => self.open_sheet(Sheet::Name),
            Action::Ask(question) => self.question = Some(question),
            Action::Flag(id) => self.flag(id),
            Action::Applaud(id) => self.applaud(id),
            Action::Mute(request) => self.mute(request),
            Action::ToggleUnnamed => self.toggle_unnamed(),
            Action::ShareReport(headline) => self.emit(Effect::Share(headline, String::new())),
            Action::Rename(name) => self.rename(name),
            Action::MakeLink => self.make_link(),
            Action::SwitchPlayer => self.switch_player(),
            Action::CommentName(name) => self.comment_name(name),

            // Once the dock's panel has been there for a moment.
            _ if !self.is_ready() => {}
            Action::Drop => self.drop_marble(),
            Action::ShowToday => self.show_today(),
            Action::TakeUp(descent) => self.take_up(descent),
            Action::TakeUpBest if matches!(self.mode, Mode::Aiming | Mode::Done { .. }) => {
                self.take_up_best();
            }
            Action::TakeUpBest => {}
            Action::BeginPlanting => self.begin_planting(),
            Action::LeavePalette => self.leave_palette(),
            Action::ToggleTomorrow => self.toggle_tomorrow(),
            Action::ShowTimeLapse => self.replay_time_lapse(),
            Action::Practise => self.practise(),
            Action::StepPractice(direction) => self.step_practice(direction),
            Action::Challenge => self.challenge(),
            Action::AskForPerk(request) => self.ask_for_perk(request),
            Action::Share => self.share(),
        }
    }

    fn confirm(&mut self) {
        let backable = self.inspected_object().filter(|object| self.can_back(object));
        let action = match (&self.mode, backable) {
            (_, Some(object)) => Action::Back(object.id),
            (Mode::Aiming | Mode::Descending(_) | Mode::Practising(_), _) => Action::Drop,
            (Mode::Playing(play), _) if matches!(play.progress, Progress::Ended(_)) => {
                Action::CarryOn
            }
            (Mode::Playing(_), _) => return self.unpause(),
            (Mode::Planting(_), _) => Action::Plant,
            (Mode::Done { .. }, _) if self.marbles_left > 0 => Action::ShowToday,
            (Mode::Done { .. }, _) if self.can_stake() => Action::BeginPlanting,
            (Mode::Done { .. }, _) => Action::TakeUpBest,
            (Mode::TimeLapse(_), _) => Action::Practise,
            (Mode::Loading | Mode::Releasing(..), _) => return,
        };
        self.act(action);
    }

    /// Takes one step back, from the nearest thing.
    fn cancel(&mut self) {
        let is_aside =
            self.is_practice() || matches!(self.mode, Mode::TimeLapse(_) | Mode::Descending(_));
        if self.inspected.is_some() {
            self.inspected = None;
        } else if self.can_give_up() {
            self.give_up();
        } else if self.watched().is_some() {
            self.carry_on();
        } else if self.draft().is_some() && !self.is_busy() {
            self.leave_palette();
        } else if is_aside && !self.is_busy() {
            self.show_today();
        }
    }

    fn tap(&mut self, cell: Cell) {
        if self.draft().is_some() {
            self.point_at(cell);
        } else if !self.inspect(cell) {
            self.aim_at(cell.column());
        }
    }

    fn steer(&mut self, direction: Direction) {
        match &self.mode {
            Mode::Playing(_) => self.nudge(direction),
            _ if self.is_busy() => {}
            Mode::Aiming | Mode::Descending(_) | Mode::Practising(_) => {
                self.aim_at(self.aim.get().saturating_add_signed(direction.sign()));
                self.emit(Effect::Camera(Camera::Reveal(0)));
            }
            Mode::Planting(_) => self.move_cursor(direction.sign(), 0),
            Mode::TimeLapse(lapse) => {
                self.seek(lapse.shown.active_hour.saturating_add_signed(direction.sign()));
                self.announce_hour();
            }
            Mode::Loading | Mode::Releasing(..) | Mode::Done { .. } => {}
        }
    }

    fn browse(&mut self, down: bool) {
        if self.draft().is_some() {
            return self.move_cursor(0, if down { 1 } else { -1 });
        }
        let cells: Vec<_> = self.readable_objects().map(|object| object.cell).collect();
        let cells = cells.into_iter();
        let next = if down {
            cells.filter(|&cell| Some(cell) > self.inspected).min()
        } else {
            cells.filter(|&cell| Some(cell) < self.inspected).max()
        };
        if let Some(cell) = next {
            self.emit(Effect::Camera(Camera::Reveal(cell.row())));
            self.inspect(cell);
        }
    }

    fn choose(&mut self, index: u8) {
        match self.draft().and_then(|draft| draft.kinds().nth(index.into())) {
            Some(kind) => self.pick_kind(kind),
            None => self.aim_at(index),
        }
    }

    fn aim_at(&mut self, column: u8) {
        if let Ok(column) = Column::try_from(column)
            && self.is_aiming()
        {
            self.aim = column;
            let below = look::first_below(self.objects_in_view(), column);
            self.announce(format!("Lane {} of {}. {below}", column.get() + 1, rules::COLUMNS));
            self.emit(Effect::Play(Sound::Tick));
        }
    }

    /// Shows the card of the object in a cell. Returns whether there is one.
    pub(super) fn inspect(&mut self, cell: Cell) -> bool {
        self.inspected = Some(cell);
        match self.inspected_object().map(|it| (look::spoken(it), self.absence(it))) {
            Some((spoken, absence)) => {
                let absence = absence.map_or_else(String::new, |words| format!(" {words}"));
                self.announce(format!("{}: {spoken}.{absence}", look::place(cell)));
            }
            None => self.inspected = None,
        }
        self.inspected.is_some()
    }
}
