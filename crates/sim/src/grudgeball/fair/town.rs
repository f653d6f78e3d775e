//! What all the bots of a crowd can see. Each thing is loaded and worked out once.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::Revision;
use grudgeball_core::grudgeball::wire::{BoardAnswer, Placement};
use tokio::sync::Mutex;

use super::chart::Chart;
use crate::client::Client;
use crate::grudgeball::board;

pub(super) struct Town {
    visitor: Client,
    /// The colluders' names.
    ring: BTreeSet<String>,
    charts: Mutex<HashMap<(Day, Revision), Arc<Chart>>>,
    current: Mutex<Option<Arc<Chart>>>,
    palette: Mutex<Option<Arc<Placement>>>,
}

impl Town {
    pub(super) fn new(visitor: Client, ring: BTreeSet<String>) -> Self {
        let (charts, current, palette) = Default::default();
        Self { visitor, ring, charts, current, palette }
    }

    pub(super) async fn start_day(&self) {
        self.charts.lock().await.clear();
    }

    pub(super) async fn start_hour(&self) {
        self.current.lock().await.take();
        self.forget_palette().await;
    }

    /// The board of this hour.
    pub(super) async fn current(&self) -> Result<Arc<Chart>> {
        let mut current = self.current.lock().await;
        if let Some(chart) = &*current {
            return Ok(chart.clone());
        }
        let BoardAnswer { board } = self.visitor.get("/api/board").await?;
        Ok(current.insert(self.chart(board.day, board.revision).await?).clone())
    }

    pub(super) async fn chart(&self, day: Day, revision: Revision) -> Result<Arc<Chart>> {
        let mut charts = self.charts.lock().await;
        if let Some(chart) = charts.get(&(day, revision)) {
            return Ok(chart.clone());
        }
        let board = board(&self.visitor, day, Some(revision)).await?;
        let board = board.map_err(|code| anyhow!("revision {revision} of {day}: {code:?}"))?;
        let chart = Arc::new(Chart::new(&board, &self.ring));
        charts.insert((day, revision), chart.clone());
        Ok(chart)
    }

    /// Tomorrow's board. It can be out of date, as it is for a player who takes time to choose.
    pub(super) async fn palette(&self) -> Result<Arc<Placement>> {
        let mut palette = self.palette.lock().await;
        if let Some(placement) = &*palette {
            return Ok(placement.clone());
        }
        Ok(palette.insert(Arc::new(self.visitor.get("/api/placement").await?)).clone())
    }

    pub(super) async fn forget_palette(&self) {
        self.palette.lock().await.take();
    }
}
