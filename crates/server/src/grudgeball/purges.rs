//! Taking objects off today's boards and out of tomorrow's queues, and putting them back.
//!
//! Past boards and lower floors keep their layouts, so there a purged object loses only its name.

use std::collections::BTreeSet;

use grudgeball_core::fold_name;
use grudgeball_core::grudgeball::wire::{self, Dossier};
use grudgeball_core::grudgeball::{Atlas, BoardId, Misfit, ObjectId};
use grudgeball_core::wire::{Action, Code};
use grudgeball_platform::moderation::log::{self, Subject};
use grudgeball_platform::{Community, Now, Refusal, Result};

use super::cache::{self, Lag};
use super::dossiers::{self, SEARCHED_BOARDS};
use super::label::Label;
use super::sheet::{self, Sheet};
use super::snapshot::Snapshot;
use super::{atlases, postings, texts};

/// Purges the object whose id is `target`, or failing that every one in play whose name it is.
pub(crate) async fn purge(
    community: &Community,
    moderator: &str,
    target: &str,
) -> Result<Vec<wire::Object>> {
    let now = community.now();
    let atlas = atlases::today(community, now).await?;
    let mut doomed = Vec::new();
    if let Ok(id) = target.trim().parse::<ObjectId>() {
        let boards = reach(community, &atlas, id, now).await?;
        let is_in_play = |it: &Dossier| !it.object.house || id.day() >= now.day;
        doomed = find(community, &boards, |it| it.object.id == id && is_in_play(it)).await?;
    }
    if doomed.is_empty() {
        doomed = find_named(community, &atlas, &fold_name(target), now).await?;
    }
    let mut purged = Vec::new();
    for object in doomed {
        if apply(community, moderator, object.id, Action::Purge).await? {
            purged.push(object);
        }
    }
    if purged.is_empty() {
        let message = "No object in play has that id or name. Check its spelling.";
        return Err(Refusal::new(Code::UnknownObject, message));
    }
    Ok(purged)
}

/// Puts a purged object back, with its name and its counts, if it still fits.
pub(crate) async fn undo(community: &Community, moderator: &str, object_id: &str) -> Result<()> {
    match object_id.parse() {
        Ok(id) if apply(community, moderator, id, Action::UndoPurge).await? => Ok(()),
        _ => {
            let message = "No purged object has that id. Load the list again.";
            Err(Refusal::new(Code::UnknownObject, message))
        }
    }
}

/// The boards of today and tomorrow on which an object can stand, and last the one that has its label.
async fn reach(
    community: &Community,
    atlas: &Atlas,
    id: ObjectId,
    now: Now,
) -> Result<Vec<BoardId>> {
    if id.board.is_floor() || !now.keeps(id.day()) {
        return Ok(Vec::new());
    }
    let heir = atlas.heir(id.board);
    let today = heir.unwrap_or(BoardId::first(now.day));
    Snapshot::of(community, today, now, Lag::StaleCounts).await?;
    // A server whose clock is ahead may have carried it on to tomorrow already.
    let successor = heir.map(|heir| atlas.successor(heir));
    // It may have gone live as it was planted.
    let eve = Some(BoardId::first(id.day().previous())).filter(|eve| eve.day() >= now.day);
    let others = [heir, successor, eve].into_iter().flatten().filter(|&board| board != id.board);
    Ok(others.chain([id.board]).collect())
}

/// A folded name can be the one that was typed for an object, or the one that it shows.
async fn find_named(
    community: &Community,
    atlas: &Atlas,
    name: &str,
    now: Now,
) -> Result<Vec<wire::Object>> {
    Snapshot::today(community, now, Lag::StaleCounts).await?;
    let mut boards = Vec::from_iter(atlas.boards());
    boards.extend(atlases::tomorrows_boards(community, now).await?);
    boards.extend((2..).map_while(|floor| atlas.floor(floor)));
    let answers = |it: &Dossier| {
        it.typed_name.iter().chain([&it.object.name]).any(|candidate| fold_name(candidate) == name)
    };
    find(community, &boards, answers).await
}

/// Each object once, as the first of `boards` that has it shows it.
async fn find(
    community: &Community,
    boards: &[BoardId],
    is_wanted: impl Fn(&Dossier) -> bool,
) -> Result<Vec<wire::Object>> {
    let (mut found, mut ids) = (Vec::new(), BTreeSet::new());
    for batch in boards.chunks(SEARCHED_BOARDS) {
        let sheets = community.read(Sheet::of_each(batch.to_vec())).await?;
        let dossiers = dossiers::read(community, &sheets).await?.into_iter();
        let wanted = dossiers.filter(|it| is_wanted(it) && ids.insert(it.object.id) && !it.purged);
        found.extend(wanted.map(|dossier| dossier.object));
    }
    Ok(found)
}

/// Purges an object or undoes that. Returns whether anything changed.
async fn apply(
    community: &Community,
    moderator: &str,
    id: ObjectId,
    action: Action,
) -> Result<bool> {
    // The day may have ended while the object was being found.
    let now = community.now();
    let atlas = &atlases::today(community, now).await?;
    let is_purged = action == Action::Purge;
    let boards = &reach(community, atlas, id, now).await?;
    let apply = community.transact(|mut tx| async move {
        let mut sheets = tx.read(Sheet::of_each(boards.clone())).await?;
        let mut is_changed = false;
        for (board, sheet) in sheets.iter_mut().filter(|(board, _)| board.day() >= now.day) {
            let is_amended = if is_purged {
                sheet.purge(id)
            } else {
                sheet.undo_purge(id).transpose().map_err(no_longer_fits)?.is_some()
            };
            if is_amended {
                sheet.store_objects(&mut tx);
                if atlas.has(*board) && !atlas.is_single() {
                    postings::owe_at_once(community, &mut tx, *board);
                }
                is_changed = true;
            }
        }
        let Some((_, origin)) = sheets.last() else { return Ok(false) };
        // What was taken off its own board stays purged once that day is over.
        let is_gone = origin.purged().iter().any(|placed| placed.id == id);
        let is_behind = |label: &&Label| label.is_purged != is_purged && (is_purged || !is_gone);
        if let Some(label) = origin.labels.get(id).filter(is_behind) {
            tx.set_field(sheet::label(id), &Label { is_purged, ..label.clone() });
            is_changed = true;
        }
        if is_changed {
            let subject = Subject::text(id, &texts::name_of(origin, id));
            log::note(community, &mut tx, moderator, action, subject);
            cache::note_edit(community, &mut tx);
        }
        Ok::<_, Refusal>(is_changed)
    });
    let is_changed = apply.await?;
    cache::forget(community).await;
    Ok(is_changed)
}

/// A misfit's own message is for a player who can pick another cell.
fn no_longer_fits(misfit: Misfit) -> Refusal {
    let cause = match misfit {
        Misfit::IllegalCell | Misfit::CellTaken => "its cell is taken",
        Misfit::BoardFull | Misfit::BandFull => "its rows are full",
        Misfit::Unsolvable => "it would leave too few ways down",
    };
    Refusal::new(misfit.into(), format!("That object no longer fits: {cause}."))
}
