//! The whole floor, as far as it has been seen.

use grudgeball_client::browser::pixels;
use grudgeball_client::kit::{action, live};
use leptos::prelude::*;

use super::parts::{group, text};
use crate::app::App;
use crate::stage::minimap;

const LEGEND: [(&str, &str); 6] = [
    ("key plain", "You"),
    ("key bad", "Monster"),
    ("key neutral", "Treasure"),
    ("key good", "Spring, open exit"),
    ("key locked", "Locked exit"),
    ("key cool", "Stairs"),
];

pub(super) fn map(app: App) -> AnyView {
    let url = app.with_play(|play| {
        let frame = minimap(&play.game, &play.sight);
        pixels::data_url(&frame.pixels, frame.width as u32).unwrap_or_default()
    });
    let verb = live(move || {
        if app.has_map.get() { "Hide the minimap" } else { "Show the minimap" }.into()
    });
    view! {
        <img class="chart" alt="What you have seen of this floor" src=url.unwrap_or_default() />
        {group("legend", LEGEND.map(|(class, name)| text(class, name)).into())}
        {action("button", verb, || true, move || app.has_map.update(|it| *it = !*it))}
    }
    .into_any()
}
