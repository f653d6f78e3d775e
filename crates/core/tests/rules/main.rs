//! Grudgeball's rules, through the public API. Boards are pictures: see `Layout` for the glyphs.

#[path = "../support/crowd.rs"]
mod crowd;

mod atlas;
mod demo;
mod drops;
mod house;
mod names;
mod night;
mod planting;
mod plausibility;
mod properties;
mod survivors;

use grudgeball_core::Day;
use grudgeball_core::grudgeball::{BoardId, Cell, Edition, Layout, Piece, Queue};

fn day() -> Day {
    "2026-12-25".parse().unwrap()
}

fn cell(column: u8, row: u8) -> Cell {
    Cell::new(column, row).unwrap()
}

fn piece(glyph: char) -> Piece {
    glyph.try_into().unwrap()
}

/// A picture in which a number stands for empty rows down to that one.
fn board(picture: &str) -> Layout {
    let mut rows = Vec::new();
    for word in picture.split_whitespace() {
        match word.parse() {
            Ok(row) => rows.resize(row, "........."),
            Err(_) => rows.push(word),
        }
    }
    rows.join("\n").parse().unwrap()
}

/// A queue in which the house has laid out a picture.
fn queue(picture: &str) -> Queue {
    Queue::starting_with(BoardId::first(day()), &board(picture))
}

/// The board of a queue, with no survivors.
fn compile(queue: &Queue) -> Edition {
    Edition::new(queue.compile(&[]), Vec::new())
}
