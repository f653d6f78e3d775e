//! Frees the rows of expired and deleted keys, a few at a time so that no commit waits long.

use super::failure::Result;
use super::layout::{
    DEADLINE_PREFIX, GARBAGE_PREFIX, Id, NEVER, first_rows, scan, split_signed, text, unsigned,
};
use super::writes::Editor;

const MAX_ROWS: usize = 128;

/// Does one bounded round, and says whether it found anything to do.
pub(super) fn sweep(editor: &mut Editor<'_>) -> Result<bool> {
    Ok(expire_keys(editor)? | collect_garbage(editor)?)
}

fn expire_keys(editor: &mut Editor<'_>) -> Result<bool> {
    let mut due = Vec::new();
    scan(&editor.rows, DEADLINE_PREFIX, DEADLINE_PREFIX, |row, _| {
        let (deadline_ms, key) = split_signed(&row[DEADLINE_PREFIX.len()..])?;
        if deadline_ms >= editor.now_ms {
            return Ok(false);
        }
        due.push((row.to_vec(), text(key)?.to_owned()));
        Ok(due.len() < MAX_ROWS)
    })?;
    for (row, key) in &due {
        editor.rows.remove(row.as_slice())?;
        if let Some(entry) = editor.alive(key)? {
            editor.schedule(key, NEVER, entry.deadline_ms)?;
        }
    }
    Ok(!due.is_empty())
}

fn collect_garbage(editor: &mut Editor<'_>) -> Result<bool> {
    let mut budget = MAX_ROWS;
    for garbage in first_rows(&editor.rows, GARBAGE_PREFIX, MAX_ROWS)? {
        let id = Id(unsigned(&garbage[GARBAGE_PREFIX.len()..])?);
        let mut doomed = first_rows(&editor.rows, &id.prefix(), budget)?;
        if doomed.len() < budget {
            doomed.push(garbage);
        }
        for row in &doomed {
            editor.rows.remove(row.as_slice())?;
        }
        budget -= doomed.len();
        if budget == 0 {
            break;
        }
    }
    Ok(budget < MAX_ROWS)
}
