//! The best ranked runs of the thread.

use grudgeball_core::crawler::Mode;
use grudgeball_core::crawler::wire::{Rung, ThreadLadder};
use leptos::prelude::*;

use super::parts::{clock_time, fetched, text};
use super::screens::{choice, save_warning};
use crate::crawler::app::App;

const PODIUM: u64 = 3;

pub(super) fn ladder(app: App) -> AnyView {
    vec![
        text("hint", "Ranked runs leave the Vault's upgrades out. The most floors win, and then the least time."),
        fetched(move || app.fetch_ladder(), rungs),
        choice(app, "button primary", "Start a ranked run", move || app.start(Mode::Ranked)),
        save_warning(app),
    ]
    .into_any()
}

fn rungs(ThreadLadder { top: mut rungs, me }: ThreadLadder) -> AnyView {
    if rungs.is_empty() {
        return text(
            "empty",
            "Nobody has cleared a floor of this thread yet. First place is free.",
        );
    }
    let own_rank = me.as_ref().map(|me| me.rank);
    rungs.extend(me.filter(|me| !rungs.contains(me)));
    let rung = |Rung { rank, name, floors_cleared, ticks, .. }| {
        let is_mine = own_rank == Some(rank);
        let mark = |holds: bool, class: &'static str| if holds { class } else { "" };
        let class = format!("rung {} {}", mark(rank <= PODIUM, "podium"), mark(is_mine, "mine"));
        let floors = format!("{floors_cleared} floor{}", mark(floors_cleared != 1, "s"));
        view! {
            <li class=class>
                <span class="rank figure">{rank.to_string()}</span>
                <span class="who clip"><bdi>{name}</bdi>{mark(is_mine, " (you)")}</span>
                <small>{clock_time(ticks)}</small>
                <span class="value figure">{floors}</span>
            </li>
        }
        .into_any()
    };
    let rungs: Vec<_> = rungs.into_iter().map(rung).collect();
    view! { <ol class="wares neutral">{rungs}</ol> }.into_any()
}
