//! The dock while a marble is in hand or in flight.

use grudgeball_core::grudgeball::wire::{Object, RunSummary};
use grudgeball_core::grudgeball::{Direction, Outcome, rules, words};
use leptos::prelude::*;
use web_sys::{MouseEvent, PointerEvent};

use super::bind::{ALWAYS, WHEN_READY, nothing, paragraph};
use super::icons::{self, icon, sprite};
use super::kit::when;
use super::{descent, feuds, practice};
use crate::app::App;
use crate::game::{Action, Game, Host, Practice};
use crate::look;

/// Which board a marble is on.
#[derive(PartialEq)]
enum Place {
    Today,
    Below,
    Practice(Practice),
}

fn place(game: &Game) -> Place {
    match (game.practice(), game.level().floor) {
        (Some(practice), _) => Place::Practice(practice),
        (_, 1) => Place::Today,
        _ => Place::Below,
    }
}

pub(super) fn aiming(app: App) -> AnyView {
    let marbles = app.show(|game| (place(game), game.marbles_left), pips);
    let old_stake = |app: App| {
        app.button(
            "link",
            "Plant the grudge you earned yesterday",
            WHEN_READY,
            Action::BeginPlanting,
        )
    };
    view! {
        <div class="panel">
            {heading(app)}
            {descent::waiting(app)}
            <div class="controls">
                {app.square_button("Aim left", icons::LEFT, Action::Steer(Direction::Left))}
                {app.button("button primary", ("Drop", marbles), WHEN_READY, Action::Drop)}
                {app.square_button("Aim right", icons::RIGHT, Action::Steer(Direction::Right))}
            </div>
            {app.show_if(|game| game.can_stake() && place(game) == Place::Today, old_stake)}
            {key_help()}
        </div>
    }
    .into_any()
}

fn pips(_: App, (place, left): (Place, u8)) -> AnyView {
    let unseen = |words: &'static str| view! { <span class="unseen">{words}</span> }.into_any();
    match place {
        Place::Practice(_) => return unseen(", for practice"),
        Place::Below => return unseen(" on, for no marble"),
        Place::Today => {}
    }
    let pip = |i| sprite(if i < left { "sprite marble" } else { "sprite marble spent" });
    view! {
        <span class="pips">{(0..rules::MARBLES).map(pip).collect_view()}</span>
        <span class="unseen">{format!(", {} left", words::marbles(left.into()))}</span>
    }
    .into_any()
}

pub(super) fn flying(app: App) -> AnyView {
    view! {
        <div class="panel">
            {heading(app)}
            <div class="controls flying">
                {nudge(app, Direction::Left)} {meter(app)} {nudge(app, Direction::Right)}
            </div>
            {key_help()}
        </div>
    }
    .into_any()
}

pub(super) fn watching(app: App) -> AnyView {
    view! {
        <div class="panel">
            {app.show_if(|game| place(game) == Place::Below, descent::heading)}
            <div class="controls watching">
                {meter(app)} {app.button("button", "Stop watching", ALWAYS, Action::CarryOn)}
            </div>
        </div>
    }
    .into_any()
}

pub(super) fn nudges_left(game: &Game) -> usize {
    game.play().map_or(0, |play| play.roll.flight().nudges_left())
}

fn nudge(app: App, direction: Direction) -> AnyView {
    let (label, outline) = match direction {
        Direction::Left => ("Nudge left", icons::LEFT),
        Direction::Right => ("Nudge right", icons::RIGHT),
    };
    // A pointer nudges as it goes down. A click with no pointer is a key or a screen reader.
    let click = move |event: MouseEvent| {
        if event.detail() == 0 {
            app.act(Action::Nudge(direction));
        }
    };
    view! {
        <button
            class="button nudge"
            class:urged=when(move || app.read(Game::lesson).is_some_and(|it| it.0 == direction))
            aria-label=label
            disabled=app.when(|game| nudges_left(game) == 0)
            on:pointerdown=move |_: PointerEvent| app.act(Action::Nudge(direction))
            on:click=click
        >
            {icon(outline)}"Nudge"
        </button>
    }
    .into_any()
}

