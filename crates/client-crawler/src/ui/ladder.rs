//! The best ranked runs of a thread.

use std::sync::Arc;

use grudgeball_client::browser::reddit::reddit;
use grudgeball_client::kit::{self, dynamic, empty};
use grudgeball_core::crawler::Mode;
use grudgeball_core::crawler::wire::{Rung, Thread, ThreadLadder};
use leptos::html::Input;
use leptos::prelude::*;
use web_sys::SubmitEvent;

use super::parts::{clock_time, fetched, post, start_button, text};
use crate::app::App;

pub(super) fn ladder(app: App, thread: Arc<Thread>) -> AnyView {
    let (verb, terms) = match thread.day {
        Some(_) => (
            "Race today's dungeon",
            "The same floors and luck for all, with no Vault. Try as often as you like.",
        ),
        None => ("Start a ranked run", "Ranked runs leave the Vault's upgrades out."),
    };
    let renames = RwSignal::new(0_u32);
    let card = post(app, thread.clone(), ().into_any());
    let start = start_button(app, "button primary", verb, Mode::Ranked, thread.clone());
    let standings = dynamic(move || {
        renames.track();
        let thread = thread.clone();
        fetched(
            move || app.fetch_ladder(thread.clone()),
            move |ladder: ThreadLadder| {
                // On Reddit a player goes by the name of their account.
                let name = ladder.player_name.clone().filter(|_| reddit().is_none());
                vec![rungs(ladder), name.map(|name| name_form(app, name, renames)).into_any()]
                    .into_any()
            },
        )
    });
    let terms = text("hint", format!("{terms} The most floors win, and then the least time."));
    vec![card, start, terms, standings].into_any()
}

fn rungs(ThreadLadder { top: mut rungs, me, .. }: ThreadLadder) -> AnyView {
    if rungs.is_empty() {
        return empty("Nobody has cleared a floor here yet. First place is free.");
    }
    let own_rank = me.as_ref().map(|me| me.rank);
    rungs.extend(me.filter(|me| !rungs.contains(me)));
    let mut above = 0;
    let rung = |Rung { rank, name, floors_cleared, ticks, .. }| {
        let value = format!("{floors_cleared} floor{}", if floors_cleared == 1 { "" } else { "s" });
        let extra = view! { <small>{clock_time(ticks)}</small> }.into_any();
        let rank_above = std::mem::replace(&mut above, rank);
        kit::Rung { rank, name, value, is_mine: own_rank == Some(rank), rank_above, extra }.view()
    };
    let rungs: Vec<_> = rungs.into_iter().map(rung).collect();
    view! { <ol class="wares neutral">{rungs}</ol> }.into_any()
}

fn name_form(app: App, name: String, renames: RwSignal<u32>) -> AnyView {
    let field = NodeRef::<Input>::new();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some(field) = field.get_untracked() {
            // The sheet may have closed by then.
            app.rename(field.value(), move || _ = renames.try_update(|count| *count += 1));
        }
    };
    view! {
        <form class="row rename" on:submit=submit>
            <label class="hint" for="name">"Your name"</label>
            <input id="name" class="field" node_ref=field value=name autocomplete="nickname" />
            <button class="button">"Rename"</button>
        </form>
    }
    .into_any()
}
