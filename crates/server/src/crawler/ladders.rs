//! A ladder for each thread and count of floors.

use grudgeball_core::crawler::Run;
use grudgeball_core::crawler::wire::{Rung, ThreadLadder};
use serde::{Deserialize, Serialize};

use super::career::Career;
use super::threads;
use crate::players::{self, FORMER_PLAYER};
use crate::refusal::Result;
use crate::store::{Key, Read, StoreError, Write};
use crate::{Caller, Community, PlayerId, keys};

const TOP_RUNGS: u64 = 10;
/// A player leaves the ladder that they played longest ago, to keep their record small.
const MAX_ENTRIES: usize = 100;
const TICK_BITS: u32 = 32;

/// A player's place on one ladder.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    ladder: Key,
    score: i64,
}

impl Entry {
    pub(super) fn remove(&self, id: &PlayerId) -> Write {
        Write::SortedRemove(self.ladder.clone(), id.to_string())
    }
}

/// The floors, negated, above the time. So the deepest comes first, and of equals the quickest.
fn score(run: &Run) -> i64 {
    i64::from(run.tally.ticks) - (i64::from(run.floors_cleared()) << TICK_BITS)
}

/// Enters a ranked run that has just cleared a floor, unless the player has done better.
pub(super) async fn enter(
    community: &Community,
    id: &PlayerId,
    career: &mut Career,
    thread: &str,
    run: &Run,
) -> Result<Vec<Write>, StoreError> {
    let ladder = keys::thread_ladder(thread, run.floors());
    let reads =
        [Read::SortedCount(ladder.clone()), Read::SortedRank(ladder.clone(), id.to_string())];
    let mut replies = community.read(&reads).await?;
    let (is_new, is_on_it) = (replies.next()?.count()? == 0, replies.next()?.rank()?.is_some());

    let earlier = career.entries.iter().position(|entry| entry.ladder == ladder);
    let earlier = earlier.and_then(|index| career.entries.remove(index)).filter(|_| is_on_it);
    let score = earlier.map_or(0, |entry| entry.score).min(score(run));
    let mut writes = vec![Write::SortedAdd(ladder.clone(), id.to_string(), score)];
    // It names its players, so where they expire it is never renewed, and starts afresh.
    let ttl_s = community.host.retention_s().filter(|_| is_new);
    writes.extend(ttl_s.map(|ttl_s| Write::Expire(ladder.clone(), ttl_s)));
    if career.entries.len() == MAX_ENTRIES {
        writes.extend(career.entries.pop_front().map(|oldest| oldest.remove(id)));
    }
    career.entries.push_back(Entry { ladder, score });
    Ok(writes)
}

pub(crate) async fn show(
    community: &Community,
    caller: Option<&Caller>,
    thread: &str,
    floors: Option<u8>,
) -> Result<ThreadLadder> {
    let thread = threads::load(community, thread).await?;
    let key = keys::thread_ladder(&thread.id, floors.unwrap_or(thread.dungeon().floors()));
    let mut reads = vec![Read::SortedRange { key: key.clone(), start: 0, count: TOP_RUNGS }];
    if let Some(Caller { id, .. }) = caller {
        reads.extend([Read::SortedRank(key.clone(), id.to_string()), Career::read(id)]);
    }
    let mut replies = community.read(&reads).await?;
    let top = (0..).zip(replies.members()?).map(|(rank, (id, score))| (rank, id.into(), score));
    let top: Vec<(u64, PlayerId, i64)> = top.collect();
    let mut own = None;
    if let Some(caller) = caller
        && let Some(rank) = replies.next()?.rank()?
    {
        let entry = Career::take(&mut replies)?.entries.into_iter().find(|it| it.ladder == key);
        own = entry.map(|entry| (rank, caller.id.clone(), entry.score));
    }

    let ids: Vec<_> = top.iter().chain(&own).map(|(_, id, _)| id).collect();
    let players = players::load_all(community, ids).await?;
    let rung = |(rank, id, score): (u64, PlayerId, i64)| Rung {
        rank: rank + 1,
        name: players.get(&id).map_or(FORMER_PLAYER, |player| player.shown_name()).to_owned(),
        player_id: id.to_string(),
        floors_cleared: (score >> TICK_BITS).unsigned_abs() as u8,
        ticks: score as u32,
    };
    Ok(ThreadLadder { top: top.into_iter().map(rung).collect(), me: own.map(rung) })
}
