//! Hiding a name that players object to.

use grudgeball_core::grudgeball::ObjectId;
use grudgeball_core::grudgeball::rules::MARBLES;

use super::me;
use super::sheet::{Field, Sheet};
use super::snapshot::is_kept;
use crate::refusal::Result;
use crate::transaction::Plan;
use crate::{Caller, Community, Refusal, keys};

/// Flags an object's name. Only a player who has dropped today counts, and only once. The answer
/// is the same either way, so that it tells a brigade nothing.
pub(crate) async fn flag(community: &Community, caller: &Caller, object_id: &str) -> Result<()> {
    let now = community.now();
    let player = &me::load(community, Some(caller), now).await?.ok_or_else(Refusal::anonymous)?;
    let id = object_id.parse().ok().filter(|id: &ObjectId| is_kept(id.day, now));
    let id = id.ok_or_else(Refusal::unknown_object)?;
    let has_dropped = player.grudgeball.marbles_left(now.day) < MARBLES;

    let (watched, reads) = ([keys::sheet(id.day)], [Sheet::read(id.day)]);
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let sheet = Sheet::take(&mut replies)?;
        sheet.object(id).ok_or_else(Refusal::unknown_object)?;
        let Some(mut label) = (sheet.labels.get(id).cloned())
            .filter(|it| has_dropped && !it.is_hidden() && !it.flaggers.contains(&player.id))
        else {
            return Ok::<_, Refusal>(Plan::unchanged(false));
        };
        label.flaggers.push(player.id.clone());
        let writes = vec![Sheet::write(id.day, [Field::Label(id, &label)])];
        Ok(Plan { answer: label.is_hidden(), writes })
    });
    if done.await?.answer {
        community.caches().snapshots.forget(id.day).await;
    }
    Ok(())
}
