//! What a process remembers of the boards.
//!
//! All but a tally changes seldom, and each such change stamps one key. So a single read says
//! whether everything that is remembered still holds, however many boards there are.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{Atlas, BoardId};
use grudgeball_platform::{Community, Now};
use grudgeball_store::clock::Stopwatch;
use grudgeball_store::{StoreError, Transaction, Value};

use super::Grudgeball;
use super::boards::Latest;
use super::sheet::Sheet;
use super::snapshot::Snapshot;
use super::stripes::Stripes;

/// The boards of 100,000 players, twice over.
const MAX_SHELVED: usize = 4_096;
/// A community with no more boards than this keeps them all, however it uses them.
const SPARE_ROOM: usize = 32;
/// Starting afresh lets go of the boards that nobody asks for any more.
const GENERATION_MS: i64 = 3_600_000;

/// How far what is read may be behind the store.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lag {
    None,
    /// A second for objects and names, and none for counts.
    FreshCounts,
    Second,
    /// A second for objects and names, and half a minute for counts.
    StaleCounts,
    /// For what no longer changes, or where a stale name or count does no harm.
    HalfMinute,
}

/// Which room on a shelf a value may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Room {
    /// If need be, that of another.
    Any,
    /// Only its own, or that of a shelf that is nearly empty.
    Spare,
}

#[derive(Default)]
pub(super) struct Cache {
    /// With the time at which it was last known to hold.
    current: Mutex<Option<(Arc<Generation>, Stopwatch)>>,
    /// Held while the stamp is read, so that a crowd of requests reads it once.
    checking: tokio::sync::Mutex<()>,
}

/// What has been read since the last edit.
pub(super) struct Generation {
    stamp: Option<u64>,
    begun: Stopwatch,
    pub(super) atlases: Shelf<Atlas>,
    /// Only those of compiled boards, since a planting is no edit.
    pub(super) sheets: Shelf<Sheet>,
    pub(super) snapshots: Shelf<Snapshot>,
    pub(super) plain: Shelf<Latest>,
    pub(super) gzipped: Shelf<Latest>,
}

/// A value for each of a bounded number of boards.
pub(super) struct Shelf<T> {
    values: Mutex<HashMap<BoardId, Arc<T>>>,
    refills: Stripes<tokio::sync::Mutex<()>>,
}

fn stamp() -> Value<u64> {
    Value::new("gb:edit")
}

/// Goes with every change to an atlas, to a name or to a compiled board's sheet. Call [`forget`]
/// after the commit.
pub(super) fn note_edit(community: &Community, tx: &mut Transaction) {
    tx.overwrite(&stamp(), &community.random(), None);
}

/// Makes the next request see what this process has just changed.
pub(super) async fn forget(community: &Community) {
    let cache = &Grudgeball::of(community).cache;
    // A check that began before the change must not vouch for anything after it.
    let _checking = cache.checking.lock().await;
    *lock(&cache.current) = None;
}

/// This only reads, so a transaction may call it.
pub(super) async fn current(
    community: &Community,
    lag: Lag,
) -> Result<Arc<Generation>, StoreError> {
    if let Some(generation) = Grudgeball::of(community).cache.recent(community, lag) {
        return Ok(generation);
    }
    Box::pin(check(community, lag)).await
}

async fn check(community: &Community, lag: Lag) -> Result<Arc<Generation>, StoreError> {
    let cache = &Grudgeball::of(community).cache;
    if lag == Lag::None
        && let Some((generation, _)) = cache.known()
        && generation.holds(community, community.read(stamp()).await?)
    {
        return Ok(generation);
    }
    let _checking = cache.checking.lock().await;
    if let Some(generation) = cache.recent(community, lag) {
        return Ok(generation);
    }
    let checked = community.clock().stopwatch();
    let stamp = community.read(stamp()).await?;
    let generation = cache.known().map(|(it, _)| it).filter(|it| it.holds(community, stamp));
    let generation = generation.unwrap_or_else(|| Arc::new(Generation::new(stamp, checked)));
    *lock(&cache.current) = Some((generation.clone(), checked));
    Ok(generation)
}

