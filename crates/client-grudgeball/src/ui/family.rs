//! The ways to the other games of this server.

use grudgeball_client::kit::family::{self, CATACOMBS, CRAWLER, Link};
use leptos::prelude::*;

use crate::app::App;
use crate::game::Game;

/// Those that are on. Nothing on Reddit or in the offline demo, where their pages do not exist.
pub(super) fn links(app: App) -> AnyView {
    let open = |game: &Game| {
        let games = &game.community.as_ref().filter(|_| game.is_self_hosted())?.games;
        let is_on = |link: &Link| games.iter().any(|id| id == link.page);
        Some(Vec::from_iter([CRAWLER, CATACOMBS].into_iter().filter(is_on)))
            .filter(|it| !it.is_empty())
    };
    app.show(open, |_, open| open.map(|open| family::links(&open)).into_any())
}
