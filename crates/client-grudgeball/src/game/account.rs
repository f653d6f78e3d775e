//! The player and their words: names, flags, other devices and deletion.

use grudgeball_core::grudgeball::ObjectId;
use grudgeball_core::grudgeball::wire::{NameRequest, Object};
use grudgeball_core::is_player_name;
use grudgeball_core::wire::{AdoptRequest, LinkOwner};

use super::{Call, Change, Effect, Game, Goal, Save, Sheet};

const FLAGGED: &str = "Flagged. A moderator will look at that name.";

/// What a player can do about an object's name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NameAction {
    Flag,
    Remove,
}

impl Game {
    /// No two players have one name. A banned player's is not shown, so their stakes tell too.
    pub(crate) fn has_planted(&self, object: &Object) -> bool {
        let Some(me) = self.me.as_ref().filter(|_| !object.house) else { return false };
        let mut reports = self.reports.iter().flat_map(|it| &it.reports);
        me.name == object.author
            || (me.stake == Some(object.id) && object.backers == 0)
            || reports.any(|report| report.object.id == object.id && !report.backed)
    }

    pub(crate) fn name_action(&self, object: &Object) -> Option<NameAction> {
        let mut reports = self.reports.iter().flat_map(|it| &it.reports);
        if object.house || self.is_demo() {
            None
        } else if !self.has_planted(object) {
            Some(NameAction::Flag)
        } else if reports.any(|report| report.object.id == object.id && !report.named) {
            None
        } else {
            Some(NameAction::Remove)
        }
    }

    pub(super) fn flag(&mut self, id: ObjectId) {
        self.inspected = None;
        self.call_as_player(Goal::Confirm(FLAGGED), vec![Call::Change(Change::FlagObject(id))]);
    }

    pub(super) fn flag_player(&mut self, player_id: String) {
        self.toggle_flagging();
        let flag = Call::Change(Change::FlagPlayer(player_id));
        self.call_as_player(Goal::Confirm(FLAGGED), vec![flag]);
    }

    /// Makes a call that changes a name, and loads again all that may show it.
    fn change_names(&mut self, goal: Goal, call: Call) {
        let mut calls = vec![call, Call::TODAY];
        calls.extend(self.tomorrow.is_some().then(|| self.reload_tomorrow()));
        calls.extend(matches!(goal, Goal::RemoveName).then_some(Call::Reports));
        self.name_error.clear();
        self.errands.push(goal, calls);
    }

    pub(super) fn remove_name(&mut self, id: ObjectId) {
        self.inspected = None;
        let is_past = self.past_board().is_some();
        self.change_names(Goal::RemoveName, Call::Change(Change::RemoveName(id)));
        if is_past {
            self.load_yesterday();
        }
    }

    pub(super) fn rename(&mut self, name: String) {
        self.change_names(Goal::Rename, Call::Session(Some(name)));
    }

    pub(super) fn confirm_name(&mut self) {
        match self.sheet {
            Some(Sheet::Blame) => self.close_sheet(),
            _ => self.notify("Your name is saved."),
        }
    }

    /// After a first planting under a name that the server made up.
    pub(super) fn ask_for_name(&mut self) {
        let is_first =
            self.reports.as_ref().is_none_or(|it| it.reports.iter().all(|it| !it.is_final));
        let is_nameless = self.me.as_ref().is_some_and(|me| is_player_name(&me.name));
        let has_planted = self.stake().is_some_and(|stake| self.has_planted(stake));
        if self.is_self_hosted() && is_first && is_nameless && has_planted && !self.has_asked_name {
            self.has_asked_name = true;
            self.open_sheet(Sheet::Blame);
        }
    }

    pub(super) fn applaud(&mut self, id: ObjectId) {
        let mut calls = vec![Call::Change(Change::Applaud(id))];
        calls.extend(self.reloads());
        self.call_as_player(Goal::Confirm("Applauded."), calls);
    }

    pub(super) fn erase(&mut self) {
        self.change_names(Goal::Erase, Call::Change(Change::Erase));
    }

    pub(super) fn forget_player(&mut self) {
        self.start_over();
        self.notify("Your data is deleted.");
    }

    fn start_over(&mut self) {
        self.emit(Effect::Save(Save::ForgetAll));
        self.reports = None;
        self.standing = None;
        self.career = None;
        self.perks = None;
        self.set_feuds(Vec::new());
        self.practice_bests.clear();
        self.close_sheet();
        self.show_today();
    }

    pub(super) fn make_link(&mut self) {
        self.call_as_player(Goal::MakeLink, vec![Call::Link]);
    }

    pub(super) fn show_link(&mut self, code: String) {
        if let Some(Sheet::Player { link_code }) = &mut self.sheet {
            *link_code = Some(code);
        }
    }

    pub(super) fn copy_link(&mut self) {
        if let Some(Sheet::Player { link_code: Some(code) }) = &self.sheet {
            self.emit(Effect::CopyLink(code.clone()));
        }
    }

    pub(super) fn follow_link(&mut self) {
        if !self.is_busy()
            && let Some(code) = self.link_code.take()
        {
            self.errands.push(Goal::FollowLink(code.clone()), vec![Call::LinkOwner(code)]);
        }
    }

    /// Asks first if the link would replace a player.
    pub(super) fn offer_link(&mut self, code: String, owner: LinkOwner) {
        match &self.me {
            Some(me) if me.player_id == owner.player_id => {
                self.notify("That link is your own. Open it on your other device.");
            }
            Some(_) => self.open_sheet(Sheet::SwitchPlayer { code, owner: owner.name }),
            None => self.adopt(code),
        }
    }

    pub(super) fn switch_player(&mut self) {
        if let Some(Sheet::SwitchPlayer { code, .. }) = self.sheet.take() {
            self.adopt(code);
        }
    }

    fn adopt(&mut self, code: String) {
        let request = AdoptRequest { code, attempt: Some(self.new_id()) };
        self.errands.push(Goal::SwitchPlayer, vec![Call::Adopt(request), Call::TODAY]);
    }

    pub(super) fn welcome_back(&mut self) {
        self.start_over();
        if let Some(me) = &self.me {
            self.notify(format!("Welcome back, {}.", me.name));
        }
        self.look_for_news();
    }

    /// The game is not held while Reddit asks, since a prompt that is dismissed may never answer.
    pub(super) fn comment_name(&mut self, name: String) {
        let Some(stake) = self.stake() else { return };
        let request = NameRequest { object_id: stake.id.to_string(), name };
        self.name_error.clear();
        self.emit(Effect::AskToComment(Change::CommentName(request)));
    }

    pub(super) fn post_comment(&mut self, comment: Change) {
        if self.is_waiting() {
            return;
        }
        if let Change::Perks(request) = comment {
            self.change_perk(request);
        } else if let Change::CommentName(_) = comment {
            self.errands.push(Goal::CommentName, vec![Call::Change(comment), Call::TOMORROW]);
        } else {
            let goal = Goal::Confirm("Your score is under the stickied comment.");
            self.errands.push(goal, vec![Call::Change(comment)]);
        }
    }
}
