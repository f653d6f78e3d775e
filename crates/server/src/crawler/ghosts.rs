//! The trails of a ladder's best runs, for later players to race.
//!
//! A ghost is kept under its player's id and found through the ladder, so whatever takes a player
//! off a ladder hides their ghost too.

use grudgeball_core::crawler::wire::Ghost;
use grudgeball_core::crawler::{Trail, rules};
use grudgeball_platform::accounts::Roster;
use grudgeball_platform::ladder::Ladder;
use grudgeball_platform::{Community, PlayerId};
use grudgeball_store::{Named, StoreError, Value};
use serde::{Deserialize, Serialize};

/// Only a run that gets this high leaves a ghost. The others stand in when the best is gone.
pub(super) const RANKS: u64 = 3;

#[derive(Serialize, Deserialize)]
pub(super) struct Trails {
    /// Other rules may lay the floors out in another way.
    rules_version: u16,
    by_depth: Vec<Trail>,
}

impl Trails {
    pub(super) fn new(by_depth: Vec<Trail>) -> Self {
        Self { rules_version: rules::VERSION, by_depth }
    }
}

pub(super) fn key(ladder: &Ladder, id: &PlayerId) -> Value<Trails> {
    Value::new(format!("{}:ghost:{id}", ladder.name()))
}

pub(super) async fn best(
    community: &Community,
    ladder: &Ladder,
) -> Result<Option<Ghost>, StoreError> {
    let rows = community.read(ladder.rows(1, RANKS)).await?;
    let ids: Vec<_> = rows.into_iter().map(|row| row.player).collect();
    let trails: Vec<_> = ids.iter().map(|id| key(ladder, id).readable()).collect();
    let (trails, roster) = community.read((trails, Roster::of(ids.clone()))).await?;
    Ok(ids.iter().zip(trails).find_map(|(id, trails)| {
        let trails = trails.filter(|it| it.rules_version == rules::VERSION)?;
        let account = roster.get(id).filter(|account| account.is_active())?;
        Some(Ghost { name: account.name.clone(), trails: trails.by_depth })
    }))
}
