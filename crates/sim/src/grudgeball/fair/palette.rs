//! Choosing what to plant and where, by what the palette shows: lit cells, objects and heat.

use std::ops::RangeInclusive;

use grudgeball_core::grudgeball::physics::{BOOST_ROWS, reach};
use grudgeball_core::grudgeball::rules::GOAL_ROW;
use grudgeball_core::grudgeball::wire::{Placement, Spot};
use grudgeball_core::grudgeball::{Cell, Kind, Piece, Side};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::crowd::Temper;
use crate::dice::Dice;

/// How many lit cells a player weighs before taking the best of them.
const CELLS_WEIGHED: usize = 12;
/// The colluders' wall is in one of these rows, which changes with the day.
const WALL_ROWS: [u8; 4] = [3, 7, 11, 18];

/// The type that a player has in mind before they see the palette.
pub(super) fn wish(temper: Temper, dice: &mut Dice) -> Kind {
    let appeals = |kind: &Kind| match temper {
        Temper::Blind | Temper::Careful | Temper::Searching => true,
        Temper::Spiteful => kind.side() == Side::Menace,
        Temper::Kind => kind.side() == Side::Angel,
        Temper::Colluding => kind.is_deadly(),
    };
    Kind::all().filter(appeals).choose(dice).unwrap_or(Kind::Spike)
}

/// `None` if no cell is lit for that type.
pub(super) fn choose(
    temper: Temper,
    kind: Kind,
    palette: &Placement,
    dice: &mut Dice,
) -> Option<Spot> {
    let spots = palette.legal.get(&kind)?;
    let spot = match temper {
        Temper::Blind => spots.choose(dice),
        Temper::Colluding => {
            let row = wall_row(palette);
            spots.iter().min_by_key(|spot| (spot.r.abs_diff(row), dice.random::<u32>()))
        }
        _ => spots.sample(dice, CELLS_WEIGHED).max_by_key(|&&it| promise(palette, kind, it)),
    };
    spot.copied()
}

/// A cell of the wall that is empty and yet not lit for a spike. A colluder tries it anyway.
pub(super) fn gap_in_wall(palette: &Placement) -> Option<Spot> {
    let is_lit = |spot: &Spot| palette.legal.get(&Kind::Spike).is_some_and(|it| it.contains(spot));
    let is_empty = |cell: &Cell| {
        let objects = palette.objects.iter().map(|object| &object.cell);
        !objects.chain(&palette.terrain).chain(&palette.gates).any(|taken| taken == cell)
    };
    let row = Cell::all().filter(|cell| cell.row() == wall_row(palette)).filter(is_empty);
    row.map(|cell| Spot { c: cell.column(), r: cell.row(), rot: 0 }).find(|spot| !is_lit(spot))
}

fn wall_row(palette: &Placement) -> u8 {
    let days = palette.day.since(grudgeball_core::Day::at(0)).unsigned_abs();
    WALL_ROWS[days as usize % WALL_ROWS.len()]
}

/// How much credit a spot looks good for. Only spots for the same type can be compared.
fn promise(palette: &Placement, kind: Kind, Spot { c, r, rot }: Spot) -> u32 {
    let cell = Cell::nearest(c.into(), r.into());
    let heat =
        |cell: Cell| u32::from(palette.heat[usize::from(cell.row())][usize::from(cell.column())]);
    let passing: u32 = reach(cell, Piece::new(kind, rot).unwrap_or(kind.into())).map(heat).sum();
    let traps = |columns: RangeInclusive<i16>, rows: u8| {
        let shown = palette.objects.iter().chain(&palette.survivors);
        let traps = shown.filter(|object| object.kind.is_deadly());
        let near = traps.filter(|trap| {
            columns.contains(&(i16::from(trap.cell.column()) - i16::from(c)))
                && (r + 1..=r + rows).contains(&trap.cell.row())
        });
        near.count() as u32
    };
    passing
        * match kind {
            Kind::Spike | Kind::Crusher | Kind::Bumper => 1,
            Kind::Magnet => 1 + 2 * traps(-1..=1, 3),
            Kind::Fan if rot == 0 => 1 + 2 * traps(1..=4, 3),
            Kind::Fan => 1 + 2 * traps(-4..=-1, 3),
            Kind::Booster => 1 + 8 * traps(0..=0, BOOST_ROWS),
            Kind::Cushion => 1 + traps(-1..=1, GOAL_ROW).min(2),
            // A coin counts only if its marble gets home, which is likelier from low down.
            Kind::Coin => u32::from(r).pow(3),
        }
}
