//! What the house adds at the compile: no more than it takes to make a board worth playing from top
//! to bottom, and no walkover.

use std::cmp::Reverse;

use super::Kind::*;
use super::entry::{Entry, Role, Terms};
use super::rules::{BAND_ROWS, BOARD_SIZE, COLUMNS, MAX_BOARD_SIZE, ROWS};
use super::trial::{Drops, Trial};
use super::{Cell, Kind, Origin, Piece};
use crate::Hour;
use crate::dice::{Dice, Stream};

const BANDS: u8 = ROWS / BAND_ROWS;
/// With the traps, every type is here, so that a thin board teaches all eight.
const FURNITURE: [Kind; 6] = [Bumper, Cushion, Coin, Fan, Booster, Magnet];
/// A fall past fewer harmless objects than this is dull.
const MIN_FURNITURE: usize = 22;
/// A board of fewer objects looks bare.
const MIN_OBJECTS: usize = 50;
/// Among fewer traps, a nudge in any direction is safe.
const MIN_TRAPS: usize = 22;
/// Players plant help where it works best, which takes more traps to offset. A board without them
/// keeps that room for the plantings that go live at once.
const MIN_TRAPS_AMONG_PLAYERS: usize = 26;
const TRAPS: [Kind; 3] = [Spike, Spike, Crusher];
/// An hour in which more of the 144 drops get home is too easy.
const MAX_GOALS: usize = 21;
/// No trap of the house's stands where more of the 144 pass, so that none takes all the kills.
const MAX_TRAP_HEAT: usize = 30;
/// Even a crowd that plants only help gets a board that can be read.
const MAX_TRAPS: usize = 30;
/// What arrives after the players' last objects, and when.
const LATECOMERS: [(Kind, u8); 4] = [(Magnet, 13), (Spike, 16), (Fan, 19), (Crusher, 22)];
/// How many cells are tried for one object.
const ATTEMPTS: usize = 12;

pub(super) fn top_up(trial: &mut Trial) {
    let mut dice = Dice::new(trial.lineup().board.seed(), Stream::House);
    furnish(trial, &mut dice);
    arm(trial, &mut dice);
    flank(trial, &mut dice);
}

/// Adds Menace objects through the day's second half.
pub(super) fn raise_cruelty(trial: &mut Trial) {
    let mut dice = Dice::new(trial.lineup().board.seed(), Stream::Latecomers);
    for (kind, hour) in LATECOMERS.map(|(kind, hour)| (kind, Hour::clamped(hour))) {
        let drops = trial.at(hour);
        let max_goals = drops.goals().max(MAX_GOALS);
        let mut cells = free_cells(trial, &mut dice);
        // They are there to be seen, and leave the killing to the players' traps.
        cells.retain(|&cell| drops.heat(cell) > 0 && drops.goals_through(cell) <= 1);
        let fits = |cell| trial.add_if(entry(kind, cell, hour), |it| it.goals() <= max_goals);
        cells.into_iter().take(ATTEMPTS).any(fits);
    }
}

/// Adds the types that the board has least of, in its emptiest bands.
fn furnish(trial: &mut Trial, dice: &mut Dice) {
    let harmless = |kind: Kind| !kind.is_deadly();
    let traps = count(trial.at(Hour::LAST), |_, kind| kind.is_deadly());
    let wanted = MIN_OBJECTS.saturating_sub(traps.max(min_traps(trial))).max(MIN_FURNITURE);
    for _ in 0..wanted {
        let furniture = count(trial.at(Hour::LAST), |_, kind| harmless(kind));
        if furniture >= wanted || trial.lineup().len() >= BOARD_SIZE {
            return;
        }
        let drops = trial.at(Hour::FIRST);
        let scarcest = FURNITURE.into_iter().min_by_key(|&kind| count(drops, |_, it| it == kind));
        let crowding = by_band(drops, harmless);
        let mut cells = free_cells(trial, dice);
        cells.retain(|&cell| drops.heat(cell) >= usize::from(COLUMNS));
        cells.sort_by_key(|cell| crowding[usize::from(cell.band())]);
        let entries =
            cells.into_iter().filter_map(|cell| Some(entry(scarcest?, cell, Hour::FIRST)));
        entries.take(ATTEMPTS).any(|entry| trial.add(entry));
    }
}