fn meter(app: App) -> AnyView {
    let allowance = |game: &Game| (nudges_left(game), rules::nudges(game.level().floor));
    let charges = |_, (left, allowed)| {
        let charge = |i| sprite(if i < left { "charge" } else { "charge spent" });
        (0..allowed).map(charge).collect_view().into_any()
    };
    let depth = app
        .text(|game| game.play().map_or(0, |play| play.roll.flight().marble().depth()).to_string());
    view! {
        <div class="meter">
            <span class="eyebrow">"Row"</span>
            <span class="figure" id="depth">{depth}</span>
            <span class="pips">{app.show(allowance, charges)}</span>
        </div>
    }
    .into_any()
}

fn heading(app: App) -> AnyView {
    app.show(place, |app, place| match place {
        Place::Today => {
            let lines = [app.show(board_name, board_line), app.show(awaited, awaited_line)];
            [scorecard(app), lines.into_any(), app.show(visit, visit_line), feuds::nemesis(app)]
                .into_any()
        }
        Place::Below => descent::heading(app),
        Place::Practice(kind) => practice::heading(app, kind),
    })
}

fn board_name(game: &Game) -> Option<(String, usize)> {
    let board = game.board_in_view().filter(|board| board.boards > 1)?;
    Some((board.name.clone(), board.boards))
}

fn board_line(_: App, board: Option<(String, usize)>) -> AnyView {
    let Some((name, boards)) = board else { return nothing() };
    let others = format!(", one of {boards} boards today");
    view! { <p class="whereabouts clip"><b>{name}</b>{others}</p> }.into_any()
}

/// What they scored today before they logged in.
fn visit(game: &Game) -> Option<u32> {
    game.practice_best(game.day()?).filter(|_| game.host == Host::Reddit)
}

fn visit_line(_: App, score: Option<u32>) -> AnyView {
    let words = score.map(|score| format!("As a visitor you scored {score}. Now it counts."));
    words.map_or_else(nothing, |words| paragraph("whereabouts", words))
}

/// The player's next object to go live, and when. It may be far down the board.
fn awaited(game: &Game) -> Option<(Object, String)> {
    let object = *game.faint_objects().first()?;
    Some((object.clone(), game.todays_clock().at(object.release_hour)))
}

fn awaited_line(_: App, awaited: Option<(Object, String)>) -> AnyView {
    let Some((object, time)) = awaited else { return nothing() };
    let name = look::name(&object).to_owned();
    let hour = format!(" goes live at {time}");
    view! { <p class="whereabouts"><b><bdi>{name}</bdi></b>{hour}</p> }.into_any()
}

/// Today's three marbles, where a wide screen has room for them.
pub(super) fn scorecard(app: App) -> AnyView {
    let runs = |game: &Game| game.me.as_ref().map(|me| me.runs.clone()).unwrap_or_default();
    let lines = app.show(runs, |_, runs| {
        (0..usize::from(rules::MARBLES)).map(|i| run_line(i, runs.get(i))).collect_view().into_any()
    });
    view! { <div class="wide-only"><ol class="runs">{lines}</ol></div> }.into_any()
}

fn run_line(index: usize, run: Option<&RunSummary>) -> AnyView {
    let (picture, words) = match run.map(|run| (run.outcome, run.floor, run.depth)) {
        None => ("sprite marble", format!("Marble {}", index + 1)),
        Some((Outcome::Killed, 1, depth)) => ("sprite skull", format!("Died in row {depth}")),
        Some((Outcome::Killed, floor, _)) => ("sprite skull", format!("Died on floor {floor}")),
        Some((Outcome::Stuck, 1, depth)) => ("sprite peg", format!("Stuck in row {depth}")),
        Some((Outcome::Stuck, floor, _)) => ("sprite peg", format!("Stuck on floor {floor}")),
        Some((Outcome::Goal, floor, _)) => ("sprite goal", format!("Cleared floor {floor}")),
    };
    let score = run.map(|run| run.score.to_string());
    view! {
        <li class:dim=run.is_none()>
            {sprite(picture)}<span>{words}</span><span class="figure">{score}</span>
        </li>
    }
    .into_any()
}

fn key_help() -> AnyView {
    view! {
        <p class="hint wide-only">
            <kbd>"←"</kbd>" "<kbd>"→"</kbd>" aim, then nudge in flight. "
            <kbd>"Space"</kbd>" drops. Click an object, or press "<kbd>"↓"</kbd>", to see who planted it."
        </p>
    }
    .into_any()
}
