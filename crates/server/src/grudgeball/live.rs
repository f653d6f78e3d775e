//! What has changed on today's board. It comes from the store, so it covers every server.

use std::sync::Arc;

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::wire::{Live, Object};

use super::snapshot::{Lag, Snapshot};
use super::tally::Trail;
use crate::Community;
use crate::store::StoreError;

/// More than this in one second would be a blur on the screen.
const MAX_LANDINGS: usize = 8;

#[derive(Default)]
pub(crate) struct Feed {
    last: Option<(Arc<Snapshot>, Vec<Object>)>,
}

impl Feed {
    /// The news since the last call, if there is any. The first call gives every object.
    pub(crate) async fn next(&mut self, community: &Community) -> Result<Option<Live>, StoreError> {
        let today = Snapshot::today(community, community.now(), Lag::None).await?;
        let objects: Vec<_> = today.stage.objects.iter().map(|it| today.describe(it)).collect();
        let mut live = Live { objects: objects.clone(), ..summary(&today) };
        let last = self.last.replace((today.clone(), objects));
        let Some((before, known)) = last else { return Ok(Some(live)) };

        live.objects.retain(|object| !known.contains(object));
        let landed = today.tally.trails.iter().filter(|it| !before.tally.trails.contains(it));
        live.landings = landed.take(MAX_LANDINGS).map(Trail::to_wire).collect();
        Ok((live != summary(&before)).then_some(live))
    }
}

fn summary(snapshot: &Snapshot) -> Live {
    Live {
        day: snapshot.edition.day(),
        revision: snapshot.stage.revision,
        drops: snapshot.tally.drops_since(Hour::FIRST),
        landings: Vec::new(),
        objects: Vec::new(),
    }
}
