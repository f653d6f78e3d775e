//! Names, typed and generated, and the sentences that hold them.

use grudgeball_core::grudgeball::wire::{Object, RunSummary, Trail};
use grudgeball_core::grudgeball::{
    BoardId, Cell, Kind, Outcome, Point, board_name, demo, object_name, words,
};
use grudgeball_core::{BadName, Name, fold_name, player_name};

use crate::day;

#[test]
fn ordinary_names_are_kept_as_typed() {
    for typed in [
        "Mabel's Mistake",
        "Mabel’s Mistake III",
        "Crème Brûlée",
        "怨みの針",
        "Обида",
        "ضغينة",
        "Ouch 🩹",
        "<i>x</i> =A1 u/someone",
    ] {
        assert_eq!(Name::parse(typed).as_ref().map(Name::as_str), Ok(typed));
    }
}

#[test]
fn the_refusal_of_a_long_name_gives_the_limit() {
    let refusal = Name::parse(&"z".repeat(Name::MAX_CHARACTERS + 1)).unwrap_err();
    assert_eq!(refusal, BadName::TooLong);
    assert!(refusal.to_string().contains(&Name::MAX_CHARACTERS.to_string()));
}

#[test]
fn generated_and_demo_names_are_valid_as_they_are() {
    let objects = (0..1_000).flat_map(|seed| Kind::all().map(move |kind| object_name(kind, seed)));
    let players = (0..1_000).flat_map(|seed| [0, 5, u8::MAX].map(|turn| player_name(seed, turn)));
    let demo = demo::LABELS.iter().flat_map(|label| [label.name, label.author]).map(String::from);
    for name in objects.chain(players).chain(demo) {
        assert_eq!(Name::parse(&name).map(String::from), Ok(name));
    }
}

#[test]
fn the_share_line_tells_how_far_and_not_which_way() {
    let run = |outcome, depth, score| RunSummary { floor: 1, outcome, depth, score, killer: None };
    let runs =
        [run(Outcome::Killed, 13, 3_510), run(Outcome::Goal, 23, 7_560), run(Outcome::Stuck, 5, 9)];
    assert_eq!(words::share_line(12, &runs), "Grudgeball day 12: 💀13 🏁 💤5 · 7560 points");
    let descent = RunSummary { floor: 3, ..run(Outcome::Killed, 4, 16_000) };
    assert_eq!(words::share_line(1, &[descent]), "Grudgeball day 1: 🏁🏁💀4 · 16000 points");
    let deep = [RunSummary { floor: 7, ..descent }, RunSummary { floor: 3, ..runs[1] }];
    assert_eq!(words::share_line(1, &deep), "Grudgeball day 1: 🏁×6💀4 🏁×3 · 16000 points");
}

#[test]
fn an_idle_object_is_told_who_took_its_marbles_or_how_near_they_came() {
    let objects = demo::board("2026-12-25".parse().unwrap(), 1).objects;
    let greg = objects.iter().find(|it| it.name == "Greg's Regret").unwrap();
    let idle = Object { cell: Cell::new(4, 15).unwrap(), kills: 0, ..greg.clone() };
    let trail = |x| Trail { points: vec![Point(x, 150)], outcome: Outcome::Goal };
    let trails = [trail(36), trail(54), trail(70)];
    let excuse = |drops, others: &[Object], trails| words::excuse(&idle, drops, others, trails);

    assert_eq!(excuse(0, &objects, &trails), "Nobody dropped a marble while it was live.");
    let stolen = excuse(9, std::slice::from_ref(greg), &trails);
    assert_eq!(stolen, "“Greg's Regret” by gb_founder_greg took 312 marbles above it.");
    assert_eq!(excuse(9, &[], &trails), "2 marbles passed within a cell of it.");
    assert!(excuse(9, &[], &trails[2..]).starts_with("The marbles went another way."));
}

#[test]
fn a_headline_fits_the_side_the_count_and_the_hour() {
    let headline = |kind, (kills, saves), backed, is_final| {
        let mut object = demo::report(day()).object;
        (object.kind, object.name, object.kills, object.saves) = (kind, "It".into(), kills, saves);
        words::headline(
            &object,
            backed,
            is_final,
            (kind == Kind::Bumper && kills + saves == 0).then_some(7),
        )
    };
    assert_eq!(headline(Kind::Fan, (1, 0), false, true), "Your fan “It” took 1 marble.");
    assert_eq!(headline(Kind::Fan, (0, 0), false, true), "Your fan “It” let everyone off.");
    assert_eq!(
        headline(Kind::Coin, (0, 2), true, false),
        "“It”, the coin you backed, has saved 2 marbles so far."
    );
    assert_eq!(
        headline(Kind::Bumper, (0, 0), false, true),
        "Your bumper “It” kicked 7 in 100 marbles off course."
    );
    for (kind, counts, is_final, deed) in [
        (Kind::Bumper, (0, 0), false, "is kicking 7 in 100 marbles off course."),
        (Kind::Bumper, (2, 1), true, "kicked 2 marbles into traps and 1 home."),
        (Kind::Spike, (0, 0), false, "is live, and lying in wait."),
        (Kind::Cushion, (0, 0), true, "stood ready, and nobody came."),
        (Kind::Cushion, (0, 3), true, "saved 3 marbles."),
    ] {
        let said = headline(kind, counts, false, is_final);
        assert!(said.ends_with(deed), "{said}");
    }
}

#[test]
fn a_phones_quotes_and_dashes_make_no_other_name() {
    assert_eq!(fold_name("“Mabel’s” — «Pit»"), fold_name(r#""mabel's" -- "pit""#));
}

#[test]
fn two_thousand_boards_have_names_of_their_own_and_keep_them() {
    let name = |day, index| board_name(BoardId::new(day, index));
    let names = std::collections::BTreeSet::from_iter((0..2_000).map(|index| name(day(), index)));
    assert_eq!(names.len(), 2_000);
    assert_eq!(name(day(), 7), name(day().next(), 7));
}
