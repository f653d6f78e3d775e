//! Taking objects off today's board and out of tomorrow's queue, and putting them back.

use grudgeball_core::grudgeball::wire::{self, Action, Code};
use grudgeball_core::grudgeball::{Misfit, ObjectId, Origin, Placed};
use grudgeball_core::{Day, fold_name};

use super::sheet::{Field, Sheet};
use super::snapshot::{Lag, Snapshot};
use super::tally::Tally;
use crate::journal::{self, Subject};
use crate::refusal::Result;
use crate::store::Write;
use crate::transaction::Plan;
use crate::{Community, Refusal, keys};

/// Purges the object whose id is `target`, or failing that every one whose name it is.
pub(crate) async fn purge(
    community: &Community,
    moderator: &str,
    target: &str,
) -> Result<Vec<wire::Object>> {
    let now = community.now();
    Snapshot::today(community, now, Lag::Second).await?;
    let days = [now.day, now.day.next()];
    let reads = days.map(|day| [Sheet::read(day), Tally::read(day)]).concat();
    let watched = days.map(keys::sheet);
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let mut pages = Vec::new();
        for day in days {
            pages.push((day, Sheet::take(&mut replies)?, Tally::take(&mut replies)?));
        }
        let id = target.trim().parse::<ObjectId>().ok();
        let id = id.filter(|&id| pages.iter().any(|(_, sheet, _)| sheet.object(id).is_some()));
        let name = fold_name(target);

        let mut plan = Plan::unchanged(Vec::new());
        for (day, mut sheet, tally) in pages {
            let mut doomed = sheet.objects();
            doomed.retain(|placed| match id {
                _ if placed.origin == Origin::Twin => false,
                Some(id) => placed.id == id,
                None => answers_to(&name, placed, &sheet),
            });
            plan.answer.extend(doomed.iter().map(|placed| tally.describe(placed, &sheet.labels)));
            plan.writes.extend(remove(day, &mut sheet, &doomed));
            plan.writes.extend(doomed.iter().flat_map(|placed| {
                journal::note(community, moderator, Action::Purge, Subject::Object(placed.id))
            }));
        }
        if plan.answer.is_empty() {
            let message = "No object of today or tomorrow has that id or name. Check its spelling.";
            return Err(Refusal::new(Code::UnknownObject, message));
        }
        Ok(plan)
    });
    let purged = done.await?.answer;
    community.caches().snapshots.forget(now.day).await;
    Ok(purged)
}

/// Puts a purged object of today or tomorrow back, with its name and its counts, if it still fits.
pub(crate) async fn undo(community: &Community, moderator: &str, object_id: &str) -> Result<()> {
    let now = community.now();
    let unknown = || {
        let message = "No purged object of today or tomorrow has that id. Load the list again.";
        Refusal::new(Code::UnknownObject, message)
    };
    let id = object_id.parse().ok().filter(|id: &ObjectId| id.day >= now.day);
    let id = id.ok_or_else(unknown)?;
    let (watched, reads) = ([keys::sheet(id.day)], [Sheet::read(id.day)]);
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let mut sheet = Sheet::take(&mut replies)?;
        let (outcome, field) = match (&mut sheet.edition, &mut sheet.queue) {
            (Some(edition), _) => (edition.undo_purge(id), Field::Amendments(edition.amendments())),
            (None, Some(queue)) => (queue.undo_purge(id), Field::Queue(queue)),
            (None, None) => return Err(unknown()),
        };
        outcome.ok_or_else(unknown)?.map_err(no_longer_fits)?;
        let mut writes = vec![Sheet::write(id.day, [field])];
        writes.extend(journal::note(community, moderator, Action::UndoPurge, Subject::Object(id)));
        Ok(Plan { answer: (), writes })
    });
    done.await?;
    community.caches().snapshots.forget(id.day).await;
    Ok(())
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

/// Whether a folded name is the one that was typed for an object, or the one that it shows.
fn answers_to(name: &str, placed: &Placed, sheet: &Sheet) -> bool {
    let typed = sheet.labels.get(placed.id).and_then(|label| label.name.clone());
    let shown = Tally::default().describe(placed, &sheet.labels).name;
    typed.into_iter().chain([shown]).any(|candidate| fold_name(&candidate) == name)
}

fn remove(day: Day, sheet: &mut Sheet, doomed: &[Placed]) -> Option<Write> {
    doomed.first()?;
    let field = match (&mut sheet.edition, &mut sheet.queue) {
        (Some(edition), _) => {
            doomed.iter().for_each(|placed| _ = edition.purge(placed.id));
            Field::Amendments(edition.amendments())
        }
        (None, queue) => {
            let queue = queue.as_mut()?;
            doomed.iter().for_each(|placed| _ = queue.purge(placed.id));
            Field::Queue(queue)
        }
    };
    Some(Sheet::write(day, [field]))
}
