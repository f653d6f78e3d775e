//! The day's figures, and the ways to everything that is not the next move.

use grudgeball_client::browser::speaker;
use grudgeball_core::grudgeball::Kind;
use grudgeball_core::grudgeball::wire::Board;
use leptos::prelude::*;

use super::bind::WHEN_FREE;
use super::family;
use super::icons::{self, icon, sprite};
use super::kit::{action, dynamic, live};
use crate::app::App;
use crate::countdown;
use crate::game::{Action, Game};
use crate::look::Look;

pub(super) fn hud(app: App) -> AnyView {
    let figure = move |tell: fn(&Board) -> String| {
        live(move || app.read(|game| game.board_in_view().map(|it| tell(it))).unwrap_or_default())
    };
    let is_real =
        app.when(|game| !game.is_demo() && !game.board_in_view().is_some_and(|board| board.demo));
    view! {
        <header class="hud">
            <span class="badge" hidden=is_real>"demo"</span>
            <h1 class="wordmark caption"><span>"Grudge"</span>"ball"</h1>
            <dl class="stats">
                {app.show(|game| game.level().floor, day_or_floor)}
                {stat("traps", "Traps", figure(|board| board.active_trap_count.to_string()))}
                {stat("cruelty", "Cruelty", figure(|board| format!("×{}", board.cruelty)))}
                {stat("next", "Next in", app.text(|game| countdown::short(game.to_next_board_s())))}
            </dl>
            {menu(app)}
            <div class="wide-only">{legend()}</div>
            <div class="wide-only">{family::links(app)}</div>
        </header>
    }
    .into_any()
}

/// A lower floor's own day is told in the dock.
fn day_or_floor(app: App, floor: u8) -> AnyView {
    if floor > 1 {
        return stat("floor", "Floor", live(move || floor.to_string()));
    }
    let day = |game: &Game| game.board_in_view().map(|board| board.day_number.to_string());
    stat("day", "Day", live(move || app.read(day).unwrap_or_default()))
}

fn stat(id: &'static str, label: &'static str, value: Signal<String>) -> AnyView {
    view! { <div><dt class="eyebrow">{label}</dt><dd class="figure" id=id>{value}</dd></div> }
        .into_any()
}

fn menu(app: App) -> AnyView {
    let label =
        |outline, words: &'static str| view! { {icon(outline)}<span>{words}</span> }.into_any();
    let dot = |_| sprite("unread");
    let muted = RwSignal::new(speaker::is_muted());
    let toggle_sound = move || {
        muted.set(!muted.get());
        speaker::set_muted(muted.get());
    };
    let picture = move || {
        if muted.get() { label(icons::MUTED, "Unmute") } else { label(icons::SOUND, "Mute") }
    };
    view! {
        <nav>
            {app.button("", label(icons::REWIND, "Yesterday"), WHEN_FREE, Action::OpenYesterday)}
            {app.button("", label(icons::LADDERS, "Ladders"), WHEN_FREE, Action::OpenLadders)}
            {app.button("", (label(icons::REPORT, "Report"), app.show_if(Game::has_unread_report, dot)), WHEN_FREE, Action::OpenReport)}
            {app.button("", label(icons::PLAYER, "You"), WHEN_FREE, Action::OpenPlayer)}
            {action("", dynamic(picture), || true, toggle_sound)}
        </nav>
    }
    .into_any()
}

pub(super) fn legend() -> AnyView {
    let entry = |side: &'static str, picture: String, title: &'static str, effect: &'static str| {
        view! { <li class=side>{sprite(picture)}<span class="dim"><b>{title}</b>{effect}</span></li> }
    };
    let objects = Kind::all().map(Look::of);
    let objects = objects.map(|it| entry(it.side_class(), it.sprite_class(), it.title, it.effect));
    let gate = entry("neutral", "sprite gate".into(), "Gate", "Nothing can be planted in it.");
    view! { <ul class="legend">{objects.chain([gate]).collect_view()}</ul> }.into_any()
}