pub(super) fn is_within(community: &Community, then: Stopwatch, limit_ms: i64) -> bool {
    community.clock().stopwatch().elapsed_ms_since(then).is_some_and(|age_ms| age_ms < limit_ms)
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    fn known(&self) -> Option<(Arc<Generation>, Stopwatch)> {
        lock(&self.current).clone()
    }

    fn recent(&self, community: &Community, lag: Lag) -> Option<Arc<Generation>> {
        let (generation, checked) = self.known()?;
        is_within(community, checked, lag.edits_ms()).then_some(generation)
    }
}

impl Lag {
    /// For figures that players have just changed themselves. A run can end after midnight, so
    /// yesterday's still move.
    pub(super) fn for_standings(day: Day, now: Now) -> Self {
        if now.day.since(day) <= 1 { Self::None } else { Self::HalfMinute }
    }

    pub(super) fn counts_ms(self) -> i64 {
        match self {
            Self::None | Self::FreshCounts => 0,
            Self::Second => 1_000,
            Self::StaleCounts | Self::HalfMinute => 30_000,
        }
    }

    fn edits_ms(self) -> i64 {
        match self {
            Self::FreshCounts | Self::StaleCounts => Self::Second.counts_ms(),
            Self::None | Self::Second | Self::HalfMinute => self.counts_ms(),
        }
    }
}

impl Generation {
    fn new(stamp: Option<u64>, begun: Stopwatch) -> Self {
        Self {
            stamp,
            begun,
            atlases: Shelf::new(),
            sheets: Shelf::new(),
            snapshots: Shelf::new(),
            plain: Shelf::new(),
            gzipped: Shelf::new(),
        }
    }

    fn holds(&self, community: &Community, stamp: Option<u64>) -> bool {
        self.stamp == stamp && is_within(community, self.begun, GENERATION_MS)
    }
}

impl<T> Shelf<T> {
    fn new() -> Self {
        Self { values: Mutex::default(), refills: Stripes::default() }
    }

    pub(super) fn get(&self, board: BoardId) -> Option<Arc<T>> {
        lock(&self.values).get(&board).cloned()
    }

    pub(super) fn put(&self, board: BoardId, value: Arc<T>, room: Room) {
        let mut values = lock(&self.values);
        let is_new = !values.contains_key(&board);
        if is_new && room == Room::Spare && values.len() >= SPARE_ROOM {
            return;
        }
        if is_new
            && values.len() >= MAX_SHELVED
            && let Some(&any) = values.keys().next()
        {
            values.remove(&any);
        }
        values.insert(board, value);
    }

    /// Hold this while the store is read, so that a crowd of requests reads it once.
    pub(super) async fn refilling(&self, board: BoardId) -> tokio::sync::MutexGuard<'_, ()> {
        self.refills.of(board).lock().await
    }

    /// The value of a board, which is loaded if need be, and then kept if it is `lasting`.
    pub(super) async fn get_or_load(
        &self,
        board: BoardId,
        load: impl Future<Output = Result<Option<T>, StoreError>>,
        is_lasting: fn(&T) -> bool,
        room: Room,
    ) -> Result<Option<Arc<T>>, StoreError> {
        if let Some(value) = self.get(board) {
            return Ok(Some(value));
        }
        let _refilling = self.refilling(board).await;
        if let Some(value) = self.get(board) {
            return Ok(Some(value));
        }
        let value = load.await?.map(Arc::new);
        if let Some(value) = value.clone().filter(|value| is_lasting(value)) {
            self.put(board, value, room);
        }
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shelf_is_bounded_and_a_value_that_takes_spare_room_can_still_be_renewed() {
        let board = |index: usize| BoardId::new(Day::at(0), index as u16);
        let shelf = Shelf::<&str>::new();
        let mut sizes = Vec::new();
        for (value, room) in [("looked at", Room::Spare), ("played", Room::Any)] {
            (0..=MAX_SHELVED).for_each(|index| shelf.put(board(index), value.into(), room));
            sizes.push(lock(&shelf.values).len());
        }
        assert_eq!(sizes, [SPARE_ROOM, MAX_SHELVED]);
        shelf.put(board(MAX_SHELVED), "renewed".into(), Room::Spare);
        assert_eq!(shelf.get(board(MAX_SHELVED)), Some("renewed".into()));
    }
}
