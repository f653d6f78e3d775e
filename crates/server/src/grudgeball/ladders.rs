//! The four ladders, as one player sees them.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::Credit;
use grudgeball_core::grudgeball::wire::{self, Row, Tab};
use grudgeball_platform::accounts::Roster;
use grudgeball_platform::ladder::{self, Ladder, Merit};
use grudgeball_platform::{Caller, Community, Result};
use grudgeball_store::StoreError;
use grudgeball_store::record::pass_over;

use super::player::Player;
use super::refusals::unknown_board;
use super::{builder_ladders, jobs, me, rankings};

pub(super) const TOP_ROWS: u64 = 10;
pub(super) const NEIGHBOURS: u64 = 3;

/// A marble's first floor, and its lower ones.
type Replays = (wire::Replay, Vec<wire::Replay>);

pub(super) async fn show(
    community: &Community,
    caller: Option<&Caller>,
    tab: Tab,
    day: Option<Day>,
) -> Result<wire::Ladder> {
    let now = community.now();
    let day = day.unwrap_or(now.day);
    if day > now.day || !now.keeps(day) {
        return Err(unknown_board());
    }
    jobs::catch_up(community, now).await;
    let viewer = me::load(community, caller, now).await?;
    let builders = |credit| builder_ladders::show(community, credit, day, viewer.as_ref(), now);
    Ok(match tab {
        Tab::Depth => depth(community, day, viewer).await?,
        Tab::Streak => streak(community, day, viewer).await?,
        Tab::Menace => builders(Credit::Kill).await?,
        Tab::Angel => builders(Credit::Save).await?,
    })
}

async fn depth(
    community: &Community,
    day: Day,
    viewer: Option<Player>,
) -> Result<wire::Ladder, StoreError> {
    let ladder = rankings::depth(day);
    let mut own = None;
    if let Some(viewer) = &viewer
        && let Some(played) = viewer.career.on(day)
        && let Some(seen) = played.seen_best()
    {
        let merit = rankings::depth_merit(day, seen);
        // A shadowed run puts the viewer higher than the ladder has them.
        let rank = if played.best.as_ref().is_none_or(|counted| counted.score < seen.score) {
            Some(ladder.rank_of(community, merit).await?)
        } else {
            community.read(ladder.rank(viewer.id())).await?
        };
        own = rank.map(|rank| ladder::Row { rank, player: viewer.id().clone(), merit });
    }
    let replay = |player: Player| {
        let played = player.career.on(day)?;
        let is_viewer = viewer.as_ref().is_some_and(|viewer| viewer.id() == player.id());
        let best = if is_viewer { played.seen_best() } else { played.best.as_ref() };
        best.map(|best| best.replays(day))
    };
    describe(community, &ladder, own, Some(&replay)).await
}

async fn streak(
    community: &Community,
    day: Day,
    viewer: Option<Player>,
) -> Result<wire::Ladder, StoreError> {
    let ladder = rankings::streak(day);
    let mut own = None;
    if let Some(viewer) = viewer
        && let Some(rank) = community.read(ladder.rank(viewer.id())).await?
    {
        // A career knows only the streak of today, so look for that of the ladder's day.
        let (first_rank, count) = window_around(rank);
        let near = community.read(ladder.rows(first_rank, count)).await?;
        let stored = near.into_iter().find(|row| row.player == *viewer.id());
        let today = community.now().day;
        let value = viewer.career.streak(today, community).days_on(today).into();
        let merit = stored.map_or(Merit { value, tiebreak: 0 }, |row| row.merit);
        own = Some(ladder::Row { rank, player: viewer.account.id, merit });
    }
    describe(community, &ladder, own, None).await
}

/// The first rank and the count of the rows around a rank.
pub(super) fn window_around(rank: u64) -> (u64, u64) {
    let first_rank = rank.saturating_sub(NEIGHBOURS).max(1);
    (first_rank, rank + NEIGHBOURS + 1 - first_rank)
}

/// The top of a ladder and the rows around `own`, which stands where it says.
async fn describe(
    community: &Community,
    ladder: &Ladder,
    own: Option<ladder::Row>,
    replay: Option<&(dyn Fn(Player) -> Option<Replays> + Sync)>,
) -> Result<wire::Ladder, StoreError> {
    let top = (1, TOP_ROWS);
    let around = own.as_ref().map_or((1, 0), |own| window_around(own.rank));
    let query = (ladder.rows(top.0, top.1), ladder.rows(around.0, around.1), ladder.size());
    let (top_rows, around_rows, size) = community.read(query).await?;
    let windows = [pin(top_rows, top, own.as_ref()), pin(around_rows, around, own.as_ref())];

    let ids: Vec<_> = windows.iter().flatten().map(|row| row.player.clone()).collect();
    let roster = community.read(Roster::of(ids)).await?;
    let row = |ladder::Row { rank, player, merit }| {
        let replays =
            replay.and_then(|of| of(pass_over(Player::new(roster.get(&player)?.clone()))?));
        let (replay, below) = replays.unzip();
        Row {
            rank,
            player_id: player.to_string(),
            name: roster.shown_name(&player).to_owned(),
            value: merit.value,
            replay,
            below: below.unwrap_or_default(),
            ..Row::default()
        }
    };
    // A shadowed run can put the viewer on a ladder that does not have them.
    let size = size.max(own.as_ref().map_or(0, |own| own.rank));
    let [top, around] = windows.map(|window| window.into_iter().map(row).collect());
    Ok(wire::Ladder { top, around, me: own.map(row), size })
}

/// Moves the viewer's row to its rank, if that is in the window.
fn pin(
    mut rows: Vec<ladder::Row>,
    (first_rank, count): (u64, u64),
    own: Option<&ladder::Row>,
) -> Vec<ladder::Row> {
    let ranks = first_rank..first_rank + count;
    if let Some(own) = own.filter(|own| ranks.contains(&own.rank)) {
        rows.retain(|row| row.player != own.player);
        rows.insert(((own.rank - first_rank) as usize).min(rows.len()), own.clone());
    }
    ranks.zip(rows).map(|(rank, row)| ladder::Row { rank, ..row }).collect()
}
