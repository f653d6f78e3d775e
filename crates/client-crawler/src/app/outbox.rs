//! Floors that the server has yet to acknowledge. Play goes on without waiting for it, and what is
//! unsent outlives the tab.

use std::collections::VecDeque;

use grudgeball_client::browser::http::{Failure, retry_wait_ms};
use grudgeball_client::browser::storage::Slot;
use grudgeball_client::browser::{self, json, time};
use grudgeball_core::crawler::wire::FloorRequest;
use leptos::prelude::*;

use super::api::{self, Answer};
use super::{App, Screen, refresh};

/// One request's body to a line.
const STORED: Slot = Slot::Device("crawler.outbox.1");

/// A new run waits until this is empty, so it holds one run at most: a floor's end for each floor,
/// and the latest stairs.
pub(super) struct Outbox {
    bodies: VecDeque<String>,
    is_last_on_stairs: bool,
    is_sending: bool,
}

impl Outbox {
    pub(super) fn stored() -> Self {
        let bodies = STORED.get().unwrap_or_default().lines().map(String::from).collect();
        Self { bodies, is_last_on_stairs: false, is_sending: false }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    fn store(&mut self) {
        if self.bodies.is_empty() {
            STORED.clear();
        } else {
            STORED.set(&self.bodies.make_contiguous().join("\n"));
        }
    }
}

impl App {
    /// Sends a floor, again and again if need be.
    pub(super) fn post(self, request: &FloorRequest, is_on_stairs: bool) {
        let mut outbox = self.outbox.write_value();
        // A later tape of a floor holds all of an earlier one.
        if std::mem::replace(&mut outbox.is_last_on_stairs, is_on_stairs) {
            outbox.bodies.pop_back();
        }
        outbox.bodies.extend(json::write(request));
        outbox.store();
        if !std::mem::replace(&mut outbox.is_sending, true) {
            browser::spawn(self.keep_delivering());
        }
    }

    async fn keep_delivering(self) {
        let mut wait_ms = 0;
        while self.deliver().await.is_err() {
            refresh(self.is_behind, true);
            wait_ms = retry_wait_ms(wait_ms);
            time::sleep(wait_ms).await;
        }
        self.outbox.write_value().is_sending = false;
    }

    /// Sends all that waits, in order. Two calls at once do no harm: the server ignores a repeat.
    pub(super) async fn deliver(self) -> Answer<()> {
        while let Some(body) = self.outbox.with_value(|it| it.bodies.front().cloned()) {
            let answer = match api::record_floor(body.clone()).await {
                Err(Failure::Refused(refusal)) => return self.abandon(refusal.message).await,
                answer => answer?,
            };
            let mut outbox = self.outbox.write_value();
            if outbox.bodies.pop_front_if(|sent| *sent == body).is_some() {
                outbox.store();
                // Until then the page is ahead of the server.
                if outbox.bodies.is_empty() {
                    self.set_progress(answer);
                }
            }
        }
        refresh(self.is_behind, false);
        Ok(())
    }

    /// The server will not have this run, so the later floors of it are worthless too.
    async fn abandon(self, why: String) -> Answer<()> {
        let progress = api::progress().await?;
        self.outbox.update_value(|outbox| {
            outbox.bodies.clear();
            outbox.store();
        });
        self.set_progress(progress);
        if self.screen.get() != Screen::Loading {
            self.go_to_title();
        }
        self.notice.set(Some(why));
        refresh(self.is_behind, false);
        Ok(())
    }
}
