//! The second call of a drop: its result.

use std::sync::atomic::Ordering;

use grudgeball_core::grudgeball::{BoardId, Claim, rules, wire};
use grudgeball_core::wire::Code;
use grudgeball_platform::{Caller, Community, Now, PlayerId, Refusal, Result};
use grudgeball_store::Sum;

use super::cache::Lag;
use super::player::Player;
use super::refusals::unknown_run;
use super::runs::Ending;
use super::settlement::{self, ClientReport, RunBoard, Settled};
use super::snapshot::Snapshot;
use super::{Grudgeball, atlases};

/// Replays a run and records it, once. Also gives the board on which it fell.
///
/// The player's other runs stay open even if overdue: a client that was cut off may be about to
/// send their results too.
pub(super) async fn settle(
    community: &Community,
    caller: &Caller,
    request: wire::ResultRequest,
) -> Result<(wire::ResultAnswer, BoardId)> {
    let now = community.now();
    let claim = &request.claim.unwrap_or_default();
    if !claim.is_within_limits() {
        let message = format!(
            "A claim has at most {} points and {} events.",
            Claim::MAX_POINTS,
            Claim::MAX_EVENTS
        );
        return Err(Refusal::new(Code::BadRequest, message));
    }
    let run_id = &request.run_id;
    let report = ClientReport { nudges: &request.nudges, claim };
    let atlas = &atlases::today(community, now).await?;
    let settle = community.transact(|mut tx| async move {
        let mut player = Player::read(community, &mut tx, caller).await?;
        let index = player.career.find_run(run_id).ok_or_else(unknown_run)?;
        let record = &player.career.runs[index];
        let board =
            RunBoard::load(community, record.start(), now).await?.ok_or_else(unknown_run)?;
        let is_new = record.ending.is_none();
        let settled = if let Some(mut ending) = record.ending {
            if ending.verdict.is_overdue() {
                ending.marbles_left = player.career.marbles_left(now.day);
            }
            Settled { ending, kills: None }
        } else {
            check_nudges(record.floor(), report)?;
            let settled = board.settle(community, &mut tx, &mut player, index, Some(report), now);
            settlement::save(community, &mut tx, &mut player);
            settled
        };
        let record = &player.career.runs[index];
        Ok::<_, Refusal>((settled, board, record.total(), record.next_floor(atlas), is_new))
    });
    let (Settled { ending, kills }, board, total, next, is_new) = settle.await?;
    Grudgeball::of(community).drops.fetch_add(is_new.into(), Ordering::Relaxed);
    let Ending { outcome, score, depth, coins, marbles_left, verdict, .. } = ending;
    let id = board.snapshot.edition.id();
    let answer = wire::ResultAnswer {
        outcome,
        score,
        total,
        next,
        depth,
        coins,
        killer: killer(community, &caller.id, ending, board, kills, now).await?,
        marbles_left,
        expired: verdict.is_overdue(),
    };
    Ok((answer, id))
}

fn check_nudges(floor: u8, report: ClientReport<'_>) -> Result<()> {
    let allowed = rules::nudges(floor);
    if report.nudges.as_slice().len() > allowed {
        let message = format!("That is too many nudges: floor {floor} allows {allowed}.");
        return Err(Refusal::new(Code::BadRequest, message));
    }
    Ok(())
}

/// The killer with this kill counted.
async fn killer(
    community: &Community,
    player: &PlayerId,
    ending: Ending,
    RunBoard { snapshot, stage, .. }: RunBoard,
    kills: Option<Sum>,
    now: Now,
) -> Result<Option<wire::Object>> {
    let Some(placed) = ending.killer.and_then(|cell| stage.object_at(cell)) else {
        return Ok(None);
    };
    if let Some(kills) = kills.and_then(|kills| kills.get()) {
        return Ok(Some(wire::Object { kills: kills.unsigned_abs(), ..snapshot.describe(placed) }));
    }
    let is_own = snapshot.names.is_by(placed.id, player);
    let latest =
        Snapshot::compiled(community, snapshot.edition.id(), now, Lag::FreshCounts).await?;
    let mut killer = latest.unwrap_or(snapshot).describe(placed);
    // A shadowed run must be answered like any other.
    killer.kills += u64::from(ending.verdict.is_shadowed() && !is_own);
    Ok(Some(killer))
}
