//! Menace and Angel, as one player sees them.

use std::collections::BTreeSet;

use futures_util::future::{try_join, try_join_all};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{Ladder, Row};
use grudgeball_core::grudgeball::{BoardId, Credit};
use grudgeball_platform::{Community, Now, PlayerId};
use grudgeball_store::StoreError;

use super::atlases;
use super::builders::Builder;
use super::cache::Lag;
use super::ladders::{NEIGHBOURS, TOP_ROWS, window_around};
use super::player::Player;
use super::postings::{self, Entry};
use super::snapshot::Snapshot;

type Result<T> = std::result::Result<T, StoreError>;

pub(super) async fn show(
    community: &Community,
    credit: Credit,
    day: Day,
    viewer: Option<&Player>,
    now: Now,
) -> Result<Ladder> {
    let lag = Lag::for_standings(day, now);
    match Snapshot::of(community, BoardId::first(day), now, lag).await? {
        Some(first) if first.place.boards > 1 => posted(community, credit, day, viewer, now).await,
        only => {
            let rows = only.iter().flat_map(|only| {
                (1..).zip(only.builders(credit)).map(|(rank, builder)| builder.row(rank, only))
            });
            Ok(whole(&Vec::from_iter(rows), viewer))
        }
    }
}

/// A player's rank by their best object on one board, and of how many.
pub(super) async fn rank(
    community: &Community,
    snapshot: &Snapshot,
    credit: Credit,
    player: &PlayerId,
) -> Result<Option<(u64, u64)>> {
    let board = snapshot.edition.id();
    let builders = snapshot.builders(credit);
    match (1..).zip(&builders).find(|(_, builder)| builder.id == player) {
        Some((_, Builder { best, .. })) if snapshot.place.boards > 1 => {
            let query =
                (postings::rank(board, best.slot, credit), postings::size(board.day(), credit));
            community.read(query).await.map(|(rank, size)| rank.zip(Some(size)))
        }
        found => Ok(found.map(|(rank, _)| (rank, builders.len() as u64))),
    }
}

fn whole(rows: &[Row], viewer: Option<&Player>) -> Ladder {
    let me = viewer.and_then(|me| rows.iter().find(|row| row.player_id == me.id().as_str()));
    let is_near = |row: &&Row| me.is_some_and(|me| me.rank.abs_diff(row.rank) <= NEIGHBOURS);
    Ladder {
        top: rows.iter().take(TOP_ROWS as usize).cloned().collect(),
        around: rows.iter().filter(is_near).cloned().collect(),
        me: me.cloned(),
        size: rows.len() as u64,
    }
}

async fn posted(
    community: &Community,
    credit: Credit,
    day: Day,
    viewer: Option<&Player>,
    now: Now,
) -> Result<Ladder> {
    postings::catch_up(community, now).await;
    let mut ranks = Vec::new();
    if let Some((viewer, atlas)) = viewer.zip(atlases::of(community, day, now).await?) {
        for home in viewer.homes(&atlas) {
            if let Some(home) = Snapshot::of(community, home, now, Lag::Second).await? {
                ranks.extend(rank(community, &home, credit, viewer.id()).await?);
            }
        }
    }
    let own_rank = ranks.into_iter().map(|(rank, _)| rank).min();
    let windows = [(1, TOP_ROWS), own_rank.map_or((1, 0), window_around)];
    let [top, around] = windows.map(|window| postings::entries(day, credit, window));
    let (top, around, size) = community.read((top, around, postings::size(day, credit))).await?;
    let rows = |entries| rows(community, credit, entries, now);
    let (top, around) = try_join(rows(top), rows(around)).await?;
    let me = around.iter().find(|row| Some(row.rank) == own_rank).cloned();
    Ok(Ladder { top, around, me, size })
}

/// It leaves out whoever was banned since the posting, and a second row of a player who has objects
/// on two boards.
async fn rows(
    community: &Community,
    credit: Credit,
    entries: Vec<Entry>,
    now: Now,
) -> Result<Vec<Row>> {
    let rows = entries.into_iter().map(|Entry { rank, board, slot, rate }| async move {
        let snapshot = Snapshot::compiled(community, board, now, Lag::Second).await?;
        Ok::<_, StoreError>(snapshot.and_then(|snapshot| {
            let placed = snapshot.edition.objects().find(|placed| placed.slot == slot)?;
            let builder = Builder { rate: Some(rate), ..snapshot.builder(placed, credit)? };
            Some(builder.row(rank, &snapshot))
        }))
    });
    let rows = try_join_all(Vec::from_iter(rows)).await?.into_iter().flatten();
    let mut listed = BTreeSet::new();
    Ok(rows.filter(|row| listed.insert(row.player_id.clone())).collect())
}
