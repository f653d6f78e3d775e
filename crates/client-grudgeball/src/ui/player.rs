//! The player's own sheet: their name, their career, their other devices, and how to play.

use leptos::prelude::*;
use web_sys::SubmitEvent;

use super::bind::{ALWAYS, WHEN_FREE, paragraph};
use super::kit::live;
use super::{career, family, hud, naming, perks, privacy};
use crate::app::App;
use crate::game::{Action, Game, Host, Sheet};
use crate::host;

pub(super) fn player(app: App) -> AnyView {
    let streak = app.text(|game| match game.me.as_ref().map(|me| (me.streak, me.freezes)) {
        None | Some((0, _)) => "Drop a marble to start a streak.".into(),
        Some((days, 0)) => format!("Streak: {days}. A week without a miss earns a freeze."),
        Some((days, freezes)) => format!("Streak: {days}. Freezes, for a missed day: {freezes}."),
    });
    view! {
        {app.show_if(|game| game.host == Host::SelfHosted, |app| renaming(app, "button", "Save"))}
        <p class="hint">{streak}</p>
        {perks::switches(app)}
        {career::career(app)}
        {app.show_if(Game::is_self_hosted, linking)}
        <section>
            <h3 class="eyebrow">"How to play"</h3>
            <p>
                "Three marbles a day, and two nudges for each. Each drop gets its own spin. Deeper scores more, times the \
                 board's cruelty. A marble that gets \
                 home falls on through the best boards of earlier days, with fewer nudges as it \
                 goes. Then plant one object in tomorrow's board, and come back to count what it did."
            </p>
            {hud::legend()}
        </section>
        {family::links(app)}
        {privacy::unnamed_link(app)}
        {privacy::erase_link(app)}
    }
    .into_any()
}

fn own_name(game: &Game) -> String {
    game.me.as_ref().map(|me| me.name.clone()).unwrap_or_default()
}

pub(super) fn blame(app: App) -> AnyView {
    let why = "Whoever dies on your grudge is told your name. Keep this one, or type your own.";
    [paragraph("", why.into()), renaming(app, "button primary", "Blame me")].into_any()
}

fn renaming(app: App, class: &'static str, label: &'static str) -> AnyView {
    let name = RwSignal::new(app.read(own_name));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        app.act(Action::Rename(name.get()));
    };
    view! {
        <section>
            <label class="eyebrow" for="player-name">"Your name"</label>
            <form class="row" on:submit=submit>
                <input
                    id="player-name"
                    class="field grow"
                    placeholder="Pick one, or be given one"
                    autocomplete="off"
                    prop:value=live(move || name.get())
                    on:input=move |event| name.set(event_target_value(&event))
                />
                <button class=class disabled=app.when(Game::is_busy)>{label}</button>
            </form>
            {naming::error(app)}
        </section>
    }
    .into_any()
}

fn linking(app: App) -> AnyView {
    let code = |game: &Game| match &game.sheet {
        Some(Sheet::Player { link_code }) => link_code.clone(),
        _ => None,
    };
    let step = |app: App, code: Option<String>| {
        match code {
        None => app.button("button", "Play on another device", WHEN_FREE, Action::MakeLink),
        Some(code) => view! {
            <div class="row">
                <input class="field grow" aria-label="Your link" readonly value=host::device_link(&code) />
                {app.button("button", "Copy", ALWAYS, Action::CopyLink)}
            </div>
            <p class="hint">
                "Open it on the other device within ten minutes. It works once, and whoever \
                 opens it plays as you."
            </p>
        }
        .into_any(),
    }
    };
    view! { <section>{app.show(code, step)}</section> }.into_any()
}

pub(super) fn switching(app: App) -> AnyView {
    let owner = app.text(|game| match &game.sheet {
        Some(Sheet::SwitchPlayer { owner, .. }) => owner.clone(),
        _ => String::new(),
    });
    view! {
        <p>
            "This link carries "<b><bdi>{owner}</bdi></b>" from another device. If you switch, this browser forgets "
            <b><bdi>{app.text(own_name)}</bdi></b>"."
        </p>
        <div class="row">
            {app.button("button", "Stay", ALWAYS, Action::CloseSheet)}
            {app.button("button primary grow", "Switch", WHEN_FREE, Action::SwitchPlayer)}
        </div>
    }
    .into_any()
}
