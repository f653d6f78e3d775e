//! The player's feuds, and where a rival's marbles are likely to fall tomorrow.

use std::sync::Arc;

use grudgeball_core::grudgeball::wire::{Feud, Object};
use grudgeball_core::grudgeball::{Cell, Column, Flight, Inputs, Layout, Side, Spin, rules};

use super::{Call, Game, Goal};
use crate::stage::brush::Point;
use crate::stage::{cell_at, path, to_point};

/// The rival whom a planting is aimed at.
pub(crate) struct Prey {
    pub(crate) name: String,
    /// One for each of their latest drops, down the same lane and with no nudge.
    pub(crate) paths: Vec<Vec<Point>>,
    /// How many in 100 of their marbles would pass each cell unguarded, in the order of [`Cell::all`].
    percents: Vec<u32>,
}

impl Prey {
    fn stalk(feud: &Feud, layout: &Layout) -> Self {
        let mut paths = Vec::new();
        let mut passing = vec![0; Cell::all().count()];
        for (lane, &drops) in Column::all().zip(&feud.lanes).filter(|lane| *lane.1 > 0) {
            for spin in Spin::all() {
                let mut flight = Flight::new(layout.clone(), Inputs::blind(lane, spin));
                let mut is_passed = vec![false; passing.len()];
                while flight.marble().outcome().is_none() {
                    flight.step();
                    let marble = flight.marble();
                    let cell = cell_at(to_point(marble.position()));
                    let is_guarded = marble.is_boosted() || marble.is_wrapped();
                    if !is_guarded && !std::mem::replace(&mut is_passed[index(cell)], true) {
                        passing[index(cell)] += u32::from(drops);
                    }
                }
                if spin.get() < drops {
                    paths.push(path(&flight.finish().polyline));
                }
            }
        }
        let marbles =
            u32::from(rules::SPINS) * feud.lanes.iter().map(|&it| u32::from(it)).sum::<u32>();
        let percents = passing.iter().map(|count| (100 * count).div_ceil(marbles)).collect();
        Self { name: feud.name.clone(), paths, percents }
    }

    pub(crate) fn percent(&self, cell: Cell) -> u32 {
        self.percents[index(cell)]
    }
}

fn index(cell: Cell) -> usize {
    usize::from(cell.row()) * usize::from(rules::COLUMNS) + usize::from(cell.column())
}

impl Game {
    pub(crate) fn nemesis(&self) -> Option<&Feud> {
        self.feuds.iter().find(|feud| feud.nemesis)
    }

    /// No two players have one name.
    pub(crate) fn feud_with(&self, planter_of: &Object) -> Option<&Feud> {
        let is_theirs = |feud: &&Feud| !planter_of.house && feud.name == planter_of.author;
        self.feuds.iter().find(is_theirs).filter(|feud| !feud.muted)
    }

    /// The nemesis, or else whoever last had the better of the player.
    pub(crate) fn target(&self) -> Option<&Feud> {
        let can_be_hunted =
            |feud: &&Feud| feud.killed_by > 0 && feud.lanes.iter().any(|&it| it > 0);
        self.nemesis().into_iter().chain(&self.feuds).find(can_be_hunted)
    }

    /// Help is for everyone, so only what can kill is aimed at anyone.
    pub(crate) fn prey(&self) -> Option<&Arc<Prey>> {
        let is_hostile = self.draft()?.kind.side() != Side::Angel;
        self.prey.as_ref().filter(|_| is_hostile)
    }

    pub(super) fn look_for_feuds(&mut self) {
        self.errands.push(Goal::Quiet, vec![Call::Feuds]);
    }

    pub(super) fn set_feuds(&mut self, feuds: Vec<Feud>) {
        self.feuds = feuds;
        self.stalk();
    }

    pub(super) fn stalk(&mut self) {
        let hunt = self.target().zip(self.tomorrow.as_ref());
        self.prey = hunt.map(|(feud, tomorrow)| Arc::new(Prey::stalk(feud, &tomorrow.layout())));
    }
}
