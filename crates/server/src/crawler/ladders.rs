//! A ladder for each thread and count of floors.

use grudgeball_core::Day;
use grudgeball_core::crawler::Run;
use grudgeball_core::crawler::wire::{Ghost, Rung, ThreadLadder};
use grudgeball_platform::accounts::{Change, Roster};
use grudgeball_platform::ladder::{Ladder, Merit, Row};
use grudgeball_platform::{Caller, Community, Now, PlayerId, Result};
use grudgeball_store::{Key, Named, Query, StoreError, Transaction, record};
use serde::{Deserialize, Serialize};

use super::career::Career;
use super::ghosts::{self, Trails};
use super::quotas::ROW_BYTES;
use super::thread::day_of;
use super::threads;

const TOP_RUNGS: u64 = 10;
/// A player leaves the ladder that they played longest ago, to keep their record small.
const MAX_PLACES: usize = 100;
/// The deepest run comes first, and of equals the quickest.
const TICK_BITS: u32 = 32;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct LadderPlace {
    ladder: Key,
    score: i64,
    /// For a dungeon of the day, its day.
    #[serde(default)]
    day: Option<Day>,
    /// What the ghost of that run takes in the store, or 0 if it left none.
    #[serde(default)]
    ghost_bytes: u64,
}

impl LadderPlace {
    pub(super) fn stored_bytes(&self) -> u64 {
        2 * ROW_BYTES + self.ghost_bytes
    }

    fn ladder(&self) -> Ladder {
        Ladder::new(&self.ladder, TICK_BITS)
    }

    fn has_expired(&self, now: Now) -> bool {
        self.day.is_some_and(|day| !now.keeps(day))
    }

    fn ttl_s(&self, community: &Community) -> Option<u32> {
        let retention_s = community.policy().retention_s;
        self.day.map(|day| community.now().ttl_s(day)).into_iter().chain(retention_s).min()
    }

    /// It names its players, so where they expire a ladder is never renewed, and starts afresh.
    fn take(&self, community: &Community, tx: &mut Transaction, id: &PlayerId, is_first: bool) {
        let ladder = self.ladder();
        ladder.enter(tx, id, ladder.merit(self.score));
        if let Some(ttl_s) = self.ttl_s(community).filter(|_| is_first) {
            tx.expire(&ladder, ttl_s);
        }
    }

    fn give_up(&self, tx: &mut Transaction, id: &PlayerId) {
        self.ladder().remove(tx, id);
        self.drop_ghost(tx, id);
    }

    fn drop_ghost(&self, tx: &mut Transaction, id: &PlayerId) {
        if self.ghost_bytes > 0 {
            tx.delete(&ghosts::key(&self.ladder(), id));
        }
    }
}

fn ladder_of(thread: &str, floors: u8) -> Ladder {
    Ladder::new(format!("gb:crawler:ladder:{thread}:{floors}"), TICK_BITS)
}

/// Enters a ranked run that has just cleared a floor, unless the player has done better.
pub(super) async fn enter(
    community: &Community,
    tx: &mut Transaction,
    id: &PlayerId,
    career: &mut Career,
    thread: &str,
    run: &Run,
) -> Result<(), StoreError> {
    let now = community.now();
    let day = day_of(thread);
    // A run that midnight overtook has the next day to end in.
    if day.is_some_and(|day| now.day > day.next()) {
        return Ok(());
    }
    let ladder = ladder_of(thread, run.floors());
    let (leaders, rank) =
        tx.read((ladder.rows(1, ghosts::RANKS), ladder.rank(id)).unwatched()).await?;
    let merit = Merit { value: run.floors_cleared().into(), tiebreak: run.tally.ticks.into() };
    let score = ladder.score(merit);

    career.places.retain(|place| !place.has_expired(now));
    let earlier = career.places.iter().position(|place| place.ladder() == ladder);
    let place = match earlier.and_then(|index| career.places.remove(index)) {
        Some(earlier) if rank.is_some() && earlier.score <= score => earlier,
        earlier => {
            if let Some(earlier) = earlier {
                earlier.drop_ghost(tx, id);
            }
            let mut place =
                LadderPlace { ladder: ladder.name().clone(), score, day, ghost_bytes: 0 };
            let ahead = leaders.iter().filter(|row| ladder.score(row.merit) <= score).count();
            if (ahead as u64) < ghosts::RANKS {
                let trails = Trails::new(career.trails.clone());
                place.ghost_bytes = record::encode(&trails).len() as u64 + ROW_BYTES;
                tx.overwrite(&ghosts::key(&ladder, id), &trails, place.ttl_s(community));
            }
            place
        }
    };
    place.take(community, tx, id, leaders.is_empty());
    if career.places.len() == MAX_PLACES
        && let Some(oldest) = career.places.pop_front()
    {
        oldest.give_up(tx, id);
    }
    career.places.push_back(place);
    Ok(())
}

