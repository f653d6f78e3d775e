//! The checks of boards: how they open, who plays on them, and what they hold.

use std::collections::{BTreeMap, BTreeSet};

use grudgeball_core::grudgeball::{BoardId, Origin, Placed, Queue, is_clear};

use crate::grudgeball::safe::evidence::Evidence;

/// A new board opens only when the one before it has closed.
pub(super) fn openings(evidence: &Evidence) -> Vec<String> {
    let Evidence { journal, boards, queues, .. } = evidence;
    // A purge makes room again.
    let has_closed = |board: BoardId| {
        queues.get(&board).is_some_and(|queue| !queue.is_open())
            || journal.purges.tried.iter().any(|id| id.board == board)
    };
    let mut found = Vec::new();
    for &id in queues.keys() {
        let is_new = !boards.contains_key(&BoardId::new(id.day().previous(), id.index()));
        if let Some(index) = id.index().checked_sub(1)
            && is_new
            && !has_closed(BoardId::new(id.day(), index))
        {
            found.push(format!("{id} opened while the board before it had room"));
        }
    }
    found
}

/// A player has one board in a day: that of their object, if they planted one for it.
pub(super) fn seats(evidence: &Evidence) -> Vec<String> {
    let stakes = evidence.stakes();
    let planted = stakes
        .iter()
        .filter(|it| !it.backed && !evidence.journal.purges.tried.contains(&it.object));
    let mut seats =
        BTreeMap::from_iter(planted.map(|it| ((&it.player, it.object.day()), it.object.board)));
    let mut found = Vec::new();
    for told in evidence.journal.runs.iter().filter(|told| told.after.is_none()) {
        let board = told.opening.board;
        let seat = *seats.entry((&told.player, told.opening.day)).or_insert(board);
        if board != seat {
            found.push(format!("{} belongs on {seat}, and dropped on {board}", told.player));
        }
    }
    found
}

/// A board holds what its queue does, so nothing was planted after the compile, and a revision
/// never changes.
pub(super) fn compile(evidence: &Evidence) -> Vec<String> {
    let mut found = Vec::new();
    for (id, objects) in &evidence.compiled {
        let is_own = |it: &Placed| it.origin != Origin::House && it.id.board == *id;
        let queued = evidence.queues.get(id).into_iter().flat_map(Queue::objects);
        if !objects.iter().copied().filter(is_own).eq(queued) {
            found.push(format!("{id} is not what its queue holds"));
        }
    }
    let unplayable = evidence.queues.keys().filter(|id| !evidence.boards.contains_key(id));
    found.extend(unplayable.map(|id| format!("{id} was planted, and is no board")));
    for (day, revision, seen) in &evidence.journal.sightings {
        if evidence.revisions.get(&(*day, *revision)).is_none_or(|it| it.layout() != *seen) {
            found.push(format!("revision {revision} of {day} has changed"));
        }
    }
    found
}

/// No planting, race or purge leaves a board that fails the clear check.
pub(super) fn clear(evidence: &Evidence) -> Vec<String> {
    let boards = evidence.boards.values().chain(evidence.revisions.values());
    let walled = boards.filter(|board| !is_clear(&board.layout()));
    let walled = walled.map(|it| format!("revision {} of {} is a wall", it.revision, it.id));
    BTreeSet::from_iter(walled).into_iter().collect()
}
