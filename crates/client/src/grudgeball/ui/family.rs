//! The ways to the other games of this server.

use leptos::prelude::*;

use super::icons::{self, icon};
use super::kit::maybe;
use crate::grudgeball::game::Game;

/// Nothing on Reddit or in the offline demo, where those pages do not exist.
pub(super) fn links(game: Game) -> AnyView {
    let link = |page: &'static str, outline, title: &'static str| {
        view! { <a href=page>{icon(outline)}{title}</a> }.into_any()
    };
    // Whether there is a server is known once a board has loaded.
    let is_shown = Memo::new(move |_| game.board_day().is_some() && game.has_family());
    maybe(move || {
        is_shown.get().then(|| {
            view! {
                <div class="family" role="group" aria-label="Other games">
                    {link("crawler", icons::SWORD, "Thread Crawler")}
                    {link("catacombs", icons::ARCH, "Catacombs")}
                </div>
            }
            .into_any()
        })
    })
}
