//! Whether what was read of a board's tally still holds.

use std::sync::Mutex;

use grudgeball_core::grudgeball::BoardId;
use grudgeball_platform::Community;
use grudgeball_store::StoreError;
use grudgeball_store::clock::Stopwatch;

use super::cache::{self, Lag};
use super::tally;

pub(super) struct Freshness {
    board: BoardId,
    stamp: Option<u64>,
    /// When the tally was last known to be the store's.
    checked: Mutex<Stopwatch>,
}

impl Freshness {
    /// `asked` is from before the tally was read.
    pub(super) fn new(board: BoardId, stamp: Option<u64>, asked: Stopwatch) -> Self {
        Self { board, stamp, checked: Mutex::new(asked) }
    }

    pub(super) fn is_within(&self, community: &Community, lag: Lag) -> bool {
        cache::is_within(community, *cache::lock(&self.checked), lag.counts_ms())
    }

    /// The same, or else whether the store says that nothing has changed.
    pub(super) async fn holds(&self, community: &Community, lag: Lag) -> Result<bool, StoreError> {
        if self.is_within(community, lag) {
            return Ok(true);
        }
        // Where each command is a remote call, asking costs as much as reading the tally.
        if community.policy().has_slow_store || self.stamp.is_none() {
            return Ok(false);
        }
        let asked = community.clock().stopwatch();
        let is_same = community.read(tally::stamp(self.board)).await? == self.stamp;
        if is_same {
            *cache::lock(&self.checked) = asked;
        }
        Ok(is_same)
    }
}

impl Clone for Freshness {
    fn clone(&self) -> Self {
        Self::new(self.board, self.stamp, *cache::lock(&self.checked))
    }
}
