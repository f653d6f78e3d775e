//! A board that is all but full when a history begins, so that a few players race to open the next.

use anyhow::Result;
use grudgeball_core::grudgeball::rules::BOARD_SIZE;
use grudgeball_core::grudgeball::{BoardId, Cell, Kind, Queue};
use grudgeball_store::Store;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::dice::Dice;
use crate::grudgeball::sheet::{self, QUEUE};

/// How many more plantings close it.
const ROOM: std::ops::RangeInclusive<usize> = 0..=2;

/// These stop no marble, so most of what the players try still fits.
const FILLING: [Kind; 4] = [Kind::Coin, Kind::Cushion, Kind::Magnet, Kind::Bumper];

/// Stores a queue whose objects are nobody's. Planting them by requests would take ten times as
/// long as the rest of the history.
pub(super) async fn fill(store: &dyn Store, board: BoardId, dice: &mut Dice) -> Result<()> {
    let size = BOARD_SIZE - dice.random_range(ROOM);
    let mut cells = Vec::from_iter(Cell::all());
    cells.shuffle(dice);
    let mut queue = Queue::open(board);
    for (cell, kind) in cells.into_iter().zip(FILLING.into_iter().cycle()) {
        if queue.is_open() && queue.planted() < size {
            // A cell that refuses it stays empty.
            _ = queue.plant(cell, kind.into());
        }
    }
    let write = sheet::set(board, QUEUE, &queue);
    let (watch, _) = store.watch(std::slice::from_ref(write.key()), &[]).await?;
    watch.commit(vec![write]).await?;
    Ok(())
}
