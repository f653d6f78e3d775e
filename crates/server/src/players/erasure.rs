//! Deleting a player's data, from every game, in one transaction.
//!
//! A game joins by naming the keys that it reads in `watched`, and adding its writes to the plan.

use super::Player;
use crate::community::Now;
use crate::grudgeball::footprint;
use crate::refusal::Result;
use crate::store::Write;
use crate::transaction::Plan;
use crate::{Caller, Community, Refusal, crawler, keys};

/// Deletes all that is held of the caller. Doing so again changes nothing.
///
/// A nameless remnant keeps what deleting must not undo: a ban for as long as it lasts, and until
/// midnight what they have spent today.
pub(crate) async fn erase(community: &Community, caller: &Caller) -> Result<()> {
    let now = community.now();
    let watched =
        footprint::watched(now).chain([keys::player(&caller.id), keys::crawler(&caller.id)]);
    #[cfg(not(target_arch = "wasm32"))]
    let watched = watched.chain([keys::catacombs::career(&caller.id)]);
    let watched = Vec::from_iter(watched);
    let reads = [Player::read(&caller.id)];
    let done = community.transact(&watched, &reads, |mut replies| async move {
        // Every field is named, so that no game can add one and forget it here.
        let Some(Player { id, name, grudgeball, is_banned }) = Player::take(&mut replies, caller)?
        else {
            return Ok::<_, Refusal>(Plan::unchanged(()));
        };
        let mut writes = vec![Write::Delete(keys::name(&name))];
        writes.extend(footprint::erase(community, &id, &grudgeball, now).await?);
        writes.extend(crawler::erase(community, &id).await?);
        #[cfg(not(target_arch = "wasm32"))]
        writes.extend(crate::catacombs::erase(community, &id).await?);

        let blank = Player::new(id, String::new());
        writes.push(match (grudgeball.spending(now.day), is_banned) {
            (None, false) => Write::Delete(keys::player(&blank.id)),
            (spending, _) => {
                Player { grudgeball: spending.unwrap_or_default(), is_banned, ..blank }
                    .save(community)
            }
        });
        Ok(Plan { answer: (), writes })
    });
    done.await?;
    footprint::forget_snapshots(community, now).await;
    Ok(())
}

pub(super) fn remnant_ttl_s(now: Now) -> u32 {
    (now.day.next().start_ms() - now.ms).unsigned_abs().div_ceil(1_000) as u32
}
