//! Naming an object after it is planted, where a typed name needs a step of its own.

use grudgeball_core::grudgeball::wire::NameRequest;
use grudgeball_core::grudgeball::{Kind, ObjectId};
use grudgeball_core::wire::Code;
use grudgeball_platform::{Caller, Community, Refusal, Result, words};
use grudgeball_store::{Query, Transaction};

use super::label::Label;
use super::sheet::{self, Sheet};
use super::{cache, flags};

/// A name that has passed the filter, for an object that the caller planted.
pub(crate) struct NewName {
    pub(crate) id: ObjectId,
    pub(crate) kind: Kind,
    pub(crate) name: String,
    /// The object has this name already.
    pub(crate) is_current: bool,
}

/// A label that is ready to be stored.
pub(crate) struct Relabelling(ObjectId, Label);

impl NewName {
    /// Only an object of today or tomorrow can be named, and not one whose name was objected to.
    pub(crate) async fn check(
        community: &Community,
        caller: &Caller,
        request: &NameRequest,
    ) -> Result<Self> {
        let today = community.now().day;
        let id = request.object_id.parse().ok().filter(|id: &ObjectId| id.day() >= today);
        let id = id.ok_or_else(not_yours)?;
        let sheet = community.read(Sheet::of(id.board)).await?;
        let label = sheet.labels.get(id).filter(|label| label.planter == caller.id);
        let (label, placed) = label.zip(sheet.object(id)).ok_or_else(not_yours)?;
        if label.is_hidden() {
            return Err(Refusal::new(Code::BadName, "Its name was hidden, so it cannot be named."));
        }
        let name = String::from(words::vet(&request.name)?);
        let is_current = label.name.as_ref() == Some(&name);
        Ok(Self { id, kind: placed.piece.kind(), name, is_current })
    }

    pub(crate) fn relabelling(&self) -> impl Query<Output = Result<Relabelling>> {
        sheet::label(self.id).map(|old| {
            Ok(Relabelling(self.id, old.ok_or_else(not_yours)?.renamed(Some(self.name.clone()))))
        })
    }
}

impl Relabelling {
    pub(crate) fn store(self, community: &Community, tx: &mut Transaction) {
        tx.set_field(sheet::label(self.0), &self.1);
        cache::note_edit(community, tx);
    }
}

/// The name that an object's planter gave it.
pub(crate) async fn typed(community: &Community, id: ObjectId) -> Result<Option<String>> {
    Ok(community.read(sheet::label(id)).await?.and_then(|label| label.name))
}

/// Deletes that name, as its planter could. A day that is no longer kept has none to show.
pub(crate) async fn withdraw(community: &Community, id: ObjectId) -> Result<()> {
    match community.read(sheet::label(id)).await?.filter(|_| community.now().keeps(id.day())) {
        Some(label) => flags::unname(community, &label.planter, &id.to_string()).await,
        None => Ok(()),
    }
}

fn not_yours() -> Refusal {
    Refusal::new(Code::UnknownObject, "Pick an object that you planted for today or tomorrow.")
}
