//! The demo day.

use std::collections::BTreeSet;

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::wire::Tab;
use grudgeball_core::grudgeball::{
    BoardId, Column, Edition, Inputs, Kind, Queue, Run, Side, Spin, Survey, demo,
};

use crate::day;

#[test]
fn every_centre_drop_dies_on_gregs_regret_by_its_own_path() {
    let board = demo::board(day(), 1);
    let greg = board.objects.iter().find(|object| object.cell == demo::GREGS_REGRET).unwrap();
    assert_eq!(
        (greg.kind, &*greg.name, &*greg.author, greg.kills),
        (Kind::Spike, "Greg's Regret", "gb_founder_greg", 312)
    );

    let mut lengths = BTreeSet::new();
    for spin in Spin::all() {
        let run = Run::replay(&board.layout(), &Inputs::blind(Column::CENTRE, spin));
        let score = run.score(board.cruelty);
        assert_eq!((run.killer, run.depth, run.coins, score), (Some(greg.cell), 13, 0, 3_510));
        lengths.insert(run.ticks);
    }
    assert!(lengths.len() >= 8);
}

#[test]
fn sixty_objects_by_twelve_founders_are_live_all_day() {
    let board = demo::board(day(), 1);
    let count = |kind| board.objects.iter().filter(|object| object.kind == kind).count();
    assert_eq!(Vec::from_iter(Kind::all().map(count)), [16, 6, 4, 6, 5, 6, 8, 9]);
    assert_eq!((board.demo, &*board.cruelty.to_string(), board.trails.len()), (true, "2.7", 40));

    let authors: BTreeSet<_> = board.objects.iter().map(|object| &*object.author).collect();
    assert_eq!(authors, demo::FOUNDERS.iter().map(|founder| founder.name).collect());
    let names: BTreeSet<_> = board.objects.iter().map(|object| &object.name).collect();
    assert_eq!((authors.len(), names.len()), (12, 60));

    let edition = Edition::new(demo::compile(day()), Vec::new());
    assert!(Hour::all().all(|hour| edition.revision_at(hour) == board.revision));
}

#[test]
fn the_counts_fit_the_objects() {
    let board = demo::board(day(), 1);
    for object in &board.objects {
        assert!(!object.house);
        assert!(object.kills == 0 || object.kind.side() == Side::Menace, "{}", object.name);
        assert!(object.saves == 0 || object.kind.side() == Side::Angel, "{}", object.name);
    }
    let deaths = board.objects.iter().filter(|it| it.kind.is_deadly()).map(|it| it.kills);
    assert!(deaths.sum::<u64>() < board.drops);
}

#[test]
fn it_keeps_the_rules_of_any_other_board() {
    // The compile leaves out whatever breaks a band's cap, the path or the clear check.
    let compiled = Queue::starting_with(BoardId::first(day()), &demo::layout()).compile(&[]);
    let compiled = Edition::new(compiled, Vec::new()).stage_at(Hour::FIRST).layout;
    assert!(demo::layout().pieces().all(|(cell, piece)| compiled.piece(cell) == Some(piece)));
    assert!((15..=20).contains(&Survey::new(demo::layout()).reaching(23)));
}

#[test]
fn ladders_are_in_order_and_depth_rows_replay_to_their_scores() {
    for tab in [Tab::Depth, Tab::Menace, Tab::Angel, Tab::Streak] {
        let rows = demo::ladder(day(), tab);
        assert!(rows.iter().map(|row| row.rank).eq(1..=12));
        assert!(rows.is_sorted_by(|a, b| a.value >= b.value) && rows[11].value > 0, "{tab:?}");
    }
    let edition = Edition::new(demo::compile(day()), Vec::new());
    for row in demo::ladder(day(), Tab::Depth) {
        let replay = row.replay.unwrap();
        let layout = edition.stage(replay.revision).unwrap().1.layout;
        let score = Run::replay(&layout, &replay.inputs).score(layout.cruelty());
        assert_eq!(row.value, u64::from(score));
    }
}

#[test]
fn the_sample_report_is_gregs_of_yesterday() {
    let report = demo::report(day());
    assert_eq!(report.headline, "Your spike “Greg's Regret” took 312 marbles.");
    assert_eq!((report.day, report.rank), (day().previous(), Some(1)));
}
