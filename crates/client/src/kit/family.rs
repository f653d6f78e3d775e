//! The ways from one game to the others.

use leptos::prelude::*;

use super::icons::{self, icon};

#[derive(PartialEq)]
pub struct Link {
    /// Except for Grudgeball's, it is also the game's id.
    pub page: &'static str,
    outline: &'static str,
    title: &'static str,
}

pub const GRUDGEBALL: Link = Link { page: "./", outline: icons::MARBLE, title: "Grudgeball" };
pub const CRAWLER: Link = Link { page: "crawler", outline: icons::SWORD, title: "Thread Crawler" };
pub const CATACOMBS: Link = Link { page: "catacombs", outline: icons::ARCH, title: "Catacombs" };

pub fn links(links: &[Link]) -> AnyView {
    let link = |&Link { page, outline, title }| {
        view! { <a href=page>{icon(outline)}{title}</a> }.into_any()
    };
    view! { <div class="family" role="group" aria-label="Other games">{Vec::from_iter(links.iter().map(link))}</div> }
        .into_any()
}
