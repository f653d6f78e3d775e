//! Who is banned, and banning by name or from today's ladder.

use grudgeball_client::kit::when;
use grudgeball_core::grudgeball::wire::Row;
use grudgeball_core::wire::Ban;
use leptos::prelude::*;
use web_sys::SubmitEvent;

use super::parts;
use crate::desk::{Command, Desk};

pub(super) fn players(desk: Desk) -> AnyView {
    let target = RwSignal::new(String::new());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let target = target.get_untracked().trim().to_owned();
        desk.propose(Command::Ban { name: target.clone(), target });
    };
    let is_off = when(move || desk.waiting.get() || target.get().trim().is_empty());
    let banned = move |bans: Vec<Ban>| {
        let row = |it: Ban| row(desk, &it.player_id, it.name, parts::time(it.since_ms));
        bans.into_iter().map(row).collect()
    };
    let leaders = move |rows: Vec<Row>| {
        let row = |it: Row| row(desk, &it.player_id, it.name, format!("{} points", it.value));
        rows.into_iter().map(row).collect()
    };
    view! {
        <form class="row inline" on:submit=submit>
            {parts::field("A player's name or id", "text", target)}
            <button class="button danger" disabled=is_off>"Ban"</button>
        </form>
        <h2>"Banned"</h2>
        {parts::list(desk.bans, "Nobody is banned.", banned)}
        <h2>"Today's top ten"</h2>
        {parts::list(desk.leaders, "Nobody has scored today.", leaders)}
    }
    .into_any()
}

fn row(desk: Desk, player_id: &str, name: String, detail: String) -> AnyView {
    let button = parts::ban_button(desk, player_id, &name);
    view! {
        <li class="card slim row">
            <div class="grow"><b><bdi>{name}</bdi></b><p class="hint">{detail}</p></div>
            {button}
        </li>
    }
    .into_any()
}
