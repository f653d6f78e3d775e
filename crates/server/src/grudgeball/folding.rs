//! Taking each fate in exactly once. Requests that show the outcome do a little of it, and the
//! hourly job the rest.

use std::collections::BTreeSet;

use grudgeball_core::Day;
use grudgeball_core::grudgeball::Credit;
use grudgeball_platform::{Community, Now};
use grudgeball_store::{Query, StoreError, Transaction};

use super::Grudgeball;
use super::cache::Lag;
use super::fates::{self, Fate, Pending};
use super::fold::{Deed, Fold};
use super::ledger::Ledger;
use super::player::Player;
use super::snapshot::Snapshot;

type Result<T> = std::result::Result<T, StoreError>;

/// How many fates make a batch, and how many batches a request can afford.
const EFFORT: (u64, usize) = (32, 8);
/// Where each write is a remote call, and a transaction has five seconds.
const SLOW_EFFORT: (u64, usize) = (4, 1);

fn effort(community: &Community) -> (u64, usize) {
    if community.policy().has_slow_store { SLOW_EFFORT } else { EFFORT }
}

/// A failure is not the fault of the request that called this, so it only waits for the next.
pub(super) async fn catch_up(community: &Community) {
    let folding = &Grudgeball::of(community).folding;
    // If another request is at it, this one only waits for that.
    let Ok(_turn) = folding.try_lock() else { return drop(folding.lock().await) };
    for _ in 0..effort(community).1 {
        match fold_batch(community).await {
            Ok(true) => {}
            Ok(false) => return,
            Err(error) => return tracing::warn!(%error, "feuds and careers are behind"),
        }
    }
}

/// Folds as many fates as wait now, while it `has_time`.
pub(super) async fn fold_all(community: &Community, has_time: impl Fn() -> bool) -> Result<()> {
    let waiting = community.read(fates::count()).await?;
    for _ in (0..waiting).take_while(|_| has_time()) {
        let _turn = Grudgeball::of(community).folding.lock().await;
        if !fold_batch(community).await? {
            break;
        }
    }
    Ok(())
}

/// Returns whether there may be more.
async fn fold_batch(community: &Community) -> Result<bool> {
    let now = community.now();
    let size = effort(community).0;
    let mut batch = community.read(fates::pending(0, size)).await?;
    let is_full = batch.len() as u64 == size;
    // A season's titles are read from the store, so its last fates go in before the next one's.
    let week = |pending: &Pending| pending.fate.as_ref().map(|fate| fate.day.monday());
    let Some(first_week) = batch.first().map(week) else { return Ok(false) };
    let later = batch.split_off(batch.iter().take_while(|it| week(it) == first_week).count());

    let mut work = Vec::new();
    for pending in &batch {
        let fate = pending.fate.as_ref().filter(|fate| now.keeps(fate.day));
        work.push(match fate {
            Some(fate) => Some((fate, deeds(community, fate, now).await?)),
            None => None,
        });
    }
    let (batch, work) = (&batch, &work);
    community.transact(|tx| attempt(community, tx, batch, work, now)).await?;
    Ok(is_full || !later.is_empty())
}

/// Each fold writes the ledger of each fate's player, and so two folds of one fate conflict.
async fn attempt(
    community: &Community,
    mut tx: Transaction,
    batch: &[Pending],
    work: &[Option<(&Fate, Vec<Deed>)>],
    now: Now,
) -> Result<()> {
    let mut ids = BTreeSet::new();
    let mut rolls = BTreeSet::new();
    for (fate, deeds) in work.iter().flatten() {
        ids.extend(deeds.iter().map(|deed| &deed.planter).chain([&fate.player]));
        rolls.extend(fate.rolls(deeds));
    }
    // A drop changes an account, so none is watched. Any other change also touches its ledger.
    let players =
        ids.iter().map(|id| (Player::readable(id).unwatched(), Ledger::key(id).readable()));
    let query = (
        Vec::from_iter(players),
        Vec::from_iter(rolls.iter().map(|roll| roll.victims())),
        Vec::from_iter(batch.iter().map(Pending::is_waiting)),
    );
    let (players, victims, is_waiting) = tx.read(query).await?;

    let first_day = work.iter().flatten().map(|(fate, _)| fate.day).min().unwrap_or(now.day);
    let mut fold = Fold::default();
    fold.rolls.extend(rolls.into_iter().zip(victims));
    for (player, ledger) in players {
        if let Some(player) = player.filter(|player| !player.account.is_erased()) {
            let ledger = ledger.unwrap_or_else(|| Ledger::new(community, &player, first_day));
            fold.players.insert(player.id().clone(), (player, ledger));
        }
    }
    close_seasons(&mut tx, &mut fold, first_day.monday()).await?;
    for ((pending, work), _) in batch.iter().zip(work).zip(is_waiting).filter(|it| it.1) {
        pending.remove(&mut tx);
        if let Some((fate, deeds)) = work {
            fold.apply(fate, deeds);
        }
    }
    fold.store(community, &mut tx, now);
    Ok(())
}

/// Gives each player whose season ended before this Monday their title, if they earned one.
async fn close_seasons(tx: &mut Transaction, fold: &mut Fold, monday: Day) -> Result<()> {
    let mut closing = Vec::new();
    for (_, ledger) in fold.players.values_mut() {
        if let Some(season) = ledger.season.take_if(|season| season.monday < monday) {
            closing.push((season.title(ledger.tag).unwatched(), ledger));
        }
    }
    let (titles, ledgers): (Vec<_>, Vec<_>) = closing.into_iter().unzip();
    if !titles.is_empty() {
        for (title, ledger) in tx.read(titles).await?.into_iter().zip(ledgers) {
            title.into_iter().for_each(|title| ledger.add_title(title));
        }
    }
    Ok(())
}

/// What the players' objects earned from a fate. One that was purged since earns nothing.
async fn deeds(community: &Community, fate: &Fate, now: Now) -> Result<Vec<Deed>> {
    let Some(board) = Snapshot::compiled(community, fate.board(), now, Lag::StaleCounts).await?
    else {
        return Ok(Vec::new());
    };
    let kills = fate.kills.iter().map(|slot| (slot, Credit::Kill));
    let credits = kills.chain(fate.saves.iter().map(|slot| (slot, Credit::Save)));
    let deeds = credits.filter_map(|(&slot, credit)| {
        let placed = board.edition.objects().find(|placed| placed.slot == slot)?;
        let planter = board.names.label(placed.id)?.known_planter()?.clone();
        Some(Deed { planter, placed, credit })
    });
    Ok(deeds.collect())
}
