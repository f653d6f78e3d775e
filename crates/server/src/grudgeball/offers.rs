//! Which of tomorrow's boards a player is invited to plant on.

use grudgeball_core::grudgeball::{Atlas, BoardId, Queue};
use grudgeball_platform::Community;
use grudgeball_store::{StoreError, Transaction};

use super::player::Player;
use super::{census, sheet};

/// The board of their stake. Until they have one, the successor of their own board while that is
/// open, and then the first spare that is.
pub(super) async fn current(
    community: &Community,
    atlas: &Atlas,
    player: Option<&Player>,
) -> Result<BoardId, StoreError> {
    if let Some(stake) = player.and_then(|player| player.career.stake(atlas.day())) {
        return Ok(stake.object.board);
    }
    let own = player.map_or(BoardId::first(atlas.day()), |player| player.board(atlas));
    let successor = atlas.successor(own);
    if is_open(community, successor).await? {
        return Ok(successor);
    }
    let from = community.read(census::first_open_spare(successor.day())).await?;
    for spare in atlas.spares(from.unwrap_or(0)) {
        if is_open(community, spare).await? {
            return Ok(spare);
        }
    }
    Ok(successor)
}

/// Spares open one after another, so the search for one can start after the last that closed.
pub(super) fn note_closed(tx: &mut Transaction, atlas: &Atlas, board: BoardId) {
    if atlas.succeeded_by(board).next().is_none() {
        tx.set_field(census::first_open_spare(board.day()), &board.index());
    }
}

async fn is_open(community: &Community, board: BoardId) -> Result<bool, StoreError> {
    Ok(community.read(sheet::queue(board)).await?.as_ref().is_none_or(Queue::is_open))
}
