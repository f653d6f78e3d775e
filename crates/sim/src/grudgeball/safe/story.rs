//! Players, a moderator and a scheduler, all busy around the stroke of an hour. The same story is
//! told to simulated servers and to real ones.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use futures_util::future::try_join_all;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::{ObjectId, wire};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde::de::IgnoredAny;
use serde_json::json;
use tokio::task::JoinSet;

use super::journal::{Journal, Name};
use super::player::Device;
use crate::client::Client;
use crate::dice::{self, Dice};
use crate::time::{Timeline, sleep};

const JOBS: [&str; 2] = ["/internal/cron/compile", "/internal/cron/accrete"];
/// How often the moderator looks in during a rush.
const ROUNDS: u8 = 2;
/// How often a purge is undone, and how soon.
const REGRETS: f64 = 0.3;
const MAX_REGRET_MS: i64 = 2_000;

pub(super) struct Member {
    pub(super) name: Name,
    pub(super) client: Client,
}

pub(super) struct Story {
    pub(super) timeline: Timeline,
    pub(super) moderator: Client,
    pub(super) members: Vec<Member>,
    /// Whether there is time for a player to hold a result back until it is overdue.
    pub(super) can_dawdle: bool,
    journal: Mutex<Journal>,
}

/// Players arrive from `lead_ms` before an hour until half as long after it.
#[derive(Clone, Copy)]
pub(super) struct Rush {
    pub(super) hour_ms: i64,
    pub(super) lead_ms: i64,
}

impl Rush {
    pub(super) fn any_time_ms(self, dice: &mut Dice) -> i64 {
        self.hour_ms + dice.random_range(-self.lead_ms..=self.lead_ms / 2)
    }
}

impl Story {
    pub(super) async fn begin(
        visitor: &Client,
        timeline: Timeline,
        players: u32,
        can_dawdle: bool,
    ) -> Result<Arc<Self>> {
        let mut members = Vec::new();
        for _ in 0..players {
            let (client, me) = visitor.sign_up().await?;
            members.push(Member { name: me.name, client });
        }
        let moderator = visitor.moderator();
        let journal = Mutex::default();
        Ok(Arc::new(Self { timeline, moderator, members, can_dawdle, journal }))
    }

    pub(super) fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends when everyone is done.
    pub(super) async fn tell(self: &Arc<Self>, rush: Rush, dice: &mut Dice) -> Result<()> {
        let mut actors = JoinSet::new();
        for index in 0..self.members.len() {
            let arrival_ms = rush.any_time_ms(dice);
            for _ in 0..dice.random_range(1..=2) {
                let story = self.clone();
                let dice = dice::split(dice);
                actors.spawn(async move {
                    story.timeline.sleep_until(arrival_ms).await;
                    let member = &story.members[index];
                    Device { story: &story, member, hour_ms: rush.hour_ms, dice }.visit().await
                });
            }
        }
        for _ in 0..ROUNDS {
            actors.spawn(self.clone().moderate(rush, dice::split(dice)));
        }
        actors.spawn(self.clone().schedule(rush.hour_ms, dice.random_range(0..=2)));
        actors.join_all().await.into_iter().collect()
    }

    /// A run that an outage cut off waits a day for its player. Those who walked away come back,
    /// and let their marbles land with no nudges.
    pub(super) async fn finish_open_runs(&self) -> Result<()> {
        let runs = self.journal().runs.clone();
        for member in &self.members {
            for run in runs.iter().filter(|it| it.player == member.name && it.results.is_empty()) {
                let result = json!({ "runId": run.id(), "nudges": [] });
                member.client.post::<IgnoredAny>("/api/drop-result", &result).await?;
            }
        }
        Ok(())
    }

    async fn schedule(self: Arc<Self>, hour_ms: i64, times: u8) -> Result<()> {
        self.timeline.sleep_until(hour_ms).await;
        self.journal().jobs.push(times);
        let nothing = json!({});
        let jobs = JOBS.iter().take(times.into());
        try_join_all(jobs.map(|job| self.moderator.post::<IgnoredAny>(job, &nothing))).await?;
        Ok(())
    }

    async fn moderate(self: Arc<Self>, rush: Rush, mut dice: Dice) -> Result<()> {
        self.timeline.sleep_until(rush.any_time_ms(&mut dice)).await;
        self.purge(Day::at(rush.hour_ms), &mut dice).await?;
        self.restore(&mut dice).await
    }

    /// Takes an object from under the marbles that are falling, or one that was just planted.
    /// No server's clock is past `latest`.
    async fn purge(&self, latest: Day, dice: &mut Dice) -> Result<()> {
        let wire::BoardAnswer { board } = self.moderator.get("/api/board").await?;
        let planted = self.journal().stakes.iter().map(|stake| stake.object).choose(dice);
        let live = board.objects.choose(dice).map(|object| object.id);
        let Some(id) = planted.filter(|_| dice.random()).or(live) else { return Ok(()) };
        self.journal().purges.tried.insert(id);
        let request = wire::PurgeRequest { target: id.to_string() };
        if self.moderator.try_post::<IgnoredAny>("/api/mod/purge", &request).await?.is_ok() {
            let mut journal = self.journal();
            journal.purges.acknowledged.insert(id);
            journal.purged_by.insert(id, latest);
        }
        if dice.random_bool(REGRETS) { self.undo(id, dice).await } else { Ok(()) }
    }

    async fn undo(&self, id: ObjectId, dice: &mut Dice) -> Result<()> {
        sleep(dice.random_range(0..MAX_REGRET_MS)).await;
        self.journal().undos.tried.insert(id);
        let request = wire::ObjectRequest { object_id: id.to_string() };
        if self.moderator.try_post::<IgnoredAny>("/api/mod/undo-purge", &request).await?.is_ok() {
            self.journal().undos.acknowledged.insert(id);
        }
        Ok(())
    }

    async fn restore(&self, dice: &mut Dice) -> Result<()> {
        let wire::ShadowList { runs } = self.moderator.get("/api/mod/shadow").await?;
        let Some(run) = runs.into_iter().choose(dice) else { return Ok(()) };
        let id = run.run_id.as_str().to_owned();
        self.journal().restores.tried.insert(id.clone());
        let player_id = run.player_id;
        let run_id = run.run_id;
        let day = Some(run.replay.day);
        let request = wire::RestoreRequest { player_id, run_id, day };
        let restore = || self.moderator.try_post::<IgnoredAny>("/api/mod/restore", &request);
        // The button is pressed twice.
        if try_join_all([restore(), restore()]).await?.iter().any(Result::is_ok) {
            self.journal().restores.acknowledged.insert(id);
        }
        Ok(())
    }
}
