//! Runs that failed a plausibility gate, kept for moderators to look at.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{BoardId, Suspicion, wire};
use grudgeball_core::wire::{Action, Code, RunId};
use grudgeball_platform::accounts::Roster;
use grudgeball_platform::moderation::log::{self, Subject};
use grudgeball_platform::{Community, Now, PlayerId, Refusal, Result};
use grudgeball_store::record::{Earlier, Format};
use grudgeball_store::{Named, Sorted, StoreError, Transaction, Value};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::player::Player;
use super::runs::{Best, Descent, Leg, RunRecord, Verdict};
use super::settlement::{RunBoard, Start};

/// The list shows so many of the newest.
const MAX_LISTED: u64 = 200;
const FORMAT: Format<ShadowedRun> = Format::new(2, upgrade);

#[derive(Serialize, Deserialize)]
struct ShadowedRun {
    player: PlayerId,
    run_id: RunId,
    board: BoardId,
    opened_ms: i64,
    result: Best,
    suspicions: Vec<Suspicion>,
    #[serde(default)]
    descent: Option<Descent>,
    #[serde(default)]
    is_linked: bool,
}

/// Format 1 held the player's name at the time.
fn upgrade(earlier: Earlier<'_>) -> Result<ShadowedRun, StoreError> {
    let (player, IgnoredAny, run_id, board, opened_ms, result, suspicions) = earlier.read()?;
    let (descent, is_linked) = (None, false);
    Ok(ShadowedRun { player, run_id, board, opened_ms, result, suspicions, descent, is_linked })
}

fn run_key(day: Day, player: &PlayerId, run_id: &RunId) -> Value<ShadowedRun> {
    Value::with_format(format!("gb:{day}:shadow:{player}:{}", run_id.as_str()), FORMAT)
}

/// The keys of a day's shadowed runs, newest first.
fn list_key(day: Day) -> Sorted {
    Sorted::new(format!("gb:{day}:shadow"))
}

/// Puts a run on its day's list.
pub(super) fn file(
    tx: &mut Transaction,
    player: &PlayerId,
    record: RunRecord,
    result: Best,
    suspicions: Vec<Suspicion>,
    now: Now,
) {
    let day = record.day();
    let RunRecord { id: run_id, board, opened_ms, descent, is_linked, .. } = record;
    let key = run_key(day, player, &run_id);
    let player = player.clone();
    let run =
        ShadowedRun { player, run_id, board, opened_ms, result, suspicions, descent, is_linked };
    tx.overwrite(&key, &run, Some(now.ttl_s(day)));
    tx.insert(&list_key(day), key.name().clone(), -now.ms);
    tx.expire(&list_key(day), now.ttl_s(day));
}

pub(super) fn delete(tx: &mut Transaction, day: Day, player: &PlayerId, run_id: &RunId) {
    let key = run_key(day, player, run_id);
    tx.delete(&key);
    tx.remove(&list_key(day), key.name().clone());
}

/// A day's shadowed runs, newest first.
pub(super) async fn list(community: &Community, day: Option<Day>) -> Result<wire::ShadowList> {
    let day = day.unwrap_or(community.now().day);
    let keys = community.read(list_key(day).range(0, MAX_LISTED)).await?;
    let keys = keys.into_iter().map(|(key, _)| Value::with_format(key, FORMAT).readable());
    let runs = community.read(Vec::from_iter(keys)).await?;
    let runs: Vec<_> = runs.into_iter().flatten().collect();
    let ids: Vec<_> = runs.iter().map(|run| run.player.clone()).collect();
    let roster = community.read(Roster::of(ids)).await?;
    let describe = |run: ShadowedRun| wire::ShadowedRun {
        player_id: run.player.to_string(),
        name: roster.known_name(&run.player).to_owned(),
        run_id: run.run_id,
        reasons: run.suspicions.iter().map(Suspicion::to_string).collect(),
        score: run.result.score,
        replay: run.result.last_leg().replay(day),
    };
    Ok(wire::ShadowList { runs: runs.into_iter().map(describe).collect() })
}

/// Takes a run off the list and makes it count, as of the time at which it ended.
pub(super) async fn restore(
    community: &Community,
    moderator: &str,
    request: &wire::RestoreRequest,
) -> Result<()> {
    let now = community.now();
    let id = &PlayerId::from(request.player_id.clone());
    let day = request.day.unwrap_or(now.day);
    let unknown = || Refusal::new(Code::UnknownRun, "That run is not on the list. Load it again.");
    let restore = community.transact(|mut tx| async move {
        let (player, run) =
            tx.read((Player::stored(id), run_key(day, id, &request.run_id))).await?;
        let mut player = player.filter(|player| !player.account.is_erased()).ok_or_else(unknown)?;
        let ShadowedRun { board, opened_ms, result, descent, is_linked, .. } =
            run.ok_or_else(unknown)?;
        let Leg { revision, inputs } = result.last_leg();
        let start = Start { day, board, revision, opened_ms, is_linked };
        let board = RunBoard::load(community, start, now).await?.ok_or_else(unknown)?;
        let (run, result) = board.replay(descent.as_ref(), inputs, result.settled_ms);
        board.count(community, &mut tx, &mut player, run, result);

        if let Some(index) = player.career.find_run(&request.run_id)
            && let Some(ending) = &mut player.career.runs[index].ending
        {
            ending.verdict = Verdict::new(false, ending.verdict.is_overdue());
        }
        delete(&mut tx, day, id, &request.run_id);
        player.save(community, &mut tx);
        log::note(community, &mut tx, moderator, Action::Restore, Subject::Player(id.clone()));
        Ok(())
    });
    restore.await
}
