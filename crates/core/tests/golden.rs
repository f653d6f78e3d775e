//! Holds `fixtures/` against the rules. It runs on wasm32 too, so the two targets agree to the bit.

#[path = "support/fixtures.rs"]
mod fixtures;

use grudgeball_core::grudgeball::{Direction, Inputs, Layout, Nudge, Ruleset};

/// One for each ruleset, oldest first.
const GOLDEN_DROPS: &[&str] = &[
    include_str!("../../../fixtures/rules/grudgeball-1.txt"),
    include_str!("../../../fixtures/rules/grudgeball-2.txt"),
];
const GOLDEN_CRAWL: &str = include_str!("../../../fixtures/rules/crawler-2.txt");

#[track_caller]
fn check(kept: &str, fresh: &str, advice: &str) {
    for (kept, fresh) in kept.lines().zip(fresh.lines()) {
        assert_eq!(kept, fresh, "{advice}");
    }
    assert_eq!(kept.lines().count(), fresh.lines().count(), "{advice}");
}

#[test]
fn the_demo_board_is_unchanged() {
    let kept = include_str!("../../../fixtures/demo-board.json");
    check(kept, &fixtures::demo_board(), "if the change is meant, run `cargo xtask fixtures`");
}

#[test]
fn the_current_rules_are_unchanged() {
    let advice = "if the change is meant, give the rules a new version, run `cargo xtask fixtures`, \
                  and name its new file in this test";
    check(GOLDEN_DROPS.last().unwrap(), &fixtures::golden_drops(), advice);
    check(GOLDEN_CRAWL, &fixtures::golden_crawl(), advice);
}

#[test]
fn every_ruleset_replays_its_golden_drops() {
    assert_eq!(Ruleset::all().count(), GOLDEN_DROPS.len());
    for (ruleset, text) in Ruleset::all().zip(GOLDEN_DROPS) {
        let mut replayed = 0;
        for section in text.split("\n# ").skip(1) {
            let (_title, section) = section.split_once('\n').unwrap();
            let (picture, drops) = section.split_once("\n\n").unwrap();
            let picture: Layout = picture.parse().unwrap();
            let layout = Layout::new(ruleset, &picture.terrain(), picture.pieces());
            for line in drops.lines() {
                assert_eq!(fixtures::drop_line(&layout, inputs_of(line)), line, "{ruleset:?}");
                replayed += 1;
            }
        }
        assert!(replayed >= Inputs::all_blind().count(), "{ruleset:?} has too few golden drops");
    }
}

fn inputs_of(line: &str) -> Inputs {
    let mut words = line.split_whitespace().take_while(|&word| word != "|");
    let mut number = || words.next().unwrap().parse::<u8>().unwrap();
    let start = Inputs::blind(number().try_into().unwrap(), number().try_into().unwrap());
    let nudges = words.map(|word| {
        let (direction, tick) = word.split_once('@').unwrap();
        let dir = if direction == "Left" { Direction::Left } else { Direction::Right };
        Nudge { tick: tick.parse().unwrap(), dir }
    });
    Inputs { nudges: Vec::from_iter(nudges).try_into().unwrap(), ..start }
}
