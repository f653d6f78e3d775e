//! Turning a queue into its board, once.

use futures_util::future::try_join_all;
use grudgeball_core::grudgeball::{Board, BoardId, Queue};
use grudgeball_core::{Day, Hour};
use grudgeball_platform::{Community, Now};
use grudgeball_store::{StoreError, Transaction, Value};

use super::cache::Lag;
use super::sheet::Sheet;
use super::snapshot::Snapshot;
use super::{Grudgeball, atlases, sheet, tally};

/// Any number of emptied boards can merge, and one board has room for the objects of only a few.
pub(super) const MAX_PREDECESSORS: usize = 8;

/// Where a board stands among others.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    /// Its day's number.
    pub(super) number: i32,
    /// How many boards that day has.
    pub(super) boards: usize,
}

/// The community's first day. It is there once the store has held a board.
pub(super) fn first_day() -> Value<Day> {
    Value::new("gb:first-day")
}

/// Compiles one of a day's boards unless that is done. Returns whether there is such a board.
pub(super) async fn ensure(
    community: &Community,
    id: BoardId,
    now: Now,
) -> Result<bool, StoreError> {
    let atlas = atlases::of(community, id.day(), now).await?;
    let Some(atlas) = atlas.filter(|atlas| atlas.has(id)) else { return Ok(false) };
    let predecessors = atlas.predecessors(id).into_iter().take(MAX_PREDECESSORS);
    let predecessors = predecessors.map(|id| Snapshot::of(community, id, now, Lag::None));
    let predecessors = &Vec::from_iter(try_join_all(predecessors).await?.into_iter().flatten());
    let boards = atlas.boards().len();

    let _turn = Grudgeball::of(community).compiling.of(id).lock().await;
    let compile = community.transact(|mut tx| async move {
        // They are read again and watched, so that nothing survives its purge.
        let earlier = Vec::from_iter(predecessors.iter().map(|it| Sheet::of(it.edition.id())));
        let query = (sheet::queue(id), sheet::compiled(id).exists(), first_day(), earlier);
        let (queue, is_compiled, first_day, earlier) = tx.read(query).await?;
        if !is_compiled {
            let queue = queue.unwrap_or_else(|| Queue::open(id));
            let survivors = earlier.iter().zip(predecessors).flat_map(|(sheet, snapshot)| {
                let was_played = snapshot.tally.drops_since(Hour::FIRST) > 0;
                sheet.edition.iter().flat_map(move |edition| edition.survivors(was_played))
            });
            let survivors = Vec::from_iter(survivors);
            let board = community.limits().shared_work(move || queue.compile(&survivors)).await;
            let number = number_day(&mut tx, id.day(), first_day);
            publish(&mut tx, id, Place { number, boards }, &board, now);
        }
        Ok(true)
    });
    compile.await
}

/// A day's number. If the community has had no day yet, this becomes its first.
pub(super) fn number_day(tx: &mut Transaction, day: Day, first: Option<Day>) -> i32 {
    if first.is_none() {
        tx.set(&first_day(), &day, None);
    }
    day.since(first.unwrap_or(day)).max(0) + 1
}

/// Stores a board, which seals its queue, and readies its tally.
pub(super) fn publish(tx: &mut Transaction, id: BoardId, place: Place, board: &Board, now: Now) {
    tx.set_field(sheet::compiled(id), board);
    tx.set_field(sheet::day_number(id), &place.number);
    tx.set_field(sheet::board_count(id), &place.boards);
    tx.expire(&sheet::key(id), now.ttl_s(sheet::last_day(id)));
    tally::open(tx, id, now);
}
