//! What players typed in any game: the flagged texts, and the search.

use grudgeball_client::kit::{live, maybe, when};
use grudgeball_core::wire::TypedText;
use leptos::prelude::*;
use web_sys::SubmitEvent;

use super::parts::{self, command_button};
use crate::desk::{Command, Desk};

/// What the id of a player's own name starts with.
const PLAYER_PREFIX: &str = "player:";

pub(super) fn flagged(desk: Desk) -> AnyView {
    let flagged_card = move |text: TypedText| {
        let keep = command_button(desk, "button", "Keep", Command::KeepText(text.clone()));
        card(desk, text, Some(keep))
    };
    let cards = move |texts: Vec<_>| texts.into_iter().map(flagged_card).collect();
    view! {
        <h2>"Players' names and threads"</h2>
        <p class="hint">"Flags hide none of these. They stay in sight until you decide."</p>
        {parts::list(desk.flagged_texts, "Nobody has flagged a player's name or a thread.", cards)}
    }
    .into_any()
}

pub(super) fn search(desk: Desk) -> AnyView {
    let typed = RwSignal::new(desk.query.get_untracked());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        desk.search(typed.get_untracked().trim().to_owned());
    };
    let cards = move |texts: Vec<_>| texts.into_iter().map(|text| card(desk, text, None)).collect();
    let results = move || {
        let has_searched = !desk.query.get().is_empty();
        has_searched.then(|| parts::list(desk.found, "Nothing that a player typed matches.", cards))
    };
    let progress = live(move || match desk.searched_pages.get() {
        None | Some(0) => String::new(),
        Some(pages) => format!("Still searching, on page {}…", pages + 1),
    });
    view! {
        <form class="row inline" role="search" on:submit=submit>
            {parts::field("Words, or a player's name", "search", typed)}
            <button class="button" disabled=when(move || typed.get().trim().is_empty())>"Search"</button>
        </form>
        <p class="hint">
            "Finds players' names, objects' names on every board that can be seen, and pasted \
             threads. Accents and look-alike letters do not matter."
        </p>
        <p class="caution" role="status">{progress}</p>
        {maybe(results)}
    }
    .into_any()
}

fn card(desk: Desk, text: TypedText, keep: Option<AnyView>) -> AnyView {
    let is_player_name = text.id.starts_with(PLAYER_PREFIX);
    let remove = if is_player_name {
        command_button(desk, "button danger", "Reset name", Command::ResetName(text.clone()))
    } else {
        command_button(desk, "button danger", "Remove", Command::RemoveText(text.clone()))
    };
    let TypedText { kind, text, author_id, author, day, hidden, .. } = text;
    let ban = author_id.zip(author.as_ref()).map(|(id, name)| parts::ban_button(desk, &id, name));
    let byline = author
        .filter(|_| !is_player_name)
        .map(|name| view! { <p class="hint">"by "<bdi>{name}</bdi></p> });
    let origin = match day {
        Some(day) => format!("{kind} · {}", parts::day(desk, day)),
        None => kind,
    };
    let status = hidden.then(|| view! { <span class="chip menace">"Hidden"</span> });
    view! {
        <li class="card">
            <p class="row"><span class="eyebrow">{origin}</span>{status}</p>
            <div>{lines(&text)}{byline}</div>
            <div class="actions">{keep}{remove}{ban}</div>
        </li>
    }
    .into_any()
}

/// The first line, with any others folded under it: a thread has up to 60 quotes.
fn lines(text: &str) -> AnyView {
    let mut lines = text.lines().map(str::to_owned);
    let first = lines.next();
    let others: Vec<_> = lines.map(|line| view! { <p dir="auto">{line}</p> }).collect();
    let summary = match others.len() {
        0 => None,
        1 => Some("1 more line".to_owned()),
        count => Some(format!("{count} more lines")),
    };
    let folded = summary.map(|it| view! { <details><summary>{it}</summary>{others}</details> });
    view! { <strong class="typed" dir="auto">{first}</strong>{folded} }.into_any()
}
