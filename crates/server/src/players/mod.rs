//! A player's record, which every game shares.

pub(crate) mod accounts;
pub(crate) mod filter;
pub(crate) mod links;

use serde::{Deserialize, Serialize};

use crate::grudgeball::Career;
use crate::record::{self, Replies};
use crate::refusal::Result;
use crate::store::{Read, StoreError, Write};
use crate::{Caller, Community, PlayerId, Refusal, keys};

/// Stands in for the name of a player whose record is gone.
pub(crate) const FORMER_PLAYER: &str = "A former player";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) grudgeball: Career,
}

impl Player {
    pub(crate) fn new(id: PlayerId, name: String) -> Self {
        Self { id, name, grudgeball: Career::default() }
    }

    /// The read that [`Player::take`] expects the answer to.
    pub(crate) fn read(id: &PlayerId) -> Read {
        Read::Get(keys::player(id))
    }

    /// The caller's record. The holder of an account is a player before anything is stored.
    pub(crate) fn take(replies: &mut Replies, caller: &Caller) -> Result<Option<Self>, StoreError> {
        let newcomer = |name| Self::new(caller.id.clone(), name);
        Ok(replies.record()?.or_else(|| caller.account_name.clone().map(newcomer)))
    }

    /// The caller's record, for a service that acts for them.
    pub(crate) fn acting(replies: &mut Replies, caller: &Caller) -> Result<Self> {
        Self::take(replies, caller)?.ok_or_else(Refusal::anonymous)
    }

    pub(crate) fn save(&self, community: &Community) -> Write {
        let (key, value) = (keys::player(&self.id), record::encode(self));
        Write::Set { key, value, ttl_s: community.host.retention_s() }
    }
}
