//! What a daily post brings with it, so that it looks right before any request. Neither part can
//! be taken back, so neither holds a name.

use std::collections::BTreeMap;

use grudgeball_core::grudgeball::Cell;
use grudgeball_core::grudgeball::rules::COLUMNS;
use grudgeball_core::grudgeball::wire::Board;
use grudgeball_platform::Community;
use grudgeball_store::{StoreError, Value};
use serde_json::json;

use super::Reddit;
use super::host::RETENTION_S;

/// The board as it opens: for each sprite its cells, counted along the rows. `card.ts` reads it.
pub(super) fn post_data(board: &Board) -> serde_json::Value {
    let number = |cell: Cell| cell.row() * COLUMNS + cell.column();
    let mut sprites = BTreeMap::<_, Vec<_>>::new();
    for object in &board.objects {
        let flip = if object.rot == 1 { " flipped" } else { "" };
        sprites.entry(format!("{}{flip}", object.kind)).or_default().push(number(object.cell));
    }
    for (sprite, cells) in [("peg", &board.terrain), ("gate", &board.gates)] {
        sprites.insert(sprite.to_owned(), cells.iter().copied().map(number).collect());
    }
    json!({ "dayNumber": board.day_number, "sprites": sprites })
}

/// The address of the picture for shared links. A post is made without one if the upload fails.
pub(super) async fn share_image(
    community: &Community,
    reddit: &dyn Reddit,
) -> Result<Option<String>, StoreError> {
    let key = &Value::<String>::new("gb:share-image");
    if let Some(url) = community.read(key).await? {
        return Ok(Some(url));
    }
    let uploaded = reddit.upload_share_image().await;
    let Ok(url) = uploaded.inspect_err(|error| tracing::warn!(%error, "a post has no share image"))
    else {
        return Ok(None);
    };
    community.write(|tx| tx.overwrite(key, &url, Some(RETENTION_S))).await?;
    Ok(Some(url))
}
