//! Which thread the page is about: choosing one, flagging it, and finding that it is gone.

use std::sync::Arc;

use grudgeball_client::browser;
use grudgeball_client::browser::reddit::reddit;
use grudgeball_core::crawler::wire::{DAILY, MAX_THREAD_BYTES, Thread};
use grudgeball_core::wire::Code;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use super::api::{self, Answer};
use super::{App, address};

/// In an id, what follows this is a count of comments, and what comes before names the thread.
const COUNT_MARK: char = '~';

impl App {
    /// Loads the thread in the page's address, or says why it cannot and loads the server's choice.
    /// An address that names none leads to the thread of the saved run.
    pub(super) async fn load_thread(self) -> Answer<()> {
        let (id, comments) = address::wanted_thread();
        if id.is_empty() && comments.is_empty() && self.adopt_run_thread().await {
            return Ok(());
        }
        match api::thread(&id, &comments).await {
            Ok(linked) if linked.day.is_some() => {
                let today = api::thread(DAILY, "").await?;
                if today.day != linked.day {
                    self.notice.set(Some("That day is over. Here is today's dungeon.".into()));
                }
                self.set_thread(today, false);
                Ok(())
            }
            Ok(thread) => {
                // A post on Reddit is reported there.
                let is_pasted = !id.is_empty() && reddit().is_none() && !is_sample(&id).await?;
                self.set_thread(thread, is_pasted);
                Ok(())
            }
            Err(failure) => match failure.code() {
                Some(Code::UnknownThread | Code::BadRequest) => {
                    self.replace_thread(failure.message()).await
                }
                _ => Err(failure),
            },
        }
    }

    /// Puts the server's choice in the place of a thread that cannot be played.
    pub(super) async fn replace_thread(self, why: &str) -> Answer<()> {
        self.set_thread(api::thread("", "").await?, false);
        self.notice.set(Some(why.into()));
        Ok(())
    }

    pub(super) async fn load_run_thread(self) -> Answer<()> {
        let Some(id) = self.progress.get().save.map(|save| save.thread) else { return Ok(()) };
        if self.run_thread.get().is_none_or(|thread| thread.id != id) {
            self.run_thread.set(fetch_unless_gone(&id).await?);
        }
        Ok(())
    }

    /// Reads the run's thread again, so that what was deleted from it leaves the dungeon too.
    pub(super) fn reread_run_thread(self) {
        let Some(known) = self.run_thread.get_untracked() else { return };
        browser::spawn(async move {
            let Ok(thread) = fetch_unless_gone(&known.id).await else { return };
            if self.run_thread.get() == Some(known) {
                if let Some(play) = self.play.write_value().as_mut() {
                    play.thread.clone_from(&thread);
                }
                self.run_thread.set(thread);
            }
        });
    }

    /// Puts the run's thread on the title screen, and returns whether it is there. A post on Reddit
    /// keeps its own, and the dungeon of the day has its own button.
    pub(super) async fn adopt_run_thread(self) -> bool {
        let thread = self.run_thread.get().filter(|it| it.day.is_none() && reddit().is_none());
        let Some(thread) = thread else { return false };
        if self.thread.get().is_none_or(|shown| shown.id != thread.id) {
            address::point_at(&thread.id);
            self.can_flag.set(is_sample(&thread.id).await == Ok(false));
            self.thread.set(Some(thread));
        }
        true
    }

    pub(crate) async fn fetch_daily() -> Answer<Arc<Thread>> {
        api::thread(DAILY, "").await.map(Arc::new)
    }

    pub(crate) async fn fetch_samples() -> Answer<Vec<Thread>> {
        api::samples().await
    }

    pub(crate) fn choose_sample(self, thread: Thread) {
        self.choose(thread, false);
    }

    /// Makes a dungeon of a file or a string.
    pub(crate) fn submit(self, content: JsValue) {
        // A server hangs up on a body that is far too large, and its refusal would be lost.
        if content.dyn_ref::<Blob>().is_some_and(|file| file.size() > MAX_THREAD_BYTES as f64) {
            return self.notice.set(Some("That file is over 10 MB. Choose a smaller one.".into()));
        }
        self.wait_for(async move {
            self.choose(api::submit(content).await?, true);
            self.draft.set_value(String::new());
            Ok(())
        });
    }

    pub(super) fn flag_thread(self) {
        let Some(thread) = self.thread.get_untracked() else { return };
        self.wait_for(async move {
            api::flag(&thread.id).await?;
            self.can_flag.set(false);
            self.notice.set(Some("Thank you. A moderator will look at this thread.".into()));
            Ok(())
        });
    }

    fn choose(self, thread: Thread, is_pasted: bool) {
        address::point_at(&thread.id);
        self.set_thread(thread, is_pasted);
        self.go_to_title();
    }

    fn set_thread(self, thread: Thread, is_pasted: bool) {
        self.thread.set(Some(Arc::new(thread)));
        self.can_flag.set(is_pasted);
    }
}

/// A run outlives its thread, with no names for its monsters and rooms.
async fn fetch_unless_gone(id: &str) -> Answer<Option<Arc<Thread>>> {
    match api::thread(id, "").await {
        Err(failure) if failure.code() == Some(Code::UnknownThread) => Ok(None),
        thread => Ok(Some(Arc::new(thread?))),
    }
}

async fn is_sample(id: &str) -> Answer<bool> {
    let thread = id.split(COUNT_MARK).next();
    Ok(api::samples().await?.iter().any(|sample| Some(&*sample.id) == thread))
}