/// Adds traps to each hour that is too easy, in the bands that have fewest.
fn arm(trial: &mut Trial, dice: &mut Dice) {
    let mut stock = TRAPS.into_iter().cycle().take(MAX_TRAPS);
    for hour in trial.lineup().hours() {
        while trial.at(hour).goals() > MAX_GOALS {
            let Some(kind) = stock.next() else { return };
            let cells = ambushes(trial, hour, dice);
            if !cells.into_iter().take(ATTEMPTS).any(|cell| trial.add(entry(kind, cell, hour))) {
                break;
            }
        }
    }
}

/// Where a trap would stop marbles that now get home in an hour, the best first.
fn ambushes(trial: &Trial, hour: Hour, dice: &mut Dice) -> Vec<Cell> {
    let (drops, last) = (trial.at(hour), trial.at(Hour::LAST));
    let crowding = by_band(drops, Kind::is_deadly);
    let is_last_hard = last.goals() <= MAX_GOALS;
    let mut cells = free_cells(trial, dice);
    cells.retain(|&it| {
        it.band() > 0 && drops.goals_through(it) > 0 && drops.heat(it) <= MAX_TRAP_HEAT
    });
    cells.sort_by_cached_key(|&cell| {
        // A trap stays for the rest of the day, so it should spare the few that get home then.
        let cost = if is_last_hard { last.goals_through(cell) } else { 0 };
        let gain = drops.goals_through(cell).cast_signed() - 2 * cost.cast_signed();
        Reverse(gain - 2 * crowding[usize::from(cell.band())].cast_signed())
    });
    cells
}

/// Adds traps beside the ways home, where they stop a careless nudge and no drop that was safe.
fn flank(trial: &mut Trial, dice: &mut Dice) {
    let traps = count(trial.at(Hour::FIRST), |_, kind| kind.is_deadly());
    let room = MAX_BOARD_SIZE.saturating_sub(trial.lineup().len());
    for kind in TRAPS.into_iter().cycle().take(min_traps(trial).saturating_sub(traps).min(room)) {
        let (first, last) = (trial.at(Hour::FIRST), trial.at(Hour::LAST));
        let is_aside = |cell| first.goals_through(cell) + last.goals_through(cell) == 0;
        let crowding = by_band(first, Kind::is_deadly);
        let mut cells = free_cells(trial, dice);
        cells.retain(|&it| it.band() > 0 && is_aside(it) && first.heat(it) <= MAX_TRAP_HEAT);
        cells.sort_by_key(|cell| crowding[usize::from(cell.band())]);
        cells.into_iter().take(ATTEMPTS).any(|cell| trial.add(entry(kind, cell, Hour::FIRST)));
    }
}

fn min_traps(trial: &Trial) -> usize {
    let has_players = trial.lineup().objects().any(|placed| placed.origin == Origin::Player);
    if has_players { MIN_TRAPS_AMONG_PLAYERS } else { MIN_TRAPS }
}

/// In a random order.
fn free_cells(trial: &Trial, dice: &mut Dice) -> Vec<Cell> {
    let lineup = trial.lineup();
    let mut cells: Vec<_> =
        Cell::all().filter(|&it| lineup.check_cell(usize::MAX, it).is_ok()).collect();
    cells.sort_by_cached_key(|_| dice.bits());
    cells
}

fn count(drops: &Drops, is_counted: impl Fn(Cell, Kind) -> bool) -> usize {
    drops.layout().pieces().filter(|&(cell, piece)| is_counted(cell, piece.kind())).count()
}

fn by_band(drops: &Drops, is_counted: impl Fn(Kind) -> bool) -> [usize; BANDS as usize] {
    let in_band =
        |band| count(drops, |cell, kind| usize::from(cell.band()) == band && is_counted(kind));
    std::array::from_fn(in_band)
}

fn entry(kind: Kind, cell: Cell, hour: Hour) -> Entry {
    // A fan blows towards the middle.
    let piece = Piece::new(kind, (cell.column() > COLUMNS / 2).into()).unwrap_or(kind.into());
    Entry::new(cell, piece, Terms::new(Role::House, hour))
}
