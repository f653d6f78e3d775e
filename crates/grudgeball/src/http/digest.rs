//! The latest digests, as a page and as an Atom feed.

use std::sync::Arc;

use axum::http::HeaderMap;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::routing::get;
use axum::{Extension, Router};
use grudgeball_core::Calendar;
use grudgeball_core::grudgeball::wire::Digest;
use grudgeball_platform::{Community, Refusal};
use grudgeball_server::grudgeball::digest;
use grudgeball_store::clock::Stopwatch;
use jiff::Timestamp;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use tokio::sync::Mutex;

use super::assets;
use super::client::Client;
use super::first_screen::Origin;

const REACH_DAYS: usize = 14;
/// Pages cost their sender nothing, so all of them share one reading for this long.
const FRESH_MS: i64 = 1_000;
const TITLE: &str = "The Grudgeball digest";

#[derive(Clone)]
struct Latest {
    community: Community,
    read: Arc<Mutex<Option<Reading>>>,
}

type Reading = (Stopwatch, Arc<[Digest]>);

/// `/digest` and `/digest.atom`.
pub(super) fn router(community: &Community, public: Option<Origin>) -> Router {
    let latest = Latest { community: community.clone(), read: Arc::default() };
    let for_page = latest.clone();
    let page = get(async move |request: HeaderMap| {
        for_page.digests().await.map(|it| assets::private_page(page(&it).into_string(), &request))
    });
    let feed = get(async move |Extension(client): Extension<Client>, request: HeaderMap| {
        let calendar = latest.community.settings().calendar.clone();
        let origin = Origin::of(public.as_ref(), client, &request).map(|it| it.to_string());
        let headers =
            [(CONTENT_TYPE, "application/atom+xml"), (CACHE_CONTROL, "private, no-cache")];
        let feed = |digests: Arc<[Digest]>| {
            feed(&digests, &origin.unwrap_or_default(), &calendar).into_string()
        };
        latest.digests().await.map(|digests| (headers, feed(digests)))
    });
    Router::new().route("/digest", page).route("/digest.atom", feed)
}

impl Latest {
    /// Those of the days on which anyone played, the latest first.
    async fn digests(&self) -> Result<Arc<[Digest]>, Refusal> {
        let mut read = self.read.lock().await;
        let age_ms = |then| self.community.clock().stopwatch().elapsed_ms_since(then);
        if let Some((_, digests)) =
            read.as_ref().filter(|it| age_ms(it.0).is_some_and(|ms| ms < FRESH_MS))
        {
            return Ok(digests.clone());
        }
        let mut digests = Vec::new();
        for day in digest::played_days(&self.community, REACH_DAYS).await? {
            digests.push(digest::of(&self.community, Some(day)).await?);
        }
        Ok(read.insert((self.community.clock().stopwatch(), digests.into())).1.clone())
    }
}

fn page(digests: &[Digest]) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (TITLE) }
                link rel="icon" href="icon.svg";
                link rel="stylesheet" href="digest.css";
                link rel="alternate" type="application/atom+xml" href="digest.atom";
                script type="module" src="digest.js" {}
            }
            body {
                main {
                    h1.wordmark { span { "Grudge" } "ball digest" }
                    nav {
                        a.button.primary href="./" { "Drop today's marbles" }
                        a.button href="digest.atom" { "Feed" }
                    }
                    @if digests.is_empty() {
                        p { "The first digest comes on the morning after someone has played." }
                    }
                    @for digest in digests {
                        article id=(digest.day) {
                            h2 { (headline(digest)) }
                            @for line in digest.text.lines().skip(1) {
                                @let (title, news) = line.split_once(": ").unwrap_or(("", line));
                                p { b.eyebrow { (title) } " " bdi { (news) } }
                            }
                            button.button data-text=(digest.text) { "Copy" }
                        }
                    }
                }
            }
        }
    }
}

fn feed(digests: &[Digest], origin: &str, calendar: &Calendar) -> Markup {
    let updated = |digest: &Digest| {
        Timestamp::from_millisecond(calendar.start_ms(digest.day.next())).unwrap_or_default()
    };
    html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="utf-8"?>"#))
        feed xmlns="http://www.w3.org/2005/Atom" {
            id { (origin) "/digest" }
            title { (TITLE) }
            author { name { "Grudgeball" } }
            updated { (digests.first().map(updated).unwrap_or_default()) }
            link rel="self" href={ (origin) "/digest.atom" } {}
            @for digest in digests {
                entry {
                    id { (origin) "/digest#" (digest.day) }
                    title { (headline(digest)) }
                    updated { (updated(digest)) }
                    link href={ (origin) "/digest#" (digest.day) } {}
                    content type="text" { (digest.text) }
                }
            }
        }
    }
}

fn headline(digest: &Digest) -> &str {
    digest.text.lines().next().unwrap_or_default()
}
