//! Using a stake to back an object that another player has planted.

use grudgeball_core::grudgeball::{ObjectId, Origin, wire};
use grudgeball_core::wire::Code;
use grudgeball_platform::{Caller, Community, Refusal, Result};
use grudgeball_store::Query;

use super::career::Stake;
use super::me;
use super::names::Names;
use super::player::Player;
use super::sheet::Sheet;
use super::tally::{self, Counts};

/// The queue is not watched: were the object purged at this very moment, it would come to the same
/// as a moment later.
pub(super) async fn back(
    community: &Community,
    caller: &Caller,
    object_id: &str,
) -> Result<wire::Object> {
    let now = community.now();
    me::load(community, Some(caller), now).await?;
    let id = object_id.parse().ok().filter(|id: &ObjectId| id.day() == now.day.next());
    let back = community.transact(|mut tx| async move {
        let sheet = id.map(|id| Sheet::of(id.board).unwatched());
        let (player, sheet) = tx.read((Player::acting(caller), sheet)).await?;
        let mut player = player?;
        player.career.check_stake(now.day)?;
        let sheet = sheet.unwrap_or_default();
        let placed = id.and_then(|id| sheet.object(id));
        let placed = placed.filter(|placed| placed.origin == Origin::Player).ok_or_else(|| {
            let message = "Pick an object that another player has planted in tomorrow's board.";
            Refusal::new(Code::UnknownObject, message)
        })?;
        let board = placed.id.board;
        let backers = tx.sum(tally::backers(board, placed.slot), 1);
        tally::open(&mut tx, board, now);
        let stake = Stake { object: placed.id, backed: true, seen: None, lent: 0 };
        player.career.on_mut(now.day).stake = Some(stake);
        player.save(community, &mut tx);
        Ok::<_, Refusal>((Names::on(board, &sheet).describe(&placed, Counts::default()), backers))
    });
    let (object, backers) = back.await?;
    Ok(wire::Object { backers: backers.get().map_or(0, i64::unsigned_abs), ..object })
}
