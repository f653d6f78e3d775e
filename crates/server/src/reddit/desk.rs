//! The way to the moderators' page.
//!
//! A menu can lead only to a post, and asking Reddit who moderates would slow every feed card. So
//! the menu leaves a note, and today's card shows its holder a button. The note allows nothing:
//! each call of the page asks Reddit.

use super::app::RETENTION_S;
use super::{Reddit, posts};
use crate::record::encode;
use crate::refusal::Result;
use crate::store::{Key, Read, StoreError, Write};
use crate::{Community, keys};

/// Leaves the note for the caller, and gives the address of a post that shows the button.
pub(crate) async fn open(community: &Community, reddit: &dyn Reddit) -> Result<String> {
    if let Some(key) = note(reddit) {
        let write = Write::Set { key, value: encode(&()), ttl_s: Some(RETENTION_S) };
        community.write(&[write]).await?;
    }
    posts::restore_today(community, reddit).await
}

pub(super) async fn is_open(
    community: &Community,
    reddit: &dyn Reddit,
) -> Result<bool, StoreError> {
    let Some(key) = note(reddit) else { return Ok(false) };
    community.read(&[Read::Get(key)]).await?.exists()
}

fn note(reddit: &dyn Reddit) -> Option<Key> {
    reddit.visit().account.as_ref().map(|account| keys::desk(&account.id.clone().into()))
}
