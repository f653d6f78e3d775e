//! Objects as moderators see them.

use std::collections::BTreeMap;

use grudgeball_core::grudgeball::wire::{Dossier, Dossiers};
use grudgeball_core::grudgeball::{ObjectId, Origin};

use super::label::Label;
use super::sheet::Sheet;
use super::snapshot::{Lag, Snapshot, is_kept};
use super::tally::Tally;
use crate::Community;
use crate::store::StoreError;

/// What a purge or its undoing can reach: every object of tomorrow and of today, live or not.
pub(crate) async fn current(community: &Community) -> Result<Dossiers, StoreError> {
    let now = community.now();
    Snapshot::today(community, now, Lag::Second).await?;
    let days = [now.day.next(), now.day];
    let reads = days.map(|day| [Sheet::read(day), Tally::read(day)]).concat();
    let mut replies = community.read(&reads).await?;
    let mut objects = Vec::new();
    for _ in days {
        objects.extend(describe(&Sheet::take(&mut replies)?, &Tally::take(&mut replies)?));
    }
    Ok(Dossiers { objects })
}

/// Every standing object whose name has been flagged, on any board that players can still load.
pub(crate) async fn flagged(community: &Community) -> Result<Dossiers, StoreError> {
    let now = community.now();
    let mut sheets = Sheet::load_all(community, now).await?;
    sheets.retain(|(day, sheet)| {
        is_kept(*day, now) && sheet.labels.iter().any(|(_, label)| !label.flaggers.is_empty())
    });
    let reads: Vec<_> = sheets.iter().map(|&(day, _)| Tally::read(day)).collect();
    let mut replies = community.read(&reads).await?;
    let mut objects = Vec::new();
    for (_, sheet) in &sheets {
        objects.extend(describe(sheet, &Tally::take(&mut replies)?));
    }
    objects.retain(|dossier| dossier.flags > 0 && !dossier.purged);
    Ok(Dossiers { objects })
}

/// The name of every stored object, hidden or purged ones too.
pub(crate) async fn names(community: &Community) -> Result<BTreeMap<ObjectId, String>, StoreError> {
    let sheets = Sheet::load_all(community, community.now()).await?;
    let dossiers = sheets.iter().flat_map(|(_, sheet)| describe(sheet, &Tally::default()));
    Ok(dossiers.map(|it| (it.object.id, it.typed_name.unwrap_or(it.object.name))).collect())
}

fn describe(sheet: &Sheet, tally: &Tally) -> Vec<Dossier> {
    let standing = sheet.objects().into_iter().filter(|placed| placed.origin != Origin::Twin);
    let purged = sheet.purged().into_iter().map(|placed| (placed, true));
    let dossiers = standing.map(|placed| (placed, false)).chain(purged).map(|(placed, purged)| {
        let label = sheet.labels.get(placed.id);
        Dossier {
            object: tally.describe(&placed, &sheet.labels),
            typed_name: label.and_then(|label| label.name.clone()),
            planter_id: label.and_then(Label::known_planter).map(ToString::to_string),
            flags: label.map_or(0, |label| label.flaggers.len()),
            hidden: label.is_some_and(Label::is_hidden),
            ruling: label.and_then(|label| label.ruling),
            purged,
        }
    });
    dossiers.collect()
}
