//! A subreddit as the host of a community.

use std::any::Any;
use std::sync::Arc;

use async_trait::async_trait;
use axum::http::HeaderValue;
use axum::http::request::Parts;
use grudgeball_core::wire::Code;
use grudgeball_platform::{Caller, Community, Host, PlayerId, Policy, Refusal, Result};
use grudgeball_store::StoreError;

use super::{Reddit, perks, posts, reminders, sticky};

/// Reddit's rule: personal data goes after about 30 days without play.
pub(super) const RETENTION_S: u32 = 30 * 24 * 3_600;

/// Identity comes as data with each request, and never from a header that a page could set.
pub(super) struct RedditHost(pub(super) Arc<dyn Reddit>);

#[async_trait]
impl Host for RedditHost {
    fn policy(&self) -> Policy {
        Policy {
            retention_s: Some(RETENTION_S),
            takes_typed_text: false,
            takes_invitations: false,
            has_slow_store: true,
        }
    }

    fn caller(&self, _: &Parts) -> Option<Caller> {
        let account = self.0.context().account.clone()?;
        Some(Caller::with_account(account.id.into(), account.name))
    }

    async fn moderator(&self, _: &Parts) -> Result<String, Refusal> {
        match &self.0.context().account {
            Some(account) if self.0.moderates(account).await? => Ok(account.name.clone()),
            _ => Err(Refusal::new(Code::Forbidden, "This is for the moderators of the subreddit.")),
        }
    }

    /// A page reaches only `/api/`, so whatever asks for `/internal/` is Reddit itself.
    async fn check_internal(&self, _: &Parts) -> Result<()> {
        Ok(())
    }

    fn cookie(&self, _: &PlayerId, _: &Parts) -> Option<HeaderValue> {
        None
    }

    async fn forget(&self, community: &Community, _: &PlayerId) -> Result<(), StoreError> {
        perks::forget(community, &*self.0).await
    }

    async fn pause(&self, ms: u32) {
        self.0.pause(ms).await;
    }

    async fn run_jobs(&self, community: &Community) -> Result<()> {
        let posted = posts::ensure_today(community, &*self.0).await;
        let refreshed = sticky::refresh(community, &*self.0).await;
        posted.and(refreshed).and(reminders::send(community, &*self.0).await)
    }
}

/// Reddit as this request reaches it, or a refusal if the community is self-hosted.
pub(super) fn reddit(community: &Community) -> Result<&dyn Reddit> {
    let host = (community.host() as &dyn Any).downcast_ref::<RedditHost>();
    let message = "This needs Reddit, and this server is self-hosted.";
    host.map(|host| &*host.0).ok_or(Refusal::new(Code::WrongHost, message))
}
