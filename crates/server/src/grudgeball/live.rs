//! What has changed on one of today's boards. It comes from the store, so it covers every server.

use std::sync::Arc;

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::BoardId;
use grudgeball_core::grudgeball::wire::{Live, Object};
use grudgeball_platform::{Community, Now};
use grudgeball_store::StoreError;

use super::atlases;
use super::cache::Lag;
use super::snapshot::Snapshot;
use super::tally::Trail;

/// More than this in one second would be a blur on the screen.
const MAX_LANDINGS: usize = 8;

/// Put on a response, for a host that sends its live events once it has answered.
#[derive(Debug, Clone, Copy)]
pub(crate) enum News {
    /// A marble has landed on this board.
    Landing(BoardId),
    /// An object has arrived on it.
    Arrival(BoardId),
}

#[derive(Default)]
pub(crate) struct Feed {
    last: Option<(Arc<Snapshot>, Vec<Object>)>,
    /// How old a landing may be. Without it, a landing is news if it came since the last call.
    reach_ms: Option<i64>,
}

impl Feed {
    /// A feed for a caller who may ask seldom, or only once.
    pub(crate) fn reaching(reach_ms: i64) -> Self {
        Self { last: None, reach_ms: Some(reach_ms) }
    }

    /// The news since the last call, if there is any, of what `board` has become by today. The first
    /// call gives every object.
    pub(crate) async fn next(
        &mut self,
        community: &Community,
        board: Option<BoardId>,
    ) -> Result<Option<Live>, StoreError> {
        let now = community.now();
        let board = heir(community, board, now).await?;
        let Some(today) = Snapshot::of(community, board, now, Lag::FreshCounts).await? else {
            return Ok(None);
        };
        let objects: Vec<_> = today.stage.objects.iter().map(|it| today.describe(it)).collect();
        let (before, known) = self.last.replace((today.clone(), objects.clone())).unzip();

        let is_news = |trail: &&Trail| {
            let is_new = before.as_ref().map(|before| !before.tally.trails.contains(trail));
            let is_recent = self.reach_ms.map(|reach_ms| now.ms - trail.settled_ms <= reach_ms);
            matches!((is_new, is_recent), (Some(true), None) | (Some(true) | None, Some(true)))
        };
        let landed = today.tally.trails.iter().filter(is_news);
        let known = known.unwrap_or_default();
        let live = Live {
            landings: landed.take(MAX_LANDINGS).map(Trail::to_wire).collect(),
            objects: objects.into_iter().filter(|object| !known.contains(object)).collect(),
            ..summary(&today)
        };
        Ok(before.is_none_or(|before| live != summary(&before)).then_some(live))
    }
}

/// What a board has become by today. By default, or if it is no board, today's first.
pub(super) async fn heir(
    community: &Community,
    board: Option<BoardId>,
    now: Now,
) -> Result<BoardId, StoreError> {
    let heir = match board.filter(|board| board.index() > 0) {
        Some(board) => atlases::today(community, now).await?.heir(board),
        None => None,
    };
    Ok(heir.unwrap_or(BoardId::first(now.day)))
}

fn summary(snapshot: &Snapshot) -> Live {
    Live {
        board: snapshot.edition.id(),
        day: snapshot.edition.day(),
        revision: snapshot.stage.revision,
        drops: snapshot.tally.drops_since(Hour::FIRST),
        landings: Vec::new(),
        objects: Vec::new(),
    }
}
