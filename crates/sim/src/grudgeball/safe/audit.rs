//! Asking the servers what happened, once the faults are over.

use std::collections::BTreeSet;

use anyhow::Result;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{DropAnswer, Ladder, Reports, ShadowList};
use grudgeball_core::grudgeball::{BoardId, Edition};
use grudgeball_store::Store;
use serde::de::IgnoredAny;
use serde_json::json;

use super::evidence::Evidence;
use super::journal::Stake;
use super::story::{Member, Story};
use crate::client::Client;
use crate::grudgeball::sheet::{self, BOARD, QUEUE};
use crate::grudgeball::{board, board_of_run};
use crate::time::{HOUR_MS, sleep};

/// How far a board's counts may be behind the store.
const BOARD_LAG_MS: i64 = 1_000;
/// A board that merges leaves a gap among its day's indexes. No story has more than these.
const MAX_BOARDS: u16 = 16;

/// The audit is in the last hour of the day after the story, when every planted object is live.
pub(super) fn time_ms(last: Day) -> i64 {
    last.start_ms() + 23 * HOUR_MS
}

pub(super) async fn gather(
    story: &Story,
    first: Day,
    last: Day,
    store: &dyn Store,
) -> Result<Evidence> {
    let journal = story.journal().clone();
    let players = story.members.iter().map(|member| member.name.clone()).collect();
    let mut evidence = Evidence { journal, players, ..Evidence::default() };
    let moderator = &story.moderator;
    moderator.post::<IgnoredAny>("/internal/cron/accrete", &json!({})).await?;
    sleep(BOARD_LAG_MS).await;
    // Before any player's request, since that would settle what the job has left open.
    for day in (0..=last.since(first)).map(|days| first.plus(days)) {
        evidence.add_day(moderator, store, day).await?;
    }
    evidence.add_boards_of_runs(moderator).await?;
    for member in &story.members {
        evidence.add_member(member).await?;
    }
    Ok(evidence)
}

impl Evidence {
    async fn add_day(&mut self, moderator: &Client, store: &dyn Store, day: Day) -> Result<()> {
        let list: ShadowList = moderator.get(&format!("/api/mod/shadow?day={day}")).await?;
        self.shadowed.extend(list.runs.iter().map(|run| run.run_id.as_str().to_owned()));
        for id in (0..MAX_BOARDS).map(|index| BoardId::new(day, index)) {
            self.boards.extend(board(moderator, id).await?.ok().map(|board| (id, board)));
            self.queues.extend(sheet::get(store, id, QUEUE).await?.map(|queue| (id, queue)));
            if let Some(board) = sheet::get(store, id, BOARD).await? {
                self.compiled.insert(id, Edition::new(board, Vec::new()).objects().collect());
            }
        }
        Ok(())
    }

    async fn add_boards_of_runs(&mut self, moderator: &Client) -> Result<()> {
        for run in &self.journal.runs {
            let DropAnswer { day, revision, board: id, .. } = run.opening;
            if !self.revisions.contains_key(&(day, revision)) {
                let board = board_of_run(moderator, day, revision).await?;
                self.revisions.extend(board.ok().map(|board| ((day, revision), board)));
            }
            if !self.boards.contains_key(&id) {
                self.boards.extend(board(moderator, id).await?.ok().map(|board| (id, board)));
            }
        }
        Ok(())
    }

    async fn add_member(&mut self, Member { name, client }: &Member) -> Result<()> {
        let runs = self.journal.runs.iter().filter(|run| run.player == *name);
        for day in BTreeSet::from_iter(runs.map(|run| run.opening.day)) {
            let own =
                client.get::<Ladder>(&format!("/api/leaderboards?tab=depth&day={day}")).await?.me;
            self.best_totals.extend(own.map(|row| ((name.clone(), day), row.value)));
        }
        let Reports { reports, .. } = client.get("/api/report").await?;
        self.reported.extend(reports.iter().map(|report| Stake {
            player: name.clone(),
            object: report.object.id,
            backed: report.backed,
        }));
        Ok(())
    }
}
