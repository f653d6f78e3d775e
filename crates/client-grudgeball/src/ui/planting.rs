//! The palette, and naming a grudge.

use grudgeball_core::grudgeball::Kind;
use leptos::prelude::*;
use web_sys::SubmitEvent;

use super::bind::WHEN_READY;
use super::icons::{self, sprite};
use super::kit::{live, when};
use super::naming;
use crate::app::App;
use crate::countdown;
use crate::game::{Action, Draft, Game, Host};
use crate::look::{self, Look};

/// How long before midnight a planter is told of it.
const LAST_CALL_S: i64 = 180;

pub(super) fn panel(app: App) -> AnyView {
    let class = app.text(|game| format!("panel planting {}", Look::of(kind(game)).side_class()));
    let body = |app, is_lending| if is_lending { loan(app) } else { workbench(app) };
    view! { <div class=class>{app.show(Game::is_lending, body)}</div> }.into_any()
}

fn kind(game: &Game) -> Kind {
    game.draft().map_or(Kind::Spike, |draft| draft.kind)
}

fn title(game: &Game) -> String {
    match game.prey() {
        Some(prey) => format!("Get {} back", look::isolated(&prey.name)),
        None => "Plant your revenge".into(),
    }
}

/// A player has one stake a day, so one that is carried over midnight takes the new day's place.
fn caution(game: &Game) -> String {
    let left_s = game.to_next_board_s();
    if game.marbles_left > 0 {
        "One grudge a day: plant now, and today's marbles earn no second one.".into()
    } else if left_s < LAST_CALL_S && !game.is_demo() {
        format!("Plant within {}, or this becomes tomorrow's one grudge.", countdown::short(left_s))
    } else {
        String::new()
    }
}

/// One of the house's traps takes a kind and a cell, and no name.
fn loan(app: App) -> AnyView {
    let kinds = app.read(|game| game.draft().map(Draft::kinds)).into_iter().flatten();
    let can_place = |game: &Game| game.is_ready() && game.chosen_spot().is_some();
    let spot = app.text(|game| match game.chosen_spot() {
        Some(_) => format!("{} Tap a cell to move it.", advice(game)),
        None => "Pick an outlined cell.".into(),
    });
    view! {
        <div class="row">
            <h2>{app.text(|game| look::loan(game.loans_left()))}</h2>
            {app.button("link", "Skip", WHEN_READY, Action::LeavePalette)}
        </div>
        <p class="blurb">{app.text(|game| loan_terms(game).into())}<span class="dim">{spot}</span></p>
        <div class="row loan">
            <div class="palette" role="group" aria-label="Objects">
                {kinds.map(|kind| choice(app, kind)).collect_view()}
            </div>
            {app.button("button primary grow", "Set the trap", can_place, Action::Plant)}
        </div>
    }
    .into_any()
}

fn loan_terms(game: &Game) -> &'static str {
    match game.is_stake_live() {
        true => "Your grudge is live now. This one's kills are yours too. ",
        false => "Your grudge is planted. This one's kills are yours too. ",
    }
}

fn workbench(app: App) -> AnyView {
    let step = |app, has_spot| if has_spot { name_form(app) } else { prompt(app) };
    let turn = |app: App| app.square_button("Turn the fan", icons::SWAP, Action::TurnFan);
    view! {
        <div class="row">
            <h2 class="clip">{app.text(title)}</h2>
            {app.button("link", "Not now", WHEN_READY, Action::LeavePalette)}
        </div>
        <p class="caution">{app.text(caution)}</p>
        <div class="palette" role="group" aria-label="Objects">
            {Kind::all().map(|kind| choice(app, kind)).collect_view()}
        </div>
        <div class="row">
            <p class="blurb grow">
                <b>{app.text(|game| format!("{}. ", Look::of(kind(game)).title))}</b>
                {app.text(|game| format!("{} ", Look::of(kind(game)).effect))}
                <span class="dim">{app.text(advice)}</span>
            </p>
            {app.show_if(|game| kind(game) == Kind::Fan, turn)}
        </div>
        {app.show(|game| game.chosen_spot().is_some(), step)}
        <p class="hint wide-only">
            <kbd>"1"</kbd>" to "<kbd>"8"</kbd>" pick, the arrows place, "<kbd>"N"</kbd>" names, and "
            <kbd>"Enter"</kbd>" plants."
        </p>
    }
    .into_any()
}

