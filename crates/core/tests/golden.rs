//! Holds `fixtures/` against the rules. It runs on wasm32 too, so the two targets agree to the bit.

#[path = "support/fixtures.rs"]
mod fixtures;

const ADVICE: &str = "if the change is meant, run `cargo xtask fixtures`; \
                      and if a game now ends another way, raise its `rules::VERSION`";

#[track_caller]
fn check(kept: &str, fresh: &str) {
    for (kept, fresh) in kept.lines().zip(fresh.lines()) {
        assert_eq!(kept, fresh, "{ADVICE}");
    }
    assert_eq!(kept.lines().count(), fresh.lines().count(), "{ADVICE}");
}

#[test]
fn the_demo_board_is_unchanged() {
    check(include_str!("../../../fixtures/demo-board.json"), &fixtures::demo_board());
}

#[test]
fn the_golden_drops_are_unchanged() {
    check(include_str!("../../../fixtures/golden-drops.txt"), &fixtures::golden_drops());
}

#[test]
fn the_golden_floor_and_crawl_are_unchanged() {
    check(include_str!("../../../fixtures/golden-crawl.txt"), &fixtures::golden_crawl());
}
