//! One seed's worth of trouble: a rush at midnight, another the next day, and then the audit.

use std::sync::Arc;

use anyhow::Result;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::BoardId;
use grudgeball_store::MemoryStore;
use rand::RngExt;

use super::cluster::Cluster;
use super::evidence::Evidence;
use super::story::{Rush, Story};
use super::weather::{Happenings, Weather};
use super::{audit, crowding, distant};
use crate::client::Client;
use crate::dice;
use crate::grudgeball::any_day;
use crate::grudgeball::sabotage::{Sabotage, Sabotaged};
use crate::time::{HOUR_MS, MINUTE_MS, ProcessClock, Timeline, simulate};

const PLAYERS: std::ops::RangeInclusive<u32> = 2..=8;
/// How often the first board of one of the next two days is about to close.
const CROWDED: f64 = 0.4;
const LEAD_MS: std::ops::RangeInclusive<i64> = 2_000..=30_000;
/// When the second rush is, unless it is at the next midnight. No clock is so wrong that a rush at
/// one of these hours meets a midnight.
const DAYTIME_HOURS: std::ops::RangeInclusive<i64> = 4..=20;

#[derive(Clone, Copy)]
pub(super) struct History {
    pub(super) seed: u64,
    pub(super) trace: bool,
    pub(super) sabotage: Option<Sabotage>,
}

impl History {
    pub(super) fn play(self) -> Result<(Evidence, Happenings)> {
        simulate(async move {
            let mut dice = dice::seeded(self.seed);
            let first = any_day(&mut dice);
            let midnight_ms = first.next().start_ms();
            let timeline = Timeline::starting_at(midnight_ms - 10 * MINUTE_MS);
            let store = MemoryStore::new(Arc::new(ProcessClock::new(timeline, 0)));
            if dice.random_bool(CROWDED) {
                let board = BoardId::first(first.plus(dice.random_range(1..=2)));
                crowding::fill(&store, board, &mut dice).await?;
            }
            let weather = Arc::new(Weather::new(dice::split(&mut dice), timeline, self.trace));
            let distant = distant::reach(Sabotaged::new(store.clone(), self.sabotage), &weather);
            let cluster = Arc::new(Cluster::new(timeline, distant, weather.clone(), self.sabotage));

            let visitor = Client::visitor(cluster.clone());
            let story = Story::begin(&visitor, timeline, dice.random_range(PLAYERS), true).await?;
            let hours = if dice.random() { 24 } else { dice.random_range(DAYTIME_HOURS) };
            let later_ms = midnight_ms + hours * HOUR_MS;
            for hour_ms in [midnight_ms, later_ms] {
                story
                    .tell(Rush { hour_ms, lead_ms: dice.random_range(LEAD_MS) }, &mut dice)
                    .await?;
            }

            let happenings = weather.calm();
            let last = Day::at(later_ms).next();
            cluster.restart_all().await;
            timeline.sleep_until(audit::time_ms(last)).await;
            Ok((audit::gather(&story, first, last, &store).await?, happenings))
        })
    }
}
