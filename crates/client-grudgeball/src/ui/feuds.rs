//! Other players, by name: rivals, victims and revenge.

use grudgeball_core::grudgeball::wire::{Feud, MuteRequest, Notice, Replay};
use leptos::prelude::*;

use super::bind::{WHEN_FREE, group, nothing, paragraph, section};
use super::icons::{self, icon};
use crate::app::App;
use crate::game::Action;
use crate::look;

/// Whom the player has to get back at.
pub(super) fn nemesis(app: App) -> AnyView {
    app.show(
        |game| game.nemesis().map(look::feud),
        |_, score| {
            score.map_or_else(nothing, |it| paragraph("nemesis", format!("Your nemesis: {it}")))
        },
    )
}

/// A button for each player, which shows the newest of their `runs`.
pub(super) fn watch_buttons<'a>(
    app: App,
    runs: impl Iterator<Item = (&'a str, &'a Replay)>,
) -> Vec<AnyView> {
    let mut players: Vec<(&str, &Replay, usize)> = Vec::new();
    for (name, replay) in runs {
        match players.iter_mut().find(|known| known.0 == name) {
            Some((.., count)) => *count += 1,
            None => players.push((name, replay, 1)),
        }
    }
    let button = |(name, replay, count): (&str, &Replay, usize)| {
        let times = if count > 1 { format!(" ×{count}") } else { String::new() };
        watch_button(app, format!("{}{times}", look::isolated(name)), name, replay)
    };
    players.into_iter().map(button).collect()
}

fn watch_button(app: App, words: String, player: &str, replay: &Replay) -> AnyView {
    let label = view! { {icon(icons::PLAY)}<span class="unseen">"Watch "</span><span class="clip">{words}</span> };
    let watch = Action::Watch { player: player.into(), replay: replay.clone(), below: Vec::new() };
    app.button("chip", label, WHEN_FREE, watch)
}

pub(super) fn notice(app: App, Notice { name, taken, replay, .. }: &Notice) -> AnyView {
    let rival = look::isolated(name);
    let (class, words, victim) = match taken {
        true => ("revenge angel", format!("Revenge! You got {rival}."), name.as_str()),
        false => ("revenge menace", format!("{rival} took revenge on you."), "you"),
    };
    group(
        class,
        vec![paragraph("headline", words), watch_button(app, "the death".into(), victim, replay)],
    )
}

pub(super) fn list(app: App, feuds: Vec<Feud>) -> AnyView {
    let row = |feud: Feud| {
        let class = if feud.nemesis {
            "grow nemesis"
        } else if feud.muted {
            "grow dim"
        } else {
            "grow"
        };
        let score = paragraph(class, look::feud(&feud));
        let label = view! {
            {if feud.muted { "Unmute" } else { "Mute" }}<span class="unseen">{format!(" {}", feud.name)}</span>
        };
        let mute = Action::Mute(MuteRequest { player_id: feud.player_id, muted: !feud.muted });
        group("row feud", vec![score, app.button("link", label, WHEN_FREE, mute)])
    };
    section("Feuds", feuds.into_iter().map(row).collect())
}
