//! The plug by which a game joins a community.

use std::any::Any;

use async_trait::async_trait;
use grudgeball_core::wire::TypedText;
use grudgeball_store::{Key, StoreError};

use crate::accounts::Change;
use crate::words::Search;
use crate::{ClockJump, Community, PlayerId, Result, Routes};

/// The games of one community. Each holds what a process remembers for it.
pub type Games = Vec<Box<dyn Game>>;

/// What a game must say before it can be played. No method that protects a player has a default.
///
/// A ban, a rename or a deletion has taken effect in the account before a game hears of it. The
/// game then follows in small steps, and is asked again until it has succeeded, so doing a step
/// twice must change nothing.
#[async_trait]
pub trait Game: Any + Send + Sync {
    /// What the host's settings call it. It is stored, so it never changes.
    fn id(&self) -> &'static str;

    fn routes(&self) -> Routes;

    /// How the paths start that a host serves for it besides its routes. They close with those when
    /// the game is turned off.
    fn pages(&self) -> &'static [&'static str];

    /// The strings in which it keeps something of a player. An account expires if none is there
    /// and it has no attachment.
    fn player_keys(&self, id: &PlayerId) -> Vec<Key>;

    /// Takes the player off its ladders, and what they typed out of sight.
    async fn ban(&self, change: &Change<'_>) -> Result<(), StoreError>;

    /// Puts back what [`Game::ban`] took.
    async fn unban(&self, change: &Change<'_>) -> Result<(), StoreError>;

    /// Replaces any copy of the player's name.
    async fn rename(&self, change: &Change<'_>) -> Result<(), StoreError>;

    /// Deletes all that it holds of the player.
    async fn erase(&self, change: &Change<'_>) -> Result<(), StoreError>;

    /// Does what is due on the hour. Calling it twice, or never, must give the same game.
    async fn run_jobs(&self, community: &Community) -> Result<(), StoreError>;

    /// Whatever players typed in it that matches, on the page of the search, newest first.
    async fn search(&self, community: &Community, search: &Search) -> Result<Vec<TypedText>>;

    /// Into how many pages it divides a search, so that no request reads all that it holds.
    async fn search_pages(&self, _community: &Community) -> Result<usize> {
        Ok(1)
    }

    /// Those of `ids` that name a text of this game.
    async fn texts(&self, community: &Community, ids: &[String]) -> Result<Vec<TypedText>>;

    /// Takes one of its texts away from players for good, and logs that in the same transaction.
    async fn remove(&self, community: &Community, moderator: &str, text: &TypedText) -> Result<()>;

    /// Whether anyone has had, or may be counting on, what it gives out by the day.
    async fn has_begun(&self, _community: &Community) -> Result<bool, StoreError> {
        Ok(false)
    }

    /// Whether a folded name is one of the game's own, which no player may take.
    fn reserves_name(&self, _folded: &str) -> bool {
        false
    }

    /// Puts its days right after the servers were down, or their clock was wrong.
    async fn handle_clock_jump(
        &self,
        _community: &Community,
        _jump: ClockJump,
    ) -> Result<(), StoreError> {
        Ok(())
    }
}
