//! The checks of stakes, lent traps and what objects earn.

use std::collections::{BTreeMap, BTreeSet};

use grudgeball_core::grudgeball::rules::{BOARD_SIZE, MARBLES, lent_traps};
use grudgeball_core::grudgeball::wire::{Board, Object};
use grudgeball_core::grudgeball::{Credit, ObjectId};

use crate::grudgeball::safe::evidence::Evidence;
use crate::grudgeball::safe::journal::Stake;

/// Nobody has a second stake in a day, and each stake is paid for by three marbles of its own.
pub(super) fn stakes(evidence: &Evidence) -> Vec<String> {
    let mut unused = evidence.marbles_spent();
    unused.retain(|_, count| *count >= MARBLES);
    let stakes = evidence.stakes();
    let mut staked = BTreeSet::new();
    let mut found = Vec::new();
    // Each player's come in the order of their days, and each takes the oldest marbles that it can.
    for Stake { player, object, .. } in &stakes {
        let day = object.day().previous();
        if !staked.insert((player, day)) {
            found.push(format!("{player} had a second on {day}: {object}"));
        } else if [day.previous(), day].iter().all(|&it| unused.remove(&(player, it)).is_none()) {
            found.push(format!("{player} had not earned the one of {day}: {object}"));
        }
    }
    found
}

/// Lent traps go only to a board's planters, and to none more than the house ever lends.
pub(super) fn loans(evidence: &Evidence) -> Vec<String> {
    let stakes = evidence.stakes();
    let mut counts = BTreeMap::<_, u8>::new();
    for (id, player) in evidence.loans() {
        *counts.entry((player, id.board)).or_default() += 1;
    }
    // A planting leaves no trace if its reply was lost and it was then purged.
    let is_untraced = |id: &&ObjectId| stakes.iter().all(|stake| stake.object != **id);
    let untraced = Vec::from_iter(evidence.journal.purges.tried.iter().filter(is_untraced));
    let mut found = Vec::new();
    for ((player, board), count) in counts {
        let is_planting =
            |it: &Stake| it.player == *player && it.object.board == board && !it.backed;
        if !stakes.iter().any(is_planting) && untraced.iter().all(|id| id.board != board) {
            found.push(format!("{player} was lent a trap on {board}, and did not plant there"));
        } else if count > lent_traps(0) {
            found.push(format!("{player} was lent {count} traps on {board}"));
        }
    }
    found
}

/// Each counter is what the runs and the stakes add up to.
pub(super) fn credits(evidence: &Evidence) -> Vec<String> {
    let stakes = evidence.stakes();
    let mut found = Vec::new();
    for board in evidence.boards.values() {
        let (drops, earned) = earnings(evidence, board);
        // A floor goes on from its source's counts, which a late run can still add to afterwards.
        let source = board.source.and_then(|id| evidence.boards.get(&id));
        if !(drops..=drops + source.map_or(0, |it| it.drops)).contains(&board.drops) {
            found.push(format!(
                "{} counts {} drops, and {drops} were settled",
                board.id, board.drops
            ));
        }
        for &Object { id, kills, saves, backers, .. } in &board.objects {
            let before = source.map_or([0, 0], |source| inheritance(evidence, source, id));
            let due = [Credit::Kill, Credit::Save]
                .map(|credit| earned.iter().filter(|&&it| it == (id, credit)).count() as u64);
            let has = [kills, saves];
            if (0..2).any(|side| !(due[side]..=due[side] + before[side]).contains(&has[side])) {
                found.push(format!(
                    "{id} has {has:?} kills and saves on {}, and not {due:?}",
                    board.id
                ));
            }
            let backed = stakes.iter().filter(|it| it.backed && it.object == id).count() as u64;
            if id.board == board.id && backers != backed {
                found.push(format!("{id} has {backers} backers, and not {backed}"));
            }
        }
    }
    found
}

/// The most kills and saves that an object can have brought from a floor's source.
fn inheritance(evidence: &Evidence, source: &Board, id: ObjectId) -> [u64; 2] {
    match source.objects.iter().find(|object| object.id == id) {
        Some(object) => [object.kills, object.saves],
        // A server whose clock is behind can purge it there once the floor is built.
        None if evidence.journal.purges.tried.contains(&id) => [source.drops; 2],
        None => [0, 0],
    }
}

/// How many runs count on a board, and each credit that they gave. Nobody feeds their own object.
fn earnings(evidence: &Evidence, board: &Board) -> (u64, Vec<(ObjectId, Credit)>) {
    let runs = evidence.journal.runs.iter();
    let runs =
        runs.filter(|it| it.opening.board == board.id && !evidence.shadowed.contains(it.id()));
    let mut earned = Vec::new();
    for told in runs.clone() {
        let Some((run, seen)) = evidence.replay(told) else { continue };
        for (cell, credit) in run.credits {
            let objects =
                seen.objects.iter().filter(|it| it.cell == cell && it.author != told.player);
            earned.extend(objects.map(|object| (object.id, credit)));
        }
    }
    (runs.count() as u64, earned)
}

/// Every stake, lent trap and purge that was acknowledged is still there.
pub(super) fn losses(evidence: &Evidence) -> Vec<String> {
    let journal = &evidence.journal;
    let mut found = Vec::new();
    for stake in journal.stakes.iter().filter(|it| !journal.purges.tried.contains(&it.object)) {
        let object = evidence.object(stake.object);
        let stands = object.is_some_and(|object| stake.backed || object.author == stake.player);
        if !stands || !evidence.reported.contains(stake) {
            found.push(format!("{stake:?} is not on its board, or has no report"));
        }
    }
    for (&id, player) in journal.loans.iter().filter(|(id, _)| !journal.purges.tried.contains(id)) {
        let may_give_way =
            evidence.queues.get(&id.board).is_some_and(|it| it.planted() > BOARD_SIZE / 2);
        if !may_give_way && !evidence.object(id).is_some_and(|it| it.lent && it.author == *player) {
            found.push(format!("the trap {id} that was lent to {player} is not on its board"));
        }
    }
    for (&id, &day) in journal.purged_by.iter().filter(|(id, _)| !journal.undos.tried.contains(id))
    {
        // A player's object stays on the boards of days that were over.
        for board in evidence.boards.values().filter(|board| !board.id.is_floor()) {
            if board.objects.iter().any(|it| it.id == id && (it.house || board.day >= day)) {
                found.push(format!("{id} was purged, and is on {}", board.id));
            }
        }
    }
    found
}
