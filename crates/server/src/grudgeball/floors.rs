//! Making a day's best board into a lower floor, once.

use std::sync::Arc;

use grudgeball_core::grudgeball::{Board, BoardId, Edition};
use grudgeball_core::{Day, Hour};
use grudgeball_platform::{Community, Now};
use grudgeball_store::StoreError;

use super::cache::{self, Lag};
use super::compile::{self, Place};
use super::snapshot::Snapshot;
use super::{Grudgeball, postings, sheet, tally};

/// Builds the floor of a day unless that is done. Returns whether that day can have one by now.
pub(super) async fn ensure(community: &Community, day: Day, now: Now) -> Result<bool, StoreError> {
    if day >= now.day || !now.keeps(day) {
        return Ok(false);
    }
    let id = BoardId::floor(day);
    let best = best_of(community, day, now).await?;
    let best = best.as_deref();

    let _turn = Grudgeball::of(community).compiling.of(id).lock().await;
    let build = community.transact(|mut tx| async move {
        if tx.read(sheet::compiled(id).exists()).await? {
            return Ok::<_, StoreError>(());
        }
        let source = best.map(|best| best.edition.clone());
        let board =
            community.limits().shared_work(move || Board::floor(day, source.as_deref())).await;
        let place = best.map_or(Place { number: 0, boards: 1 }, |best| best.place);
        compile::publish(&mut tx, id, place, &board, now);

        let Some(best) = best else { return Ok(()) };
        for placed in Edition::new(board, Vec::new()).objects() {
            if let Some(earlier) = best.edition.objects().find(|it| it.id == placed.id) {
                tally::start(&mut tx, id, placed.slot, best.tally.counts(earlier.slot));
            }
        }
        let drops = best.tally.drops_since(Hour::FIRST);
        tx.set_counter(tally::drops(id, Hour::FIRST), drops.cast_signed());
        if best.place.boards > 1 {
            tx.set_field(sheet::honour(best.edition.id()), &());
            cache::note_edit(community, &mut tx);
        }
        Ok(())
    });
    build.await?;
    Ok(true)
}

/// `None` if nobody played that day. The demo is no floor, since it may be the board above too.
async fn best_of(
    community: &Community,
    day: Day,
    now: Now,
) -> Result<Option<Arc<Snapshot>>, StoreError> {
    let mut best = Snapshot::of(community, BoardId::first(day), now, Lag::None).await?;
    if best.as_ref().is_some_and(|first| first.place.boards > 1) {
        postings::post_batch(community, now, i64::MAX).await?;
        if let Some(id) = community.read(postings::best_board(day)).await? {
            best = Snapshot::of(community, id, now, Lag::None).await?;
        }
    }
    Ok(best.filter(|best| !best.edition.is_demo() && best.tally.drops_since(Hour::FIRST) > 0))
}
