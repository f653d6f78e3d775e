//! The Grudge Report: what became of a player's stakes.

use std::collections::HashMap;

use futures_util::future::try_join_all;
use grudgeball_core::grudgeball::wire::{Report, Reports};
use grudgeball_core::grudgeball::{Inputs, Side, demo, words};

use super::career::{News, Stake};
use super::snapshot::{Lag, Snapshot};
use super::{jobs, ladders, me};
use crate::community::Now;
use crate::players::Player;
use crate::refusal::Result;
use crate::store::StoreError;
use crate::transaction::Plan;
use crate::{Caller, Community, Refusal, keys};

pub(crate) async fn show(community: &Community, caller: &Caller) -> Result<Reports> {
    let now = community.now();
    jobs::catch_up(community, now).await;
    let mut reports = gather(community, caller, now).await?;
    let mut last_ranks = HashMap::new();
    for report in reports.iter_mut().filter(|report| !report.backed) {
        if let Some(rank) = report.rank.map(u64::cast_signed) {
            let last_rank = last_ranks.insert(report.object.kind.side(), rank);
            report.rank_change = last_rank.map(|last_rank| last_rank - rank);
        }
    }
    reports.reverse();
    let is_demo = Snapshot::today(community, now, Lag::Second).await?.edition.is_demo();
    Ok(Reports { reports, sample: is_demo.then(|| demo::report(now.day)) })
}

/// Marks the reports that there are now as seen. A live one is news again once it is final.
pub(crate) async fn mark_seen(community: &Community, caller: &Caller) -> Result<()> {
    let unseen = &mut gather(community, caller, community.now()).await?;
    unseen.retain(|report| !report.seen);
    if unseen.is_empty() {
        return Ok(());
    }
    let (watched, reads, unseen) =
        ([keys::player(&caller.id)], [Player::read(&caller.id)], &*unseen);
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let mut player = Player::acting(&mut replies, caller)?;
        for stake in player.grudgeball.stakes_mut() {
            let report = unseen.iter().find(|report| report.object.id == stake.object);
            stake.seen = stake.seen.max(report.map(|report| news(report.is_final)));
        }
        Ok::<_, Refusal>(Plan { answer: (), writes: vec![player.save(community)] })
    });
    done.await.map(drop)
}

/// A report for each stake whose object has gone live and is not purged, oldest first.
async fn gather(community: &Community, caller: &Caller, now: Now) -> Result<Vec<Report>> {
    let player = me::load(community, Some(caller), now).await?.ok_or_else(Refusal::anonymous)?;
    let reports = player.grudgeball.stakes().map(|stake| async move {
        let day = stake.object.day;
        let snapshot = Snapshot::of(community, day, now, Lag::for_standings(day, now)).await?;
        Ok::<_, StoreError>(snapshot.and_then(|snapshot| report(&snapshot, stake, now)))
    });
    let reports = Vec::from_iter(reports);
    Ok(try_join_all(reports).await?.into_iter().flatten().collect())
}

fn report(snapshot: &Snapshot, stake: Stake, now: Now) -> Option<Report> {
    let placed = snapshot.stage.objects.iter().find(|placed| placed.id == stake.object)?;
    let (day, object, side) =
        (placed.id.day, snapshot.describe(placed), placed.piece.kind().side());
    let drops = snapshot.tally.drops_since(placed.release_hour);
    let per_hundred = match side {
        Side::Neutral => {
            per_hundred(snapshot.kicks(placed.cell).into(), Inputs::all_blind().count() as u64)
        }
        Side::Menace | Side::Angel => per_hundred(object.kills + object.saves, drops),
    };
    let planter = snapshot.labels.get(placed.id)?.planter.as_str();
    let row = ladders::builders(snapshot, side).into_iter().find(|row| row.player_id == planter);
    let is_final = day < now.day;
    Some(Report {
        day,
        headline: words::headline(&object, stake.backed, is_final, per_hundred),
        object,
        is_final,
        seen: stake.seen >= Some(news(is_final)),
        rank: row.map(|row| row.rank),
        rank_change: None,
        per_hundred,
        drops,
        backed: stake.backed,
    })
}

fn news(is_final: bool) -> News {
    if is_final { News::Final } else { News::Live }
}

/// Rounded half up, and 0 of none.
fn per_hundred(part: u64, whole: u64) -> u32 {
    (100 * part + whole / 2).checked_div(whole).map_or(0, |share| share as u32)
}
