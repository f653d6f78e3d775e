//! What is worth telling of a day to someone who has not opened the game.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::Object;
use grudgeball_core::grudgeball::{BoardId, Credit};
use grudgeball_platform::Community;
use grudgeball_store::StoreError;

use super::builder_ladders;
use super::cache::Lag;
use super::snapshot::Snapshot;

pub(crate) struct Highlights {
    pub(crate) deadliest: Option<Object>,
    pub(crate) kindest: Option<Object>,
}

/// `None` for a day that had no board, or is no longer kept.
pub(crate) async fn of(community: &Community, day: Day) -> Result<Option<Highlights>, StoreError> {
    let now = community.now();
    let Some(first) = Snapshot::of(community, BoardId::first(day), now, Lag::None).await? else {
        return Ok(None);
    };
    let best = async |credit| {
        if first.place.boards == 1 {
            return Ok(best_on(&first, credit));
        }
        let ladder = builder_ladders::show(community, credit, day, None, now).await?;
        Ok::<_, StoreError>(ladder.top.into_iter().find_map(|row| row.object))
    };
    Ok(Some(Highlights {
        deadliest: best(Credit::Kill).await?,
        kindest: best(Credit::Save).await?,
    }))
}

/// It can be the house's. As on the ladders, the first to reach a count wins a tie.
fn best_on(board: &Snapshot, credit: Credit) -> Option<Object> {
    let objects =
        board.stage.objects.iter().map(|it| (board.tally.counts(it.slot), board.describe(it)));
    let named = objects.filter(|(counts, object)| counts.of(credit) > 0 && !object.name.is_empty());
    named.max_by_key(|(counts, _)| (counts.of(credit), -counts.credited_ms)).map(|(_, it)| it)
}

/// Today's number: 1 on the community's first day.
pub(crate) async fn day_number(community: &Community) -> Result<i32, StoreError> {
    Ok(Snapshot::today(community, community.now(), Lag::HalfMinute).await?.place.number)
}
