//! A board's record in the store, for the few things that no request can set up or show.

use anyhow::Result;
use grudgeball_core::grudgeball::BoardId;
use grudgeball_store::record::{self, Record};
use grudgeball_store::{Key, Read, Store, Write};

pub(super) const QUEUE: &str = "queue";
pub(super) const BOARD: &str = "board";

fn key(board: BoardId) -> Key {
    format!("gb:{board}:sheet")
}

/// The board whose sheet has this key.
pub(super) fn board_of(key: &Key) -> Option<BoardId> {
    key.strip_prefix("gb:")?.strip_suffix(":sheet")?.parse().ok()
}

pub(super) fn set(board: BoardId, field: &str, value: &impl Record) -> Write {
    Write::HashSet(key(board), vec![(field.into(), record::encode(value))])
}

pub(super) async fn get<T: Record>(
    store: &dyn Store,
    board: BoardId,
    field: &str,
) -> Result<Option<T>> {
    let replies = store.read(&[Read::HashGet(key(board), field.into())]).await?;
    Ok(replies[0].value()?.map(record::decode).transpose()?)
}
