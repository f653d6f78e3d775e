//! What the host of a community has set, and each process's copy of it.
//!
//! A request reads only the copy. A server renews that with each heartbeat, and a host that has
//! none calls [`Community::freshen_settings`].

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grudgeball_core::Calendar;
use grudgeball_core::wire::CommunityInfo;
use grudgeball_store::clock::Stopwatch;
use grudgeball_store::{StoreError, Value};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use crate::{Community, Invitation, Now};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// It has passed the rules for a player's name. Plain text.
    pub name: Option<String>,
    pub calendar: Calendar,
    pub invitation: Option<Invitation>,
    /// By id. A game that a later release adds is on.
    pub(crate) games_off: BTreeSet<String>,
}

impl Settings {
    pub(crate) fn key() -> Value<Self> {
        Value::new("gb:settings")
    }

    /// Whether the game with this [id](crate::Game::id) is on.
    pub fn is_on(&self, game: &str) -> bool {
        !self.games_off.contains(game)
    }
}

#[derive(Default)]
pub(crate) struct SettingsCopy {
    current: watch::Sender<Arc<Settings>>,
    age: Mutex<Age>,
}

#[derive(Default)]
struct Age {
    read_at: Option<Stopwatch>,
    /// Counts this process's saves, so that a read which one has overtaken is dropped.
    saves: u64,
}

impl SettingsCopy {
    fn age(&self) -> MutexGuard<'_, Age> {
        self.age.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes in what this process has just stored.
    pub(crate) fn saved(&self, settings: Settings) {
        let mut age = self.age();
        age.saves += 1;
        self.replace(settings);
    }

    fn replace(&self, settings: Settings) {
        if **self.current.borrow() != settings {
            self.current.send_replace(Arc::new(settings));
        }
    }
}

impl Community {
    /// As they were at most a few seconds ago. It asks no store.
    pub fn settings(&self) -> Arc<Settings> {
        self.settings_copy().current.borrow().clone()
    }

    /// Hears of each change, for a connection that outlasts its request.
    pub fn watch_settings(&self) -> watch::Receiver<Arc<Settings>> {
        self.settings_copy().current.subscribe()
    }

    /// Reads the settings, unless this process did so in the last `fresh_ms`.
    pub async fn freshen_settings(&self, fresh_ms: i64) -> Result<(), StoreError> {
        let read_at = self.settings_copy().age().read_at;
        match read_at.and_then(|then| self.clock().stopwatch().elapsed_ms_since(then)) {
            Some(age_ms) if age_ms < fresh_ms => Ok(()),
            _ => self.reload_settings().await,
        }
    }

    pub(crate) async fn reload_settings(&self) -> Result<(), StoreError> {
        let copy = self.settings_copy();
        let asked_at = self.clock().stopwatch();
        let saves = copy.age().saves;
        let stored = self.read(Settings::key()).await?;
        let mut age = copy.age();
        if age.saves == saves {
            age.read_at = Some(asked_at);
            copy.replace(stored.unwrap_or_default());
        }
        Ok(())
    }

    /// What a page may know of the settings.
    pub fn info(&self, now: Now) -> CommunityInfo {
        let settings = self.settings();
        let games = self.games().iter().map(|game| game.id());
        CommunityInfo {
            name: settings.name.clone(),
            day: now.day,
            day_starts_ms: settings.calendar.start_ms(now.day),
            day_ends_ms: settings.calendar.start_ms(now.day.next()),
            rest_days: settings.calendar.rest_days().iter().collect(),
            games: games.filter(|id| settings.is_on(id)).map(str::to_owned).collect(),
        }
    }
}
