//! Taking each fate in exactly once. Requests that show the outcome do a little of it, and the
//! hourly job the rest.

use std::collections::BTreeSet;

use grudgeball_core::Day;
use grudgeball_core::grudgeball::Credit;
use grudgeball_platform::{Community, Now, PlayerId};
use grudgeball_store::{Query, StoreError, Transaction};

use super::Grudgeball;
use super::cache::Lag;
use super::cards::Cards;
use super::fates::{self, Fate};
use super::fold::{Deed, Fold};
use super::ledger::Ledger;
use super::player::Player;
use super::snapshot::Snapshot;

type Result<T> = std::result::Result<T, StoreError>;

/// How many fates make a batch, and how many batches a request can afford.
const EFFORT: (usize, usize) = (32, 8);
/// Where each write is a remote call, and a transaction has five seconds.
const SLOW_EFFORT: (usize, usize) = (4, 1);

fn effort(community: &Community) -> (usize, usize) {
    if community.policy().has_slow_store { SLOW_EFFORT } else { EFFORT }
}

/// A fate that is about to be folded.
struct Pending {
    runner: PlayerId,
    fate: Fate,
    deeds: Vec<Deed>,
}

/// Folds the oldest fates, and those of `reader` however many wait ahead of them.
///
/// A failure is not the fault of the request that called this, so it only waits for the next.
pub(super) async fn catch_up(community: &Community, reader: Option<&PlayerId>) {
    let folding = &Grudgeball::of(community).folding;
    // If another request is at it, that one leaves little for this.
    let (_turn, batches) = match folding.try_lock() {
        Ok(turn) => (turn, effort(community).1),
        Err(_) => (folding.lock().await, 1),
    };
    for left in (0..batches).rev() {
        match fold_batch(community, reader.filter(|_| left == 0)).await {
            Ok(true) => {}
            Ok(false) => return,
            Err(error) => return tracing::warn!(%error, "feuds and careers are behind"),
        }
    }
}

/// Folds every fate, while it `has_time`.
pub(super) async fn fold_all(community: &Community, has_time: impl Fn() -> bool) -> Result<()> {
    while has_time() {
        let _turn = Grudgeball::of(community).folding.lock().await;
        if !fold_batch(community, None).await? {
            break;
        }
    }
    Ok(())
}

/// Returns whether there may be more.
async fn fold_batch(community: &Community, favoured: Option<&PlayerId>) -> Result<bool> {
    let now = community.now();
    let size = effort(community).0;
    let mut ids = community.read(fates::first_players(size)).await?;
    if ids.is_empty() {
        return Ok(false);
    }
    let is_full = ids.len() == size;
    ids.extend(favoured.filter(|id| !ids.contains(id)).cloned());
    let players = community.read(Vec::from_iter(ids.iter().map(Player::readable))).await?;

    let mut waiting = Vec::new();
    // Whoever is listed with no fate is gone or damaged, and is only taken off the list.
    let mut runners = BTreeSet::new();
    for (id, player) in ids.into_iter().zip(players) {
        let fates = player.map_or_else(Vec::new, |player| player.career.fates);
        if fates.is_empty() && Some(&id) != favoured {
            runners.insert(id.clone());
        }
        waiting.extend(fates.into_iter().map(|fate| (id.clone(), fate)));
    }
    let waiting_count = waiting.len();
    let mut batch = Vec::new();
    for (runner, fate) in choose(waiting, favoured, size) {
        runners.insert(runner.clone());
        batch.push(Pending { deeds: deeds(community, &fate, now).await?, runner, fate });
    }
    community.transact(|tx| attempt(community, tx, &runners, &batch, now)).await?;
    Ok(is_full || batch.len() < waiting_count)
}