/// The player's ghosts stay, unseen, for [`rejoin_all`].
pub(super) async fn leave_all(change: &Change<'_>) -> Result<(), StoreError> {
    let id = &change.account.id;
    let places = change.community.read(Career::of(id)).await?.places;
    change.for_each(places.into(), |tx, place| place.ladder().remove(tx, id)).await
}

pub(super) async fn erase_all(change: &Change<'_>) -> Result<(), StoreError> {
    let id = &change.account.id;
    let places = change.community.read(Career::of(id)).await?.places;
    change.for_each(places.into(), |tx, place| place.give_up(tx, id)).await
}

/// Undoes [`leave_all`].
pub(super) async fn rejoin_all(change: &Change<'_>) -> Result<(), StoreError> {
    let id = &change.account.id;
    let now = change.community.now();
    let places = change.community.read(Career::of(id)).await?.places;
    let open = places.iter().filter(|place| !place.has_expired(now));
    let ladders: Vec<_> = open.map(LadderPlace::ladder).collect();
    for ladders in ladders.chunks(Change::ITEMS_A_STEP) {
        let missing: Vec<_> = ladders.iter().map(Ladder::is_missing).collect();
        // The player can play again, so each step goes by their career as it then is.
        let query = (Career::of(id), missing.unwatched());
        let rejoin = change.step(query, |tx, _, (career, missing)| {
            for (ladder, is_first) in ladders.iter().zip(missing) {
                if let Some(place) = career.places.iter().find(|it| it.ladder() == *ladder) {
                    place.take(change.community, tx, id, is_first);
                }
            }
            Ok(())
        });
        rejoin.await?;
    }
    Ok(())
}

pub(super) async fn show(
    community: &Community,
    caller: Option<&Caller>,
    thread: &str,
    floors: Option<u8>,
) -> Result<ThreadLadder> {
    let ladder = find(community, thread, floors).await?;
    let own = caller.map(|caller| (ladder.rank(&caller.id), Career::of(&caller.id)));
    let (top, own) = community.read((ladder.rows(1, TOP_RUNGS), own)).await?;
    let own = caller.zip(own).and_then(|(caller, (rank, career))| {
        let place = career.places.into_iter().find(|place| place.ladder() == ladder)?;
        Some(Row { rank: rank?, player: caller.id.clone(), merit: ladder.merit(place.score) })
    });

    let viewer = caller.map(|caller| caller.id.clone());
    let ids: Vec<_> = top.iter().map(|row| row.player.clone()).chain(viewer.clone()).collect();
    let roster = community.read(Roster::of(ids)).await?;
    let rung = |Row { rank, player, merit }| Rung {
        rank,
        name: roster.shown_name(&player).to_owned(),
        player_id: player.to_string(),
        floors_cleared: merit.value as u8,
        ticks: merit.tiebreak as u32,
    };
    let account = viewer.and_then(|id| roster.get(&id)).filter(|account| account.is_active());
    Ok(ThreadLadder {
        top: top.into_iter().map(rung).collect(),
        me: own.map(rung),
        player_name: account.map(|account| account.name.clone()),
    })
}

pub(super) async fn ghost(
    community: &Community,
    thread: &str,
    floors: Option<u8>,
) -> Result<Option<Ghost>> {
    Ok(ghosts::best(community, &find(community, thread, floors).await?).await?)
}

async fn find(community: &Community, thread: &str, floors: Option<u8>) -> Result<Ladder> {
    let thread = threads::load(community, thread).await?;
    Ok(ladder_of(&thread.id, floors.unwrap_or(thread.dungeon().floors())))
}
