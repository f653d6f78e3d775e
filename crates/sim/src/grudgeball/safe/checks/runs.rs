//! The checks of marbles and their descents.

use std::collections::{BTreeMap, BTreeSet};

use grudgeball_core::grudgeball::Outcome;
use grudgeball_core::grudgeball::rules::{self, FLOORS, MARBLES};
use grudgeball_core::grudgeball::wire::{DropAnswer, ResultAnswer};

use crate::grudgeball::safe::evidence::Evidence;
use crate::grudgeball::safe::journal::Told;

/// Nobody has a fourth marble, and nobody is refused a third.
pub(super) fn marbles(evidence: &Evidence) -> Vec<String> {
    let spent = evidence.marbles_spent();
    let over = spent.iter().filter(|&(_, &count)| count > MARBLES);
    let mut found: Vec<_> =
        over.map(|((player, day), count)| format!("{player} had {count} on {day}")).collect();
    for (player, day) in &evidence.journal.out_of_marbles {
        let count = spent.get(&(player, *day)).copied().unwrap_or(0);
        if count < MARBLES {
            found.push(format!("{player} was refused on {day}, after only {count}"));
        }
    }
    found
}

/// A goal pays for exactly one more floor, for its own player on its own day. A day's floors are
/// the same for all.
pub(super) fn descents(evidence: &Evidence) -> Vec<String> {
    let is_home =
        |told: &Told| evidence.replay(told).is_some_and(|it| it.0.outcome == Outcome::Goal);
    let mut continued = BTreeSet::new();
    let mut floors = BTreeMap::new();
    let mut found = Vec::new();
    for told in &evidence.journal.runs {
        let Some(after) = &told.after else { continue };
        let DropAnswer { day, floor, board, nudges, .. } = told.opening;
        let pays = |above: &Told| {
            let next = (&above.player, above.opening.day, above.opening.floor + 1);
            is_home(above) && next == (&told.player, day, floor)
        };
        let faults = [
            (!evidence.above(told).is_some_and(pays), "follows no goal of its player and day"),
            (!continued.insert(after), "is a second descent from one goal"),
            (
                *floors.entry((day, floor)).or_insert(board) != board,
                "is on another floor than others",
            ),
            (nudges != rules::nudges(floor), "has the nudges of another floor"),
        ];
        let faults = faults.into_iter().filter(|&(is_so, _)| is_so);
        found.extend(
            faults.map(|(_, fault)| format!("run {} of {} {fault}", told.id(), told.player)),
        );
    }
    for (player, day, after) in &evidence.journal.no_descents {
        // One whose result was never sent may still have been open.
        let is_owed = |it: &Told| {
            (&it.player, it.opening.day) == (player, *day)
                && !it.results.is_empty()
                && it.opening.floor < FLOORS
                && is_home(it)
        };
        if !continued.contains(after) && evidence.run(after).is_some_and(is_owed) {
            found.push(format!("{player} got home in run {after}, and was not let down"));
        }
    }
    found
}

/// A result is the replay of its run, and a repeated request gets its first answer again.
pub(super) fn answers(evidence: &Evidence) -> Vec<String> {
    let is_consistent = |told: &Told| {
        let Some((run, board)) = evidence.replay(told) else { return false };
        let score = run.score(board.cruelty);
        let due = (run.outcome, score, evidence.total(told), run.killer, told.is_overdue());
        let gist = |it: &ResultAnswer| {
            let killer = it.killer.as_ref().map(|killer| killer.cell);
            (it.outcome, it.score, it.total, killer, it.expired)
        };
        board.id == told.opening.board
            && told.reopenings.iter().all(|again| again.as_ref() == Some(&told.opening))
            && told.results.iter().all(|result| result.as_ref().map(gist) == Some(due))
    };
    let runs = evidence.journal.runs.iter().filter(|told| !is_consistent(told));
    runs.map(|told| format!("these do not agree with the replay: {told:?}")).collect()
}

/// Each player sees their best total of each day on the Depth ladder.
pub(super) fn totals(evidence: &Evidence) -> Vec<String> {
    let mut best = BTreeMap::new();
    for told in &evidence.journal.runs {
        let best = best.entry((told.player.clone(), told.opening.day)).or_default();
        *best = u64::from(evidence.total(told)).max(*best);
    }
    let mut found = Vec::new();
    for (key @ (player, day), due) in &best {
        let shown = evidence.best_totals.get(key);
        if shown != Some(due) {
            found.push(format!("{player} scored {due} on {day}, and the ladder has {shown:?}"));
        }
    }
    found
}

/// The shadow lists hold the forged runs and the floors below them, unless they were restored, and
/// no others.
pub(super) fn shadows(evidence: &Evidence) -> Vec<String> {
    let restores = &evidence.journal.restores;
    let is_forged = |told: &Told| told.is_forged && !told.is_overdue();
    let judge = |told: &Told| {
        let id = told.id();
        let upwards = || std::iter::successors(Some(told), |told| evidence.above(told));
        let may_be = upwards().any(is_forged);
        let must_be = upwards().take_while(|it| !restores.tried.contains(it.id())).any(is_forged);
        let fault = match evidence.shadowed.contains(id) {
            true if !may_be => "is honest, and shadowed",
            true if restores.acknowledged.contains(id) => "was restored, and is still shadowed",
            false if must_be => "is forged or below a forgery, and not shadowed",
            _ => return None,
        };
        Some(format!("run {id} of {} {fault}", told.player))
    };
    evidence.journal.runs.iter().filter_map(judge).collect()
}
