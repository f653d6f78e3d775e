//! Replaying a run and recording what it changes, in a transaction that has read its player.

use std::sync::Arc;

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{
    BoardId, Cell, Claim, Credit, Inputs, Nudges, Revision, Run, Stage, Suspicion, judge,
};
use grudgeball_platform::{Community, Now, PlayerId};
use grudgeball_store::{Sorted, StoreError, Sum, Transaction};

use super::cache::Lag;
use super::fates::{self, Fate};
use super::player::Player;
use super::runs::{Best, Descent, Ending, Leg, RunRecord, Verdict};
use super::snapshot::Snapshot;
use super::tally::{self, Trail};
use super::{postings, rankings, shadow};

/// Players with an open run, by the time at which it is overdue.
pub(super) fn open_runs() -> Sorted {
    Sorted::new("gb:open-runs")
}

/// What a client sends at the end of a run.
#[derive(Clone, Copy)]
pub(super) struct ClientReport<'a> {
    pub(super) nudges: &'a Nudges,
    pub(super) claim: &'a Claim,
}

/// Where and when a run started.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub(super) day: Day,
    pub(super) board: BoardId,
    pub(super) revision: Revision,
    pub(super) opened_ms: i64,
    pub(super) is_linked: bool,
}

/// A board as it was when a run started on it.
pub(super) struct RunBoard {
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) stage: Arc<Stage>,
    start: Start,
}

pub(super) struct Settled {
    pub(super) ending: Ending,
    /// The killer's count, if this run added to it.
    pub(super) kills: Option<Sum>,
}

impl RunRecord {
    pub(super) fn start(&self) -> Start {
        let Self { board, revision, opened_ms, is_linked, .. } = *self;
        Start { day: self.day(), board, revision, opened_ms, is_linked }
    }
}

impl RunBoard {
    /// `None` if that day is no longer kept. If the demo has replaced the run's board since, it
    /// stands in for that board.
    pub(super) async fn load(
        community: &Community,
        start: Start,
        now: Now,
    ) -> Result<Option<Self>, StoreError> {
        let Start { day, board, revision, opened_ms, .. } = start;
        if !now.keeps(day) {
            return Ok(None);
        }
        let mut snapshot = Snapshot::compiled(community, board, now, Lag::HalfMinute).await?;
        let mut stage = snapshot.as_ref().and_then(|snapshot| snapshot.stage_of(revision));
        // Another server may have made a revision that this one's snapshot has yet to see.
        if stage.is_none() {
            snapshot = Snapshot::compiled(community, board, now, Lag::None).await?;
            stage = snapshot.as_ref().and_then(|snapshot| snapshot.stage_of(revision));
        }
        let hour = community.settings().calendar.hour_at(opened_ms);
        Ok(snapshot.map(|snapshot| {
            let stage =
                stage.map_or_else(|| snapshot.edition.stage_at(hour).into(), |(_, stage)| stage);
            Self { snapshot, stage, start }
        }))
    }

    /// Gives the run, and its marble down to here.
    pub(super) fn replay(
        &self,
        descent: Option<&Descent>,
        inputs: Inputs,
        settled_ms: i64,
    ) -> (Run, Best) {
        let run = Run::replay(&self.stage.layout, &inputs);
        let leg = Leg { revision: self.stage.revision, inputs };
        let result = Best::new(descent, leg, run.score(self.stage.layout.cruelty()), settled_ms);
        (run, result)
    }

    /// Ends the player's open run at `index`. Without a report it is settled as overdue.
    pub(super) fn settle(
        &self,
        community: &Community,
        tx: &mut Transaction,
        player: &mut Player,
        index: usize,
        report: Option<ClientReport<'_>>,
        now: Now,
    ) -> Settled {
        let marbles_left = player.career.marbles_left(now.day);
        let record = &mut player.career.runs[index];
        record.inputs.nudges = report.map(|report| report.nudges.clone()).unwrap_or_default();
        let (run, result) = self.replay(record.descent.as_ref(), record.inputs.clone(), now.ms);
        let mut suspicions =
            report.map_or_else(Vec::new, |it| self.judge(community, record, &run, it.claim));
        if record.descent.as_ref().is_some_and(|descent| descent.follows_shadowed) {
            suspicions.push(Suspicion::AfterShadowed);
        }
        let verdict = Verdict::new(!suspicions.is_empty(), report.is_none());
        let Run { outcome, depth, coins, killer, .. } = run;
        let score = run.score(self.stage.layout.cruelty());
        let ending = Ending { outcome, score, depth, coins, killer, marbles_left, verdict };
        record.ending = Some(ending);
        if !verdict.is_shadowed() {
            return Settled { ending, kills: self.count(community, tx, player, run, result) };
        }

        let record = record.clone();
        let played = player.career.on_mut(record.day());
        keep_better(&mut played.own_best, result.clone());
        played.shadowed.push(record.id.clone());
        shadow::file(tx, player.id(), record, result, suspicions, now);
        Settled { ending, kills: None }
    }

