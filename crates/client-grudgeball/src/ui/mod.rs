//! The page around the canvas. Views draw the game, and change it only by sending it an `Action`.
//!
//! Each part returns an [`AnyView`]: erased types keep the wasm small and its build short.

mod alerts;
mod bind;
mod board;
mod career;
mod controls;
mod descent;
pub(super) mod desk;
mod done;
mod ending;
mod family;
mod feuds;
mod hud;
mod keys;
mod ladders;
mod naming;
mod perks;
mod planting;
mod player;
mod practice;
mod privacy;
mod report;
mod sheet;
mod tag;
mod yesterday;

use grudgeball_client::kit::{self, action, icons};
use leptos::prelude::*;

use self::bind::nothing;
use crate::app::App;
use crate::game::{Game, Mode, Progress};

#[derive(PartialEq)]
enum Panel {
    Aiming,
    Flying,
    Watching,
    Ending,
    Planting,
    Done,
    TimeLapse,
}

pub(super) fn page(app: App) -> AnyView {
    keys::listen(app);
    let is_covered = app.when(|game| is_loading(game) || game.is_outdated);
    view! {
        <main id="app" inert=is_covered>
            {hud::hud(app)} {board::board(app)}
            <section class="dock" aria-label="Your move">{app.show(panel_for, panel)}</section>
        </main>
        {sheet::sheet(app)}
        {privacy::question(app)}
        {app.show_if(|game| is_loading(game) && !game.is_outdated, loading)}
        {app.show_if(|game| game.is_outdated, outdated)}
        <p class="unseen" id="announcer" aria-live="polite">{app.text(|game| game.announcement.clone())}</p>
    }
    .into_any()
}

fn is_loading(game: &Game) -> bool {
    matches!(game.mode, Mode::Loading)
}

fn panel_for(game: &Game) -> Option<Panel> {
    Some(match &game.mode {
        Mode::Loading => return None,
        Mode::Aiming | Mode::Descending(_) | Mode::Releasing(..) | Mode::Practising(_) => {
            Panel::Aiming
        }
        Mode::Playing(play) if matches!(play.progress, Progress::Ended(_)) => Panel::Ending,
        Mode::Playing(_) if game.watched().is_some() => Panel::Watching,
        Mode::Playing(_) => Panel::Flying,
        Mode::Planting(_) => Panel::Planting,
        Mode::Done { .. } => Panel::Done,
        Mode::TimeLapse(_) => Panel::TimeLapse,
    })
}

fn panel(app: App, panel: Option<Panel>) -> AnyView {
    match panel {
        None => nothing(),
        Some(Panel::Aiming) => controls::aiming(app),
        Some(Panel::Flying) => controls::flying(app),
        Some(Panel::Watching) => controls::watching(app),
        Some(Panel::Ending) => ending::card(app),
        Some(Panel::Planting) => planting::panel(app),
        Some(Panel::Done) => done::panel(app),
        Some(Panel::TimeLapse) => yesterday::time_lapse(app),
    }
}

fn loading(app: App) -> AnyView {
    view! {
        <div class="curtain">
            {icons::sprite("sprite marble bouncing")}
            <p class="wordmark masthead"><span>"Grudge"</span>"ball"</p>
            <p>"Winding up the machine…"</p>
            {alerts::alerts(app)}
        </div>
    }
    .into_any()
}

fn outdated(_: App) -> AnyView {
    let reload = || drop(window().location().reload());
    view! {
        <div class="curtain">
            <p role="alert">"Grudgeball has changed since this page loaded."</p>
            {action("button primary", "Reload", || true, reload)}
        </div>
    }
    .into_any()
}
