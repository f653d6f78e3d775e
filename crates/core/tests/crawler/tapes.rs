//! Tapes, replays and saves.

use grudgeball_core::crawler::rules::MAX_FLOOR_TICKS;
use grudgeball_core::crawler::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::play::*;
use crate::walk::walk_the_thread;

fn start() -> Run {
    new_run(Mode::Normal, &Vault::default())
}

fn read(numbers: &[u16]) -> Result<Tape, BadTape> {
    numbers.to_vec().try_into()
}

#[test]
fn floors_replay_from_stored_runs_and_sent_tapes() {
    let mut run = start();
    (run.hero.hp, run.hero.max_hp, run.hero.attack) = (5_000, 5_000, 50);
    for _ in 0..3 {
        let stored = rmp_serde::to_vec(&run).unwrap();
        let played = walk_the_thread(Game::new(run));
        let sent = serde_json::to_string(played.tape()).unwrap();
        let tape = serde_json::from_str(&sent).unwrap();
        let replayed = Game::replay(rmp_serde::from_slice(&stored).unwrap(), &tape).unwrap();
        assert_eq!(replayed.result(), played.result());
        run = played.result().unwrap().clone();
    }
    assert_eq!(run.floors_cleared(), 3);
}

#[test]
fn half_a_tape_gives_a_game_that_goes_on_the_same() {
    let played = walk_the_thread(Game::new(start()));
    let mut half = Game::new(start());
    let mut inputs = played.tape().inputs();
    inputs.by_ref().take(500).for_each(|input| _ = half.step(input));
    let mut resumed = Game::replay(start(), half.tape()).unwrap();
    assert_eq!(resumed.result(), None);
    inputs.for_each(|input| _ = resumed.step(input));
    assert_eq!((resumed.result(), resumed.tape()), (played.result(), played.tape()));
}

#[test]
fn a_floor_that_is_resumed_remembers_its_map() {
    let mut game = Game::new(start());
    let mut sight = Sight::new(&game);
    for input in walk_the_thread(game.clone()).tape().inputs().take(600) {
        game.step(input);
        sight.follow(&game);
    }
    let resumed = Sight::new(&Game::replay(start(), game.tape()).unwrap());
    let map = |sight: &Sight| Vec::from_iter(Spot::all().filter(|&it| sight.is_explored(it)));
    assert_eq!(map(&resumed), map(&sight));
    assert!(map(&resumed).iter().any(|&spot| !resumed.is_visible(spot)));
}

#[test]
fn a_trail_follows_the_hero_to_within_a_tile_for_three_minutes_at_most() {
    let walked = play(ROAD, plain).hold(EAST, 2 * SECOND);
    let at = walked.game.avatar().at;
    let trail = walked.hold(EAST, SECOND).wait(200 * SECOND).game.trail().clone();
    assert!(trail.at(2 * SECOND).unwrap().is_within(rules::TILE_PX, at));
    assert_eq!([179, 180].map(|seconds| trail.at(seconds * SECOND).is_some()), [true, false]);
}

#[test]
fn a_bad_tape_is_refused() {
    for garbled in [&[0][..], &[0, 0], &[17, 1], &[5 << 6, 1], &[u16::MAX, 1]] {
        assert_eq!(read(garbled), Err(BadTape::Garbled), "{garbled:?}");
    }
    assert_eq!(read(&[0, 36_000, 1, 1]), Err(BadTape::TooLong));
    assert_eq!(Game::replay(start(), &read(&[0, 36_000]).unwrap()).err(), Some(BadTape::Overrun));
    let over = Run { ending: Some(Ending::Won), ..start() };
    assert_eq!(Game::replay(over, &read(&[0, 1]).unwrap()).err(), Some(BadTape::Overrun));
}

#[test]
fn a_floor_with_no_timer_still_ends_at_the_bound() {
    let idle = play("@", plain).wait(MAX_FLOOR_TICKS + 9);
    assert_eq!(idle.game.tape().ticks(), MAX_FLOOR_TICKS);
    assert_eq!(idle.game.result().unwrap().ending, Some(Ending::Died(Cause::Collapse)));
}

#[test]
fn every_input_has_one_code() {
    let codes: Vec<_> = (0..=u16::MAX).filter(|&code| read(&[code, 1]).is_ok()).collect();
    assert_eq!(codes.len(), 17 * 2 * (5 + 4 + 4 + 8 + 2 * 32));
    for code in codes {
        assert_eq!(Vec::from(read(&[code, 1]).unwrap()), [code, 1]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_inputs_keep_a_game_sound(
        seed: u64,
        depth in 0..30_u8,
        holds in prop::collection::vec((0..2_400_u16, 1..40_u16), 600),
    ) {
        let mut run = Run { dungeon: Dungeon::new(seed, 400), seed, depth, ..start() };
        (run.hero.hp, run.hero.max_hp, run.hero.attack, run.hero.gold) = (5_000, 5_000, 300, 200);
        run.hero.level = 12;
        run.hero.bag = vec![Item::Bomb, Item::Weapon(weapon(WeaponKind::FireStaff)), Item::Shield];
        let mut game = Game::new(run);
        for tape in holds.into_iter().filter_map(|(code, ticks)| read(&[code, ticks]).ok()) {
            tape.inputs().for_each(|input| _ = game.step(input));
            let is_free = |at: Point| !game.floor().tile(at.spot()).is_solid();
            let mut walkers = game.monsters().iter().filter(|it| it.species != Species::LostSoul);
            prop_assert!(is_free(game.avatar().at) && walkers.all(|it| is_free(it.at)));
            prop_assert!((0..=game.stats().max_hp).contains(&game.hero().hp));
            prop_assert!(game.hero().bag.len() <= usize::from(game.hero().slots));
            let guards = game.monsters().iter().filter(|it| it.is_guard).count() as u32;
            prop_assert_eq!(game.lock().killed + guards, game.lock().total);
        }
    }
}
