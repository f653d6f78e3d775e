//! What becomes of a typed name: players flag it, a moderator rules on it, its planter removes it.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::wire::Ruling;
use grudgeball_core::grudgeball::{BoardId, ObjectId};
use grudgeball_core::wire::{Action, Code};
use grudgeball_platform::moderation::log::{self, Subject};
use grudgeball_platform::{Caller, Community, PlayerId, Refusal, Result};
use grudgeball_store::record::Format;
use grudgeball_store::{Hash, Query, Transaction};

use super::label::Label;
use super::player::Player;
use super::refusals::unknown_object;
use super::sheet::{self, Sheet};
use super::{cache, texts};

/// A player's flags on further boards in one day only tell the moderators.
const MAX_FLAGGED_BOARDS: usize = 8;

fn index(day: Day) -> Hash {
    Hash::new(format!("gb:{day}:flagged"))
}

/// The boards of a day that hold a flagged name, besides its first.
pub(super) fn flagged_boards(day: Day) -> impl Query<Output = Vec<BoardId>> {
    index(day).records(Format::FIRST).map(|boards| boards.into_iter().map(|(_, id)| id).collect())
}

/// Flags an object's name for the moderators. Only a player who has dropped today counts towards
/// hiding it, and only once. The answer is the same either way, so that it tells a brigade nothing.
pub(super) async fn flag(community: &Community, caller: &Caller, object_id: &str) -> Result<()> {
    let player = community.read(Player::acting(caller)).await??;
    let now = community.now();
    let board = parse(community, object_id)?.board;
    let counts = player.career.marbles_left(now.day) < MARBLES
        && (board.index() == 0 || note_flagger(community, caller, board).await?);
    let add_flag = |tx: &mut Transaction, label: Option<&mut Label>| {
        let is_new =
            |label: &&mut Label| label.takes_flags() && !label.flaggers.contains(player.id());
        let Some(label) = label.filter(is_new) else { return Ok(()) };
        if counts {
            label.flaggers.push(player.id().clone());
        } else {
            label.is_reported = true;
        }
        if board.index() > 0 {
            tx.set_field(index(board.day()).field(board.to_string()), &board);
            tx.expire(&index(board.day()), now.ttl_s(board.day()));
        }
        Ok(())
    };
    relabel(community, object_id, None, add_flag).await
}

/// Deleting a player's data must find their flags without reading every board. Returns whether
/// there was room to note this one.
async fn note_flagger(community: &Community, caller: &Caller, board: BoardId) -> Result<bool> {
    let today = community.now().day;
    let note = community.transact(|mut tx| async move {
        let mut player = tx.read(Player::acting(caller)).await??;
        let flagged = &mut player.career.on_mut(today).flagged;
        let is_noted = flagged.contains(&board);
        let has_room = flagged.len() < MAX_FLAGGED_BOARDS;
        if !is_noted && has_room {
            flagged.push(board);
            player.save(community, &mut tx);
        }
        Ok(is_noted || has_room)
    });
    note.await
}

/// Keeps or hides a name, whatever its flags.
pub(super) async fn rule(
    community: &Community,
    moderator: &str,
    object_id: &str,
    ruling: Ruling,
) -> Result<()> {
    let action = match ruling {
        Ruling::Kept => Action::KeepName,
        Ruling::Hidden => Action::HideName,
    };
    let decide = |_: &mut Transaction, label: Option<&mut Label>| {
        let message = "The house named that object. Pick one that a player planted.";
        label.ok_or(Refusal::new(Code::UnknownObject, message))?.ruling = Some(ruling);
        Ok(())
    };
    relabel(community, object_id, Some((moderator, action)), decide).await
}

/// Deletes the name that `planter` typed for an object, which goes on under a generated one.
pub(super) async fn unname(
    community: &Community,
    planter: &PlayerId,
    object_id: &str,
) -> Result<()> {
    let remove = |_: &mut Transaction, label: Option<&mut Label>| {
        let message = "You did not plant that object. Flag its name instead.";
        let label = label.filter(|label| label.planter == *planter);
        let label = label.ok_or(Refusal::new(Code::UnknownObject, message))?;
        if label.name.is_some() {
            *label = label.renamed(None);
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
    edit: impl Fn(&mut Transaction, Option<&mut Label>) -> Result<()> + Sync,
) -> Result<()> {
    let id = parse(community, object_id)?;
    let edit = &edit;
    let relabel = community.transact(|mut tx| async move {
        let sheet = tx.read(Sheet::of(id.board)).await?;
        let before = sheet.labels.get(id);
        // A purged object keeps its label, since the purge can be undone.
        if before.is_none() && sheet.object(id).is_none() {
            return Err(unknown_object());
        }
        let mut label = before.cloned();
        edit(&mut tx, label.as_mut())?;
        let Some(label) = label.filter(|label| Some(label) != before) else { return Ok(false) };
        tx.set_field(sheet::label(id), &label);
        cache::note_edit(community, &mut tx);
        if let Some((moderator, action)) = deed {
            let subject = Subject::text(id, &texts::name_of(&sheet, id));
            log::note(community, &mut tx, moderator, action, subject);
        }
        Ok(true)
    });
    if relabel.await? {
        cache::forget(community).await;
    }
    Ok(())
}

fn parse(community: &Community, object_id: &str) -> Result<ObjectId> {
    let is_kept = |id: &ObjectId| community.now().keeps(sheet::last_day(id.board));
    object_id.parse().ok().filter(is_kept).ok_or_else(unknown_object)
}
