//! Showing a board.

use std::sync::Arc;

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::{BoardId, Revision, Stage, wire};
use grudgeball_platform::http::{Prepared, TakesGzip};
use grudgeball_platform::{Community, Now, Result};
use grudgeball_store::StoreError;

use super::cache::{self, Lag, Room};
use super::freshness::Freshness;
use super::jobs;
use super::refusals::unknown_board;
use super::snapshot::{self, Snapshot};
use super::tally::Trail;

/// The answer for a board's latest revision. It takes an eighth of the memory of a snapshot, so it
/// is all that is kept of most boards that are only being looked at.
pub(super) struct Latest {
    hour: Hour,
    revision: Revision,
    freshness: Freshness,
    answer: Prepared,
}

/// A board, by default today's first: as it is now, as it ended, or at a revision that has been live.
pub(super) async fn show(
    community: &Community,
    id: Option<BoardId>,
    revision: Option<Revision>,
    gzip: TakesGzip,
) -> Result<Prepared> {
    let now = community.now();
    let id = id.unwrap_or(BoardId::first(now.day));
    // A feed card cannot wait for other players' runs.
    if !community.policy().has_slow_store {
        jobs::catch_up(community, now).await;
    }
    match latest(community, id, now, gzip).await? {
        Some(latest) if revision.is_none_or(|it| it == latest.revision) => {
            Ok(latest.answer.clone())
        }
        _ => Box::pin(prepare(community, id, revision, now, gzip)).await,
    }
}

/// `None` if the board is not compiled.
async fn latest(
    community: &Community,
    id: BoardId,
    now: Now,
    gzip: TakesGzip,
) -> Result<Option<Arc<Latest>>, StoreError> {
    let Some(hour) = snapshot::hour_of(id, now).filter(|_| id.day() <= now.day) else {
        return Ok(None);
    };
    let generation = cache::current(community, Lag::Second).await?;
    let shelf = if gzip.0 { &generation.gzipped } else { &generation.plain };
    let known = || shelf.get(id).filter(|known| known.hour == hour);
    if let Some(known) = known().filter(|it| it.freshness.is_within(community, Lag::Second)) {
        return Ok(Some(known));
    }
    let refill = async {
        let _refilling = shelf.refilling(id).await;
        if let Some(known) = known()
            && known.freshness.holds(community, Lag::Second).await?
        {
            return Ok(Some(known));
        }
        let snapshot = Snapshot::load(community, id, now, Lag::Second, Room::Spare).await?;
        let latest = snapshot.map(|snapshot| Latest {
            hour,
            revision: snapshot.stage.revision,
            freshness: snapshot.freshness.clone(),
            answer: answer(&snapshot, hour, &snapshot.stage, gzip),
        });
        Ok(latest.map(Arc::new).inspect(|latest| shelf.put(id, latest.clone(), Room::Any)))
    };
    Box::pin(refill).await
}

/// The answer for an earlier revision, or for a board that has yet to be compiled.
async fn prepare(
    community: &Community,
    id: BoardId,
    revision: Option<Revision>,
    now: Now,
    gzip: TakesGzip,
) -> Result<Prepared> {
    // Another server may have made a revision that this one's snapshot has yet to see.
    for lag in [Lag::Second, Lag::None] {
        let Some(snapshot) = Snapshot::of(community, id, now, lag).await? else { break };
        let stage = snapshot.stage_of(revision.unwrap_or(snapshot.stage.revision));
        if let Some((hour, stage)) = stage.filter(|(hour, _)| *hour <= snapshot.hour) {
            return Ok(answer(&snapshot, hour, &stage, gzip));
        }
    }
    Err(unknown_board())
}

fn answer(snapshot: &Snapshot, hour: Hour, stage: &Stage, gzip: TakesGzip) -> Prepared {
    Prepared::new(wire::BoardAnswer { board: describe(snapshot, hour, stage) }, gzip)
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
