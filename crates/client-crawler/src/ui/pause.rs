//! The pause, which is also the help.

use grudgeball_client::kit::action;
use grudgeball_core::crawler::{Ability, Mode};
use leptos::prelude::*;

use super::parts::{Listing, group, listings, post, sound_switch, text};
use crate::app::{App, Proposal};
use crate::art::Art;
use crate::look::{self, Tone};

const KEYS: [(&str, &str); 7] = [
    ("WASD, arrows", "Move"),
    ("Space", "Attack; hold to keep swinging"),
    ("Shift", "Dodge"),
    ("1 2 3 4", "Abilities, and the choice of a boon"),
    ("E", "Open, drink, trade, take the exit"),
    ("Shift+E", "Refuse a heal, or Shadow Step"),
    ("I K M P", "Bag, merchant, map, pause"),
];

pub(super) fn pause(app: App) -> AnyView {
    let give_up = move || app.proposal.set(Some(Proposal::GiveUp));
    let modifier = untrack(|| app.with_play(|play| play.game.floor().modifier)).flatten();
    let modifier_row = modifier
        .map(|it| Listing { tone: Tone::Rich, ..Listing::new(Art::Bolt, it.name(), it.blurb()) });
    let dodge = Listing::new(Art::Swirl, "Dodge", "Roll through anything, unharmed");
    let abilities = Ability::ALL.map(|it| Listing::new(look::ability(it), it.name(), it.blurb()));
    let key = |(keys, use_): (&'static str, &'static str)| {
        view! { <dt><kbd>{keys}</kbd></dt><dd>{use_}</dd> }.into_any()
    };
    let is_ranked = untrack(|| app.with_play(|play| play.game.run().mode)) == Some(Mode::Ranked);
    let ways_out = vec![
        action("button", "Leave for now", || true, move || app.go_to_title()),
        action("button grim", "Give up", || true, give_up),
    ];
    view! {
        {action("button primary", "Resume", || true, move || app.close())}
        {group("buttons", ways_out)}
        {text("hint", "Leaving keeps the run, from the top of this floor or from its stairs. Giving up keeps your gold.")}
        {text("eyebrow", if is_ranked { "A ranked run in" } else { "A run in" })}
        {app.subject().map_or_else(|| text("hint", "A thread that is gone."), |it| post(app, it, ().into_any()))}
        {sound_switch(app, "button", "")}
        <dl class="help keys-only">{KEYS.into_iter().map(key).collect::<Vec<_>>()}</dl>
        {listings(modifier_row.into_iter().chain([dodge]).chain(abilities).collect())}
    }
    .into_any()
}
