//! Showing one of tomorrow's boards, with the cells that would be accepted.

use std::sync::Arc;

use grudgeball_core::grudgeball::{Atlas, BoardId, Queue, Survivor, wire};
use grudgeball_platform::{Caller, Community, Now, Refusal, Result};
use tokio::sync::Mutex;

use super::cache::Lag;
use super::compile::MAX_PREDECESSORS;
use super::names::Names;
use super::player::Player;
use super::sheet::{self, Sheet};
use super::snapshot::Snapshot;
use super::stripes::Stripes;
use super::tally::Tally;
use super::{Grudgeball, atlases, me, offers};

/// The last queues whose cells were lit. That takes thousands of drops, so requests share it.
#[derive(Default)]
pub(super) struct Surveyed(Stripes<Arc<Mutex<Option<Arc<Survey>>>>>);

struct Survey {
    subject: Subject,
    placement: wire::Placement,
}

/// All that a survey depends on.
#[derive(PartialEq)]
struct Subject {
    queue: Queue,
    survivors: Vec<Survivor>,
    expected: usize,
}

/// The board that the player is offered, or the one that they were `looking_at` while it has room.
pub(super) async fn show(
    community: &Community,
    caller: Option<&Caller>,
    looking_at: Option<BoardId>,
) -> Result<wire::Placement> {
    let now = community.now();
    let atlas = atlases::today(community, now).await?;
    let player = me::load(community, caller, now).await?;
    let board = match looking_at.filter(|&it| player.as_ref().is_some_and(|p| p.was_shown(it, now)))
    {
        Some(it) if community.read(sheet::queue(it)).await?.is_none_or(|it| it.room_left() > 0) => {
            it
        }
        _ => offers::current(community, &atlas, player.as_ref()).await?,
    };
    if let Some((caller, player)) = caller.zip(player)
        && player.may_plant_today(now)
        && !player.was_shown(board, now)
    {
        remember(community, caller, board).await;
    }
    describe(community, &atlas, board, now).await
}

impl Player {
    pub(super) fn was_shown(&self, board: BoardId, now: Now) -> bool {
        self.career.shown == Some(board)
            && board.day() == now.day.next()
            && self.career.stake(now.day).is_none()
    }

    /// Someone who has never played stores nothing by looking.
    fn may_plant_today(&self, now: Now) -> bool {
        !self.career.is_empty() && !self.account.is_banned && self.career.stake(now.day).is_none()
    }
}

/// Without this a player can still plant while the board is open, so a failure stops nothing.
async fn remember(community: &Community, caller: &Caller, board: BoardId) {
    let remember = community.transact(|mut tx| async move {
        let mut player = tx.read(Player::acting(caller)).await??;
        player.career.shown = Some(board);
        player.save(community, &mut tx);
        Ok::<_, Refusal>(())
    });
    if let Err(error) = remember.await {
        tracing::warn!(%error, "a board that a player is looking at is not held for them");
    }
}

async fn describe(
    community: &Community,
    atlas: &Atlas,
    board: BoardId,
    now: Now,
) -> Result<wire::Placement> {
    let (sheet, tally) = community.read((Sheet::of(board), Tally::of(board))).await?;
    let mut predecessors = Vec::new();
    for id in atlas.succeeded_by(board).take(MAX_PREDECESSORS) {
        predecessors.extend(Snapshot::of(community, id, now, Lag::StaleCounts).await?);
    }
    let names = Names::on(board, &sheet);
    let subject = Subject {
        queue: sheet.queue.unwrap_or_else(|| Queue::open(board)),
        survivors: predecessors.iter().flat_map(|it| it.edition.survivors(true)).collect(),
        expected: atlas.expected(board),
    };
    let survey = Grudgeball::of(community).tomorrow.of(community, subject).await;

    let mut placement = survey.placement.clone();
    let objects = survey.subject.queue.objects();
    placement.objects = objects.map(|it| names.describe(&it, tally.counts(it.slot))).collect();
    for survivor in &mut placement.survivors {
        let as_of_today = predecessors.iter().find_map(|today| {
            today.edition.objects().find(|it| it.id == survivor.id).map(|it| today.describe(&it))
        });
        if let Some(wire::Object { name, author, .. }) = as_of_today {
            (survivor.name, survivor.author) = (name, author);
        }
    }
    Ok(placement)
}

impl Surveyed {
    async fn of(&self, community: &Community, subject: Subject) -> Arc<Survey> {
        let mut last = self.0.of(subject.queue.id()).clone().lock_owned().await;
        if let Some(survey) = last.as_ref().filter(|last| last.subject == subject) {
            return survey.clone();
        }
        // The lock goes with the work, so that callers who hang up cannot start it many times over.
        let survey = move || {
            let Subject { queue, survivors, expected } = &subject;
            let placement = wire::Placement::new(queue, survivors, *expected);
            last.insert(Arc::new(Survey { subject, placement })).clone()
        };
        community.limits().shared_work(survey).await
    }
}
