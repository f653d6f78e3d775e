//! Objects as moderators see them, a page of boards at a time.

use std::collections::BTreeSet;

use grudgeball_core::grudgeball::wire::{Dossier, Dossiers};
use grudgeball_core::grudgeball::{BoardId, Origin};
use grudgeball_platform::Community;
use grudgeball_store::StoreError;

use super::cache::Lag;
use super::label::Label;
use super::names::Names;
use super::sheet::{self, Sheet};
use super::snapshot::Snapshot;
use super::tally::Tally;
use super::{atlases, flags};

type Result<T> = std::result::Result<T, StoreError>;

/// About 500 objects.
const LISTED_BOARDS: usize = 8;
/// One page searches all that a community with one board a day has kept.
pub(super) const SEARCHED_BOARDS: usize = 64;

/// One page of `boards`, and whether there is another.
pub(super) fn page_of(boards: &[BoardId], size: usize, page: usize) -> (Vec<BoardId>, bool) {
    let mut pages = boards.chunks(size).skip(page);
    (pages.next().unwrap_or_default().to_vec(), pages.next().is_some())
}

/// Every object of tomorrow and of today, live or not.
pub(super) async fn current(community: &Community, page: usize) -> Result<Dossiers> {
    let now = community.now();
    let mut boards = atlases::tomorrows_boards(community, now).await?;
    boards.extend(atlases::today(community, now).await?.boards());
    let (boards, more) = page_of(&boards, LISTED_BOARDS, page);
    for &board in &boards {
        Snapshot::of(community, board, now, Lag::StaleCounts).await?;
    }
    let sheets = community.read(Sheet::of_each(boards)).await?;
    let mut objects = read(community, &sheets).await?;
    // An object that went live as it was planted is on both days.
    let mut listed = BTreeSet::new();
    objects.retain(|dossier| listed.insert(dossier.object.id));
    Ok(Dossiers { objects, more })
}

/// Every standing object whose name has been flagged, on any board that players can still load.
pub(super) async fn flagged(community: &Community, page: usize) -> Result<Dossiers> {
    let now = community.now();
    let firsts = Vec::from_iter(sheet::first_boards(now).filter(|id| now.keeps(id.day())));
    let others = Vec::from_iter(firsts.iter().map(|first| flags::flagged_boards(first.day())));
    let days = firsts.into_iter().zip(community.read(others).await?);
    let boards = Vec::from_iter(days.flat_map(|(first, others)| [first].into_iter().chain(others)));
    let (boards, more) = page_of(&boards, SEARCHED_BOARDS, page);

    let mut sheets = community.read(Sheet::of_each(boards)).await?;
    sheets.retain(|(_, sheet)| sheet.labels.iter().any(|(_, label)| label.is_flagged()));
    let tallies =
        community.read(Vec::from_iter(sheets.iter().map(|&(id, _)| Tally::of(id)))).await?;
    let objects =
        sheets.iter().zip(&tallies).flat_map(|((id, sheet), tally)| own(*id, sheet, tally));
    let is_flagged = |dossier: &Dossier| (dossier.flags > 0 || dossier.reported) && !dossier.purged;
    Ok(Dossiers { objects: objects.filter(is_flagged).collect(), more })
}

/// Every object of some sheets, with its counts.
pub(super) async fn read(
    community: &Community,
    sheets: &[(BoardId, Sheet)],
) -> Result<Vec<Dossier>> {
    let names = Names::read(community, sheets, community.now()).await?;
    let tallies =
        community.read(Vec::from_iter(sheets.iter().map(|&(id, _)| Tally::of(id)))).await?;
    let boards = sheets.iter().zip(&tallies);
    Ok(boards.flat_map(|((_, sheet), tally)| describe(sheet, &names, tally)).collect())
}

/// The objects that were made for a board, without those that came from another.
pub(super) fn own(board: BoardId, sheet: &Sheet, tally: &Tally) -> Vec<Dossier> {
    let mut dossiers = describe(sheet, &Names::on(board, sheet), tally);
    dossiers.retain(|dossier| dossier.object.id.board == board);
    dossiers
}

fn describe(sheet: &Sheet, names: &Names, tally: &Tally) -> Vec<Dossier> {
    let standing = sheet.objects().into_iter().filter(|placed| placed.origin != Origin::Twin);
    let purged = sheet.purged().into_iter().map(|placed| (placed, true));
    let dossiers = standing.map(|placed| (placed, false)).chain(purged).map(|(placed, purged)| {
        let label = names.label(placed.id);
        Dossier {
            object: names.describe_purged(&placed, tally.counts(placed.slot)),
            typed_name: label.and_then(|label| label.name.clone()),
            planter_id: label.and_then(Label::known_planter).map(ToString::to_string),
            flags: label.map_or(0, |label| label.flaggers.len()),
            reported: label.is_some_and(|label| label.is_reported),
            hidden: label.is_some_and(Label::is_hidden),
            ruling: label.and_then(|label| label.ruling),
            purged: purged || label.is_some_and(|label| label.is_purged),
        }
    });
    dossiers.collect()
}
