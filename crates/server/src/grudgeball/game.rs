//! Grudgeball as the platform sees it.

use std::sync::atomic::AtomicU64;

use async_trait::async_trait;
use grudgeball_core::fold_name;
use grudgeball_core::grudgeball::wire::Ruling;
use grudgeball_core::grudgeball::words::HOUSE;
use grudgeball_core::wire::TypedText;
use grudgeball_platform::accounts::Change;
use grudgeball_platform::words::Search;
use grudgeball_platform::{ClockJump, Community, Game, PlayerId, Result, Routes};
use grudgeball_store::{Key, Named, StoreError};

use super::ledger::Ledger;
use super::stripes::Stripes;
use super::{
    boards, cache, downtime, flags, jobs, ledgers, rankings, routes, settlement, texts, tomorrow,
    traces,
};

/// What the names of the demo day's authors start with.
const FOUNDER_PREFIX: &str = "gb_founder";

/// It holds what a process remembers in order to ask the store less.
#[derive(Default)]
pub struct Grudgeball {
    pub(super) cache: cache::Cache,
    pub(super) tomorrow: tomorrow::Surveyed,
    pub(super) swept: jobs::SweptHour,
    /// Plantings wait their turn here, so that only those of other servers can conflict.
    pub(super) planting_lines: Stripes<tokio::sync::Mutex<()>>,
    /// The same for compiles, so that a crowd at midnight works each board out once.
    pub(super) compiling: Stripes<tokio::sync::Mutex<()>>,
    /// Held while fates are folded, which two requests could only do in conflict.
    pub(super) folding: tokio::sync::Mutex<()>,
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) live: routes::live::Channels,
    /// The runs that this process has settled on a client's word, on any floor.
    pub drops: AtomicU64,
    /// The objects that it has planted, with lent traps.
    pub plantings: AtomicU64,
}

impl Grudgeball {
    pub const ID: &str = "grudgeball";

    pub(super) fn of(community: &Community) -> &Self {
        community.game()
    }

    /// Ends every `/api/live` stream, which would otherwise hold up a graceful shutdown.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn stop_live(&self) {
        self.live.stop();
    }
}

#[async_trait]
impl Game for Grudgeball {
    fn id(&self) -> &'static str {
        Self::ID
    }

    fn routes(&self) -> Routes {
        routes::all()
    }

    fn pages(&self) -> &'static [&'static str] {
        &["/game", "/digest", "/preview"]
    }

    /// A career is the account's attachment.
    fn player_keys(&self, id: &PlayerId) -> Vec<Key> {
        vec![Ledger::key(id).name().clone()]
    }

    async fn ban(&self, change: &Change<'_>) -> Result<(), StoreError> {
        ledgers::follow(change).await?;
        traces::conceal(change).await
    }

    async fn unban(&self, change: &Change<'_>) -> Result<(), StoreError> {
        ledgers::follow(change).await?;
        traces::reveal(change).await
    }

    async fn rename(&self, change: &Change<'_>) -> Result<(), StoreError> {
        ledgers::follow(change).await?;
        traces::sign(change).await
    }

    async fn erase(&self, change: &Change<'_>) -> Result<(), StoreError> {
        ledgers::erase(change).await?;
        traces::erase(change).await
    }

    async fn run_jobs(&self, community: &Community) -> Result<(), StoreError> {
        jobs::run(community).await
    }

    async fn search(&self, community: &Community, search: &Search) -> Result<Vec<TypedText>> {
        Ok(texts::search(community, search).await?)
    }

    async fn search_pages(&self, community: &Community) -> Result<usize> {
        Ok(texts::pages(community).await?)
    }

    async fn texts(&self, community: &Community, ids: &[String]) -> Result<Vec<TypedText>> {
        Ok(texts::load(community, ids).await?)
    }

    async fn remove(&self, community: &Community, moderator: &str, text: &TypedText) -> Result<()> {
        flags::rule(community, moderator, &text.id, Ruling::Hidden).await
    }

    async fn has_begun(&self, community: &Community) -> Result<bool, StoreError> {
        let marbles = (rankings::was_played(community.now().day), settlement::open_runs().count());
        let (has_landed, falling) = community.read(marbles).await?;
        Ok(has_landed || falling > 0 || boards::day_number(community).await? > 1)
    }

    fn reserves_name(&self, folded: &str) -> bool {
        folded.starts_with(FOUNDER_PREFIX) || folded == fold_name(HOUSE)
    }

    async fn handle_clock_jump(
        &self,
        community: &Community,
        jump: ClockJump,
    ) -> Result<(), StoreError> {
        downtime::handle_clock_jump(community, jump).await
    }
}
