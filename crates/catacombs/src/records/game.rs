//! Catacombs as the platform sees it.

use async_trait::async_trait;
use grudgeball_core::wire::TypedText;
use grudgeball_platform::accounts::Change;
use grudgeball_platform::words::Search;
use grudgeball_platform::{Community, Game, PlayerId, Result, Routes};
use grudgeball_store::{Key, Named, StoreError};

use super::career::Career;
use super::parties::StoredParty;
use super::{rankings, texts};

pub struct CatacombsGame;

impl CatacombsGame {
    pub const ID: &str = "catacombs";
}

/// No room hears of a change from here, since it may be on another server. Rooms ask the store.
#[async_trait]
impl Game for CatacombsGame {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn pages(&self) -> &'static [&'static str] {
        &["/catacombs"]
    }

    /// It is played over SSH and a WebSocket.
    fn routes(&self) -> Routes {
        Routes::default()
    }

    fn player_keys(&self, id: &PlayerId) -> Vec<Key> {
        vec![Career::key(id).name().clone()]
    }

    async fn ban(&self, change: &Change<'_>) -> Result<(), StoreError> {
        let leave = change.step((), |tx, account, ()| {
            rankings::remove(tx, &account.id, change.community.now().day);
            Ok(())
        });
        leave.await
    }

    async fn unban(&self, change: &Change<'_>) -> Result<(), StoreError> {
        let rejoin = change.step(Career::of(&change.account.id), |tx, account, career| {
            rankings::enter(tx, &account.id, &career, change.community.now());
            Ok(())
        });
        rejoin.await
    }

    /// It stores no copy of a name.
    async fn rename(&self, _: &Change<'_>) -> Result<(), StoreError> {
        Ok(())
    }

    async fn erase(&self, change: &Change<'_>) -> Result<(), StoreError> {
        let id = &change.account.id;
        for seed in change.community.read(Career::of(id)).await?.parties {
            let leave = change.step(StoredParty::of(seed), |tx, _, party| {
                party.vacate(tx, seed, &[id]);
                Ok(())
            });
            leave.await?;
        }
        let forget = change.step((), |tx, _, ()| {
            rankings::remove(tx, id, change.community.now().day);
            tx.delete(&Career::key(id));
            Ok(())
        });
        forget.await
    }

    /// Saved parties, a day's ranking, transcripts and removals expire by themselves.
    async fn run_jobs(&self, _: &Community) -> Result<(), StoreError> {
        Ok(())
    }

    async fn search(&self, community: &Community, search: &Search) -> Result<Vec<TypedText>> {
        Ok(texts::search(community, search).await?)
    }

    async fn texts(&self, community: &Community, ids: &[String]) -> Result<Vec<TypedText>> {
        Ok(texts::load(community, ids).await?)
    }

    async fn remove(&self, community: &Community, moderator: &str, text: &TypedText) -> Result<()> {
        Ok(texts::remove(community, moderator, text).await?)
    }
}
