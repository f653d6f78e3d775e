use grudgeball_core::crawler::{Floor, Spot};

use super::career;
use super::deaths::Deaths;
use super::reach::{out_of_reach, sample};
use super::trial::TRIALS;

#[test]
fn a_sample_of_floors_can_be_finished() {
    for (dungeon, depth) in (0..80).map(sample) {
        let floor = Floor::generate(dungeon, depth);
        assert_eq!(out_of_reach(&floor), [], "{dungeon:?}, depth {depth}:\n{floor}");
    }
}

#[test]
fn the_check_of_reach_catches_a_planted_fault() {
    let lost = |picture: &str| out_of_reach(&picture.parse().unwrap());
    assert_eq!(lost("@c$>"), []);
    for picture in ["@c#>", "@>#c", "@>%$"] {
        assert_eq!(lost(picture), [Spot::new(3, 0)], "{picture}");
    }
}

#[test]
fn a_sample_of_runs_replays_and_goes_better_with_a_stocked_vault() {
    let [empty, stocked, ..] = &TRIALS;
    let [empty, stocked] = [empty, stocked].map(|trial| trial.hold(1..=8).unwrap().wins_pct());
    assert!(empty < 20.0 && stocked > 50.0, "{empty}% and {stocked}%");
}

#[test]
fn a_share_of_wins_outside_its_bounds_is_a_miss() {
    let [empty, stocked, long, ..] = &TRIALS;
    for (trial, inside, outside) in [(empty, 19.5, 20.0), (stocked, 50.5, 50.0), (long, 0.5, 0.0)] {
        assert_eq!(trial.miss(inside), None);
        assert!(trial.miss(outside).unwrap().starts_with(trial.name));
    }
}

#[test]
fn a_wall_of_deaths_or_a_safe_start_is_a_miss() {
    let misses = |deaths: &[usize]| Deaths(deaths.into()).misses();
    assert_eq!(misses(&[0, 0, 20, 5, 30, 30, 15]), [""; 0]);
    assert_eq!(misses(&[0, 0, 20, 5, 31, 29, 15]), ["floor 5 has 31.0% of the deaths, over 30%"]);
    assert_eq!(
        misses(&[0, 0, 20, 4, 30, 30, 16]),
        ["24.0% of the deaths are by floor 4, under 25%"]
    );
}

#[test]
fn a_vault_that_is_stocked_too_soon_or_too_late_is_a_miss() {
    assert_eq!([7, 8, 15, 16].map(|runs| career::miss(runs).is_some()), [true, false, false, true]);
}
