//! Passing a dungeon on.

use grudgeball_client::browser;
use grudgeball_client::browser::reddit::reddit;
use grudgeball_client::browser::share::{self, Shared};
use grudgeball_core::crawler::wire::Thread;
use leptos::prelude::*;

use super::{App, address};

impl App {
    /// Shares some words, with a link to their dungeon. On Reddit that is the post.
    pub(crate) fn share(self, words: String, thread: &Thread) {
        let link = match reddit() {
            Some(_) => String::new(),
            None => format!("crawler{}", address::query_of(&thread.id)),
        };
        browser::spawn(async move {
            self.notice.set(match share::share(&words, &link).await {
                Shared::Sent => None,
                Shared::Copied => Some("Copied, with a link to this dungeon.".into()),
                Shared::Blocked if link.is_empty() => Some(format!("Copy this: {words}")),
                Shared::Blocked => Some(format!("Copy this: {words} {}{link}", share::home())),
            });
        });
    }
}
