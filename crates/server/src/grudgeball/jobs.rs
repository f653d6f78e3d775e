//! Work that is due by the clock. A job is a convenience: requests do whatever it left undone.

use std::sync::atomic::{AtomicI64, Ordering};

use grudgeball_core::grudgeball::BoardId;
use grudgeball_platform::{Community, Now, PlayerId};
use grudgeball_store::StoreError;

use super::cache::{self, Lag};
use super::player::Player;
use super::settlement::{self, open_runs};
use super::snapshot::Snapshot;
use super::{Grudgeball, atlases, compile, folding, postings, sheet};

const HOUR_MS: i64 = 3_600_000;
/// How many players one batch settles: few enough that a request can afford it.
const BATCH_PLAYERS: u64 = 8;
/// How many boards one read asks after.
const BATCH_BOARDS: usize = 64;
/// A job leaves the rest to requests and to the next job after this long. Reddit allows 30 s.
const JOB_BUDGET_MS: i64 = 20_000;

/// The hour, counted from the epoch, in which this process last found no run overdue.
#[derive(Default)]
pub(super) struct SweptHour(AtomicI64);

/// Settles overdue runs, brings the ladders up to date, makes the boards of a new day, and folds
/// fates. An hour's objects need no write to go live.
pub(super) async fn run(community: &Community) -> Result<(), StoreError> {
    let now = community.now();
    let started = community.clock().stopwatch();
    let has_time = || cache::is_within(community, started, JOB_BUDGET_MS);
    Snapshot::today(community, now, Lag::None).await?;
    while sweep(community, now).await? && has_time() {}
    postings::post_all(community, now, has_time).await?;

    let atlas = atlases::today(community, now).await?;
    if let Some(floor) = atlas.floor(2) {
        Snapshot::of(community, floor, now, Lag::HalfMinute).await?;
    }
    let boards: Vec<BoardId> = atlas.boards().skip(1).collect();
    for batch in boards.chunks(BATCH_BOARDS).take_while(|_| has_time()) {
        let seals = Vec::from_iter(batch.iter().map(|&id| sheet::compiled(id).exists()));
        for (&id, is_compiled) in batch.iter().zip(community.read(seals).await?) {
            if !is_compiled && has_time() {
                compile::ensure(community, id, now).await?;
            }
        }
    }
    folding::fold_all(community, has_time).await
}

/// Settles a batch of overdue runs, unless this process has found none left in this hour. A
/// failure is not the fault of the request that called this, so it only waits for the next.
pub(super) async fn catch_up(community: &Community, now: Now) {
    let swept = &Grudgeball::of(community).swept.0;
    let hour = now.ms.div_euclid(HOUR_MS);
    if swept.load(Ordering::Relaxed) == hour || swept.swap(hour, Ordering::Relaxed) == hour {
        return;
    }
    match Box::pin(sweep(community, now)).await {
        Ok(false) => return,
        Ok(true) => {}
        Err(error) => tracing::warn!(%error, "overdue runs are still open"),
    }
    swept.store(0, Ordering::Relaxed);
}

/// Settles a batch. Returns whether there may be more.
async fn sweep(community: &Community, now: Now) -> Result<bool, StoreError> {
    community.refresh_uptime().await?;
    let mut overdue = community.read(open_runs().range(0, BATCH_PLAYERS)).await?;
    overdue.retain(|&(_, due_ms)| due_ms <= now.ms);
    let is_full = overdue.len() as u64 == BATCH_PLAYERS;
    for (id, _) in overdue {
        match sweep_player(community, &id.clone().into(), now).await {
            Err(error @ StoreError::Corrupt(_)) => {
                tracing::error!(player = id, %error, "passing over a player's overdue runs");
                community.write(|tx| tx.remove(&open_runs(), id.clone())).await?;
            }
            swept => _ = swept?,
        }
    }
    Ok(is_full)
}

/// Settles a player's overdue runs, and gives their record as it then is.
pub(super) async fn sweep_player(
    community: &Community,
    id: &PlayerId,
    now: Now,
) -> Result<Option<Player>, StoreError> {
    let sweep = community.transact(|mut tx| async move {
        let player = tx.read(Player::stored(id)).await?;
        let Some(mut player) = player.filter(|player| !player.account.is_erased()) else {
            tx.remove(&open_runs(), id.to_string());
            return Ok(None);
        };
        if settlement::settle_overdue(community, &mut tx, &mut player, now).await? {
            player.save(community, &mut tx);
        }
        // Even if nothing was settled, an outage may have given a run more time.
        settlement::remind(community, &mut tx, &player);
        Ok(Some(player))
    });
    sweep.await
}
