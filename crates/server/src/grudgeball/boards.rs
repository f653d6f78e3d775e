//! Showing a board.

use std::sync::Arc;

use axum::http::HeaderMap;
use axum::response::Response;
use grudgeball_core::Hour;
use grudgeball_core::grudgeball::{BoardId, Revision, Stage, wire};
use grudgeball_platform::http::Prepared;
use grudgeball_platform::{Community, Result};
use grudgeball_store::StoreError;

use super::cache::Lag;
use super::jobs;
use super::refusals::unknown_board;
use super::snapshot::Snapshot;
use super::tally::Trail;

/// A board at one of its revisions.
pub(super) struct Shown {
    snapshot: Arc<Snapshot>,
    /// `None` for the latest, whose answer is kept.
    earlier: Option<(Hour, Stage)>,
}

impl Shown {
    pub(super) fn respond(&self, request: &HeaderMap) -> Response {
        let Self { snapshot, earlier } = self;
        let (prepared, hour, stage) = match earlier {
            Some((hour, stage)) => (&Prepared::default(), *hour, stage),
            None => (&snapshot.prepared, snapshot.hour, &snapshot.stage),
        };
        prepared.respond(request, || wire::BoardAnswer { board: describe(snapshot, hour, stage) })
    }
}

/// A board, by default today's first: as it is now, as it ended, or at a revision that has been live.
pub(super) async fn show(
    community: &Community,
    id: Option<BoardId>,
    revision: Option<Revision>,
) -> Result<Shown> {
    let now = community.now();
    let id = id.unwrap_or(BoardId::first(now.day));
    // A feed card cannot wait for other players' runs.
    if !community.policy().has_slow_store {
        jobs::catch_up(community, now).await;
    }
    // Another server may have made a revision that this one's snapshot has yet to see.
    for lag in [Lag::Second, Lag::None] {
        let Some(snapshot) = Snapshot::of(community, id, now, lag).await? else { break };
        let Some(revision) = revision.filter(|&revision| revision != snapshot.stage.revision)
        else {
            return Ok(Shown { snapshot, earlier: None });
        };
        let earlier = snapshot.stage_of(revision).filter(|(hour, _)| *hour <= snapshot.hour);
        if earlier.is_some() {
            return Ok(Shown { snapshot, earlier });
        }
    }
    Err(unknown_board())
}

/// Today's board as a value.
pub async fn today(community: &Community) -> Result<wire::Board> {
    let snapshot = Snapshot::today(community, community.now(), Lag::Second).await?;
    Ok(describe(&snapshot, snapshot.hour, &snapshot.stage))
}

/// The board on which a run fell, as a value.
pub async fn of_run(community: &Community, run: &wire::Replay) -> Result<wire::Board> {
    let snapshot = Snapshot::of(community, run.board, community.now(), Lag::Second).await?;
    let snapshot = snapshot.ok_or_else(unknown_board)?;
    let stage = snapshot.stage_of(run.revision).filter(|(hour, _)| *hour <= snapshot.hour);
    stage.map(|(hour, stage)| describe(&snapshot, hour, &stage)).ok_or_else(unknown_board)
}

fn describe(snapshot: &Snapshot, hour: Hour, stage: &Stage) -> wire::Board {
    wire::Board {
        day_number: snapshot.place.number,
        boards: snapshot.place.boards,
        active_hour: hour.get(),
        trails: snapshot.tally.trails.iter().map(Trail::to_wire).collect(),
        drops: snapshot.tally.drops_since(Hour::FIRST),
        ..wire::Board::new(&snapshot.edition, stage, |placed| snapshot.describe(placed))
    }
}

/// Today's number: 1 on the community's first day.
pub(crate) async fn day_number(community: &Community) -> Result<i32, StoreError> {
    Ok(Snapshot::today(community, community.now(), Lag::HalfMinute).await?.place.number)
}
