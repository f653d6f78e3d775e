//! The four ladders, with the player's own row pinned.

use grudgeball_core::grudgeball::wire::{Ladder, Row, Tab};
use leptos::prelude::*;

use super::bind::{ALWAYS, nothing};
use super::icons;
use super::kit::{Rung, empty, live};
use crate::app::App;
use crate::game::{Action, Game, Question, Sheet};
use crate::look::{self, Look};

const TABS: [Tab; 4] = [Tab::Depth, Tab::Menace, Tab::Angel, Tab::Streak];

struct Wording {
    title: &'static str,
    side_class: &'static str,
    measure: &'static str,
    when_empty: &'static str,
}

fn wording(tab: Tab) -> Wording {
    let (title, side_class, measure, when_empty) = match tab {
        Tab::Depth => {
            ("Depth", "neutral", "Best total", "No marble has landed. First place is free.")
        }
        Tab::Menace => ("Menace", "menace", "Kills", "No player's trap has made a kill."),
        Tab::Angel => ("Angel", "angel", "Saves", "No player's object has saved a marble."),
        Tab::Streak => ("Streak", "neutral", "Days in a row", "Drop a marble to start a streak."),
    };
    Wording { title, side_class, measure, when_empty }
}

pub(super) fn ladders(app: App) -> AnyView {
    let tab_button = move |this: Tab| {
        let Wording { title, side_class, .. } = wording(this);
        let is_open = live(move || (app.read(tab) == this).to_string());
        let pick = move |_| app.act(Action::PickLadder(this));
        view! { <button class=side_class aria-pressed=is_open on:click=pick>{title}</button> }
    };
    let other_day = app.text(|game| {
        if game.ladder_choice.is_yesterday { "See today" } else { "See yesterday" }.into()
    });
    let class = app.text(|game| format!("ladder {}", wording(tab(game)).side_class));
    view! {
        <div class="tabs">{TABS.into_iter().map(tab_button).collect_view()}</div>
        <div class="row">
            <p class="eyebrow">{app.text(caption)}</p>
            {app.button("link", other_day, |game| tab(game) != Tab::Streak, Action::ToggleLadderDay)}
        </div>
        <section class=class>{app.show(shown, rows)}</section>
    }
    .into_any()
}

fn tab(game: &Game) -> Tab {
    game.ladder_choice.tab
}

/// A day that was played before builders were ranked by rate has none.
fn caption(game: &Game) -> String {
    let measure = wording(tab(game)).measure;
    let has_counts = shown(game)
        .is_some_and(|(ladder, _)| ladder.top.first().is_some_and(|row| row.per_hundred.is_none()));
    let day = if game.ladder_choice.is_yesterday { "yesterday" } else { "today" };
    match tab(game) {
        Tab::Streak => measure.into(),
        Tab::Menace | Tab::Angel if !has_counts => format!("{measure} per 100 marbles {day}"),
        _ => format!("{measure} {day}"),
    }
}

/// The ladder once it has come, and whether its rows offer flags.
fn shown(game: &Game) -> Option<(Ladder, bool)> {
    let Some(Sheet::Ladders { ladder, is_flagging }) = &game.sheet else { return None };
    Some((Ladder::clone(ladder.as_ref()?), *is_flagging))
}

fn rows(app: App, shown: Option<(Ladder, bool)>) -> AnyView {
    let Some((Ladder { top: mut rows, around, me, .. }, is_flagging)) = shown else {
        return empty("Loading…");
    };
    if rows.is_empty() && me.is_none() {
        return empty(wording(app.read(tab)).when_empty);
    }
    let last_of_top = rows.last().map_or(0, |row| row.rank);
    rows.extend(around.into_iter().filter(|row| row.rank > last_of_top));
    let mut above = 0;
    let rungs = rows.into_iter().map(|row| {
        let is_mine = me.as_ref().is_some_and(|me| me.player_id == row.player_id);
        let extra = match (is_flagging, is_mine) {
            (true, true) => nothing(),
            (true, false) => flag_button(app, &row),
            (false, _) => watch_button(app, &row),
        };
        let extra = [detail(&row, app.read(tab)), extra].into_any();
        let Row { rank, name, value, per_hundred, .. } = row;
        let value = per_hundred.map_or(value, u64::from);
        let rank_above = std::mem::replace(&mut above, rank);
        Rung { rank, name, value: value.to_string(), is_mine, rank_above, extra }.view()
    });
    let words = if is_flagging { "Flag nobody" } else { "Flag a player's name" };
    let flagging = (!app.read(Game::is_demo))
        .then(|| app.button("link", words, ALWAYS, Action::ToggleFlagging));
    view! { <ol class="rungs">{rungs.collect_view()}</ol> {flagging} }.into_any()
}

/// A second line: the object that earned a rate, or how far down a total went.
fn detail(row: &Row, tab: Tab) -> AnyView {
    if let Some(object) = &row.object {
        let unit = if tab == Tab::Angel { "save" } else { "kill" };
        let count = look::counted(row.value, unit);
        return view! {
            <span class="detail">
                {icons::sprite(Look::of(object.kind).sprite_class())}
                <bdi class="clip">{look::name(object).to_owned()}</bdi>" "<span>{count}</span>
            </span>
        }
        .into_any();
    }
    match row.below.len() {
        0 => nothing(),
        below => view! { <span class="detail">{format!("Reached floor {}", below + 1)}</span> }
            .into_any(),
    }
}

fn watch_button(app: App, Row { name, replay, below, .. }: &Row) -> AnyView {
    replay.clone().map_or_else(nothing, |replay| {
        let watch = Action::Watch { player: name.clone(), replay, below: below.clone() };
        app.icon_button(&format!("Watch {name}"), icons::PLAY, watch)
    })
}

fn flag_button(app: App, Row { name, player_id, .. }: &Row) -> AnyView {
    let question = Question::FlagPlayer { player_id: player_id.clone(), name: name.clone() };
    app.icon_button(&format!("Flag {name}"), icons::FLAG, Action::Ask(question))
}
