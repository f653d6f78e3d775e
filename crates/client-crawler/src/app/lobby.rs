//! What happens between runs: loading, starting, the Vault and the ladder.

use std::sync::Arc;

use grudgeball_client::browser::{self, random_bits};
use grudgeball_core::crawler::wire::{
    Progress, StartRequest, Thread, ThreadLadder, UpgradeRequest,
};
use grudgeball_core::crawler::{Game, Mode, Run, Upgrade, Vault, rules};
use grudgeball_core::wire::Code;
use leptos::prelude::*;

use super::api::{self, Answer};
use super::{App, Identity, Proposal, Screen};
use crate::sound::{self, Sound};

impl App {
    pub(crate) fn load(self) {
        self.screen.set(Screen::Loading);
        browser::spawn(async move {
            match self.fetch_all().await {
                Ok(()) => self.go_to_title(),
                Err(failure) => self.screen.set(Screen::Failed(failure.message().into())),
            }
        });
    }

    async fn fetch_all(self) -> Answer<()> {
        self.deliver().await?;
        self.set_progress(api::progress().await?);
        self.load_run_thread().await?;
        self.load_thread().await
    }

    /// Takes the server's word for the player's progress.
    pub(super) fn set_progress(self, progress: Option<Progress>) {
        self.identity.set(if progress.is_some() { Identity::Player } else { Identity::Visitor });
        self.progress.set(progress.unwrap_or_default());
    }

    /// Behind the title stands the thread's own first floor.
    pub(crate) fn go_to_title(self) {
        let dungeon = self.thread.get_untracked().map(|thread| thread.dungeon);
        if let Some(run) = dungeon.and_then(|it| Run::start(it, Mode::Normal, 0, &Vault::default()))
        {
            self.show_floor(Game::new(run), None);
        }
        self.sheet.set(None);
        self.screen.set(Screen::Title);
    }

    /// Asks first, if it would end a saved run.
    pub(crate) fn start(self, mode: Mode, thread: Arc<Thread>) {
        if self.progress.read_untracked().save.is_some() {
            self.proposal.set(Some(Proposal::Replace(mode, thread)));
        } else {
            self.begin(mode, thread);
        }
    }

    pub(super) fn begin(self, mode: Mode, thread: Arc<Thread>) {
        self.wait_for(async move {
            // The day may have ended while this page was open.
            let is_daily = thread.day.is_some() && mode == Mode::Ranked;
            let thread = if is_daily { Self::fetch_daily().await? } else { thread };
            let request = StartRequest {
                run_id: format!("{:x}", random_bits())
                    .try_into()
                    .expect("hexadecimal is a valid id"),
                thread: thread.id.clone(),
                mode: Some(mode),
                rules_version: Some(rules::VERSION),
            };
            self.sign_up().await?;
            if self.identity.get() == Identity::Guest {
                self.progress.write().start(&request, thread.dungeon, random_bits());
            } else {
                self.deliver().await?;
                match api::start(&request).await {
                    // It was taken down, or expired, while this page was open.
                    Err(failure) if failure.code() == Some(Code::UnknownThread) => {
                        self.replace_thread(failure.message()).await?;
                        self.go_to_title();
                        return Ok(());
                    }
                    started => self.set_progress(started?),
                }
            }
            self.run_thread.set(Some(thread));
            self.enter();
            Ok(())
        });
    }

    async fn sign_up(self) -> Answer<()> {
        if self.identity.get() == Identity::Visitor {
            self.identity.set(match api::sign_up().await {
                Err(failure) if failure.code() == Some(Code::Anonymous) => Identity::Guest,
                signed_up => signed_up.map(|()| Identity::Player)?,
            });
        }
        Ok(())
    }

    pub(crate) fn buy(self, upgrade: Upgrade) {
        let level = self.progress.read_untracked().vault.level(upgrade) + 1;
        self.wait_for(async move {
            if self.identity.get() == Identity::Guest {
                let sale = self.progress.write().vault.buy(upgrade);
                self.notice.set(sale.err().map(|why| why.to_string()));
            } else {
                self.deliver().await?;
                self.set_progress(api::buy(&UpgradeRequest { upgrade, level }).await?);
            }
            sound::play(Sound::Level);
            Ok(())
        });
    }

    pub(crate) async fn fetch_ladder(self, thread: Arc<Thread>) -> Answer<ThreadLadder> {
        self.deliver().await?;
        api::ladder(&thread.id, thread.floors).await
    }

    pub(crate) fn rename(self, name: String, then: impl FnOnce() + 'static) {
        self.wait_for(async move { api::rename(name).await.map(|()| then()) });
    }
}
