//! Reddit's extras, each behind a button of its own.

use grudgeball_core::grudgeball::wire::{Perks, PerksRequest};
use leptos::prelude::*;

use super::bind::{WHEN_READY, group, nothing, paragraph, section};
use crate::app::App;
use crate::game::{Action, Game};

/// For the day's end: a challenge, and whatever the player has yet to take up.
pub(super) fn offers(app: App) -> AnyView {
    app.show(perks, |app, perks| {
        let can_share = |game: &Game| game.is_ready() && game.share_line().is_some();
        let mut offers =
            vec![app.button("chip", "Challenge a friend", can_share, Action::Challenge)];
        match perks {
            Some(Perks { joined: false, .. }) => offers.push(join(app)),
            Some(Perks { reminders: Some(false), .. }) => offers.push(reminders(app, false)),
            _ => {}
        }
        group("chips offers", offers)
    })
}

pub(super) fn switches(app: App) -> AnyView {
    app.show(perks, |app, perks| {
        let Some(Perks { joined, flair, reminders: is_reminded }) = perks else { return nothing() };
        let request = PerksRequest { flair: Some(flair.is_none()), ..PerksRequest::default() };
        let words =
            if flair.is_some() { "Take my flair off" } else { "Replace my flair with my record" };
        let mut switches = vec![button(app, words, request)];
        switches.extend(is_reminded.map(|is_on| reminders(app, is_on)));
        switches.extend((!joined).then(|| join(app)));
        let worn =
            flair.map_or_else(nothing, |flair| paragraph("hint", format!("Your flair: {flair}")));
        section("On Reddit", vec![worn, group("chips", switches)])
    })
}

fn perks(game: &Game) -> Option<Perks> {
    game.perks.clone()
}

fn join(app: App) -> AnyView {
    button(app, "Join this subreddit", PerksRequest { join: true, ..PerksRequest::default() })
}

fn reminders(app: App, is_on: bool) -> AnyView {
    let words = if is_on { "Stop reminders" } else { "Remind me daily" };
    button(app, words, PerksRequest { reminders: Some(!is_on), ..PerksRequest::default() })
}

fn button(app: App, words: &'static str, request: PerksRequest) -> AnyView {
    app.button("chip", words, WHEN_READY, Action::AskForPerk(request))
}
