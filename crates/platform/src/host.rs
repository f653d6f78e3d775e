//! What differs between a self-hosted server and Reddit, besides the store.

use std::any::Any;
use std::fmt;

use async_trait::async_trait;
use axum::http::HeaderValue;
use axum::http::request::Parts;
use grudgeball_store::StoreError;
use serde::{Deserialize, Serialize};

use crate::{Community, Refusal};

/// Names a player within a community. It is no secret: ladders show it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(String);

impl PlayerId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for PlayerId {
    fn from(id: String) -> Self {
        Self(id)
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Someone for whom the host vouches.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caller {
    pub id: PlayerId,
    pub account_name: Option<String>,
}

impl Caller {
    /// A player who signed up here.
    pub fn signed_up(id: PlayerId) -> Self {
        Self { id, account_name: None }
    }

    /// The holder of an account with the host, who plays under its name and needs no sign-up.
    pub fn with_account(id: PlayerId, name: String) -> Self {
        Self { id, account_name: Some(name) }
    }
}

/// What a host asks of the games.
#[derive(Debug, Clone, Copy)]
pub struct Policy {
    /// How long a player's data outlives its last change, or `None` to keep it for good.
    pub retention_s: Option<u32>,
    /// Whether a request may bring text for other players to see. If not, each such text must have
    /// a post or a comment of the host's to answer for it.
    pub takes_typed_text: bool,
    /// Whether it can keep strangers out with an invitation code.
    pub takes_invitations: bool,
    /// Each command is a remote call, so a read should do no chores on the side.
    pub has_slow_store: bool,
}

/// Where a community runs.
#[async_trait]
pub trait Host: Any + Send + Sync {
    fn policy(&self) -> Policy;

    /// Who sent a request, unless it was a visitor.
    fn caller(&self, request: &Parts) -> Option<Caller>;

    /// The name of the moderator who sent a request, or a refusal if it was anyone else.
    async fn moderator(&self, request: &Parts) -> Result<String, Refusal>;

    /// Refuses a request for `/internal/` that no scheduler or trigger sent.
    async fn check_internal(&self, request: &Parts) -> Result<(), Refusal> {
        self.moderator(request).await.map(drop)
    }

    /// The `Set-Cookie` value that makes a browser this player. A host that has accounts of its
    /// own gives `None`, and nobody can sign up there.
    fn cookie(&self, player: &PlayerId, request: &Parts) -> Option<HeaderValue>;

    /// Puts back whatever the host keeps in the store, if the store has lost it. Never call this
    /// inside a transaction.
    async fn check_store(&self, _community: &Community) -> Result<(), StoreError> {
        Ok(())
    }

    /// Undoes whatever the host has done for a player who is deleting their data.
    async fn forget(&self, _community: &Community, _player: &PlayerId) -> Result<(), StoreError> {
        Ok(())
    }

    /// Waits, between two tries of a transaction.
    async fn pause(&self, ms: u32);

    /// Does what the host has to do on the hour.
    async fn run_jobs(&self, _community: &Community) -> Result<(), Refusal> {
        Ok(())
    }
}
