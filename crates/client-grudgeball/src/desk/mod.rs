//! The state of the moderators' page, and everything that a moderator can do to it.

mod api;
mod command;
mod day_start;
pub(crate) mod figures;
mod invitation;
mod pages;
mod playback;
mod settings;

use std::sync::Arc;

use grudgeball_client::browser;
use grudgeball_client::browser::http::Failure;
use grudgeball_client::kit::Question;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{
    BoardAnswer, DayFigures, Dossier, Figures, Ladder, Replay, Row, ShadowList, ShadowedRun,
};
use grudgeball_core::wire::{
    Ban, Bans, Code, Log, LogEntry, Moderator, SettingsAnswer, TypedText, TypedTexts,
};
use leptos::prelude::*;
use serde::de::IgnoredAny;

pub(crate) use self::api::Credentials;
pub(crate) use self::command::{Command, excerpt};
pub(crate) use self::day_start::Zone;
pub(crate) use self::invitation::make_up_code;
pub(crate) use self::playback::{Playback, play_back};
pub(crate) use self::settings::changes;
use crate::host::{self, Shared};

type Outcome = Result<(), Failure>;

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Access {
    #[default]
    Unknown,
    /// With the server's reason.
    Refused(String),
    Granted(Moderator),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tab {
    #[default]
    Flags,
    Find,
    Runs,
    Board,
    Bans,
    Log,
    Figures,
    Settings,
    Demo,
}

#[derive(Clone)]
pub(crate) enum Notice {
    Done { words: String, undo: Option<Command> },
    Failed(String),
}

/// `None` until it is first loaded.
pub(crate) type List<T> = RwSignal<Option<Vec<T>>>;

#[derive(Clone, Copy, Default)]
pub(crate) struct Desk {
    pub(crate) access: RwSignal<Access>,
    pub(crate) tab: RwSignal<Tab>,
    /// A request that the moderator made is under way.
    pub(crate) waiting: RwSignal<bool>,
    pub(crate) notice: RwSignal<Option<Notice>>,
    /// A command whose question has yet to be answered.
    proposed: RwSignal<Option<Command>>,
    pub(crate) playback: RwSignal<Option<Playback>>,
    pub(crate) flagged_objects: List<Dossier>,
    /// Whatever else is flagged, in any game.
    pub(crate) flagged_texts: List<TypedText>,
    /// What was last searched for. It is empty before the first search.
    pub(crate) query: RwSignal<String>,
    pub(crate) found: List<TypedText>,
    /// How many pages the search that is under way has been through.
    pub(crate) searched_pages: RwSignal<Option<usize>>,
    /// Those on which the last whole search found something.
    fruitful_pages: StoredValue<Option<Vec<usize>>>,
    pub(crate) runs: List<ShadowedRun>,
    /// How many days ago those runs were.
    pub(crate) runs_age_days: RwSignal<i32>,
    pub(crate) objects: List<Dossier>,
    /// From 0.
    pub(crate) objects_page: RwSignal<u32>,
    pub(crate) has_more_objects: RwSignal<bool>,
    pub(crate) bans: List<Ban>,
    pub(crate) leaders: List<Row>,
    pub(crate) log: List<LogEntry>,
    pub(crate) figures: List<DayFigures>,
    pub(crate) settings: RwSignal<Option<SettingsAnswer>>,
    credentials: StoredValue<Credentials>,
    /// Counts loads, so that one which a later load has overtaken is dropped.
    load_count: StoredValue<u32>,
}

impl Desk {
    pub(crate) fn open() -> Self {
        let desk = Self::default();
        desk.credentials.set_value(Credentials::recall());
        desk.reload();
        desk
    }

    pub(crate) fn today(self) -> Option<Day> {
        match self.access.get() {
            Access::Granted(moderator) => Some(moderator.day),
            _ => None,
        }
    }

    pub(crate) fn has_token(self) -> bool {
        self.credentials.with_value(|credentials| !credentials.token.is_empty())
    }

    pub(crate) fn sign_in(self, credentials: Credentials) {
        self.credentials.set_value(credentials);
        self.wait_for(self.load());
    }

    pub(crate) fn sign_out(self) {
        Credentials::default().remember();
        let _ = window().location().reload();
    }

    pub(crate) fn open_tab(self, tab: Tab) {
        self.tab.set(tab);
        self.reload();
    }

    pub(crate) fn show_runs_of(self, age_days: i32) {
        self.runs_age_days.set(age_days);
        self.runs.set(None);
        self.reload();
    }

    pub(crate) fn search(self, query: String) {
        self.query.set(query);
        self.found.set(None);
        self.reload();
    }

    pub(crate) fn reload(self) {
        self.fruitful_pages.set_value(None);
        self.notice.set(None);
        browser::spawn(async move { self.report(self.load().await) });
    }

    /// Loads what the open tab shows, and what the tabs count.
    async fn load(self) -> Outcome {
        self.load_count.update_value(|count| *count += 1);
        let this_load = self.load_count.get_value();
        let is_latest = move || this_load == self.load_count.get_value();

        let moderator: Moderator = self.get("/api/mod/me").await?;
        let runs_day = moderator.day.plus(-self.runs_age_days.get());
        if self.access.get() != Access::Granted(moderator.clone()) {
            self.credentials.with_value(Credentials::remember);
            self.access.set(Access::Granted(moderator));
        }
        match self.tab.get() {
            Tab::Find if !self.query.get().is_empty() => self.load_found(is_latest).await?,
            Tab::Board => self.load_objects(is_latest).await?,
            Tab::Bans => {
                let Ladder { top, .. } = self.get("/api/leaderboards?tab=depth").await?;
                fill(self.leaders, top, is_latest());
            }
            Tab::Log => {
                let Log { entries } = self.get("/api/mod/log").await?;
                fill(self.log, entries, is_latest());
            }
            Tab::Figures => {
                let Figures { days } = self.get("/api/mod/figures").await?;
                fill(self.figures, days, is_latest());
            }
            Tab::Settings => {
                let answer = Some(self.get("/api/mod/settings").await?);
                // Drawing the form again would lose what a refused moderator had typed.
                if is_latest() && self.settings.get() != answer {
                    self.settings.set(answer);
                }
            }
            Tab::Flags | Tab::Find | Tab::Runs | Tab::Demo => {}
        }
        let objects = self.flagged_dossiers().await?;
        let TypedTexts { texts, .. } = self.get("/api/mod/texts").await?;
        let ShadowList { runs } = self.get(&format!("/api/mod/shadow?day={runs_day}")).await?;
        let Bans { bans } = self.get("/api/mod/bans").await?;
        fill(self.flagged_objects, objects, is_latest());
        fill(self.flagged_texts, texts, is_latest());
        fill(self.runs, runs, is_latest());
        fill(self.bans, bans, is_latest());
        Ok(())
    }

    /// Carries a command out, or asks about it first.
    pub(crate) fn propose(self, command: Command) {
        match command.question() {
            Some(_) => self.proposed.set(Some(command)),
            None => self.perform(command),
        }
    }

    pub(crate) fn question(self) -> Option<Question> {
        self.proposed.get()?.question()
    }

    pub(crate) fn answer(self, is_yes: bool) {
        let proposed = self.proposed.write().take();
        if let Some(command) = proposed.filter(|_| is_yes) {
            self.perform(command);
        }
    }

    fn perform(self, command: Command) {
        self.wait_for(async move {
            let outcome = self.send::<IgnoredAny>(command.request()).await;
            if outcome.as_ref().is_err_and(|failure| failure.code() == Some(Code::RealBoard)) {
                self.propose(Command::Seed { replace: true });
                return Ok(());
            }
            // A refusal can mean that another moderator got there first, so it reloads too.
            let loaded = self.load().await;
            outcome?;
            self.notice.set(Some(command.notice()));
            loaded
        });
    }

    pub(crate) fn watch(self, player: String, Replay { day, revision, inputs, .. }: Replay) {
        self.wait_for(async move {
            let path = format!("/api/board?day={day}&revision={revision}");
            let board = Arc::new(self.get::<BoardAnswer>(&path).await?.board);
            self.playback.set(Some(Playback { player, board, inputs }));
            Ok(())
        });
    }

    pub(crate) fn copy(self, text: String) {
        browser::spawn(async move {
            self.notice.set(Some(match host::copy(&text).await {
                Shared::Blocked => Notice::Failed("This browser lets no page copy here.".into()),
                _ => Notice::Done { words: "Copied.".into(), undo: None },
            }));
        });
    }

    /// Runs a task that the moderator waits for. A second press meanwhile does nothing.
    fn wait_for(self, task: impl Future<Output = Outcome> + 'static) {
        if self.waiting.get_untracked() {
            return;
        }
        self.waiting.set(true);
        self.notice.set(None);
        browser::spawn(async move {
            self.report(task.await);
            self.waiting.set(false);
        });
    }

    fn report(self, outcome: Outcome) {
        match outcome {
            Err(Failure::Refused(refusal))
                if matches!(refusal.code, Code::Forbidden | Code::Anonymous) =>
            {
                self.access.set(Access::Refused(refusal.message));
            }
            Err(failure) => self.notice.set(Some(Notice::Failed(failure.message().into()))),
            Ok(()) => {}
        }
    }
}

/// A list that has not changed is not drawn again, so the focus stays where it is.
fn fill<T: PartialEq + Send + Sync + 'static>(list: List<T>, items: Vec<T>, is_latest: bool) {
    if is_latest && list.with(|shown| shown.as_ref() != Some(&items)) {
        list.set(Some(items));
    }
}
