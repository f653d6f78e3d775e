//! What can lie over the game: the sheets, and a question before what cannot be undone.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::ObjectId;
use grudgeball_core::grudgeball::wire::{Ladder, Object, Replay, Report, Reports, Tab};

use super::{Call, Change, Game, Goal, Level, Mode, Purpose};
use crate::look;

pub(crate) enum Sheet {
    Report,
    Ladders {
        ladder: Option<Box<Ladder>>,
        is_flagging: bool,
    },
    Player {
        link_code: Option<String>,
    },
    /// Asks before a device link replaces the player who is here.
    SwitchPlayer {
        code: String,
        owner: String,
    },
    /// Names the day's grudge by a comment, on Reddit.
    Name,
    /// Asks a first planter for the name that their victims will see.
    Blame,
    NoYesterday,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    Erase,
    RemoveName { object: ObjectId, name: String },
    FlagPlayer { player_id: String, name: String },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum WayBack {
    Board,
    Ladders,
    Report,
    /// The run came by a link, and its ghost is raced next.
    Challenge,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct LadderChoice {
    pub(crate) tab: Tab,
    pub(crate) is_yesterday: bool,
}

impl Game {
    pub(super) fn open_sheet(&mut self, sheet: Sheet) {
        self.close_sheet();
        self.sheet = Some(sheet);
    }

    pub(super) fn close_sheet(&mut self) {
        if self.sheet.take().is_some() {
            self.name_error.clear();
            self.errands.cancel(|goal| matches!(goal, Goal::FillSheet));
        }
    }

    pub(super) fn answer(&mut self, is_yes: bool) {
        match self.question.take().filter(|_| is_yes) {
            Some(Question::Erase) => self.erase(),
            Some(Question::RemoveName { object, .. }) => self.remove_name(object),
            Some(Question::FlagPlayer { player_id, .. }) => self.flag_player(player_id),
            None => {}
        }
    }

    pub(super) fn look_for_news(&mut self) {
        if self.me.is_some() {
            self.errands.push(Goal::LookForNews, vec![Call::Reports]);
            self.look_for_feuds();
        }
    }

    /// Whether the report has anything that the player has not read.
    pub(crate) fn has_unread_report(&self) -> bool {
        self.reports.iter().flat_map(|it| &it.reports).any(|report| !report.seen && report.is_final)
    }

    /// Opens the report if it has news, which a count of nothing is not. News that would interrupt
    /// the player keeps.
    pub(super) fn show_news(&mut self) {
        let Some(Reports { reports, notices, .. }) = &self.reports else { return };
        let has_earned = |report: &Report| {
            report.per_hundred > 0
                || report.object.kills + report.object.saves > 0
                || !report.others.is_empty()
        };
        let is_news = !notices.is_empty() || reports.iter().any(|it| !it.seen && has_earned(it));
        let is_idle = match &self.mode {
            Mode::Aiming | Mode::Done { .. } => true,
            Mode::Planting(draft) => draft.cursor.is_none(),
            _ => false,
        };
        let is_free = is_idle && !self.is_busy() && self.sheet.is_none() && self.question.is_none();
        if is_free && is_news {
            self.open_sheet(Sheet::Report);
            self.mark_reports_seen();
        }
    }

    pub(super) fn watch(&mut self, player: String, replay: Replay, below: Vec<Replay>) {
        self.way_back = match self.sheet {
            Some(Sheet::Ladders { .. }) => WayBack::Ladders,
            Some(Sheet::Report) => WayBack::Report,
            _ => WayBack::Board,
        };
        self.start_run(replay, Purpose::Replay { player, below }, Level::TOP);
    }

    pub(super) fn stop_watching(&mut self) {
        self.errands.cancel(|goal| matches!(goal, Goal::FallOn));
        if self.way_back == WayBack::Challenge {
            return self.accept_challenge();
        }
        self.show_today();
        match self.way_back {
            WayBack::Ladders => self.open_ladders(),
            WayBack::Report => self.open_sheet(Sheet::Report),
            WayBack::Board | WayBack::Challenge => {}
        }
    }

    pub(super) fn open_report(&mut self) {
        self.open_sheet(Sheet::Report);
        self.call_as_player(Goal::FillSheet, vec![Call::Reports]);
    }

    pub(super) fn set_reports(&mut self, reports: Reports) {
        let known = self.purged_stakes();
        let purged = reports.purged.iter().find(|it| known.iter().all(|known| known.id != it.id));
        if let Some(object) = purged {
            self.notify(look::purged(object));
        }
        self.reports = Some(reports);
        if let Some(Sheet::Report) = self.sheet {
            self.mark_reports_seen();
        }
    }

    /// What the player planted or backed, and a moderator took off the board.
    pub(crate) fn purged_stakes(&self) -> &[Object] {
        self.reports.as_ref().map_or(&[], |reports| &reports.purged)
    }

    fn mark_reports_seen(&mut self) {
        self.reports.iter_mut().flat_map(|it| &mut it.reports).for_each(|it| it.seen = true);
        self.errands.push(Goal::Quiet, vec![Call::Change(Change::MarkReportsSeen)]);
    }

    pub(super) fn open_ladders(&mut self) {
        self.open_sheet(Sheet::Ladders { ladder: None, is_flagging: false });
        if let Some((tab, day)) = self.chosen_ladder() {
            self.errands.push(Goal::FillSheet, vec![Call::Ladder(tab, day)]);
        }
    }

    fn chosen_ladder(&self) -> Option<(Tab, Day)> {
        let LadderChoice { tab, is_yesterday } = self.ladder_choice;
        let today = self.day()?;
        Some((tab, if is_yesterday && tab != Tab::Streak { today.previous() } else { today }))
    }

    pub(super) fn set_ladder(&mut self, tab: Tab, day: Day, loaded: Ladder) {
        if tab == Tab::Depth && Some(day) == self.day() {
            self.standing = loaded.me.clone().map(|row| (row, loaded.size));
        }
        if self.chosen_ladder() == Some((tab, day))
            && let Some(Sheet::Ladders { ladder, .. }) = &mut self.sheet
        {
            *ladder = Some(Box::new(loaded));
        }
    }

    pub(super) fn toggle_flagging(&mut self) {
        if let Some(Sheet::Ladders { is_flagging, .. }) = &mut self.sheet {
            *is_flagging = !*is_flagging;
        }
    }
}
