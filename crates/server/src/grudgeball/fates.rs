//! What became of each run that counts, until it has been folded into feuds and careers.
//!
//! A drop only appends its fate, so it touches no other player's record, and costs the same whatever
//! the crowd or the career.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{BoardId, Cell};
use grudgeball_platform::PlayerId;
use grudgeball_platform::accounts::Change;
use grudgeball_store::record::pass_over;
use grudgeball_store::{Query, Sorted, StoreError, Transaction};
use serde::{Deserialize, Serialize};

use super::runs::Leg;

const FATES_A_PAGE: u64 = 1_000;

/// It names nobody but its own player.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Fate {
    pub(super) player: PlayerId,
    /// Tells it from a run that is alike in all else.
    pub(super) nonce: u32,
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

/// A fate as it waits.
pub(super) struct Pending {
    member: String,
    /// `None` if it cannot be read.
    pub(super) fate: Option<Fate>,
}

/// Each member is a fate as JSON, by the time at which it was settled.
fn key() -> Sorted {
    Sorted::new("gb:fates")
}

impl Fate {
    pub(super) fn board(&self) -> BoardId {
        self.leg.revision.board(self.day)
    }

    pub(super) fn append(&self, tx: &mut Transaction, settled_ms: i64) {
        tx.insert(&key(), serde_json::to_string(self).expect("it is plain data"), settled_ms);
    }
}

impl Pending {
    /// Every drop writes to the set, so no transaction watches it.
    pub(super) fn is_waiting(&self) -> impl Query<Output = bool> + use<> {
        key().rank(self.member.clone()).map(|rank| rank.is_some()).unwatched()
    }

    pub(super) fn remove(&self, tx: &mut Transaction) {
        tx.remove(&key(), self.member.clone());
    }
}

pub(super) fn count() -> impl Query<Output = u64> {
    key().count()
}

/// Oldest first.
pub(super) fn pending(start: u64, count: u64) -> impl Query<Output = Vec<Pending>> {
    let read = |(member, _): (String, i64)| {
        let fate = serde_json::from_str(&member);
        let fate = pass_over(fate.map_err(|error| StoreError::Corrupt(format!("a fate: {error}"))));
        Pending { member, fate }
    };
    key().range(start, count).map(move |members| members.into_iter().map(read).collect())
}

/// It goes from the newest back, since a fold takes the oldest away and moves the rest up.
pub(super) async fn erase(change: &Change<'_>) -> Result<(), StoreError> {
    let pages = change.community.read(count()).await?.div_ceil(FATES_A_PAGE);
    for page in (0..pages).rev() {
        let mut theirs = change.community.read(pending(page * FATES_A_PAGE, FATES_A_PAGE)).await?;
        theirs.retain(|it| it.fate.as_ref().is_some_and(|fate| fate.player == change.account.id));
        change.for_each(theirs, |tx, pending| pending.remove(tx)).await?;
    }
    Ok(())
}
