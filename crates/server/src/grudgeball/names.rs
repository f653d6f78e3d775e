//! What objects are called, wherever they stand.
//!
//! An object has one label, on the sheet of the board for which it was planted. Every later board
//! and floor looks it up there, so a name that is hidden or deleted is gone from them all.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use grudgeball_core::grudgeball::{BoardId, ObjectId, Origin, Placed, wire};
use grudgeball_platform::accounts::FORMER_PLAYER;
use grudgeball_platform::{Community, Now, PlayerId};
use grudgeball_store::StoreError;

use super::label::Label;
use super::sheet::{Labels, Sheet};
use super::tally::Counts;

/// The labels of some boards.
#[derive(Debug, Default)]
pub(super) struct Names(BTreeMap<BoardId, Arc<Labels>>);

impl FromIterator<(BoardId, Arc<Labels>)> for Names {
    fn from_iter<I: IntoIterator<Item = (BoardId, Arc<Labels>)>>(labels: I) -> Self {
        Self(labels.into_iter().collect())
    }
}

impl Names {
    /// Those of the objects that were planted for one board.
    pub(super) fn on(board: BoardId, sheet: &Sheet) -> Self {
        Self::from_iter([(board, sheet.labels.clone())])
    }

    /// Those of every object of some sheets, as the store has them now.
    pub(super) async fn read(
        community: &Community,
        sheets: &[(BoardId, Sheet)],
        now: Now,
    ) -> Result<Self, StoreError> {
        let mut missing = BTreeSet::from_iter(sheets.iter().flat_map(|(_, it)| it.origins(now)));
        missing.retain(|origin| sheets.iter().all(|(id, _)| id != origin));
        let others = community.read(Sheet::of_each(missing.into_iter().collect())).await?;
        Ok(sheets.iter().chain(&others).map(|(id, sheet)| (*id, sheet.labels.clone())).collect())
    }

    /// `None` for the house's objects.
    pub(super) fn label(&self, id: ObjectId) -> Option<&Label> {
        self.0.get(&id.board)?.get(id)
    }

    pub(super) fn is_by(&self, id: ObjectId, player: &PlayerId) -> bool {
        self.label(id).is_some_and(|label| label.planter == *player)
    }

    /// An object's planter and their name, unless they are banned or gone.
    pub(super) fn signature(&self, id: ObjectId) -> Option<(&PlayerId, &str)> {
        let planter = &self.label(id)?.planter;
        Some((planter, self.0.get(&id.board)?.author(planter)?))
    }

    /// An object as players see it, with its name, its author and these counts.
    pub(super) fn describe(&self, placed: &Placed, counts: Counts) -> wire::Object {
        let mut object = self.describe_purged(placed, counts);
        if self.label(placed.id).is_some_and(|label| label.is_purged) {
            object.name = wire::Object::unlabelled(placed).name;
        }
        object
    }

    /// As they saw it before any purge, for the moderators and for whoever staked on it.
    pub(super) fn describe_purged(&self, placed: &Placed, counts: Counts) -> wire::Object {
        let Counts { kills, saves, backers, .. } = counts;
        let mut object = wire::Object { kills, saves, backers, ..wire::Object::unlabelled(placed) };
        if placed.origin == Origin::Player {
            object.applause = self.label(placed.id).map_or(0, |label| label.applause);
            let author = self.signature(placed.id).map(|(_, name)| name);
            author.unwrap_or(FORMER_PLAYER).clone_into(&mut object.author);
            if let Some(name) = author.and(self.label(placed.id)).and_then(Label::shown_name) {
                name.clone_into(&mut object.name);
            }
        }
        object
    }
}
