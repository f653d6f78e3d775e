//! A compiled board as this process last read it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use futures_util::future::{BoxFuture, try_join, try_join_all};
use grudgeball_core::Hour;
use grudgeball_core::grudgeball::{BoardId, Cell, Edition, Placed, Revision, Stage, Survey, wire};
use grudgeball_platform::{Community, Now};
use grudgeball_store::{Query, StoreError};

use super::cache::{self, Generation, Lag, Room};
use super::compile::{self, Place};
use super::floors;
use super::freshness::Freshness;
use super::names::Names;
use super::sheet::{self, Sheet};
use super::tally::Tally;

type Result<T> = std::result::Result<T, StoreError>;

pub(super) struct Snapshot {
    pub(super) place: Place,
    pub(super) is_honoured: bool,
    pub(super) edition: Arc<Edition>,
    pub(super) names: Names,
    pub(super) tally: Tally,
    /// The hour of `stage`: this one, or the last of a day that is over.
    pub(super) hour: Hour,
    pub(super) stage: Arc<Stage>,
    pub(super) freshness: Freshness,
    runs_since: AtomicU64,
    kicks: OnceLock<BTreeMap<Cell, u8>>,
}

impl Snapshot {
    /// Today's first board, compiled first if nobody has yet. Never call this inside a transaction.
    pub(super) async fn today(community: &Community, now: Now, lag: Lag) -> Result<Arc<Self>> {
        let vanished = || StoreError::Unavailable("today's board vanished once compiled".into());
        Self::of(community, BoardId::first(now.day), now, lag).await?.ok_or_else(vanished)
    }

    /// A board that is neither to come nor forgotten, compiled first if that is still owed. Never
    /// call this inside a transaction.
    pub(super) async fn of(
        community: &Community,
        id: BoardId,
        now: Now,
        lag: Lag,
    ) -> Result<Option<Arc<Self>>> {
        if id.day() > now.day {
            return Ok(None);
        }
        match Self::compiled(community, id, now, lag).await? {
            None if make(community, id, now).await? => {
                Self::compiled(community, id, now, lag).await
            }
            snapshot => Ok(snapshot),
        }
    }

    /// A board that is compiled already. This only reads, so a transaction may call it.
    pub(super) async fn compiled(
        community: &Community,
        id: BoardId,
        now: Now,
        lag: Lag,
    ) -> Result<Option<Arc<Self>>> {
        Self::load(community, id, now, lag, Room::Any).await
    }

    /// The same, for a caller who may not need it to be kept.
    pub(super) async fn load(
        community: &Community,
        id: BoardId,
        now: Now,
        lag: Lag,
        room: Room,
    ) -> Result<Option<Arc<Self>>> {
        let Some(hour) = hour_of(id, now) else { return Ok(None) };
        let generation = cache::current(community, lag).await?;
        let known = || generation.snapshots.get(id).filter(|known| known.hour == hour);
        if let Some(snapshot) = known().filter(|it| it.freshness.is_within(community, lag)) {
            return Ok(Some(snapshot));
        }
        let _refilling = match lag {
            Lag::None | Lag::FreshCounts => None,
            _ => Some(generation.snapshots.refilling(id).await),
        };
        if let Some(known) = known()
            && known.freshness.holds(community, lag).await?
        {
            return Ok(Some(known));
        }
        let snapshot = Box::pin(Self::read(community, &generation, id, hour, now, room)).await?;
        Ok(snapshot.map(Arc::new).inspect(|it| generation.snapshots.put(id, it.clone(), room)))
    }

    async fn read(
        community: &Community,
        generation: &Generation,
        id: BoardId,
        hour: Hour,
        now: Now,
        room: Room,
    ) -> Result<Option<Self>> {
        let asked = community.clock().stopwatch();
        let sheet_of = |id| {
            let read = community.read(Sheet::of(id).map(|sheet| Some(sheet.trimmed())));
            generation.sheets.get_or_load(id, read, |sheet| sheet.edition.is_some(), room)
        };
        let (sheet, tally) = try_join(sheet_of(id), community.read(Tally::of(id))).await?;
        let Some((edition, sheet)) = sheet.and_then(|it| Some((it.edition.clone()?, it))) else {
            return Ok(None);
        };
        let origins = sheet.origins(now);
        let sheets = try_join_all(origins.iter().copied().map(sheet_of)).await?;
        let names = origins.into_iter().zip(sheets);
        Ok(Some(Self {
            place: sheet.place(),
            is_honoured: sheet.is_honoured,
            stage: edition.stage_at(hour).into(),
            edition,
            names: names.filter_map(|(id, sheet)| Some((id, sheet?.labels.clone()))).collect(),
            freshness: Freshness::new(id, tally.stamp, asked),
            tally,
            hour,
            runs_since: AtomicU64::new(0),
            kicks: OnceLock::new(),
        }))
    }

    /// The live objects of a revision, and an hour in which they were live.
    pub(super) fn stage_of(&self, revision: Revision) -> Option<(Hour, Arc<Stage>)> {
        if revision == self.stage.revision {
            Some((self.hour, self.stage.clone()))
        } else {
            self.edition.stage(revision).map(|(hour, stage)| (hour, stage.into()))
        }
    }

    /// An object as players see it. In an earlier revision a purged one has lost its label.
    pub(super) fn describe(&self, placed: &Placed) -> wire::Object {
        let is_purged = !self.edition.amendments().is_empty()
            && self.edition.purged().any(|purged| purged.id == placed.id);
        let no_names = Names::default();
        let names = if is_purged { &no_names } else { &self.names };
        names.describe(placed, self.tally.counts(placed.slot))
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

/// The hour in which a board is shown, or `None` if it is no longer kept.
pub(super) fn hour_of(id: BoardId, now: Now) -> Option<Hour> {
    now.keeps(sheet::last_day(id)).then_some(if id.day() == now.day {
        now.hour
    } else {
        Hour::LAST
    })
}

/// Boxed, since a board is made from earlier ones. Returns whether there is such a board.
fn make(community: &Community, id: BoardId, now: Now) -> BoxFuture<'_, Result<bool>> {
    if id.is_floor() {
        Box::pin(floors::ensure(community, id.day(), now))
    } else {
        Box::pin(compile::ensure(community, id, now))
    }
}
