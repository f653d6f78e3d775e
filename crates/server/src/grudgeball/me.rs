//! A player as they see themselves.

use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::{Atlas, BoardId, wire};
use grudgeball_platform::accounts::{self, Account};
use grudgeball_platform::{Caller, Community, Now};
use grudgeball_store::StoreError;

use super::career::DayRecord;
use super::player::Player;
use super::runs::{Ending, RunRecord};
use super::{atlases, jobs};

/// The caller, once their overdue runs are settled. `None` for a visitor.
pub(super) async fn load(
    community: &Community,
    caller: Option<&Caller>,
    now: Now,
) -> Result<Option<Player>, StoreError> {
    Ok(load_stored(community, caller, now).await?.filter(|player| !player.account.is_erased()))
}

pub(crate) async fn show(
    community: &Community,
    caller: Option<&Caller>,
    now: Now,
) -> Result<wire::MeAnswer, StoreError> {
    describe(community, load_stored(community, caller, now).await?, now).await
}

/// As [`load`], but it also gives what is left of someone who has deleted their data.
async fn load_stored(
    community: &Community,
    caller: Option<&Caller>,
    now: Now,
) -> Result<Option<Player>, StoreError> {
    let Some(caller) = caller else { return Ok(None) };
    let account = match accounts::load(community, &caller.id).await? {
        Some(account) if !account.is_erased() => Some(account),
        remnant => Account::belonging_to(caller, remnant.clone()).or(remnant),
    };
    let player = account.map(Player::new).transpose()?;
    // A store that takes no writes can still show a player.
    let refreshed = community.refresh_uptime().await;
    match player.as_ref().and_then(|player| player.career.due_ms(&community.uptime())) {
        Some(due_ms) if due_ms <= now.ms => {
            refreshed?;
            Box::pin(jobs::sweep_player(community, &caller.id, now)).await
        }
        _ => Ok(player),
    }
}

pub(super) async fn describe(
    community: &Community,
    player: Option<Player>,
    now: Now,
) -> Result<wire::MeAnswer, StoreError> {
    let atlas = atlases::today(community, now).await?;
    let (marbles_left, board) = match &player {
        Some(player) => (player.career.marbles_left(now.day), player.board(&atlas)),
        None if atlas.is_single() => (MARBLES, BoardId::first(now.day)),
        None => (MARBLES, atlas.deal(community.random())),
    };
    let board_is_fixed = match &player {
        Some(player) => player.is_bound(community, &atlas, now).await?,
        None => atlas.is_single(),
    };
    let me =
        player.filter(|player| !player.account.is_erased()).map(|Player { account, career }| {
            let streak = career.streak(now.day, community);
            let stake = career.stake(now.day);
            let yesterday = now.day.previous();
            wire::Me {
                player_id: account.id.to_string(),
                name: account.name,
                banned: account.is_banned,
                day: now.day,
                board,
                yesterdays_board: career
                    .seat(yesterday)
                    .map(|it| BoardId::new(yesterday, it.index)),
                returning: career.days().any(|played| played.day < now.day),
                marbles_left,
                staked: stake.is_some(),
                can_stake: career.check_stake(now.day).is_ok(),
                stake: stake.map(|stake| stake.object),
                lent: stake.map_or(0, |stake| stake.lent),
                streak: streak.days_on(now.day),
                freezes: streak.freezes_on(now.day),
                best_score: career
                    .on(now.day)
                    .and_then(DayRecord::seen_best)
                    .map_or(0, |it| it.score),
                runs: career.marbles(now.day).filter_map(summary).collect(),
                descents: career.marbles(now.day).filter_map(|it| descent(it, &atlas)).collect(),
            }
        });
    Ok(wire::MeAnswer {
        me,
        now_ms: now.ms,
        marbles_left,
        board,
        board_is_fixed,
        community: community.info(now),
    })
}

fn summary(record: &RunRecord) -> Option<wire::RunSummary> {
    let Ending { outcome, depth, killer, .. } = record.ending?;
    Some(wire::RunSummary { floor: record.floor(), outcome, depth, score: record.total(), killer })
}

fn descent(record: &RunRecord, atlas: &Atlas) -> Option<wire::Descent> {
    let next = record.next_floor(atlas).filter(|_| !record.is_continued)?;
    Some(wire::Descent { after: record.id.clone(), next, total: record.total() })
}
