//! Taking objects off today's board and out of tomorrow's queue.

use grudgeball_core::grudgeball::wire::{self, Code};
use grudgeball_core::grudgeball::{ObjectId, Origin, Placed};
use grudgeball_core::{Day, fold_name};

use super::sheet::{Field, Sheet};
use super::snapshot::{Lag, Snapshot};
use super::tally::Tally;
use crate::refusal::Result;
use crate::store::Write;
use crate::transaction::Plan;
use crate::{Community, Refusal, keys};

/// Purges the object whose id is `target`, or failing that every one whose name it is.
pub(crate) async fn purge(community: &Community, target: &str) -> Result<Vec<wire::Object>> {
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