/// The palette is one stop for Tab. The number keys pick within it.
fn choice(app: App, this: Kind) -> AnyView {
    let look = Look::of(this);
    let is_picked = move || app.read(kind) == this;
    view! {
        <button
            class=look.side_class()
            class:full=when(move || !app.read(|game| game.fits(this)))
            aria-pressed=live(move || is_picked().to_string())
            tabindex=live(move || if is_picked() { "0" } else { "-1" }.into())
            on:click=move |_| app.act(Action::PickKind(this))
        >
            {sprite(look.sprite_class())}<span class="caption">{look.title}</span>
        </button>
    }
    .into_any()
}

fn advice(game: &Game) -> String {
    let hour = game.tomorrow.as_ref().map_or(0, |placement| placement.release_hour);
    let debut = match hour {
        _ if game.is_lending() => String::new(),
        0 => look::debut(hour, game.tomorrows_clock()),
        _ => format!("Others planted first. {}", look::debut(hour, game.tomorrows_clock())),
    };
    let whose =
        game.prey().map(|prey| format!("{}'s ", look::isolated(&prey.name))).unwrap_or_default();
    match game.chosen_spot().and_then(|cell| game.traffic_percent(cell)) {
        Some(0) if game.prey().is_some() => {
            format!("None of {whose}usual drops pass here unguarded. {debut}")
        }
        Some(0) => format!("Only nudged marbles come this way. {debut}"),
        Some(percent) if game.prey().is_some() => {
            format!("{percent}% of {whose}marbles pass here unguarded. {debut}")
        }
        Some(percent) => format!("{percent}% of marbles come this way. {debut}"),
        None if game.prey().is_some() => format!("The violet lines are {whose}usual drops."),
        None if kind(game) == Kind::Bumper => Look::of(Kind::Bumper).reward().into(),
        None => format!("{} More marbles pass where it glows.", Look::of(kind(game)).reward()),
    }
}

fn prompt(app: App) -> AnyView {
    let words = app.text(|game| {
        match game.draft().and_then(|draft| draft.cursor) {
            _ if !game.fits(kind(game)) => "No place for this one. Pick another",
            Some(_) => "Not there. Pick an outlined cell",
            None if can_back_any(game) => "Pick an outlined cell, or back a grudge",
            None => "Pick an outlined cell on the board",
        }
        .into()
    });
    view! { <p class="prompt">{words}</p> }.into_any()
}

fn can_back_any(game: &Game) -> bool {
    game.tomorrow.iter().flat_map(|it| &it.objects).any(|object| !object.house)
}

fn name_form(app: App) -> AnyView {
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        app.act(Action::Plant);
    };
    view! {
        {naming::error(app)}
        <form class="row naming" on:submit=submit>
            <input
                id="grudge-name"
                class="field grow"
                aria-label="Name your grudge"
                placeholder="Name your grudge"
                readonly=app.when(|game| game.host == Host::Reddit)
                autocomplete="off"
                enterkeyhint="go"
                prop:value=app.text(|game| game.draft().map(|it| it.name.clone()).unwrap_or_default())
                on:input=move |event| app.act(Action::TypeName(event_target_value(&event)))
            />
            {app.square_button("Another name", icons::DICE, Action::OfferName)}
            <button class="button primary" disabled=app.when(Game::is_busy)>"Plant"</button>
        </form>
    }
    .into_any()
}
