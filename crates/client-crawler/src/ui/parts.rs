//! The pieces that several screens use.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use grudgeball_client::browser::http::Failure;
use grudgeball_client::browser::{self, pixels};
use grudgeball_client::kit::icons::{self, icon};
use grudgeball_client::kit::{action, dynamic, empty};
use grudgeball_core::crawler::Mode;
use grudgeball_core::crawler::rules::{TICKS_PER_SECOND, TILE_PX};
use grudgeball_core::crawler::wire::Thread;
use leptos::prelude::*;

use crate::app::{App, Sheet};
use crate::art::{Art, Atlas, Palette, Sprite};
use crate::look::Tone;
use crate::play::{Card, Gauge};

pub(super) const SHARE: &str = "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7";

thread_local! {
    static ATLAS: OnceCell<Atlas> = const { OnceCell::new() };
    static URLS: RefCell<BTreeMap<Art, String>> = const { RefCell::new(BTreeMap::new()) };
}

/// A picture, centred in a square.
pub(super) fn pixel(art: Art) -> AnyView {
    let draw = |atlas: &OnceCell<Atlas>| {
        let sprite = atlas.get_or_init(|| Atlas::new(Palette::of_menus())).get(art);
        let side = sprite.width.max(sprite.height).max(TILE_PX);
        let (left, top) = ((side - sprite.width) / 2, (side - sprite.height) / 2);
        let square = Sprite::from_fn(side, side, |x, y| sprite.at(x - left, y - top));
        pixels::data_url(&square.pixels, side as u32).unwrap_or_default()
    };
    let url =
        URLS.with_borrow_mut(|urls| urls.entry(art).or_insert_with(|| ATLAS.with(draw)).clone());
    view! { <img class="pixel" alt="" src=url /> }.into_any()
}

/// For the CSS variable `--share`.
pub(super) fn share(Gauge(pct): Gauge) -> String {
    format!("{}.{:02}", pct / 100, pct % 100)
}

pub(super) fn bar(class: &'static str, gauge: Gauge, label: String) -> AnyView {
    view! { <div class=class style=("--share", share(gauge))><span>{label}</span></div> }.into_any()
}

