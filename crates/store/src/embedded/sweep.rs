//! Frees the rows of expired and deleted keys, a few at a time so that no commit waits long.

use super::failure::Result;
use super::layout::{
    DEADLINE_PREFIX, GARBAGE_PREFIX, Id, KeyRow, NEVER, split_signed, text, unsigned,
};
use super::rows::{RowKey, Rows};
use super::writes::Editor;

const MAX_ROWS: usize = 128;
const WEEK_MS: i64 = 7 * 24 * 60 * 60 * 1_000;

/// Where the horizon starts in a file that has none. The clock may be wrong already, so it starts
/// well before the first deadline.
pub(super) fn first_horizon_ms(rows: &impl Rows, now_ms: i64) -> Result<i64> {
    let Some(row) = rows.first_keys(DEADLINE_PREFIX, 1)?.pop() else { return Ok(now_ms) };
    let (deadline_ms, _) = split_signed(&row[DEADLINE_PREFIX.len()..])?;
    Ok(now_ms.min(deadline_ms - WEEK_MS))
}

/// Does one bounded round, and says whether there may be more to do.
pub(super) fn sweep(editor: &mut Editor<'_>) -> Result<bool> {
    Ok(expire_keys(editor)? | collect_garbage(editor)?)
}

fn expire_keys(editor: &mut Editor<'_>) -> Result<bool> {
    let sure_ms = editor.now_ms.min(editor.horizon_ms);
    let mut due = Vec::new();
    editor.rows.scan(DEADLINE_PREFIX, DEADLINE_PREFIX, |row, _| {
        let (deadline_ms, key) = split_signed(&row[DEADLINE_PREFIX.len()..])?;
        if deadline_ms >= sure_ms {
            return Ok(false);
        }
        due.push((RowKey::from(row), text(key)?.to_owned()));
        Ok(due.len() < MAX_ROWS)
    })?;
    for (row, key) in &due {
        editor.rows.remove(row.clone())?;
        let Some(entry) = KeyRow::load(&editor.rows, key)? else { continue };
        if entry.is_alive(sure_ms) {
            editor.schedule(key, NEVER, entry.deadline_ms)?;
        } else {
            editor.remove(key, &entry.value)?;
        }
    }
    Ok(due.len() == MAX_ROWS)
}

fn collect_garbage(editor: &mut Editor<'_>) -> Result<bool> {
    let mut budget = MAX_ROWS;
    for garbage in editor.rows.first_keys(GARBAGE_PREFIX, MAX_ROWS)? {
        let id = Id(unsigned(&garbage[GARBAGE_PREFIX.len()..])?);
        let mut doomed = editor.rows.first_keys(&id.prefix(), budget)?;
        if doomed.len() < budget {
            doomed.push(garbage);
        }
        budget -= doomed.len();
        for row in doomed {
            editor.rows.remove(row)?;
        }
        if budget == 0 {
            break;
        }
    }
    Ok(budget == 0)
}
