//! The two costly questions of planting, on every length of some queues.

use std::hint::black_box;
use std::time::{Duration, Instant};

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{BoardId, Queue, Survey, is_clear};

use crate::crowd::scatter;
use crate::table::{Table, Target};

const DAYS: i32 = 5;
/// The least of so many tries is the work's own time, without the machine's noise.
const TRIES: usize = 3;

pub(crate) fn measure(table: &Table) {
    let (mut clear, mut lit) = (Duration::ZERO, Duration::ZERO);
    for day in (0..DAYS).map(|days| Day::at(0).plus(20_000 + days)) {
        let mut queue = Queue::open(BoardId::first(day));
        let lit_cells = |queue: &Queue| queue.lit_cells(&Survey::new(queue.layout()));
        loop {
            let (layout, cells) = (queue.layout(), lit_cells(&queue));
            clear = clear.max(time(|| is_clear(black_box(&layout))));
            lit = lit.max(time(|| lit_cells(black_box(&queue))));
            let pick = scatter(queue.planted(), cells.len());
            if cells.get(pick).is_none_or(|it| queue.plant(it.0, it.1).is_err()) {
                break;
            }
        }
    }
    table.row("The clear check, at worst", clear.as_secs_f64() * 1e3, "ms", Target::AtMost(1.0));
    table.row("All lit cells, at worst", lit.as_secs_f64() * 1e3, "ms", Target::AtMost(20.0));
}

fn time<T>(work: impl Fn() -> T) -> Duration {
    let once = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    };
    (0..TRIES).map(once).min().unwrap_or_default()
}
