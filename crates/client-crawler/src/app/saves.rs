//! Going on with the saved run, which another tab or device may have played meanwhile.

use grudgeball_client::browser;
use grudgeball_core::crawler::Mode;
use grudgeball_core::crawler::wire::Save;
use leptos::prelude::*;

use super::api::{self, Answer};
use super::{App, Identity, Screen};

impl App {
    pub(crate) fn resume(self) {
        self.wait_for(async move {
            match self.catch_up().await {
                Err(refusal) if refusal.code().is_some() => return Err(refusal),
                // Play does not wait for a server that is away.
                _ => {}
            }
            if self.progress.read().save.is_none() {
                self.notice
                    .set(Some("That run has ended in another tab, or on another device.".into()));
                return Ok(());
            }
            self.load_run_thread().await?;
            self.adopt_run_thread().await;
            self.enter();
            Ok(())
        });
    }

    /// Shows the saved floor.
    pub(super) fn enter(self) {
        let Some(save) = self.progress.get_untracked().save else { return };
        self.show_floor(save.resume(), None);
        self.sheet.set(None);
        self.screen.set(Screen::Playing);
        if save.run.mode != Mode::BossRush {
            browser::spawn(self.summon_ghost(save));
        }
    }

    /// A run goes on just as well without one.
    async fn summon_ghost(self, save: Save) {
        let Ok(ghost) = api::ghost(&save.thread, save.run.floors()).await else { return };
        let is_same_run =
            self.progress.read().save.as_ref().is_some_and(|it| it.run_id == save.run_id);
        if let Some(play) = self.play.write_value().as_mut().filter(|_| is_same_run) {
            play.ghost = ghost;
        }
        *self.revision.write() += 1;
    }

    /// For when the player comes back to this tab: a floor that is stale would be thrown away.
    pub(crate) fn check_save(self) {
        if self.screen.get_untracked() != Screen::Playing {
            return;
        }
        browser::spawn(async move {
            let has_moved_on = self.catch_up().await == Ok(true);
            if has_moved_on && self.screen.get() == Screen::Playing {
                self.go_to_title();
                self.notice
                    .set(Some("This run has gone on in another tab, or on another device.".into()));
            }
        });
    }

    /// Takes the server's save, and returns whether that differs from the page's.
    async fn catch_up(self) -> Answer<bool> {
        if self.identity.get() != Identity::Player {
            return Ok(false);
        }
        let known = self.progress.get().save;
        self.deliver().await?;
        let progress = api::progress().await?;
        // If this page has saved since, it is ahead of that answer.
        if self.outbox.read_value().is_empty() && self.progress.read().save == known {
            self.set_progress(progress);
            return Ok(self.progress.read().save != known);
        }
        Ok(false)
    }
}
