//! Which of a day's boards a player is on.

use grudgeball_core::grudgeball::{Atlas, BoardId};
use grudgeball_platform::{Community, Now};
use grudgeball_store::StoreError;
use sha2::{Digest, Sha256};

use super::cache::Lag;
use super::player::Player;
use super::snapshot::Snapshot;

/// An object stands for a week of play, so one of an earlier planting is gone.
const STANDING_PLANTINGS: usize = 7;

impl Player {
    /// Where their first drop fell, or else where it would without a link.
    pub(super) fn board(&self, atlas: &Atlas) -> BoardId {
        if atlas.is_single() {
            return BoardId::first(atlas.day());
        }
        let seated = self.seated(atlas).map(|(board, _)| board);
        let home = seated.or_else(|| self.homes(atlas).first().copied());
        home.unwrap_or_else(|| atlas.deal(self.seed()))
    }

    /// Whether no link can change that. Never call this inside a transaction.
    pub(super) async fn is_bound(
        &self,
        community: &Community,
        atlas: &Atlas,
        now: Now,
    ) -> Result<bool, StoreError> {
        let has_new_object = self.career.planted_boards().any(|board| atlas.has(board));
        if atlas.is_single() || self.seated(atlas).is_some() || has_new_object {
            return Ok(true);
        }
        for home in self.homes(atlas) {
            if let Some(home) =
                Box::pin(Snapshot::of(community, home, now, Lag::StaleCounts)).await?
                && home.edition.objects().any(|it| home.names.is_by(it.id, self.id()))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same on every server, so that each deals them the same board.
    fn seed(&self) -> u64 {
        let digest = Sha256::digest(self.id().as_str());
        digest.iter().fold(0, |seed, &byte| seed << u8::BITS | u64::from(byte))
    }

    /// The board that their first drop fixed, and whether a link led there.
    pub(super) fn seated(&self, atlas: &Atlas) -> Option<(BoardId, bool)> {
        let seat = self.career.seat(atlas.day())?;
        Some((BoardId::new(atlas.day(), seat.index), seat.is_linked)).filter(|it| atlas.has(it.0))
    }

    /// The boards on which objects of theirs may stand, that of the newest first.
    pub(super) fn homes(&self, atlas: &Atlas) -> Vec<BoardId> {
        let mut homes = Vec::new();
        let heirs = self.career.planted_boards().filter_map(|board| atlas.heir(board));
        for heir in heirs.take(STANDING_PLANTINGS) {
            if !homes.contains(&heir) {
                homes.push(heir);
            }
        }
        homes
    }
}
