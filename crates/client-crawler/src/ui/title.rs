//! The title screen.

use std::sync::Arc;

use grudgeball_client::browser::reddit::reddit;
use grudgeball_client::kit::family::{self, CATACOMBS, GRUDGEBALL};
use grudgeball_client::kit::{action, icons, maybe, notice};
use grudgeball_core::crawler::Mode;
use grudgeball_core::crawler::wire::{Save, Thread};
use leptos::prelude::*;

use super::parts::{
    group, labelled, post, request_button, sheet_button, sound_switch, start_button, text,
};
use crate::app::{App, Proposal, Sheet};
use crate::art::Art;

pub(super) fn masthead() -> AnyView {
    view! { <h1 class="wordmark masthead"><span>"Thread"</span>" Crawler"</h1> }.into_any()
}

pub(super) fn title(app: App) -> AnyView {
    let flag = move || {
        let propose = move || app.proposal.set(Some(Proposal::FlagThread));
        app.can_flag.get().then(|| icons::button("Flag this thread", icons::FLAG, propose))
    };
    let menu = move || {
        let thread = app.thread.get()?;
        Some(vec![post(app, thread.clone(), maybe(flag)), ways_in(app, &thread)].into_any())
    };
    let mut places = vec![
        sheet_button(app, "button gilded", labelled(Art::Chest, "Vault"), Sheet::Vault),
        sheet_button(app, "button", labelled(Art::Trophy, "Ladder"), Sheet::Ladder),
    ];
    if reddit().is_none() {
        places.push(sheet_button(app, "button", labelled(Art::Map, "Threads"), Sheet::Threads));
    }
    // Reddit's rules allow no link to a game that is hosted elsewhere.
    let family = reddit().is_none().then(|| family::links(&[GRUDGEBALL, CATACOMBS]));
    view! {
        <section class="screen title">
            <header>{masthead()} {text("pitch", "Every thread is a dungeon.\nEvery death makes you stronger.")}</header>
            <div class="menu">
                {notice(app.notice)} {maybe(menu)} {group("buttons", places)}
                <div class="onwards">{family} {sound_switch(app, "button square", "unseen")}</div>
            </div>
        </section>
    }
    .into_any()
}

fn ways_in(app: App, thread: &Arc<Thread>) -> AnyView {
    let progress = app.progress.read();
    let start = |class, label, mode| start_button(app, class, label, mode, thread.clone());
    // Whoever follows a link to the dungeon of the day has come to race.
    let (usual, other) = match thread.day {
        Some(_) => (Mode::Ranked, start("button", "Practice", Mode::Normal)),
        None => (Mode::Normal, start("button", "Ranked run", Mode::Ranked)),
    };
    let daily = sheet_button(app, "button daily", "Daily dungeon".into_any(), Sheet::Daily);
    let rush = if progress.vault.has_boss_rush() {
        start("button grim", "Boss Rush", Mode::BossRush)
    } else {
        let explain = move || app.notice.set(Some("Win a dungeon to unlock Boss Rush.".into()));
        action("button", labelled(Art::Lock, "Boss Rush"), || true, explain)
    };
    let (main, modes) = match &progress.save {
        Some(save) => (
            continuation(app, save, thread),
            vec![start("button", "New run", usual), daily, other, rush],
        ),
        None => (start("button primary", "Enter the dungeon", usual), vec![daily, other, rush]),
    };
    vec![main, group("buttons modes", modes)].into_any()
}

/// It names the saved run's thread, where that is not the one on the card.
fn continuation(app: App, save: &Save, shown: &Thread) -> AnyView {
    let label = format!("Continue: floor {}", save.run.floor());
    let button = request_button(app, "button primary", label, move || app.resume());
    let kind = match save.run.mode {
        Mode::Normal => "run",
        Mode::Ranked => "ranked run",
        Mode::BossRush => "Boss Rush",
    };
    let place = match app.run_thread.get().filter(|thread| thread.id == save.thread) {
        _ if save.thread == shown.id => "this thread".into(),
        Some(thread) if thread.day.is_some() => "the daily dungeon".into(),
        Some(thread) => format!("“{}”", thread.title),
        None => "another thread".into(),
    };
    vec![button, text("hint clip saved", format!("Your {kind} in {place}"))].into_any()
}
