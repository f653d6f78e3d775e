//! Sending calls, and what each answer or refusal leads to.

use std::sync::Arc;

use grudgeball_client::browser::http::Failure;
use grudgeball_core::wire::{Code, Rejection};

use super::{Call, Effect, Game, Goal, Host, Mode, Purpose, Reply, Save, Sheet};

impl Game {
    /// Why the server is not answering, until it does.
    pub(crate) fn trouble(&self) -> Option<&str> {
        self.errands.trouble()
    }

    pub(crate) fn can_give_up(&self) -> bool {
        self.trouble().is_some() && self.errands.goals().any(Goal::can_be_given_up)
    }

    pub(super) fn give_up(&mut self) {
        if !self.can_give_up() {
            return;
        }
        self.errands.cancel(Goal::can_be_given_up);
        if let Mode::Releasing(run, _) = &self.mode {
            self.left_run = Some(run.clone());
            self.emit(Effect::Save(Save::OpenRun(None)));
            self.show_today();
        }
        self.errands.push(Goal::Recheck, self.reloads());
    }

    /// As `errands.push`, for calls that need a player. Someone becomes one on their first move, so
    /// that looking costs the server nothing.
    pub(super) fn call_as_player(&mut self, goal: Goal, mut calls: Vec<Call>) {
        if self.host == Host::RedditVisitor {
            return self.notify("Log in to Reddit to do that.");
        }
        if self.me.is_none() {
            calls.insert(0, Call::Session(None));
        }
        self.errands.push(goal, calls);
    }

    pub(super) fn send_next_call(&mut self) {
        while let Some(call) = self.errands.next_call(self.now_ms) {
            let call = self.address(call);
            let Some(stand_in) = &mut self.stand_in else { return self.emit(Effect::Call(call)) };
            let answer = stand_in(call, self.now_ms);
            self.receive(answer.map_err(Failure::Refused));
        }
    }

    pub(super) fn receive(&mut self, answer: Result<Reply, Failure>) {
        if let Ok(Reply::Today(me, _)) = &answer {
            self.choose_board(me);
        }
        match answer {
            // Both were asked for at once, and the player turns out to be on another board.
            Ok(Reply::Today(_, board)) if Some(board.id) != self.board_id => self.errands.repeat(),
            // A link was wrong, or the demo day has replaced the day's boards.
            Err(Failure::Refused(Rejection { code: Code::UnknownBoard, .. }))
                if self.is_loading_own_board() =>
            {
                self.board_id = None;
                self.errands.repeat();
            }
            Ok(reply) => {
                let goal = self.errands.advance();
                self.learn(reply, goal);
            }
            Err(Failure::Refused(refusal)) => {
                if let Some(goal) = self.errands.abandon() {
                    self.bear_refusal(goal, refusal);
                }
            }
            // Only a host that answers without the API has none. A silent one may be a community.
            Err(Failure::NoApi) if self.today.is_none() => self.emit(Effect::OpenDemo),
            Err(failure) => {
                if let Some(Goal::Refresh) = self.errands.fail(failure.message(), self.now_ms) {
                    self.put_off_refresh();
                }
            }
        }
    }

    /// `goal` is given with the last reply of an errand.
    fn learn(&mut self, reply: Reply, goal: Option<Goal>) {
        match (reply, goal) {
            (Reply::Board(board), Some(Goal::Launch(inputs, purpose, level))) => {
                self.launch(Arc::new(board), inputs, purpose, level);
            }
            (Reply::Board(board), Some(Goal::FallOn)) => self.set_next_board(board),
            (Reply::Board(board), Some(Goal::TakeUp(descent))) => self.return_to(descent, board),
            (Reply::Board(board), Some(Goal::ShowYesterday)) => self.open_time_lapse(board),
            (Reply::Board(board), Some(Goal::Practise(..))) => self.practise_on(Arc::new(board)),
            (Reply::Dealt(dealt), Some(Goal::Release)) => self.take_deal(dealt),
            (Reply::LinkOwner(owner), Some(Goal::FollowLink(code))) => self.offer_link(code, owner),
            (reply, goal) => {
                self.take_note(reply);
                goal.into_iter().for_each(|goal| self.reach(goal));
            }
        }
    }