pub(super) fn clock_time(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn text(class: &'static str, words: impl Into<String>) -> AnyView {
    view! { <p class=class>{words.into()}</p> }.into_any()
}

pub(super) fn group(class: &'static str, parts: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{parts}</div> }.into_any()
}

/// What a button holds: a picture and words.
pub(super) fn labelled(art: Art, words: impl Into<String>) -> AnyView {
    view! { {pixel(art)} {words.into()} }.into_any()
}

/// A comment, as a thread would show it.
pub(super) fn comment(Card { name, score, line }: Card) -> AnyView {
    let votes = score.map(|score| match score {
        10_000.. => format!("▲ {}k", score / 1_000),
        1_000.. => format!("▲ {}.{}k", score / 1_000, score / 100 % 10),
        _ => format!("▲ {score}"),
    });
    view! { <b><bdi>{name}</bdi><small>{votes.unwrap_or_default()}</small></b><span dir="auto">{line.unwrap_or_default()}</span> }
        .into_any()
}

/// A thread's title and figures.
pub(super) fn summary(thread: &Thread) -> AnyView {
    let Thread { title, author, comments, floors, multiplier, day, .. } = thread.clone();
    let occasion = day.map(|day| format!("Dungeon of the day, {day}"));
    let by = occasion.or(author.map(|name| format!("Posted by {name}")));
    let by = by.map(|words| text("author clip", words));
    let plural = if comments == 1 { "" } else { "s" };
    let facts = format!("{comments} comment{plural} · {floors} floors · {multiplier}× loot");
    view! { {by}<strong dir="auto">{title}</strong><small>{facts}</small> }.into_any()
}

/// A button that waits its turn while a request is under way.
pub(super) fn request_button(
    app: App,
    class: &'static str,
    label: impl IntoAny,
    press: impl Fn() + 'static,
) -> AnyView {
    action(class, label, move || !app.is_busy.get(), press)
}

pub(super) fn start_button(
    app: App,
    class: &'static str,
    label: &'static str,
    mode: Mode,
    thread: Arc<Thread>,
) -> AnyView {
    request_button(app, class, label, move || app.start(mode, thread.clone()))
}

pub(super) fn sheet_button(app: App, class: &'static str, label: AnyView, sheet: Sheet) -> AnyView {
    action(class, label, || true, move || app.open(sheet))
}

/// `words_class` may hide the words, and leave the picture.
pub(super) fn sound_switch(app: App, class: &'static str, words_class: &'static str) -> AnyView {
    let label = dynamic(move || {
        let (outline, words) =
            if app.is_muted.get() { (icons::MUTED, "Unmute") } else { (icons::SOUND, "Mute") };
        view! { {icon(outline)}<span class=words_class>{words}</span> }.into_any()
    });
    action(class, label, || true, move || app.toggle_sound())
}

/// A thread's card, with a button that passes it on, and any other buttons.
pub(super) fn post(app: App, thread: Arc<Thread>, buttons: AnyView) -> AnyView {
    let summary = summary(&thread);
    let share = move || app.share(format!("Thread Crawler: “{}”", thread.title), &thread);
    let share = icons::button("Share this dungeon", SHARE, share);
    group("post", vec![summary, group("corner", vec![share, buttons])])
}

/// Figures side by side, each with its name under it.
pub(super) fn figures(named: Vec<(&'static str, String)>) -> AnyView {
    let figure = |(name, value)| {
        view! { <div><dt class="eyebrow">{name}</dt><dd class="figure">{value}</dd></div> }
            .into_any()
    };
    view! { <dl class="figures">{named.into_iter().map(figure).collect::<Vec<_>>()}</dl> }
        .into_any()
}

/// A row of a shop or a bag.
pub(super) struct Listing {
    pub(super) art: Art,
    pub(super) tone: Tone,
    pub(super) name: String,
    pub(super) lines: Vec<String>,
    pub(super) buttons: Vec<AnyView>,
    pub(super) is_faded: bool,
}

impl Listing {
    pub(super) fn new(art: Art, name: impl Into<String>, line: impl Into<String>) -> Self {
        let (name, lines) = (name.into(), vec![line.into()]);
        Self { art, tone: Tone::Plain, name, lines, buttons: Vec::new(), is_faded: false }
    }

    /// With a button that pays for it. No price means that there is none left, for that reason.
    pub(super) fn priced(
        mut self,
        price: Result<u32, &'static str>,
        can_pay: impl Fn(u32) -> bool + Send + Sync + 'static,
        buy: impl Fn() + 'static,
    ) -> Self {
        let label = match price {
            Ok(gold) => {
                let purpose = format!("Buy {} for ", self.name);
                let price = labelled(Art::Coin, gold.to_string());
                view! { <span class="unseen">{purpose}</span> {price} }.into_any()
            }
            Err(why) => why.into_any(),
        };
        self.buttons.push(action("button gilded", label, move || price.is_ok_and(&can_pay), buy));
        self
    }
}

pub(super) fn listings(rows: Vec<Listing>) -> AnyView {
    let row = |Listing { art, tone, name, lines, buttons, is_faded }| {
        let class = format!("ware {}{}", tone.class(), if is_faded { " unearned" } else { "" });
        let lines = lines.into_iter().map(|line| view! { <small>{line}</small> }.into_any());
        let lines: Vec<_> = lines.collect();
        view! { <li class=class>{pixel(art)}<div><b>{name}</b>{lines}</div>{buttons}</li> }
            .into_any()
    };
    view! { <ul class="wares">{rows.into_iter().map(row).collect::<Vec<_>>()}</ul> }.into_any()
}

/// Shows what a request answers, or that it is under way, or why it failed.
pub(super) fn fetched<T, F>(
    fetch: impl Fn() -> F + Clone + Send + Sync + 'static,
    show: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView
where
    T: Clone + Send + Sync + 'static,
    F: Future<Output = Result<T, Failure>> + 'static,
{
    let answer = RwSignal::new(None);
    let load = move || {
        answer.set(None);
        let answering = fetch();
        // The sheet may have closed by then.
        browser::spawn(async move { drop(answer.try_set(Some(answering.await))) });
    };
    load();
    dynamic(move || match answer.get() {
        None => empty("Loading…"),
        Some(Ok(value)) => show(value),
        Some(Err(failure)) => {
            let retry = action("button", "Try again", || true, load.clone());
            view! { <div class="alert failure" role="alert">{failure.message().to_owned()}{retry}</div> }
                .into_any()
        }
    })
}
