use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::sync::LazyLock;

use grudgeball_core::grudgeball::{BoardId, Queue};

use super::evidence::Evidence;
use super::history::History;
use super::journal::Told;
use super::weather::MISHAPS;
use super::{checks, crashes};
use crate::grudgeball::sabotage::Sabotage;

/// A test takes no more of these than it needs.
const SEEDS: std::ops::RangeInclusive<u64> = 1..=40;

fn play(seed: u64, sabotage: Option<Sabotage>) -> Evidence {
    History { seed, trace: false, sabotage }.play().unwrap().0
}

/// Plays histories with a planted fault until each of these findings has turned up.
#[track_caller]
fn assert_found(sabotage: Sabotage, wanted: &[(&str, &str)]) {
    let mut missing = wanted.to_vec();
    for seed in SEEDS {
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

/// A sound history with a descent, a lent trap and a second board.
static EVENTFUL: LazyLock<Evidence> = LazyLock::new(|| {
    let is_eventful = |evidence: &Evidence| {
        let happenings = evidence.journal.happenings();
        ["descents", "lent traps", "further boards planted"].iter().all(|what| happenings[what] > 0)
    };
    SEEDS.map(|seed| play(seed, None)).find(is_eventful).unwrap()
});

fn descent(evidence: &mut Evidence) -> &mut Told {
    evidence.journal.runs.iter_mut().find(|run| run.after.is_some()).unwrap()
}

/// Tampers with the evidence of a sound history, for faults that no store or clock can cause.
#[track_caller]
fn assert_noticed(check: &str, words: &str, tamper: impl Fn(&mut Evidence)) {
    let mut evidence = EVENTFUL.clone();
    assert_eq!(checks::all(&evidence), []);
    tamper(&mut evidence);
    let findings = checks::all(&evidence);
    assert!(findings.iter().any(|it| it.check == check && it.what.contains(words)), "{findings:?}");
}

#[test]
fn a_sample_of_histories_meets_every_fault_and_passes_every_check() {
    let mut unmet = BTreeSet::from_iter(Evidence::default().journal.happenings().into_keys());
    unmet.extend(MISHAPS.map(|(_, name)| name));
    for seed in SEEDS {
        let (evidence, faults) = History { seed, trace: false, sabotage: None }.play().unwrap();
        assert_eq!(checks::all(&evidence), [], "seed {seed}");
        let met = BTreeMap::from_iter(faults.into_iter().chain(evidence.journal.happenings()));
        unmet.retain(|what| met.get(what).is_none_or(|&times| times == 0));
        if unmet.is_empty() {
            return;
        }
    }
    panic!("no history had {unmet:?}");
}

#[test]
fn a_seed_gives_the_same_history_again() {
    let history = play(2, None);
    assert_eq!(history, play(2, None));
    assert_ne!(history, play(3, None));
}

#[test]
fn a_store_that_ignores_watch_gives_a_fourth_marble_a_second_stake_and_a_second_descent() {
    let wanted = [
        ("marbles", "had 4"),
        ("stakes", "a second"),
        ("descents", "a second"),
        ("answers", "do not agree"),
    ];
    assert_found(Sabotage::IgnoreWatch, &wanted);
}

#[test]
fn a_store_that_forgets_commits_loses_scores_and_stakes() {
    let wanted = [("totals", "the ladder has"), ("losses", "not on its board")];
    assert_found(Sabotage::ForgetCommits, &wanted);
}

#[test]
fn a_store_that_counts_twice_upsets_the_credits() {
    assert_found(Sabotage::CountTwice, &[("credits", "drops"), ("credits", "kills")]);
}

#[test]
fn a_board_that_is_not_its_queue_is_noticed() {
    assert_found(Sabotage::LoseQueue, &[("compile", "not what its queue holds")]);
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
        it.journal.purged_by.extend(it.boards.values().map(|it| (it.objects[0].id, it.day)));
    });
}

#[test]
fn a_descent_that_was_not_earned_and_one_that_was_withheld_are_noticed() {
    assert_noticed("descents", "follows no goal", |it| descent(it).player = "Stranger".into());
    assert_noticed("descents", "follows no goal", |it| {
        let opening = &mut descent(it).opening;
        opening.day = opening.day.next();
    });
    assert_noticed("descents", "nudges of another floor", |it| descent(it).opening.nudges += 1);
    assert_noticed("descents", "another floor than others", |it| {
        let mut astray = descent(it).clone();
        astray.opening.board = BoardId::first(astray.opening.day);
        it.journal.runs.push(astray);
    });
    assert_noticed("descents", "was not let down", |it| {
        let descent = descent(it);
        let refusal = (descent.player.clone(), descent.opening.day, descent.after.take().unwrap());
        it.journal.no_descents.insert(refusal);
    });
}

#[test]
fn a_trap_too_many_one_that_was_not_earned_and_one_that_vanished_are_noticed() {
    assert_noticed("loans", "traps on", |it| {
        let (id, player) = it.journal.loans.pop_first().unwrap();
        let objects = it.boards[&id.board].objects.iter().filter(|it| it.id.board == id.board);
        it.journal.loans.extend(objects.map(|object| (object.id, player.clone())));
    });
    assert_noticed("loans", "did not plant there", |it| {
        it.journal.purges.tried.clear();
        it.journal.loans.values_mut().for_each(|player| *player = "Stranger".into());
    });
    assert_noticed("losses", "was lent to", |it| {
        it.queues.clear();
        it.boards.values_mut().for_each(|board| board.objects.retain(|object| !object.lent));
    });
}

#[test]
fn a_board_that_opened_too_soon_or_was_lost_and_a_player_on_the_wrong_one_are_noticed() {
    assert_noticed("openings", "had room", |it| {
        it.journal.purges.tried.clear();
        it.queues.iter_mut().for_each(|(&id, queue)| *queue = Queue::open(id));
    });
    assert_noticed("compile", "is no board", |it| it.boards.retain(|id, _| id.index() == 0));
    assert_noticed("seats", "belongs on", |it| {
        let mut astray = it.journal.runs[0].clone();
        astray.opening.board = BoardId::new(astray.opening.day, 9);
        it.journal.runs.push(astray);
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
