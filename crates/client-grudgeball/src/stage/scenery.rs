//! A board, as far as drawing goes.

use grudgeball_core::grudgeball::wire::{Board, Object, Placement};
use grudgeball_core::grudgeball::{Cell, Ruleset};

use super::brush::Point;
use super::{cells, path};
use crate::wall_clock::WallClock;

#[derive(Default, PartialEq)]
pub(crate) struct Scenery {
    /// From 1.
    pub(super) floor: u8,
    pub(super) objects: Vec<Object>,
    /// These two are drawn faintly, since no marble meets them as they are.
    pub(super) survivors: Vec<Object>,
    pub(super) waiting: Vec<Object>,
    /// Tells when those that wait go live.
    pub(super) clock: WallClock,
    /// The cells of the viewer's own objects.
    pub(super) own: Vec<Cell>,
    /// How large a cushion or booster is under the board's rules.
    pub(super) help_radius: f64,
    pub(super) pegs: Vec<Cell>,
    pub(super) gates: Vec<Cell>,
    pub(super) trails: Vec<Vec<Point>>,
    /// The share of marbles that pass each cell, where the busiest is 1.
    pub(super) heat: Vec<(Cell, f64)>,
    /// Whether the heat and the trails are those of one rival.
    pub(super) is_hunt: bool,
}

impl Scenery {
    pub(crate) fn new(board: &Board, floor: u8) -> Self {
        Self {
            floor,
            objects: board.objects.clone(),
            help_radius: cells(board.ruleset().unwrap_or(Ruleset::CURRENT).help_radius()),
            pegs: board.terrain.clone(),
            gates: board.gates.clone(),
            trails: board.trails.iter().map(|trail| path(&trail.points)).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn with_waiting(self, waiting: &[&Object], clock: WallClock) -> Self {
        Self { waiting: waiting.iter().copied().cloned().collect(), clock, ..self }
    }

    /// Shows where one rival's marbles go, in place of everyone's.
    pub(crate) fn with_prey(self, paths: &[Vec<Point>], percent: impl Fn(Cell) -> u32) -> Self {
        // Every marble passes the top of its lane, where nothing can be planted.
        let below = Cell::all().filter(|cell| cell.row() > 1);
        let busiest = f64::from(below.map(&percent).max().unwrap_or(0).max(1));
        let heat = Cell::all().map(|cell| (cell, (f64::from(percent(cell)) / busiest).min(1.0)));
        Self { heat: heat.collect(), trails: paths.to_vec(), is_hunt: true, ..self }
    }

    pub(crate) fn with_own(self, own: Vec<Cell>) -> Self {
        Self { own, ..self }
    }

    pub(crate) fn tomorrow(placement: &Placement, with_heat: bool) -> Self {
        let counts = || placement.heat.iter().flatten().copied().filter(|_| with_heat);
        let busiest = f64::from(counts().max().unwrap_or(0).max(1));
        Self {
            floor: 1,
            objects: placement.objects.clone(),
            survivors: placement.survivors.clone(),
            help_radius: cells(Ruleset::CURRENT.help_radius()),
            pegs: placement.terrain.clone(),
            gates: placement.gates.clone(),
            heat: Cell::all().zip(counts().map(|count| f64::from(count) / busiest)).collect(),
            ..Self::default()
        }
    }
}
