//! What holds on any board that a crowd has filled.

use std::collections::BTreeSet;

use grudgeball_core::Hour;
use grudgeball_core::grudgeball::physics::TICKS_PER_SECOND;
use grudgeball_core::grudgeball::{
    Cell, Claim, Edition, Flight, Inputs, Outcome, Piece, Queue, Run, Survey, is_clear, judge,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::crowd::Crowd;
use crate::day;

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn filled_queue() -> impl Strategy<Value = Queue> {
    (any::<u64>(), 0..3_650, 1..75_u32)
        .prop_map(|(seed, days, players)| Crowd::new(seed).fill(day().plus(days), players))
        .no_shrink()
}

fn is_clear_all_day(edition: &Edition) -> bool {
    Hour::all().all(|hour| is_clear(&edition.stage_at(hour).layout))
}

proptest! {
    #![proptest_config(config(6))]

    #[test]
    fn the_lit_cells_are_exactly_those_that_are_accepted(queue in filled_queue()) {
        let spots = Cell::all().flat_map(|cell| Piece::all().map(move |piece| (cell, piece)));
        let accepted: Vec<_> = spots
            .filter(|&(cell, piece)| queue.clone().plant(cell, piece).is_ok())
            .collect();
        prop_assert_eq!(queue.lit_cells(&Survey::new(queue.layout())), accepted);
    }

    #[test]
    fn purges_and_undoings_leave_every_hour_clear(
        mut queue in filled_queue(),
        targets in prop::collection::vec(any::<Index>(), 12),
    ) {
        let ids: Vec<_> = queue.objects().map(|object| object.id).collect();
        let (before_midnight, after_midnight) = targets.split_at(4);
        for target in before_midnight {
            queue.purge(*target.get(&ids));
        }
        let mut edition = Edition::new(queue.compile(&[]), Vec::new());
        prop_assert!(queue.objects().all(|queued| edition.objects().any(|it| it == queued)));
        for target in after_midnight {
            edition.purge(*target.get(&ids));
            prop_assert!(is_clear_all_day(&edition));
        }
        for target in &targets {
            edition.undo_purge(*target.get(&ids));
            prop_assert!(is_clear_all_day(&edition));
        }
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_compile_keeps_every_object_and_every_hour_is_clear(queue in filled_queue()) {
        let edition = Edition::new(queue.compile(&[]), Vec::new());
        prop_assert!(queue.objects().all(|queued| edition.objects().any(|it| it == queued)));
        prop_assert!(is_clear_all_day(&edition));
    }

    #[test]
    fn the_survey_and_its_short_cuts_agree_with_flights(queue in filled_queue()) {
        let (layout, mut heat) = (queue.layout(), vec![[0; 9]; 24]);
        let mut depths = Vec::new();
        for inputs in Inputs::all_blind() {
            let (mut flight, mut visited) = (Flight::new(layout.clone(), inputs), BTreeSet::new());
            while flight.marble().outcome().is_none() {
                flight.step();
                visited.insert(flight.marble().cell());
            }
            for cell in visited {
                heat[usize::from(cell.row())][usize::from(cell.column())] += 1;
            }
            depths.push(flight.marble().depth());
        }
        let survey = Survey::new(layout);
        prop_assert_eq!(survey.heat(), heat);
        for row in 0..24 {
            let reaching = depths.iter().filter(|&&depth| depth >= row).count();
            prop_assert_eq!(usize::from(survey.reaching(row)), reaching);
        }
    }

    #[test]
    fn runs_keep_time_and_honest_ones_are_never_suspected(queue in filled_queue(), seed: u64) {
        let layout = queue.layout();
        for inputs in Crowd::new(seed).drops().chain(Inputs::all_blind()) {
            let run = Run::replay(&layout, &inputs);
            prop_assert!(run.outcome != Outcome::Goal || (180..=600).contains(&run.ticks));

            let claim = Claim::from(&run);
            let elapsed_ms = i64::from(run.ticks) * 1_000 / i64::from(TICKS_PER_SECOND);
            prop_assert!(claim.is_within_limits());
            prop_assert_eq!(judge(&layout, &run, &claim, Some(elapsed_ms)), []);
        }
    }
}

#[test]
fn a_chain_of_boosters_still_takes_three_seconds() {
    let chain = [2, 6, 10, 14, 18].map(|row| format!("{row} ....V...."));
    let layout = crate::board(&chain.join(" "));
    assert!(Inputs::all_blind().all(|inputs| Run::replay(&layout, &inputs).ticks >= 180));
}

#[test]
fn blind_drops_on_random_boards_are_in_balance() {
    let mut crowd = Crowd::new(1);
    let queues = (0..30).map(|days| crowd.fill(day().plus(days), [5, 30, 60][days as usize % 3]));
    let mut outcomes = Vec::new();
    for layout in queues.map(|queue| crate::compile(&queue).stage_at(Hour::LAST).layout) {
        outcomes.extend(Inputs::all_blind().map(|inputs| Run::replay(&layout, &inputs).outcome));
    }
    let percent = |of| 100 * outcomes.iter().filter(|&&it| it == of).count() / outcomes.len();
    let (goal, stuck) = (percent(Outcome::Goal), percent(Outcome::Stuck));
    assert!((5..25).contains(&goal) && stuck < 2, "{goal}% reach the goal, {stuck}% get stuck");
}
