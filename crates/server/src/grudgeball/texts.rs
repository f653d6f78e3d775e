//! Objects' names, as texts that moderators can find among those of every game.

use std::collections::BTreeSet;

use grudgeball_core::grudgeball::wire::Dossier;
use grudgeball_core::grudgeball::{BoardId, ObjectId};
use grudgeball_core::wire::TypedText;
use grudgeball_platform::Community;
use grudgeball_platform::words::Search;
use grudgeball_store::StoreError;

use super::atlases;
use super::dossiers::{self, SEARCHED_BOARDS};
use super::sheet::Sheet;
use super::tally::Tally;

pub(super) async fn pages(community: &Community) -> Result<usize, StoreError> {
    Ok(atlases::kept_boards(community, community.now()).await?.len().div_ceil(SEARCHED_BOARDS))
}

/// The players' objects that match, on a page of the boards that can still be loaded.
pub(super) async fn search(
    community: &Community,
    search: &Search,
) -> Result<Vec<TypedText>, StoreError> {
    let boards = atlases::kept_boards(community, community.now()).await?;
    let (boards, _) = dossiers::page_of(&boards, SEARCHED_BOARDS, search.page);
    let sheets = community.read(Sheet::of_each(boards)).await?;
    let texts = sheets.iter().flat_map(|(id, sheet)| texts_on(*id, sheet));
    let matches = |text: &TypedText| text.author.is_some() && search.finds(text);
    Ok(texts.filter(matches).collect())
}

/// Hidden and purged ones too.
pub(super) async fn load(
    community: &Community,
    ids: &[String],
) -> Result<Vec<TypedText>, StoreError> {
    let objects = ids.iter().filter_map(|id| id.parse::<ObjectId>().ok());
    let boards: BTreeSet<_> = objects.map(|object| object.board).collect();
    if boards.is_empty() {
        return Ok(Vec::new());
    }
    let sheets = community.read(Sheet::of_each(boards.into_iter().collect())).await?;
    let texts = sheets.iter().flat_map(|(id, sheet)| texts_on(*id, sheet));
    Ok(texts.filter(|text| ids.contains(&text.id)).collect())
}

/// What the log remembers of an object: its typed name, or failing that its generated one.
pub(super) fn name_of(sheet: &Sheet, id: ObjectId) -> String {
    let (board, id) = (id.board, id.to_string());
    texts_on(board, sheet).find(|text| text.id == id).map(|text| text.text).unwrap_or_default()
}

fn texts_on(board: BoardId, sheet: &Sheet) -> impl Iterator<Item = TypedText> {
    dossiers::own(board, sheet, &Tally::default()).into_iter().map(|dossier| {
        let Dossier { object, typed_name, planter_id, hidden, purged, .. } = dossier;
        let is_signed =
            planter_id.clone().is_some_and(|id| sheet.labels.author(&id.into()).is_some());
        TypedText {
            id: object.id.to_string(),
            kind: "Object's name".to_owned(),
            hidden: hidden || purged || (typed_name.is_some() && !is_signed),
            text: typed_name.unwrap_or(object.name),
            author: planter_id.is_some().then_some(object.author),
            author_id: planter_id,
            day: Some(object.id.day()),
        }
    })
}
