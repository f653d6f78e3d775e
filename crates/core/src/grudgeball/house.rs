//! The objects that come with the terrain, so that a community of three has a game.

use std::ops::RangeInclusive;

use super::Kind::*;
use super::rules::GOAL_ROW;
use super::{Cell, Kind, Layout, Piece, Survey, Terrain};
use crate::Day;
use crate::dice::{Dice, Stream};

/// Every type is here, so that any board teaches all eight. Each has the rows that suit it:
/// help comes before harm, and nothing kills in the first second.
const STOCK: [(Kind, RangeInclusive<u8>); 13] = [
    (Bumper, 3..=6),
    (Cushion, 3..=9),
    (Fan, 4..=10),
    (Spike, 7..=10),
    (Booster, 8..=14),
    (Magnet, 9..=16),
    (Crusher, 9..=16),
    (Spike, 11..=14),
    (Bumper, 11..=17),
    (Coin, 12..=21),
    (Spike, 14..=17),
    (Spike, 17..=20),
    (Spike, 18..=21),
];
/// How many of the 144 drops should reach the goal: room to spare, and still a game.
const GOALS: RangeInclusive<u8> = 20..=36;
/// How many should reach row 12.
const MIN_HALFWAY: u8 = 84;
const MAX_ATTEMPTS: u8 = 250;

/// The board of a day before anyone has planted.
pub(super) fn opening(day: Day) -> Layout {
    let terrain = Terrain::of(day);
    let mut dice = Dice::new(day.seed(), Stream::House);
    let suits = |layout: &Layout| {
        let survey = Survey::new(layout.clone());
        GOALS.contains(&survey.reaching(GOAL_ROW)) && survey.reaching(12) >= MIN_HALFWAY
    };
    let mut attempts = (0..MAX_ATTEMPTS).map(|_| scatter(&terrain, &mut dice));
    attempts.find(suits).unwrap_or_else(|| Layout::new(&terrain, []))
}

fn scatter(terrain: &Terrain, dice: &mut Dice) -> Layout {
    STOCK.into_iter().fold(Layout::new(terrain, []), |layout, (kind, rows)| {
        let is_free = |&cell: &Cell| terrain.allows(cell) && layout.piece(cell).is_none();
        let cell = dice.pick(&rows.flat_map(Cell::in_row).filter(is_free).collect::<Vec<_>>());
        // A fan blows towards the middle.
        layout.with(cell, Piece::new(kind, (cell.column() > 4).into()).unwrap_or(kind.into()))
    })
}
