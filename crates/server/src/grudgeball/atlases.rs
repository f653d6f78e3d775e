//! Which boards a day has. The first request of a day draws that up, which ends planting for it.

use std::sync::Arc;

use grudgeball_core::grudgeball::{Atlas, BoardId};
use grudgeball_core::{Day, KEPT_DAYS};
use grudgeball_platform::{Community, Now};
use grudgeball_store::{Query, StoreError, Transaction, Value};

use super::cache::{self, Lag, Room};
use super::{census, compile, rankings, sheet};

type Result<T> = std::result::Result<T, StoreError>;

pub(super) fn key(day: Day) -> Value<Atlas> {
    Value::new(format!("gb:{day}:atlas"))
}

/// Never call this inside a transaction.
pub(super) async fn today(community: &Community, now: Now) -> Result<Arc<Atlas>> {
    let vanished = || StoreError::Unavailable("today's boards vanished once listed".into());
    of(community, now.day, now).await?.ok_or_else(vanished)
}

/// `None` for a day that is to come or forgotten, or for which nobody planted and on which nobody
/// came. Never call this inside a transaction.
pub(super) async fn of(community: &Community, day: Day, now: Now) -> Result<Option<Arc<Atlas>>> {
    if day > now.day || !now.keeps(day) {
        return Ok(None);
    }
    let generation = cache::current(community, Lag::HalfMinute).await?;
    let load = async { Box::pin(ensure(community, day, now)).await };
    generation.atlases.get_or_load(BoardId::first(day), load, |_| true, Room::Any).await
}

/// Tomorrow's boards so far. The first is always among them.
pub(super) async fn tomorrows_boards(community: &Community, now: Now) -> Result<Vec<BoardId>> {
    let day = now.day.next();
    let mut planted = community.read(census::of(day)).await?.planted;
    planted.entry(0).or_default();
    Ok(planted.into_keys().map(|index| BoardId::new(day, index)).collect())
}

/// Every board that players can load or plant on, from tomorrow's back.
pub(super) async fn kept_boards(community: &Community, now: Now) -> Result<Vec<BoardId>> {
    today(community, now).await?;
    let days: Vec<_> = now.stored_days().filter(|&day| now.keeps(day)).collect();
    let atlases = community.read(Vec::from_iter(days.iter().copied().map(key))).await?;
    let mut boards = tomorrows_boards(community, now).await?;
    for (day, atlas) in days.into_iter().zip(atlases) {
        boards.extend(atlas.unwrap_or_else(|| Atlas::single(day, &[])).boards());
    }
    Ok(boards)
}

/// Stores an atlas, and readies the keys that its day's runs will write.
pub(super) fn store(community: &Community, tx: &mut Transaction, atlas: &Atlas, now: Now) {
    tx.overwrite(&key(atlas.day()), atlas, Some(now.ttl_s(atlas.day())));
    census::open(tx, atlas.day(), now);
    rankings::open(tx, atlas.day(), now);
    cache::note_edit(community, tx);
}

async fn ensure(community: &Community, day: Day, now: Now) -> Result<Option<Atlas>> {
    if let Some(atlas) = community.read(key(day)).await? {
        return Ok(Some(atlas));
    }
    let first = BoardId::first(day);
    let query = (sheet::compiled(first).exists(), sheet::queue(first).exists(), census::of(day));
    let ((is_compiled, is_queued, census), first_day) =
        community.read((query, compile::first_day())).await?;
    if day < now.day && !is_compiled && !is_queued && census.planted.is_empty() {
        return Ok(None);
    }
    let earlier = (1..=KEPT_DAYS).map(|age| day.plus(-age));
    let earlier = Vec::from_iter(earlier.filter(|&day| first_day.is_some_and(|it| day >= it)));
    // A board that was compiled with no atlas is its day's only one, and follows on from nothing.
    let previous = &if is_compiled { None } else { latest(community, &earlier, now).await? };
    let played = Vec::from_iter(earlier.iter().map(|&day| rankings::was_played(day)));
    let played = earlier.into_iter().zip(community.read(played).await?);
    let played = &Vec::from_iter(played.filter_map(|(day, was_played)| was_played.then_some(day)));

    let draw_up = community.transact(|mut tx| async move {
        let before = previous.as_ref().map(|atlas| census::of(atlas.day()).unwatched());
        let (stored, census, mut before) = tx.read((key(day), census::of(day), before)).await?;
        // A drop on a day's only board spares itself the note.
        if let Some((only, before)) = previous.as_ref().zip(before.as_mut())
            && only.is_single()
            && played.contains(&only.day())
        {
            before.played.insert(0);
        }
        Ok(Some(stored.unwrap_or_else(|| {
            let atlas = Atlas::new(day, &census, previous.as_ref().zip(before.as_ref()), played);
            store(community, &mut tx, &atlas, now);
            atlas
        })))
    });
    draw_up.await
}

/// The atlas of the first of `days` that has one.
async fn latest(community: &Community, days: &[Day], now: Now) -> Result<Option<Atlas>> {
    for &day in days.iter().filter(|&&day| now.keeps(day)) {
        if let Some(atlas) = Box::pin(ensure(community, day, now)).await? {
            return Ok(Some(atlas));
        }
    }
    Ok(None)
}