    /// Makes a run count: for the builders whom it met, on the trails, on the Depth ladder and in careers.
    /// Gives the killer's count, if it earned a kill.
    pub(super) fn count(
        &self,
        community: &Community,
        tx: &mut Transaction,
        player: &mut Player,
        run: Run,
        result: Best,
    ) -> Option<Sum> {
        let Start { day, board, opened_ms, is_linked, .. } = self.start;
        let (credited, kills) = self.credit(tx, player.id(), &run);
        let earning = |credit| credited.iter().filter(move |it| it.1 == credit).map(|it| it.0);
        let killer = run.killer.and_then(|cell| self.stage.object_at(cell));
        let fate = Fate {
            settled_ms: result.settled_ms,
            day,
            floor: result.floor(),
            total: result.score,
            par: self.stage.layout.cruelty().par(),
            leg: result.last_leg(),
            killer: killer.map(|placed| (placed.cell, placed.slot)),
            kills: earning(Credit::Kill).collect(),
            saves: earning(Credit::Save).collect(),
        };
        fates::add(tx, &player.account.id, &mut player.career.fates, fate, community.now());
        let hour = community.settings().calendar.hour_at(opened_ms);
        tx.add(tally::drops(board, hour), 1);
        if is_linked {
            tx.add(tally::linked_drops(board, hour), 1);
        }

        let settled_ms = result.settled_ms;
        let trail = Trail { settled_ms, outcome: run.outcome, points: run.polyline };
        tx.set_field(tally::trail(board, self.snapshot.count_run()), &trail);
        tally::touch(community, tx, board);
        for (slot, _) in credited {
            tx.set_field(tally::credited_ms(board, slot), &settled_ms);
        }
        if !board.is_floor() && self.snapshot.place.boards > 1 {
            postings::owe(tx, board, self.snapshot.tally.posting.ms);
        }

        let merit = rankings::depth_merit(day, &result);
        if keep_better(&mut player.career.on_mut(day).best, result) && player.account.is_active() {
            rankings::depth(day).enter(tx, player.id(), merit);
        }
        kills
    }

    /// Gives the slots that earned something, and the killer's count. Nobody feeds their own object.
    fn credit(
        &self,
        tx: &mut Transaction,
        player: &PlayerId,
        run: &Run,
    ) -> (Vec<(u16, Credit)>, Option<Sum>) {
        let Start { board, is_linked, .. } = self.start;
        let (mut credited, mut kills) = (Vec::new(), None);
        // The killer goes first: see `Transaction::sum`.
        let is_killer =
            |&(cell, credit): &(Cell, Credit)| credit == Credit::Kill && run.killer == Some(cell);
        let (killer, others): (Vec<_>, Vec<_>) = run.credits.iter().copied().partition(is_killer);
        for (cell, credit) in killer.into_iter().chain(others) {
            let placed = self.stage.object_at(cell);
            let Some(placed) = placed.filter(|it| !self.snapshot.names.is_by(it.id, player)) else {
                continue;
            };
            let counter = tally::credits(board, placed.slot, credit);
            if is_killer(&(cell, credit)) {
                kills = Some(tx.sum(counter, 1));
            } else {
                tx.add(counter, 1);
            }
            if is_linked {
                tx.add(tally::linked_credits(board, placed.slot, credit), 1);
            }
            credited.push((placed.slot, credit));
        }
        (credited, kills)
    }

    /// The gates that a run fails. A client that ran other rules or another board cannot be
    /// blamed for what it saw.
    fn judge(
        &self,
        community: &Community,
        record: &RunRecord,
        run: &Run,
        claim: &Claim,
    ) -> Vec<Suspicion> {
        if record.ruleset != self.stage.layout.ruleset() || record.revision != self.stage.revision {
            return Vec::new();
        }
        let elapsed_ms = community.clock().stopwatch().elapsed_ms_since(record.stopwatch);
        judge(&self.stage.layout, run, claim, elapsed_ms)
    }
}

/// Settles each of the player's runs that is overdue. Returns whether there was any.
pub(super) async fn settle_overdue(
    community: &Community,
    tx: &mut Transaction,
    player: &mut Player,
    now: Now,
) -> Result<bool, StoreError> {
    let uptime = community.uptime();
    let is_overdue = |record: &RunRecord| record.due_ms(&uptime).is_some_and(|ms| ms <= now.ms);
    let mut was_any = false;
    while let Some(index) = player.career.runs.iter().position(is_overdue) {
        was_any = true;
        match RunBoard::load(community, player.career.runs[index].start(), now).await? {
            Some(board) => drop(board.settle(community, tx, player, index, None, now)),
            None => drop(player.career.runs.remove(index)),
        }
    }
    Ok(was_any)
}

/// Stores a player whose open runs have changed.
pub(super) fn save(community: &Community, tx: &mut Transaction, player: &mut Player) {
    player.save(community, tx);
    remind(community, tx, player);
}

/// Tells the hourly job when to look at a player.
pub(super) fn remind(community: &Community, tx: &mut Transaction, player: &Player) {
    match player.career.due_ms(&community.uptime()) {
        Some(due_ms) => tx.insert(&open_runs(), player.id().to_string(), due_ms),
        None => tx.remove(&open_runs(), player.id().to_string()),
    }
}

/// Keeps the higher score, or of equals the earlier. Returns whether that is the challenger.
fn keep_better(best: &mut Option<Best>, challenger: Best) -> bool {
    let merit = |best: &Best| (best.score, -best.settled_ms);
    let wins = best.as_ref().is_none_or(|best| merit(&challenger) > merit(best));
    if wins {
        *best = Some(challenger);
    }
    wins
}