    fn take_note(&mut self, reply: Reply) {
        match reply {
            Reply::Me(me) => self.set_me(me),
            Reply::Today(me, board) => self.set_today(me, board),
            Reply::Tomorrow(placement) => self.set_tomorrow(placement),
            Reply::Settled(result) => self.confirm_ending(result),
            Reply::Placed(answer) => self.cue_planting(answer),
            Reply::Reports(reports) => self.set_reports(*reports),
            Reply::Feuds(feuds) => self.set_feuds(feuds),
            Reply::Graves(board, graves) => self.set_graves(board, graves),
            Reply::Perks(perks) => self.perks = Some(perks),
            Reply::Career(career) => self.career = Some(*career),
            Reply::Ladder(tab, day, ladder) => self.set_ladder(tab, day, ladder),
            Reply::Link(code) => self.show_link(code),
            // The player gave up on these.
            Reply::Board(_) | Reply::Dealt(_) | Reply::LinkOwner(_) => {}
            Reply::Done => {}
        }
    }

    fn reach(&mut self, goal: Goal) {
        match goal {
            Goal::Open => self.open(),
            Goal::Resend(run_id) | Goal::Record(run_id) => {
                self.emit(Effect::Save(Save::ResultSent(run_id)));
            }
            Goal::Refresh => {
                self.follow_other_tabs();
                self.look_for_graves();
            }
            Goal::Recheck => {
                self.follow_other_tabs();
                self.resume_left_run(None);
            }
            Goal::LookForNews => self.show_news(),
            Goal::BeginPlanting => self.open_palette(),
            Goal::ShowTomorrow => self.show_tomorrow(true),
            Goal::UseStake => self.show_stake(),
            Goal::CheckLoan { left_before, excuse } => self.check_loan(left_before, excuse),
            Goal::SwitchPlayer => self.welcome_back(),
            Goal::Rename => self.confirm_name(),
            Goal::CommentName => {
                self.close_sheet();
                self.notify("Named. Your comment is under the stickied one.");
            }
            Goal::RemoveName => {
                self.notify("Name removed. Your object plays on under a generated one.");
            }
            Goal::Erase => self.forget_player(),
            Goal::Confirm(words) => self.notify(words),
            // Their reply is all that there is to them.
            Goal::Quiet
            | Goal::FillSheet
            | Goal::Release
            | Goal::Launch(..)
            | Goal::FallOn
            | Goal::TakeUp(_)
            | Goal::ShowYesterday
            | Goal::Practise(..)
            | Goal::MakeLink
            | Goal::FollowLink(_) => {}
        }
    }

    fn bear_refusal(&mut self, goal: Goal, Rejection { code, message }: Rejection) {
        match (goal, code) {
            (Goal::Open, _) | (_, Code::StaleRules) => self.is_outdated = true,
            (Goal::LookForNews | Goal::Quiet, _) => {}
            (Goal::Refresh, _) => self.put_off_refresh(),
            // The run is another player's, or long gone.
            (Goal::Resend(run_id), _) => self.emit(Effect::Save(Save::ResultSent(run_id))),
            (Goal::Record(run_id), _) => {
                self.emit(Effect::Save(Save::ResultSent(run_id)));
                self.notify(message);
            }
            (Goal::Release | Goal::Launch(_, Purpose::Marble(_), _), _) => {
                self.emit(Effect::Save(Save::OpenRun(None)));
                match self.mode {
                    // A second press must not spend one of the new day's marbles.
                    Mode::Releasing(_, Some(_)) if code == Code::DayOver => {
                        self.enter_at_top(Mode::Done { shows_tomorrow: false });
                    }
                    _ => self.show_today(),
                }
                self.notify(message);
                self.errands.push(Goal::Recheck, self.reloads());
            }
            (Goal::Rename | Goal::CommentName, _) | (Goal::UseStake, Code::BadName) => {
                self.name_error = message;
            }
            (Goal::UseStake, _) if self.is_lending() => {
                self.bear_refused_loan(Rejection { code, message });
            }
            // Asked for no board by name, the server offers one with room.
            (Goal::UseStake, Code::BoardFull | Code::UnknownBoard) => {
                self.notify(message);
                self.errands.push(Goal::Recheck, vec![Call::TODAY, Call::TOMORROW]);
            }
            // After a lost answer, the request that was sent again is told that it has been done.
            (Goal::UseStake, Code::AlreadyPlaced) => {
                self.errands.push(Goal::UseStake, vec![Call::Me, Call::TOMORROW]);
            }
            (Goal::UseStake, _) => {
                self.notify(message);
                self.errands.push(Goal::Recheck, self.reloads());
            }
            (Goal::ShowYesterday, Code::UnknownBoard) => self.open_sheet(Sheet::NoYesterday),
            (Goal::Practise(board, step), Code::UnknownBoard) => self.practise_past(board, step),
            _ => self.notify(message),
        }
    }
}
