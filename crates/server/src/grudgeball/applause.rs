//! Applauding a good name.

use grudgeball_core::grudgeball::ObjectId;
use grudgeball_core::wire::Code;
use grudgeball_platform::{Caller, Community, Refusal, Result};

use super::ledger::{self, Ledger};
use super::player::Player;
use super::refusals::unknown_object;
use super::{atlases, cache, sheet};

const APPLAUSE_A_DAY: usize = 5;
/// Two weeks' worth, by when an object is gone from the first floors.
const REMEMBERED: usize = 14 * APPLAUSE_A_DAY;

/// Counts once for each player who has dropped today. Gives the name's count.
pub(super) async fn applaud(
    community: &Community,
    caller: &Caller,
    object_id: &str,
) -> Result<u32> {
    let now = community.now();
    let id = object_id.parse().ok().filter(|id: &ObjectId| now.keeps(id.day()));
    let id = id.ok_or_else(unknown_object)?;
    // Among many boards it is too frequent for an edit, and shows with the next or within the hour.
    let is_edit = atlases::today(community, now).await?.is_single();
    let applaud = community.transact(|mut tx| async move {
        let query = (Player::acting(caller), Ledger::key(&caller.id), sheet::label(id));
        let (player, ledger, label) = tx.read(query).await?;
        let player = player?;
        let message = "Pick an object that another player planted.";
        let label = label.filter(|label| label.planter != caller.id);
        let mut label = label.ok_or(Refusal::new(Code::UnknownObject, message))?;
        let mut ledger = ledger.unwrap_or_else(|| Ledger::new(community, &player, now.day));
        if ledger.applauded.iter().any(|&(_, applauded)| applauded == id) {
            return Ok(label.applause);
        }
        if player.career.seat(now.day).is_none() {
            return Err(Refusal::new(Code::MarblesRemain, "Drop a marble today first."));
        }
        if ledger.applauded.iter().filter(|&&(day, _)| day == now.day).count() >= APPLAUSE_A_DAY {
            let message = "You have applauded five names today. Save the next for tomorrow.";
            return Err(Refusal::new(Code::AlreadyPlaced, message));
        }
        ledger::push(&mut ledger.applauded, (now.day, id), REMEMBERED);
        ledger.save(community, &mut tx, &player.account);
        label.applause += 1;
        tx.set_field(sheet::label(id), &label);
        if is_edit {
            cache::note_edit(community, &mut tx);
        }
        Ok(label.applause)
    });
    let applause = applaud.await?;
    if is_edit {
        cache::forget(community).await;
    }
    Ok(applause)
}
