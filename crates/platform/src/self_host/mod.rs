//! A community on the operator's own servers: cookies for players, a token for moderators.

mod auth;
mod backups;
mod guard;
mod invitations;
mod secrets;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::HeaderMap;
use grudgeball_core::Day;
use grudgeball_store::clock::Clock;
use grudgeball_store::record::Record;
use grudgeball_store::{Archive, Store, StoreError};

use self::auth::Auth;
pub use self::auth::Https;
pub use self::backups::take_backup;
use crate::{ClockJump, Community, Games, PlayerId, Routes, Uptime, routes};

/// One self-hosted server. Any number of them can share a store.
#[derive(Clone)]
pub struct SelfHost {
    community: Community,
    auth: Arc<Auth>,
    archive: Option<Arc<dyn Archive>>,
}

impl SelfHost {
    pub const BEAT_INTERVAL: Duration = Duration::from_secs(5);

    /// Joins the community in `store`, or founds one. Without a `mod_token` it uses one that it
    /// keeps in the store.
    pub async fn open(
        store: Arc<dyn Store>,
        clock: Arc<dyn Clock>,
        games: Games,
        mod_token: Option<String>,
    ) -> Result<Self, StoreError> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).expect("the operating system has a random source");
        Self::open_seeded(store, clock, games, mod_token, seed).await
    }

    /// As [`SelfHost::open`], for tests and simulations: whoever knows `seed` knows every spin and
    /// secret.
    pub async fn open_seeded(
        store: Arc<dyn Store>,
        clock: Arc<dyn Clock>,
        games: Games,
        mod_token: Option<String>,
        seed: [u8; 32],
    ) -> Result<Self, StoreError> {
        let founding = Community::new(store.clone(), Arc::new(Auth::closed()), clock, games, seed);
        let auth = Arc::new(Auth::open(&founding, mod_token).await?);
        let community = founding.through(store, auth.clone());
        community.reload_settings().await?;
        Ok(Self { community, auth, archive: None })
    }

    /// Offers moderators a backup of `store`, at `/api/mod/backup`.
    #[must_use]
    pub fn with_backups(self, store: Arc<dyn Archive>) -> Self {
        Self { archive: Some(store), ..self }
    }

    pub fn community(&self) -> &Community {
        &self.community
    }

    /// Every route of the platform and its games, and `more`. Serve it behind [`SelfHost::guard`].
    pub fn router(&self, more: Routes) -> Router {
        let backups = self.archive.clone().map(backups::routes).unwrap_or_default();
        let own = more.merge(backups).merge(invitations::routes(self.clone()));
        routes::router(self.community.games(), own).with_state(self.community.clone())
    }

    /// From now on, a silence counts as downtime. Call [`SelfHost::beat`] at once, and then every
    /// [`SelfHost::BEAT_INTERVAL`]. `last_up_ms` counts only if the store has no record of uptime.
    pub fn start_beating(&self, last_up_ms: i64) {
        self.community.heartbeat().start(Uptime::last_heard_at(last_up_ms));
    }

    /// Says that this server is up, and tells the games of any time in which none was. It also
    /// notices new settings, and a store that has come back empty.
    pub async fn beat(&self) -> Result<(), StoreError> {
        let community = &self.community;
        // Settings that cannot be read stay as they were, and stop no heartbeat.
        let reloaded = community.reload_settings().await;
        community.host().check_store(community).await?;
        community.beat().await?;
        if let Some(jump) = community.heartbeat().jump() {
            log_jump(jump, community.now().day);
            for game in community.games() {
                game.handle_clock_jump(community, jump).await?;
            }
            community.heartbeat().handled(jump);
        }
        reloaded
    }

    /// A secret that every server of the community shares, which is `fresh` if there is none yet.
    pub async fn secret<T: Record>(&self, key: &str, fresh: T) -> Result<T, StoreError> {
        self.auth.secrets.agree(&self.community, key, fresh).await
    }

    /// What moderators send as `Authorization: Bearer`.
    pub fn mod_token(&self) -> &str {
        &self.auth.mod_token
    }

    /// The player whose cookie a request carries.
    pub fn player(&self, headers: &HeaderMap) -> Option<PlayerId> {
        self.auth.player(headers)
    }
}

fn log_jump(jump: ClockJump, today: Day) {
    match jump {
        ClockJump::Ahead { from } => tracing::warn!(
            "the game was last up on {from}, and the clock says {today}. Those days break no \
             streak. If the clock is wrong, put it right: nothing is lost"
        ),
        ClockJump::Back { from } => {
            tracing::warn!("the clock has gone back from {from} to {today}. Nothing is lost");
        }
    }
}
