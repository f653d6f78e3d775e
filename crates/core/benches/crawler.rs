//! What Thread Crawler's rules cost: `cargo bench -p grudgeball-core --bench crawler`.
//!
//! An item is a tick, so 1,000 times real time is 60,000 items a second.

#[path = "../tests/support/walk.rs"]
mod walk;

use divan::Bencher;
use divan::counter::ItemsCount;
use grudgeball_core::crawler::{Dungeon, Floor, Game, Input, Mode, Run, Sight, Vault};

const DEPTHS: [u8; 3] = [0, 9, 29];

fn main() {
    divan::main();
}

/// A run on the largest thread, whose hero is strong enough to finish that floor.
fn run(seed: u64, depth: u8) -> Run {
    let dungeon = Dungeon::new(seed, 400);
    let mut run = Run::start(dungeon, Mode::Normal, seed, &Vault::default()).unwrap();
    run.hero.attack += 15 * i32::from(depth);
    (run.depth, run.hero.hp, run.hero.max_hp) = (depth, 30_000, 30_000);
    run
}

#[divan::bench(args = DEPTHS)]
fn generate(bencher: Bencher, depth: u8) {
    let mut dungeons = (0..).map(|seed| Dungeon::new(seed, 400));
    bencher
        .with_inputs(|| dungeons.next().unwrap())
        .bench_local_values(|dungeon| Floor::generate(dungeon, depth));
}

/// As the server does it, so generating the floor is included.
#[divan::bench(args = DEPTHS, sample_count = 20)]
fn replay(bencher: Bencher, depth: u8) {
    let mut runs = (0..).map(|seed| run(seed, depth));
    bencher
        .with_inputs(|| {
            let run = runs.next().unwrap();
            (walk::walk_the_thread(Game::new(run.clone())).tape().clone(), run)
        })
        .input_counter(|(tape, _)| ItemsCount::new(tape.ticks()))
        .bench_local_values(|(tape, run)| Game::replay(run, &tape));
}

/// Ten seconds in the middle of 100 monsters, all awake.
#[divan::bench(sample_count = 20)]
fn horde(bencher: Bencher) {
    const TICKS: u32 = 600;
    let ranks = format!("{} ", "csgvb".repeat(2)).repeat(5);
    let floor: Floor = format!("{ranks} .....@.... {ranks}").parse().unwrap();
    bencher
        .counter(ItemsCount::new(TICKS))
        .with_inputs(|| Game::on(floor.clone(), run(0, 9)))
        .bench_local_refs(|game| {
            (0..TICKS).for_each(|_| _ = game.step(Input::default()));
        });
}

/// What the client pays each time that the hero changes tile.
#[divan::bench]
fn sight(bencher: Bencher) {
    let mut games = (0..).map(|seed| Game::new(run(seed, 0)));
    bencher.with_inputs(|| games.next().unwrap()).bench_local_refs(|game| Sight::new(game));
}
