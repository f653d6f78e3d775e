//! Lists that the server gives a page at a time, since no request reads every board.

use grudgeball_client::browser::http::Failure;
use grudgeball_core::grudgeball::wire::{Dossier, Dossiers};
use grudgeball_core::wire::{TypedText, TypedTexts};
use js_sys::encode_uri_component;
use leptos::prelude::*;

use super::{Desk, Outcome, fill};

impl Desk {
    pub(crate) fn show_objects_page(self, page: u32) {
        self.objects_page.set(page);
        self.objects.set(None);
        self.reload();
    }

    pub(super) async fn load_objects(self, is_latest: impl Fn() -> bool) -> Outcome {
        let path = format!("/api/mod/objects?page={}", self.objects_page.get());
        let Dossiers { objects, more } = self.get(&path).await?;
        if is_latest() {
            self.has_more_objects.set(more);
        }
        fill(self.objects, objects, is_latest());
        Ok(())
    }

    /// Every page, so that the tab's count is true.
    pub(super) async fn flagged_dossiers(self) -> Result<Vec<Dossier>, Failure> {
        let mut all = Vec::new();
        for page in 0.. {
            let Dossiers { objects, more } =
                self.get(&format!("/api/mod/flags?page={page}")).await?;
            add_new(&mut all, objects, |a, b| a.object.id == b.object.id);
            if !more {
                break;
            }
        }
        Ok(all)
    }

    /// Goes through every page, and shows a new search's finds as they come. After a command it
    /// reads only the pages on which it found something.
    pub(super) async fn load_found(self, is_latest: impl Fn() -> bool) -> Outcome {
        let query = encode_uri_component(&self.query.get());
        let is_new = self.found.with(Option::is_none);
        let known = self.fruitful_pages.get_value();
        let (mut all, mut fruitful) = (Vec::<TypedText>::new(), Vec::new());
        for count in 0.. {
            let Some(page) = known.as_ref().map_or(Some(count), |it| it.get(count).copied()) else {
                break;
            };
            self.searched_pages.set(Some(count));
            let answer = self.get(&format!("/api/mod/texts?q={query}&page={page}")).await;
            if !is_latest() {
                return Ok(());
            }
            // A search that is cut short must not look complete.
            let TypedTexts { texts, more } = answer.inspect_err(|_| {
                self.searched_pages.set(None);
                self.found.set(None);
            })?;
            fruitful.extend((!texts.is_empty()).then_some(page));
            add_new(&mut all, texts, |a, b| a.id == b.id);
            fill(self.found, all.clone(), is_new && !all.is_empty());
            if !more {
                break;
            }
        }
        self.searched_pages.set(None);
        self.fruitful_pages.set_value(Some(fruitful));
        fill(self.found, all, true);
        Ok(())
    }
}

/// An object that stands on several boards is on several pages.
fn add_new<T>(all: &mut Vec<T>, page: Vec<T>, is_same: fn(&T, &T) -> bool) {
    for item in page {
        if !all.iter().any(|known| is_same(known, &item)) {
            all.push(item);
        }
    }
}
