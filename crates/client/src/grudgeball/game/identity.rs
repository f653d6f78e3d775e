//! Who the player is: signing up unasked, a new name, and moving between devices.

use leptos::prelude::*;

use super::{Game, Sheet};
use crate::grudgeball::backend::Answer;
use crate::grudgeball::host;

impl Game {
    /// A visitor becomes a player on their first move, so that looking costs the server nothing.
    pub(super) async fn sign_up(self) -> Answer<()> {
        if self.shown.me.get().is_none() {
            self.backend.session(None).await?;
            self.load_me().await?;
        }
        Ok(())
    }

    pub(crate) fn rename(self, name: String, done: impl FnOnce() + 'static) {
        self.shown.name_error.set(String::new());
        self.wait_for(async move {
            match self.backend.session(Some(name)).await {
                Ok(()) => self.load_me().await.map(|()| done()),
                Err(refusal) => {
                    self.shown.name_error.set(refusal.message);
                    Ok(())
                }
            }
        });
    }

    pub(crate) fn make_carry_link(self, done: impl FnOnce(String) + 'static) {
        self.wait_for(async move {
            self.sign_up().await?;
            done(host::carry_link(&self.backend.link().await?.code));
            Ok(())
        });
    }

    /// Takes up a carry link in the address, asking first if it would replace a player.
    pub(crate) fn follow_carry_link(self) {
        let Some(code) = host::take_carry_code() else { return };
        self.carry_code.set(Some(code));
        if self.shown.me.get().is_some() {
            self.open_sheet(Sheet::Adopt);
        } else {
            self.adopt();
        }
    }

    pub(crate) fn adopt(self) {
        let Some(code) = self.carry_code.take() else { return };
        self.close_sheet();
        self.wait_for(async move {
            self.backend.adopt(code).await?;
            self.load_me().await?;
            self.rest();
            let name = self.about_me(|me| me.name.clone()).unwrap_or_default();
            self.status.notify(format!("Welcome back, {name}."));
            self.spawn(self.look_for_news());
            Ok(())
        });
    }
}
