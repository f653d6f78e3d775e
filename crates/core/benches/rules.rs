//! What the rules cost: `cargo bench -p grudgeball-core`. Each argument is the size of a crowd.

#[path = "../tests/support/crowd.rs"]
mod crowd;

use divan::Bencher;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::{Board, Queue, Run, Survey, demo, is_clear};

use self::crowd::Crowd;

const CROWDS: [u32; 3] = [5, 30, 60];
/// Boards differ, so each benchmark goes round this many days.
const DAYS: i32 = 20;

fn main() {
    divan::main();
}

fn day(number: i32) -> Day {
    "2026-12-25".parse::<Day>().unwrap().plus(number)
}

/// Gives each day's queue in turn.
fn queues(players: u32) -> impl FnMut() -> Queue {
    let mut crowd = Crowd::new(1);
    let queues: Vec<_> = (0..DAYS).map(|number| crowd.fill(day(number), players)).collect();
    let mut queues = queues.into_iter().cycle();
    move || queues.next().unwrap()
}

#[divan::bench(args = CROWDS, sample_count = 1_000)]
fn one_drop(bencher: Bencher, players: u32) {
    let mut next = queues(players);
    let mut drops = Crowd::new(2).drops().collect::<Vec<_>>().into_iter().cycle();
    bencher
        .with_inputs(|| (next().layout(), drops.next().unwrap()))
        .bench_local_refs(|(layout, inputs)| Run::replay(layout, inputs));
}

#[divan::bench(args = CROWDS)]
fn clear_check(bencher: Bencher, players: u32) {
    let mut next = queues(players);
    bencher.with_inputs(|| next().layout()).bench_local_refs(|layout| is_clear(layout));
}

#[divan::bench(args = CROWDS)]
fn all_lit_cells(bencher: Bencher, players: u32) {
    bencher
        .with_inputs(queues(players))
        .bench_local_refs(|queue| queue.lit_cells(&Survey::new(queue.layout())));
}

#[divan::bench(args = CROWDS, sample_count = 20)]
fn compile(bencher: Bencher, players: u32) {
    bencher.with_inputs(queues(players)).bench_local_refs(|queue| queue.compile(&[]));
}

#[divan::bench]
fn house_floor(bencher: Bencher) {
    let mut days = (0..).map(day);
    bencher.with_inputs(|| days.next().unwrap()).bench_local_values(|day| Board::floor(day, None));
}

#[divan::bench]
fn demo_board() -> impl Sized {
    demo::board(day(0), 1)
}
