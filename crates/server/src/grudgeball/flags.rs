//! What becomes of a typed name: players flag it, a moderator rules on it, its planter removes it.

use grudgeball_core::grudgeball::ObjectId;
use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::wire::{Action, Code, Ruling};

use super::label::Label;
use super::me;
use super::sheet::{Field, Sheet};
use super::snapshot::is_kept;
use crate::journal::{self, Subject};
use crate::refusal::Result;
use crate::transaction::Plan;
use crate::{Caller, Community, PlayerId, Refusal, keys};

/// Flags an object's name. Only a player who has dropped today counts, and only once. The answer
/// is the same either way, so that it tells a brigade nothing.
pub(crate) async fn flag(community: &Community, caller: &Caller, object_id: &str) -> Result<()> {
    let now = community.now();
    let player = me::load(community, Some(caller), now).await?.ok_or_else(Refusal::anonymous)?;
    let player = player.in_good_standing()?;
    let has_dropped = player.grudgeball.marbles_left(now.day) < MARBLES;
    let add_flag = |label: Option<&mut Label>| {
        if let Some(label) = label.filter(|label| has_dropped && label.takes_flags())
            && !label.flaggers.contains(&player.id)
        {
            label.flaggers.push(player.id.clone());
        }
        Ok(())
    };
    relabel(community, object_id, None, add_flag).await
}

/// Keeps or hides a name, whatever its flags.
pub(crate) async fn rule(
    community: &Community,
    moderator: &str,
    object_id: &str,
    ruling: Ruling,
) -> Result<()> {
    let action = match ruling {
        Ruling::Kept => Action::KeepName,
        Ruling::Hidden => Action::HideName,
    };
    let decide = |label: Option<&mut Label>| {
        let message = "The house named that object. Pick one that a player planted.";
        label.ok_or(Refusal::new(Code::UnknownObject, message))?.ruling = Some(ruling);
        Ok(())
    };
    relabel(community, object_id, Some((moderator, action)), decide).await
}

/// Deletes the name that `planter` typed for an object, which goes on under a generated one.
pub(crate) async fn unname(
    community: &Community,
    planter: &PlayerId,
    object_id: &str,
) -> Result<()> {
    let remove = |label: Option<&mut Label>| {
        let message = "You did not plant that object. Flag its name instead.";
        let label = label.filter(|label| label.planter == *planter);
        let label = label.ok_or(Refusal::new(Code::UnknownObject, message))?;
        if label.name.is_some() {
            *label = Label::new(planter.clone(), None);
        }
        Ok(())
    };
    relabel(community, object_id, None, remove).await
}

/// Lets `edit` change an object's label, of which the house's have none. If it does, and that is
/// a moderator's `deed`, it is logged.
async fn relabel(
    community: &Community,
    object_id: &str,
    deed: Option<(&str, Action)>,
    edit: impl Fn(Option<&mut Label>) -> Result<()> + Sync,
) -> Result<()> {
    let id = object_id.parse().ok().filter(|id: &ObjectId| is_kept(id.day, community.now()));
    let (id, edit) = (id.ok_or_else(Refusal::unknown_object)?, &edit);
    let (watched, reads) = ([keys::sheet(id.day)], [Sheet::read(id.day)]);
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let sheet = Sheet::take(&mut replies)?;
        let before = sheet.labels.get(id);
        // A purged object keeps its label, since the purge can be undone.
        if before.is_none() && sheet.object(id).is_none() {
            return Err(Refusal::unknown_object());
        }
        let mut label = before.cloned();
        edit(label.as_mut())?;
        let Some(label) = label.filter(|label| Some(label) != before) else {
            return Ok(Plan::unchanged(false));
        };
        let mut writes = vec![Sheet::write(id.day, [Field::Label(id, &label)])];
        if let Some((moderator, action)) = deed {
            writes.extend(journal::note(community, moderator, action, Subject::Object(id)));
        }
        Ok(Plan { answer: true, writes })
    });
    if done.await?.answer {
        community.caches().snapshots.forget(id.day).await;
    }
    Ok(())
}
