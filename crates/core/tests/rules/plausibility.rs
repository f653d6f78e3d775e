//! Each gate fires. That none fires for an honest run is in `properties`.

use grudgeball_core::grudgeball::Suspicion::{self, *};
use grudgeball_core::grudgeball::{Claim, Column, Inputs, Kind, Point, Run, Spin, judge};

use crate::{board, cell};

/// Judges a run that takes a coin and dies in row 10, after `forge` has been at its claim.
#[track_caller]
fn check(elapsed_ms: Option<i64>, forge: impl FnOnce(&mut Claim), expected: &[Suspicion]) {
    let layout = board("3 ....$.... 10 ....^....");
    let run = Run::replay(&layout, &Inputs::blind(Column::CENTRE, Spin::dealt(8)));
    let mut claim = Claim::from(&run);
    forge(&mut claim);
    assert_eq!(judge(&layout, &run, &claim, elapsed_ms), expected);
}

#[test]
fn a_row_takes_45_ms() {
    check(Some(450), |_| {}, &[]);
    check(Some(449), |_| {}, &[TooFast]);
    check(None, |_| {}, &[]);
}

#[test]
fn a_run_without_a_claim_is_judged_on_its_timing() {
    check(Some(450), |claim| *claim = Claim::default(), &[]);
    check(Some(0), |claim| *claim = Claim::default(), &[TooFast]);
}

#[test]
fn coins_have_a_ceiling() {
    check(None, |claim| claim.coins = Some(3), &[DiffersFromReplay]);
    check(None, |claim| claim.coins = Some(4), &[TooManyCoins, DiffersFromReplay]);
}

#[test]
fn a_path_does_not_jump() {
    let leap = |claim: &mut Claim| claim.polyline = Some(vec![Point(45, 5), Point(45, 100)]);
    check(None, leap, &[PathJumps, DiffersFromReplay]);
}

#[test]
fn events_match_the_objects() {
    let expected = [PhantomObjects, DiffersFromReplay];
    check(None, |claim| claim.events.as_mut().unwrap()[0].cell = cell(0, 3), &expected);
    check(None, |claim| claim.events.as_mut().unwrap()[0].kind = Kind::Booster, &expected);
}

#[test]
fn depth_matches_the_path() {
    for depth in [9, 23, i64::MIN, i64::MAX] {
        check(None, |claim| claim.depth = Some(depth), &[DepthOffPath, DiffersFromReplay]);
    }
}

#[test]
fn each_field_must_agree_with_the_replay() {
    check(None, |claim| claim.depth = Some(11), &[DiffersFromReplay]);
    check(None, |claim| claim.reached_goal = Some(true), &[DiffersFromReplay]);
    check(None, |claim| claim.polyline.as_mut().unwrap()[1].0 += 1, &[DiffersFromReplay]);
    check(None, |claim| claim.events.as_mut().unwrap()[0].tick += 1, &[DiffersFromReplay]);
}

#[test]
fn absurd_points_are_judged_like_any_others() {
    let corners = vec![Point(i16::MIN, i16::MIN), Point(i16::MAX, i16::MAX)];
    let expected = [PathJumps, DepthOffPath, DiffersFromReplay];
    check(None, |claim| claim.polyline = Some(corners), &expected);
}

#[test]
fn a_claim_has_at_most_64_points() {
    let with = |points| Claim { polyline: Some(vec![Point(0, 0); points]), ..Claim::default() };
    assert!(with(64).is_within_limits() && !with(65).is_within_limits());
}
