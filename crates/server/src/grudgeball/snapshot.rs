//! A compiled day as this process last read it, shared by the requests of about a second.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use grudgeball_core::grudgeball::rules::KEPT_DAYS;
use grudgeball_core::grudgeball::{Cell, Edition, Placed, Revision, Stage, Survey, wire};
use grudgeball_core::{Day, Hour};

use super::compile;
use super::sheet::{Labels, Sheet};
use super::tally::Tally;
use crate::Community;
use crate::clock::Stopwatch;
use crate::community::Now;
use crate::http::Prepared;
use crate::store::StoreError;

/// One for each day that can be asked for, and then some.
const SLOTS: usize = 2 * KEPT_DAYS as usize;

/// How far a snapshot may be behind the store.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lag {
    None,
    Second,
    /// For what no longer changes, or where a stale name or count does no harm.
    HalfMinute,
}

pub(super) struct Snapshot {
    pub(super) number: i32,
    pub(super) edition: Edition,
    pub(super) labels: Labels,
    pub(super) tally: Tally,
    /// The hour of `stage`: this one, or the last of a day that is over.
    pub(super) hour: Hour,
    pub(super) stage: Stage,
    /// The answer that most requests for this day want.
    pub(super) prepared: OnceLock<Prepared>,
    taken: Stopwatch,
    runs_since: AtomicU64,
    kicks: OnceLock<BTreeMap<Cell, u8>>,
}

/// The latest snapshot of each day.
pub(super) struct Shelf([Slot; SLOTS]);

#[derive(Default)]
struct Slot {
    snapshot: Mutex<Option<Arc<Snapshot>>>,
    /// Held while the store is read, so that a crowd of requests reads it once.
    refill: tokio::sync::Mutex<()>,
}

impl Default for Shelf {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Slot::default()))
    }
}

impl Shelf {
    fn slot(&self, day: Day) -> &Slot {
        &self.0[day.since(Day::at(0)).rem_euclid(SLOTS as i32) as usize]
    }

    /// Makes the next request see what this process has just changed.
    pub(super) async fn forget(&self, day: Day) {
        let slot = self.slot(day);
        // A read that began before the change must not be shelved after it.
        let _refill = slot.refill.lock().await;
        *slot.lock() = None;
    }
}

impl Slot {
    fn lock(&self) -> std::sync::MutexGuard<'_, Option<Arc<Snapshot>>> {
        self.snapshot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Snapshot {
    /// Today, compiled first if nobody has yet. Never call this inside a transaction.
    pub(super) async fn today(
        community: &Community,
        now: Now,
        lag: Lag,
    ) -> Result<Arc<Self>, StoreError> {
        let vanished = || StoreError::Unavailable("today's board vanished once compiled".into());
        Self::of(community, now.day, now, lag).await?.ok_or_else(vanished)
    }

    /// A day that is neither to come nor forgotten, compiled first if that is still owed. Never
    /// call this inside a transaction.
    pub(super) async fn of(
        community: &Community,
        day: Day,
        now: Now,
        lag: Lag,
    ) -> Result<Option<Arc<Self>>, StoreError> {
        if day > now.day {
            return Ok(None);
        }
        match Self::compiled(community, day, now, lag).await? {
            None if is_kept(day, now) && compile::ensure(community, day, now).await? => {
                Self::compiled(community, day, now, lag).await
            }
            snapshot => Ok(snapshot),
        }
    }

    /// A day that has its board already. This only reads, so a transaction may call it.
    pub(super) async fn compiled(
        community: &Community,
        day: Day,
        now: Now,
        lag: Lag,
    ) -> Result<Option<Arc<Self>>, StoreError> {
        if !is_kept(day, now) {
            return Ok(None);
        }
        let hour = if day == now.day { now.hour } else { Hour::LAST };
        let slot = community.caches().snapshots.slot(day);
        let shelved = || {
            let reading = community.clock().stopwatch();
            let fits = |it: &&Arc<Self>| it.edition.day() == day && it.hour == hour;
            slot.lock().as_ref().filter(fits).filter(|it| it.is_within(lag, reading)).cloned()
        };
        if let Some(snapshot) = shelved() {
            return Ok(Some(snapshot));
        }
        if lag == Lag::None {
            return Self::read(community, day, hour).await;
        }
        let _refill = slot.refill.lock().await;
        if let Some(snapshot) = shelved() {
            return Ok(Some(snapshot));
        }
        let snapshot = Self::read(community, day, hour).await?;
        slot.lock().clone_from(&snapshot);
        Ok(snapshot)
    }

    async fn read(
        community: &Community,
        day: Day,
        hour: Hour,
    ) -> Result<Option<Arc<Self>>, StoreError> {
        let taken = community.clock().stopwatch();
        let mut replies = community.read(&[Sheet::read(day), Tally::read(day)]).await?;
        let Sheet { edition: Some(edition), number, labels, .. } = Sheet::take(&mut replies)?
        else {
            return Ok(None);
        };
        Ok(Some(Arc::new(Self {
            number,
            stage: edition.stage_at(hour),
            edition,
            labels,
            tally: Tally::take(&mut replies)?,
            hour,
            prepared: OnceLock::new(),
            taken,
            runs_since: AtomicU64::new(0),
            kicks: OnceLock::new(),
        })))
    }

    fn is_within(&self, lag: Lag, reading: Stopwatch) -> bool {
        let limit_ms = match lag {
            Lag::None => 0,
            Lag::Second => 1_000,
            Lag::HalfMinute => 30_000,
        };
        reading.elapsed_ms_since(self.taken).is_some_and(|age_ms| age_ms < limit_ms)
    }

    /// The live objects of a revision, and an hour in which they were live.
    pub(super) fn stage_of(&self, revision: Revision) -> Option<(Hour, Stage)> {
        if revision == self.stage.revision {
            Some((self.hour, self.stage.clone()))
        } else {
            self.edition.stage(revision)
        }
    }

    /// An object as players see it. In an earlier revision a purged one has lost its label.
    pub(super) fn describe(&self, placed: &Placed) -> wire::Object {
        let is_purged = !self.edition.amendments().is_empty()
            && self.edition.objects().all(|standing| standing.id != placed.id);
        let no_labels = Labels::default();
        self.tally.describe(placed, if is_purged { &no_labels } else { &self.labels })
    }

    /// About how many runs came before one that is being counted now.
    pub(super) fn count_run(&self) -> u64 {
        self.tally.drops_since(Hour::FIRST) + self.runs_since.fetch_add(1, Ordering::Relaxed)
    }

    /// How many of the 144 drops without nudges a bumper kicks.
    pub(super) fn kicks(&self, bumper: Cell) -> u8 {
        let kicks = self.kicks.get_or_init(|| {
            let survey = Survey::new(self.stage.layout.clone());
            self.stage.objects.iter().map(|it| (it.cell, survey.kicked_by(it.cell))).collect()
        });
        kicks.get(&bumper).copied().unwrap_or(0)
    }
}

impl Lag {
    /// For figures that players have just changed themselves. A run can end after midnight, so
    /// yesterday's still move.
    pub(super) fn for_standings(day: Day, now: Now) -> Self {
        if now.day.since(day) <= 1 { Self::None } else { Self::HalfMinute }
    }
}

pub(crate) fn is_kept(day: Day, now: Now) -> bool {
    now.day.since(day) <= KEPT_DAYS
}
