//! Naming an object after it is planted, where a typed name needs a step of its own.

use grudgeball_core::grudgeball::wire::{Code, NameRequest};
use grudgeball_core::grudgeball::{Kind, ObjectId};

use super::flags;
use super::label::Label;
use super::sheet::{Field, Sheet};
use super::snapshot::is_kept;
use crate::players::filter;
use crate::record::Replies;
use crate::refusal::Result;
use crate::store::{Read, Write};
use crate::{Caller, Community, Refusal};

/// A name that has passed the filter, for an object that the caller planted.
pub(crate) struct Christening {
    pub(crate) id: ObjectId,
    pub(crate) kind: Kind,
    pub(crate) name: String,
    /// The object has this name already.
    pub(crate) is_current: bool,
}

impl Christening {
    /// Only an object of today or tomorrow can be named, and not one whose name was objected to.
    pub(crate) async fn check(
        community: &Community,
        caller: &Caller,
        request: &NameRequest,
    ) -> Result<Self> {
        let today = community.now().day;
        let id = request.object_id.parse().ok().filter(|id: &ObjectId| id.day >= today);
        let id = id.ok_or_else(not_yours)?;
        let sheet = Sheet::take(&mut community.read(&[Sheet::read(id.day)]).await?)?;
        let label = sheet.labels.get(id).filter(|label| label.planter == caller.id);
        let (label, placed) = label.zip(sheet.object(id)).ok_or_else(not_yours)?;
        if label.is_hidden() {
            return Err(Refusal::new(Code::BadName, "Its name was hidden, so it cannot be named."));
        }
        let name = String::from(filter::vet(&request.name)?);
        let is_current = label.name.as_ref() == Some(&name);
        Ok(Self { id, kind: placed.piece.kind(), name, is_current })
    }

    /// The read that [`Christening::write`] expects the answer to. Watch the day's sheet.
    pub(crate) fn read(&self) -> Read {
        Sheet::read(self.id.day)
    }

    /// The label is new, since what players and moderators made of the old name says nothing.
    pub(crate) fn write(&self, replies: &mut Replies) -> Result<Write> {
        let sheet = Sheet::take(replies)?;
        let planter = sheet.labels.get(self.id).ok_or_else(not_yours)?.planter.clone();
        let label = Label::new(planter, Some(self.name.clone()));
        Ok(Sheet::write(self.id.day, [Field::Label(self.id, &label)]))
    }
}

/// The name that an object's planter gave it.
pub(crate) async fn typed(community: &Community, id: ObjectId) -> Result<Option<String>> {
    Ok(label(community, id).await?.and_then(|label| label.name))
}

/// Deletes that name, as its planter could. A day that is no longer kept has none to show.
pub(crate) async fn withdraw(community: &Community, id: ObjectId) -> Result<()> {
    match label(community, id).await?.filter(|_| is_kept(id.day, community.now())) {
        Some(label) => flags::unname(community, &label.planter, &id.to_string()).await,
        None => Ok(()),
    }
}

async fn label(community: &Community, id: ObjectId) -> Result<Option<Label>> {
    let sheet = Sheet::take(&mut community.read(&[Sheet::read(id.day)]).await?)?;
    Ok(sheet.labels.get(id).cloned())
}

fn not_yours() -> Refusal {
    Refusal::new(Code::UnknownObject, "Pick an object that you planted for today or tomorrow.")
}
