//! The canvas, and what floats over it.

use grudgeball_core::grudgeball::wire::{Grave, Object};
use grudgeball_core::grudgeball::{Cell, Direction, rules};
use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use web_sys::{MouseEvent, PointerEvent};

use super::alerts::alerts;
use super::bind::{WHEN_FREE, group, nothing, paragraph};
use super::{controls, feuds, icons, is_loading, privacy, tag};
use crate::app::App;
use crate::game::{Action, Game, Message, Mode, NameAction, Practice, Progress};
use crate::look::Look;
use crate::stage::{COLUMNS, Stage, cell_at, centre};

/// On one card.
const MAX_GRAVES: usize = 4;
const KEYS: &str = "The board. Left and right aim, and nudge a falling marble. Space drops, \
                    and then goes on. Up and down read the objects.";

pub(super) fn board(app: App) -> AnyView {
    let canvas = NodeRef::<Canvas>::new();
    let scroller = NodeRef::<Div>::new();
    Effect::new(move || {
        let (Some(canvas), Some(scroller)) = (canvas.get(), scroller.get()) else { return };
        match Stage::new(canvas, scroller.into()) {
            Some(stage) => app.play_on(stage),
            None => {
                app.send(Message::Notice("Grudgeball needs a canvas, which this browser refused."))
            }
        }
    });
    let locate = move |event: &MouseEvent| {
        app.on_stage(|it| it.viewport.locate(event.client_x().into(), event.client_y().into()))
    };
    let take_hold = move || _ = app.on_stage(|stage| stage.viewport.release());
    // A nudge cannot wait for the finger to come up.
    let press = move |event: PointerEvent| {
        take_hold();
        if let Some(point) = locate(&event) {
            let side = if point.x < COLUMNS / 2.0 { Direction::Left } else { Direction::Right };
            app.act(Action::Nudge(side));
        }
    };
    let tap = move |event: MouseEvent| {
        if let Some(point) = locate(&event) {
            app.act(Action::Tap(cell_at(point)));
        }
    };
    view! {
        <div class="stage">
            <canvas node_ref=canvas aria-hidden="true" />
            <div
                node_ref=scroller
                class="scroller"
                class:locked=app.when(is_falling)
                role="application"
                aria-label=KEYS
                tabindex="0"
                on:pointerdown=press
                on:click=tap
                on:wheel=move |_| take_hold()
            >
                <div />
            </div>
            {app.show(banner, |_, banner| banner.map(|(class, words)| view! { <p class=class>{words}</p> }).into_any())}
            {app.show_if(|game| game.is_aiming() && !game.is_busy(), zoom_button)}
            <p class="ticker clip" hidden=app.when(|game| game.ticker.is_none() || is_falling(game))>
                {app.text(|game| game.ticker.as_ref().map(|it| it.words.clone()).unwrap_or_default())}
            </p>
            {app.show(|game| game.inspected_object().map(|object| object.cell), float)}
            <div class="alerts">{app.show_if(|game| game.sheet.is_none() && !is_loading(game), alerts)}</div>
        </div>
    }
    .into_any()
}

/// Only a screen on which the board scrolls shows it.
fn zoom_button(app: App) -> AnyView {
    let words = app.text(|game| if game.is_overview { "Close up" } else { "Whole board" }.into());
    app.button("chip zoom", words, WHEN_FREE, Action::ToggleOverview)
}

fn is_falling(game: &Game) -> bool {
    game.play().is_some_and(|play| !matches!(play.progress, Progress::Ended(_)))
}

/// One line over the board, with its classes. A newcomer is told the next thing to try.
fn banner(game: &Game) -> Option<(&'static str, String)> {
    if let Some(player) = game.watched() {
        return Some(("banner", format!("Replay: {player}")));
    }
    if let Some(tomorrow) = game.tomorrow.as_ref().filter(|_| game.shows_tomorrow())
        && (game.has_many_boards() || tomorrow.board.index() > 0)
    {
        return Some(("banner", format!("Tomorrow's board: {}", tomorrow.name)));
    }
    if let Some((_, words)) = game.lesson() {
        return Some(("banner coach", words.into()));
    }
    let landed = game.me.as_ref().map_or(0, |me| me.runs.len());
    let is_past = game.practice() == Some(Practice::Past);
    let (class, words) = match &game.mode {
        Mode::Playing(play) if matches!(play.progress, Progress::Paused { .. }) => {
            ("banner middle", "Paused. Tap to go on")
        }
        _ if game.shows_tomorrow() => ("banner", "Tomorrow's board"),
        _ if game.is_aiming() && game.ghost().is_some() => {
            ("banner low", "The blue line is the ghost's way")
        }
        Mode::Practising(_) if is_past => ("banner low", "A past board. No marble is spent"),
        _ if !game.is_new() || is_past || game.level().floor > 1 || game.inspected.is_some() => {
            return None;
        }
        Mode::Aiming if landed == 1 => ("banner coach", "A new spin: no two drops fall alike."),
        _ if landed > 0 => return None,
        Mode::Aiming | Mode::Practising(_) => ("banner coach", "Pick a lane. Dodge red. Go deep."),
        Mode::Playing(_) if controls::nudges_left(game) > 0 => {
            ("banner coach", "You get two nudges. Steer!")
        }
        _ => return None,
    };
    Some((class, words.into()))
}

/// The card keeps to the half of the screen that its object is not in.
fn float(app: App, cell: Option<Cell>) -> AnyView {
    let Some(cell) = cell else { return nothing() };
    let is_low = app.on_stage(|stage| stage.viewport.is_in_lower_half(centre(cell).y));
    let card = app.show(|game| game.inspected_object().cloned(), card);
    view! { <div class="floats" class:high=is_low.unwrap_or(false)>{card}</div> }.into_any()
}

fn card(app: App, object: Option<Object>) -> AnyView {
    let Some(object) = object else { return nothing() };
    let look = Look::of(object.kind);
    let note = app.read(|game| game.absence(&object)).unwrap_or(look.effect.into());
    let back = (app.read(|game| game.can_back(&object))).then(|| {
        app.button("button primary", "Back this grudge", WHEN_FREE, Action::Back(object.id))
    });
    let can_applaud = |game: &Game| {
        game.name_action(&object) == Some(NameAction::Flag) && game.marbles_left < rules::MARBLES
    };
    let applaud = app
        .read(can_applaud)
        .then(|| app.button("link", "Applaud", WHEN_FREE, Action::Applaud(object.id)));
    view! {
        <aside class=format!("inspect {}", look.side_class()) aria-label="Object">
            {tag::tag(&object, tag::count(&object))}
            {app.show(graves_here, graves)}
            {back}
            <footer>
                <p class="dim">{note}</p>
                {applaud}
                {privacy::name_link(app, &object)}
                {app.icon_button("Close", icons::CLOSE, Action::CloseCard)}
            </footer>
        </aside>
    }
    .into_any()
}

fn graves_here(game: &Game) -> Vec<Grave> {
    game.graves().iter().filter(|grave| Some(grave.cell) == game.inspected).cloned().collect()
}

fn graves(app: App, graves: Vec<Grave>) -> AnyView {
    let mut parts =
        feuds::watch_buttons(app, graves.iter().map(|it| (it.name.as_str(), &it.replay)));
    if parts.is_empty() {
        return nothing();
    }
    parts.truncate(MAX_GRAVES);
    parts.insert(0, paragraph("dim", "Here lie".into()));
    group("chips", parts)
}
