use std::collections::BTreeSet;
use std::env;

use super::audit::Evidence;
use super::history::History;
use super::weather::MISHAPS;
use super::{checks, crashes};
use crate::grudgeball::sabotage::Sabotage;

fn play(seed: u64, sabotage: Option<Sabotage>) -> Evidence {
    History { seed, trace: false, sabotage }.play().unwrap().0
}

/// Plays histories with a planted fault until each of these findings has turned up.
#[track_caller]
fn assert_found(sabotage: Sabotage, wanted: &[(&str, &str)]) {
    let mut missing = wanted.to_vec();
    for seed in 1..=40 {
        for finding in checks::all(&play(seed, Some(sabotage))) {
            missing
                .retain(|&(check, words)| finding.check != check || !finding.what.contains(words));
        }
        if missing.is_empty() {
            return;
        }
    }
    panic!("{sabotage:?} never gave {missing:?}");
}

/// Tampers with the evidence of a sound history, for faults that no store or clock can cause.
#[track_caller]
fn assert_noticed(check: &str, words: &str, tamper: impl Fn(&mut Evidence)) {
    let mut evidence = play(1, None);
    assert_eq!(checks::all(&evidence), []);
    tamper(&mut evidence);
    let findings = checks::all(&evidence);
    assert!(findings.iter().any(|it| it.check == check && it.what.contains(words)), "{findings:?}");
}

#[test]
fn a_sample_of_histories_meets_every_fault_and_passes_every_check() {
    let mut met = BTreeSet::new();
    for seed in 1..=8 {
        let (evidence, faults) = History { seed, trace: false, sabotage: None }.play().unwrap();
        assert_eq!(checks::all(&evidence), [], "seed {seed}");
        let happenings = faults.into_iter().chain(evidence.journal.happenings());
        met.extend(happenings.filter(|&(_, times)| times > 0).map(|(what, _)| what));
    }
    let mut all = BTreeSet::from_iter(Evidence::default().journal.happenings().into_keys());
    all.extend(MISHAPS.map(|(_, name)| name));
    assert_eq!(met, all);
}

#[test]
fn a_seed_gives_the_same_history_again() {
    let history = play(2, None);
    assert_eq!(history, play(2, None));
    assert_ne!(history, play(3, None));
}

#[test]
fn a_store_that_ignores_watch_gives_a_fourth_marble_and_a_second_stake() {
    let wanted = [("marbles", "had 4"), ("stakes", "a second"), ("answers", "do not agree")];
    assert_found(Sabotage::IgnoreWatch, &wanted);
}

#[test]
fn a_store_that_forgets_commits_loses_scores_and_stakes() {
    let wanted = [("losses", "the ladder has"), ("losses", "not on its board")];
    assert_found(Sabotage::ForgetCommits, &wanted);
}

#[test]
fn a_store_that_counts_twice_upsets_the_credits() {
    assert_found(Sabotage::CountTwice, &[("credits", "drops"), ("credits", "kills")]);
}

#[test]
fn a_board_that_is_not_its_queue_is_noticed() {
    assert_found(Sabotage::LoseQueue, &[("compile", "other bytes")]);
}

#[test]
fn a_board_that_is_a_wall_is_noticed() {
    assert_found(Sabotage::BuildWall, &[("clear", "is a wall")]);
}

#[test]
fn a_stopped_stopwatch_shadows_honest_runs() {
    assert_found(Sabotage::StopStopwatch, &[("shadows", "is honest")]);
}

#[test]
fn a_marble_that_vanished_and_a_stake_that_nobody_earned_are_noticed() {
    assert_noticed("marbles", "was refused", |it| it.journal.runs.clear());
    assert_noticed("stakes", "had not earned", |it| it.journal.runs.clear());
}

#[test]
fn a_forgery_that_got_through_and_a_purge_that_did_not_hold_are_noticed() {
    assert_noticed("shadows", "is forged", |it| {
        it.journal.runs.iter_mut().for_each(|run| run.is_forged = true);
    });
    assert_noticed("losses", "was purged", |it| {
        it.journal.purges.acknowledged.extend(it.boards.values().map(|it| it.objects[0].id));
    });
}

#[test]
fn a_revision_that_changed_is_noticed() {
    assert_noticed("compile", "has changed", |it| {
        it.revisions.values_mut().for_each(|board| board.objects.clear());
    });
}

/// Cargo builds the binary for its own crate's tests, so this needs `--workspace`.
#[test]
fn real_servers_and_their_redis_are_killed_and_nothing_is_lost() {
    let beside_deps = || {
        let folder = env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
        folder.join("grudgeball").with_extension(env::consts::EXE_EXTENSION)
    };
    let server = env::var_os("GRUDGEBALL_BIN").map_or_else(beside_deps, Into::into);
    let options = crashes::Options { server, players: 24, seconds: 3, kills: 1, seed: 1 };
    let (evidence, happenings) = crashes::play(&options).unwrap();
    assert_eq!(checks::all(&evidence), []);
    assert!(happenings["requests cut off"] + happenings["requests answered with 503"] > 0);
    assert!(evidence.journal.runs.len() > 24);
}
