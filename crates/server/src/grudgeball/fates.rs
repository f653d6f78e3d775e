//! What became of each run that counts, until it has been folded into feuds and careers.
//!
//! A fate waits in its own player's career, which the drop writes anyway. So a drop touches no other
//! player's record, and costs the same whatever the crowd.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{BoardId, Cell};
use grudgeball_platform::{Now, PlayerId};
use grudgeball_store::{Query, Sorted, Transaction};
use serde::{Deserialize, Serialize};

use super::runs::Leg;

/// It names nobody.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fate {
    pub(super) settled_ms: i64,
    pub(super) day: Day,
    pub(super) floor: u8,
    pub(super) total: u32,
    pub(super) par: u32,
    pub(super) leg: Leg,
    /// The cell and the slot of what killed it.
    pub(super) killer: Option<(Cell, u16)>,
    /// The slots that earned a kill.
    pub(super) kills: Vec<u16>,
    pub(super) saves: Vec<u16>,
}

impl Fate {
    pub(super) fn board(&self) -> BoardId {
        self.leg.revision.board(self.day)
    }
}

/// The players who have fates, by when the oldest was settled.
fn unfolded() -> Sorted {
    Sorted::new("gb:unfolded")
}

/// Those who have waited longest.
pub(super) fn first_players(count: usize) -> impl Query<Output = Vec<PlayerId>> {
    let members = unfolded().range(0, count as u64);
    members.map(|members| members.into_iter().map(|(id, _)| id.into()).collect())
}

/// Adds to the fates of a player's career. Those of days that are no longer kept make way.
pub(super) fn add(
    tx: &mut Transaction,
    player: &PlayerId,
    fates: &mut Vec<Fate>,
    fate: Fate,
    now: Now,
) {
    let oldest_before = oldest_ms(fates);
    fates.retain(|old| now.keeps(old.day));
    fates.push(fate);
    if oldest_ms(fates) != oldest_before {
        list(tx, player, fates);
    }
}

/// Gives a player the place that their fates call for, or none.
pub(super) fn list(tx: &mut Transaction, player: &PlayerId, fates: &[Fate]) {
    match oldest_ms(fates) {
        Some(oldest_ms) => tx.insert(&unfolded(), player.to_string(), oldest_ms),
        None => tx.remove(&unfolded(), player.to_string()),
    }
}

fn oldest_ms(fates: &[Fate]) -> Option<i64> {
    fates.iter().map(|fate| fate.settled_ms).min()
}
