//! What all the bots of a crowd can see. Each thing is loaded and worked out once.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{Board, Object, Placement};
use grudgeball_core::grudgeball::{BoardId, Revision};

use super::chart::Chart;
use crate::client::Client;
use crate::grudgeball::{board, board_of_run};

/// Lighting a board's cells is most of a simulation's work. So a palette is shared for one planting
/// for each so many players, and for ten at most.
const PLAYERS_FOR_A_SHARE: u32 = 30;
const MAX_SHARES: u32 = 10;

pub(super) struct Town {
    visitor: Client,
    /// The colluders' names.
    ring: BTreeSet<String>,
    shares: u32,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    /// A revision names its board too.
    charts: HashMap<Revision, Arc<Chart>>,
    this_hour: HashMap<BoardId, Arc<Chart>>,
    /// Where the players of each of today's boards were last sent to plant.
    successors: HashMap<BoardId, BoardId>,
    /// Each with the number of plantings that it has yet to serve.
    palettes: HashMap<BoardId, (Arc<Placement>, u32)>,
}

impl Town {
    pub(super) fn new(visitor: Client, ring: BTreeSet<String>, size: u32) -> Self {
        let shares = (size / PLAYERS_FOR_A_SHARE).clamp(1, MAX_SHARES);
        Self { visitor, ring, shares, seen: Mutex::default() }
    }

    pub(super) fn start_day(&self) {
        *self.seen() = Seen::default();
    }

    pub(super) fn start_hour(&self) {
        self.seen().this_hour.clear();
    }

    /// A board or a lower floor, as it was first seen in this hour.
    pub(super) async fn current(&self, id: BoardId) -> Result<Arc<Chart>> {
        if let Some(chart) = self.seen().this_hour.get(&id) {
            return Ok(chart.clone());
        }
        let board = board(&self.visitor, id).await?;
        let chart = self.keep(&board.map_err(|code| anyhow!("the board {id}: {code:?}"))?);
        self.seen().this_hour.insert(id, chart.clone());
        Ok(chart)
    }

    pub(super) async fn chart(&self, day: Day, revision: Revision) -> Result<Arc<Chart>> {
        if let Some(chart) = self.seen().charts.get(&revision) {
            return Ok(chart.clone());
        }
        let board = board_of_run(&self.visitor, day, revision).await?;
        Ok(self.keep(&board.map_err(|code| anyhow!("revision {revision} of {day}: {code:?}"))?))
    }

    fn keep(&self, board: &Board) -> Arc<Chart> {
        let chart = || Arc::new(Chart::new(board, &self.ring));
        self.seen().charts.entry(board.revision).or_insert_with(chart).clone()
    }

    /// What a neighbour on the board `home` was shown. It can be out of date, as it is for a player
    /// who takes time to choose.
    pub(super) async fn palette(&self, player: &Client, home: BoardId) -> Result<Arc<Placement>> {
        match self.shared_palette(home) {
            Some(palette) => Ok(palette),
            None => self.own_palette(player, home).await,
        }
    }

    fn shared_palette(&self, home: BoardId) -> Option<Arc<Placement>> {
        let seen = self.seen();
        let (palette, shares) = seen.palettes.get(seen.successors.get(&home)?)?;
        (*shares > 0).then(|| palette.clone())
    }

    pub(super) async fn own_palette(
        &self,
        player: &Client,
        home: BoardId,
    ) -> Result<Arc<Placement>> {
        let palette = Arc::<Placement>::new(player.get("/api/placement").await?);
        let mut seen = self.seen();
        seen.successors.insert(home, palette.board);
        seen.palettes.insert(palette.board, (palette.clone(), self.shares));
        Ok(palette)
    }

    /// Puts a new object on its board's shared palette, whose heat stays as it was.
    pub(super) fn note_planting(&self, object: &Object) {
        let mut seen = self.seen();
        let Some((palette, shares)) = seen.palettes.get_mut(&object.id.board) else { return };
        *shares = shares.saturating_sub(1);
        let palette = Arc::make_mut(palette);
        palette.objects.push(object.clone());
        for spots in palette.legal.values_mut() {
            spots.retain(|spot| (spot.c, spot.r) != (object.cell.column(), object.cell.row()));
        }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
