//! Closing the routes and pages of a game that the host has turned off.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use grudgeball_core::wire::Code;

use crate::{Community, Game, Refusal, Result};

/// What stays open whichever game serves it: the moderators' routes, and those of an account.
const SHARED: [&str; 3] = ["/api/mod/", "/api/session/", "/api/me/"];

/// The paths of each game's own routes. They are listed only once some game is off.
#[derive(Default)]
pub(crate) struct GameRoutes(OnceLock<Vec<BTreeSet<String>>>);

impl Community {
    /// Refuses if the game with this [id](Game::id) is off.
    pub fn check_game(&self, id: &str) -> Result<()> {
        if self.settings().is_on(id) { Ok(()) } else { Err(game_off()) }
    }

    /// Refuses if `path` is a route or a page of a game that is off.
    pub fn check_path(&self, path: &str) -> Result<()> {
        let settings = self.settings();
        if settings.games_off.is_empty() {
            return Ok(());
        }
        let list = || self.games().iter().map(|game| own_paths(&**game)).collect();
        let mut games = self.games().iter().zip(self.game_routes().0.get_or_init(list));
        let owner = games.find(|(game, routes)| {
            routes.contains(path) || game.pages().iter().any(|page| path.starts_with(page))
        });
        owner.map_or(Ok(()), |(game, _)| self.check_game(game.id()))
    }
}

fn own_paths(game: &dyn Game) -> BTreeSet<String> {
    let is_shared = |path: &str| SHARED.iter().any(|it| format!("{path}/").starts_with(it));
    game.routes().into_paths().filter(|path| !is_shared(path)).collect()
}

fn game_off() -> Refusal {
    Refusal::new(Code::GameOff, "The host of this community has turned this game off.")
}
