//! The state of the page, and all that the player can do with it.

mod address;
mod api;
mod display;
mod floors;
mod gauges;
mod lobby;
mod outbox;
mod saves;
mod sharing;
mod threads;

use std::sync::Arc;

use grudgeball_client::browser::{self, media, speaker};
use grudgeball_core::crawler::wire::{Progress, Thread};
use grudgeball_core::crawler::{Mode, Run};
use leptos::prelude::*;

pub(super) use self::display::Display;
pub(super) use self::gauges::Gauges;
use super::play::{Controls, Play};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Screen {
    Loading,
    /// With the reason.
    Failed(String),
    Title,
    Playing,
    /// With the run as it ended. One with no ending was given up.
    Over(Arc<Run>),
}

/// A dialog. The floor stands still while one is open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sheet {
    Pause,
    Bag,
    Shop,
    Map,
    Vault,
    Ladder,
    Daily,
    Threads,
}

/// Something that cannot be undone, and so is asked about first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Proposal {
    GiveUp,
    /// To start this run in the place of the saved one.
    Replace(Mode, Arc<Thread>),
    FlagThread,
}

/// Who keeps the player's progress.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Identity {
    /// Nobody yet. A visitor becomes a player with their first run.
    Visitor,
    Player,
    /// This page alone: the host has accounts, and the player is not logged in.
    Guest,
}

#[derive(Clone, Copy)]
pub(super) struct App {
    pub(super) screen: RwSignal<Screen>,
    pub(super) sheet: RwSignal<Option<Sheet>>,
    pub(super) proposal: RwSignal<Option<Proposal>>,
    /// That of the title screen.
    pub(super) thread: RwSignal<Option<Arc<Thread>>>,
    /// That of the run which is saved, in play or just over, unless it has been taken down.
    pub(super) run_thread: RwSignal<Option<Arc<Thread>>>,
    /// What is in the paste box, which outlasts its sheet.
    pub(super) draft: StoredValue<String>,
    /// Whether a player pasted the thread, and this page has not flagged it yet.
    pub(super) can_flag: RwSignal<bool>,
    pub(super) progress: RwSignal<Progress>,
    pub(super) identity: RwSignal<Identity>,
    pub(super) notice: RwSignal<Option<String>>,
    /// Whether a request that the player waits for is under way.
    pub(super) is_busy: RwSignal<bool>,
    /// Whether floors are waiting for the server to come back.
    pub(super) is_behind: RwSignal<bool>,
    pub(super) is_touch: RwSignal<bool>,
    pub(super) is_muted: RwSignal<bool>,
    pub(super) has_map: RwSignal<bool>,
    pub(super) gauges: Gauges,
    /// Changes with each new floor, and with each thing done in the bag or the shop.
    revision: RwSignal<u32>,
    play: StoredValue<Option<Play>, LocalStorage>,
    controls: StoredValue<Controls>,
    outbox: StoredValue<outbox::Outbox>,
}

impl App {
    pub(super) fn new() -> Self {
        let app = Self {
            screen: RwSignal::new(Screen::Loading),
            sheet: RwSignal::new(None),
            proposal: RwSignal::new(None),
            thread: RwSignal::new(None),
            run_thread: RwSignal::new(None),
            draft: StoredValue::default(),
            can_flag: RwSignal::new(false),
            progress: RwSignal::default(),
            identity: RwSignal::new(Identity::Visitor),
            notice: RwSignal::new(None),
            is_busy: RwSignal::new(false),
            is_behind: RwSignal::new(false),
            is_touch: RwSignal::new(media("(pointer: coarse)")),
            is_muted: RwSignal::new(speaker::is_muted()),
            has_map: RwSignal::new(true),
            gauges: Gauges::default(),
            revision: RwSignal::new(0),
            play: StoredValue::new_local(None),
            controls: StoredValue::default(),
            outbox: StoredValue::new(outbox::Outbox::stored()),
        };
        app.load();
        app
    }

    /// Reads the floor in hand. A view that does so is made again at each revision.
    pub(super) fn with_play<T>(self, read: impl FnOnce(&Play) -> T) -> Option<T> {
        self.revision.track();
        self.play.read_value().as_ref().map(read)
    }

    /// The thread that the screen is about.
    pub(super) fn subject(self) -> Option<Arc<Thread>> {
        let is_title = self.screen.get_untracked() == Screen::Title;
        if is_title { self.thread.get_untracked() } else { self.run_thread.get_untracked() }
    }

    pub(super) fn steer<T>(self, change: impl FnOnce(&mut Controls) -> T) -> T {
        change(&mut self.controls.write_value())
    }

    /// Whether ticks are being played.
    pub(super) fn is_live(self) -> bool {
        self.screen.get_untracked() == Screen::Playing && self.sheet.get_untracked().is_none()
    }

    /// Whatever was held is let go, since its release may never be heard.
    pub(super) fn open(self, sheet: Sheet) {
        self.steer(|controls| *controls = Controls::default());
        self.notice.set(None);
        self.sheet.set(Some(sheet));
    }

    pub(super) fn close(self) {
        self.notice.set(None);
        self.sheet.set(None);
    }

    pub(super) fn answer(self, is_yes: bool) {
        let proposal = self.proposal.write().take();
        match proposal.filter(|_| is_yes) {
            Some(Proposal::GiveUp) => self.give_up(),
            Some(Proposal::Replace(mode, thread)) => self.begin(mode, thread),
            Some(Proposal::FlagThread) => self.flag_thread(),
            None => {}
        }
    }

    pub(super) fn pause(self) {
        if self.is_live() {
            self.open(Sheet::Pause);
        }
    }

    pub(super) fn toggle_sound(self) {
        speaker::set_muted(!speaker::is_muted());
        self.is_muted.set(speaker::is_muted());
    }

    /// Runs a request that the player waits for, one at a time, and tells them if it fails.
    fn wait_for(self, task: impl Future<Output = api::Answer<()>> + 'static) {
        if self.is_busy.get_untracked() {
            return;
        }
        self.is_busy.set(true);
        self.notice.set(None);
        browser::spawn(async move {
            if let Err(failure) = task.await {
                self.notice.set(Some(failure.message().into()));
            }
            self.is_busy.set(false);
        });
    }
}

/// Sets a signal, and wakes its views only if that changes it.
pub(super) fn refresh<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}