/// So many fates, oldest first. A season's titles are read from the store, so its last fates go in
/// before the next one's.
fn choose(
    mut waiting: Vec<(PlayerId, Fate)>,
    favoured: Option<&PlayerId>,
    size: usize,
) -> Vec<(PlayerId, Fate)> {
    let first_week = waiting.iter().map(|(_, fate)| fate.day.monday()).min();
    waiting.retain(|(_, fate)| Some(fate.day.monday()) == first_week);
    waiting.sort_by_key(|(runner, fate)| (Some(runner) != favoured, fate.settled_ms));
    waiting.truncate(size);
    waiting.sort_by_key(|(_, fate)| fate.settled_ms);
    waiting
}

/// It takes each fate out of its runner's career, and so two folds of one fate conflict.
async fn attempt(
    community: &Community,
    mut tx: Transaction,
    runners: &BTreeSet<PlayerId>,
    batch: &[Pending],
    now: Now,
) -> Result<()> {
    let kept = || batch.iter().filter(|pending| now.keeps(pending.fate.day));
    let rolls = BTreeSet::from_iter(kept().flat_map(|it| it.fate.rolls(&it.deeds)));
    let planters = kept().flat_map(|pending| &pending.deeds).map(|deed| &deed.planter);
    let planters = BTreeSet::from_iter(planters.filter(|&id| !runners.contains(id)));
    let ledger = |id| Ledger::key(id).readable();
    // A planter's drops need not hold this up. Any other change of theirs touches their ledger.
    let query = (
        Vec::from_iter(runners.iter().map(|id| (Player::readable(id), ledger(id)))),
        Vec::from_iter(planters.iter().map(|id| (Player::readable(id).unwatched(), ledger(id)))),
        Vec::from_iter(rolls.iter().map(|roll| roll.victims())),
    );
    let (running, planting, victims) = tx.read(query).await?;

    let first_day = kept().map(|pending| pending.fate.day).min().unwrap_or(now.day);
    let mut fold = Fold::default();
    fold.rolls.extend(rolls.into_iter().zip(victims));
    for (player, ledger) in running.into_iter().chain(planting) {
        if let Some(player) = player.filter(|player| !player.account.is_erased()) {
            let ledger = ledger.unwrap_or_else(|| Ledger::new(community, &player, first_day));
            fold.players.insert(player.id().clone(), (player, ledger));
        }
    }
    close_seasons(&mut tx, &mut fold, first_day.monday()).await?;
    read_cards(&mut tx, &mut fold, batch, first_day).await?;
    for Pending { runner, fate, deeds } in batch {
        if fold.take(runner, fate) && now.keeps(fate.day) {
            fold.apply(runner, fate, deeds);
        }
    }
    for id in runners {
        match fold.players.get_mut(id) {
            Some((player, _)) => {
                player.save(community, &mut tx);
                fates::list(&mut tx, id, &player.career.fates);
            }
            None => fates::list(&mut tx, id, &[]),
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

/// A planter's other rivals matter only if a death may be a revenge, and are read only then.
async fn read_cards(
    tx: &mut Transaction,
    fold: &mut Fold,
    batch: &[Pending],
    first_day: Day,
) -> Result<()> {
    let ledger = |id| fold.players.get(id).map(|(_, ledger)| ledger);
    let mut rivals = Vec::new();
    for Pending { runner, deeds, .. } in batch {
        let victim = ledger(runner).map(|ledger| ledger.tag);
        for Deed { planter, .. } in deeds.iter().filter(|deed| deed.credit == Credit::Kill) {
            let leaders = ledger(planter).into_iter().flat_map(|it| it.leaders(first_day));
            let leaders = Vec::from_iter(leaders.map(|rival| rival.tag));
            // The victim may also take the lead within this batch.
            let has_run = batch.iter().any(|pending| pending.runner == *planter);
            if has_run || victim.is_some_and(|victim| leaders.contains(&victim)) {
                rivals.extend(leaders);
            }
        }
    }
    if !rivals.is_empty() {
        fold.cards = tx.read(Cards::of(rivals).unwatched()).await?;
    }
    fold.players.values().for_each(|(player, ledger)| fold.cards.add(&player.account, ledger));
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
