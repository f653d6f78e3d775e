//! The text of the files in `fixtures/`, from the rules as they are now.

mod crawler_fixtures;
mod crowd;
mod walk;

use std::fmt::Write;

use grudgeball_core::grudgeball::{Board, Edition, Flight, Inputs, Layout, Ruleset, demo};
use grudgeball_core::{Day, Hour};

pub(crate) use self::crawler_fixtures::golden_crawl;
use self::crowd::Crowd;

/// Days and the sizes of their crowds.
const BOARDS: [(&str, u32); 3] = [("2026-12-25", 0), ("2027-01-01", 30), ("2028-02-29", 60)];

pub(crate) fn demo_board() -> String {
    let board = demo::board(first_day(), 1);
    serde_json::to_string(&board).unwrap() + "\n"
}

pub(crate) fn golden_drops() -> String {
    let mut text = format!(
        "Rules version {}. `cargo xtask fixtures` writes this file.\n\
         A drop: column, spin, nudges | outcome, depth, coins, ticks, score | \
         hash of every tick | credits\n",
        Ruleset::CURRENT.version()
    );
    let mut crowd = Crowd::new(1);
    describe(&mut text, "the demo", demo::compile(first_day()), &mut crowd);
    for (day, players) in BOARDS {
        let board = crowd.fill(day.parse().unwrap(), players).compile(&[]);
        describe(&mut text, &format!("{day}, {players} players"), board, &mut crowd);
    }
    text
}

fn first_day() -> Day {
    BOARDS[0].0.parse().unwrap()
}

fn describe(text: &mut String, title: &str, board: Board, crowd: &mut Crowd) {
    let stored = hash(&rmp_serde::to_vec(&board).unwrap());
    let layout = Edition::new(board, Vec::new()).stage_at(Hour::LAST).layout;
    writeln!(text, "\n# {title}, stored as {stored:08x}\n{layout}").unwrap();
    for inputs in crowd.drops() {
        writeln!(text, "{}", drop_line(&layout, inputs)).unwrap();
    }
}

pub(crate) fn drop_line(layout: &Layout, inputs: Inputs) -> String {
    let start = format!("{} {:2}", inputs.aim_col.get(), inputs.spin.get());
    let nudges = inputs.nudges.as_slice().iter().map(|it| format!(" {:?}@{}", it.dir, it.tick));
    let nudges: String = nudges.collect();

    let mut flight = Flight::new(layout.clone(), inputs);
    let mut positions = Vec::new();
    while flight.marble().outcome().is_none() {
        flight.step();
        let position = flight.marble().position();
        positions.extend([position.x, position.y].map(i32::to_le_bytes).as_flattened());
    }

    let run = flight.finish();
    let credits = run.credits.iter();
    let credits = credits.map(|(at, credit)| format!(" {credit:?}@{},{}", at.column(), at.row()));
    let line = format!(
        "{start}{nudges} | {:?} {} {} {} {} | {:08x} |{}",
        run.outcome,
        run.depth,
        run.coins,
        run.ticks,
        run.score(layout.cruelty()),
        hash(&positions),
        credits.collect::<String>(),
    );
    line.trim_end().to_owned()
}

/// FNV-1a. The standard library's hasher may change between releases.
fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
