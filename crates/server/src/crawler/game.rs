//! Thread Crawler as the platform sees it.

use std::sync::Arc;

use async_trait::async_trait;
use grudgeball_core::wire::TypedText;
use grudgeball_platform::accounts::Change;
use grudgeball_platform::words::Search;
use grudgeball_platform::{Community, Game, PlayerId, Result, Routes};
use grudgeball_store::clock::Clock;
use grudgeball_store::{Key, Named, StoreError};

use super::career::Career;
use super::quotas::Quotas;
use super::{Thread, ladders, leases, routes, texts};

/// A host on which a page has a thread of its own.
#[async_trait]
pub(crate) trait ThreadSource: Send + Sync {
    /// The thread of the page that is asking, if it has one.
    async fn page_thread(&self, community: &Community) -> Result<Option<Thread>>;
}

pub struct Crawler {
    pub(super) quotas: Quotas,
    pub(super) source: Box<dyn ThreadSource>,
}

impl Crawler {
    pub const ID: &str = "crawler";

    pub(crate) fn new(clock: &Arc<dyn Clock>, source: impl ThreadSource + 'static) -> Self {
        Self { quotas: Quotas::new(clock), source: Box::new(source) }
    }

    pub(super) fn of(community: &Community) -> &Self {
        community.game()
    }
}

/// A pasted thread is shown only while whoever pasted it is in good standing, so a ban has only
/// the ladders to change.
#[async_trait]
impl Game for Crawler {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn routes(&self) -> Routes {
        routes::all()
    }

    fn pages(&self) -> &'static [&'static str] {
        &["/crawler"]
    }

    fn player_keys(&self, id: &PlayerId) -> Vec<Key> {
        vec![Career::key(id).name().clone()]
    }

    async fn ban(&self, change: &Change<'_>) -> Result<(), StoreError> {
        ladders::leave_all(change).await
    }

    async fn unban(&self, change: &Change<'_>) -> Result<(), StoreError> {
        ladders::rejoin_all(change).await
    }

    /// It keeps no copy of a name.
    async fn rename(&self, _: &Change<'_>) -> Result<(), StoreError> {
        Ok(())
    }

    async fn erase(&self, change: &Change<'_>) -> Result<(), StoreError> {
        let id = &change.account.id;
        ladders::erase_all(change).await?;
        for thread in change.community.read(Career::of(id)).await?.pasted {
            leases::withdraw(change, &thread).await?;
        }
        change.for_each(vec![Career::key(id)], |tx, key| tx.delete(key)).await
    }

    /// All that it keeps expires by itself.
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
