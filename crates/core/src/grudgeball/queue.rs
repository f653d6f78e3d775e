//! One of tomorrow's boards, while players are still planting it.

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Role, Standing, Terms};
use super::lineup::{Lineup, MAX_ENTRIES, is_solvable};
use super::path::{find_path, has_path};
use super::rules::{BOARD_SIZE, MAX_BOARD_SIZE, lent_traps};
use super::trial::Trial;
use super::{
    Board, BoardId, Cell, Kind, Layout, Misfit, ObjectId, Origin, Piece, Placed, Survey, Survivor,
    Terrain, house, survivor,
};
use crate::{Day, Hour};

/// So many plantings are live from the day's start.
const LIVE_AT_ONCE: usize = 30;
const RELEASED_EACH_HOUR: usize = 3;
const LAST_RELEASE_HOUR: usize = 11;
/// With fewer lit cells than this for some type, the next planter would have no real choice.
const MIN_LIT_CELLS: usize = 6;

/// What players have placed, in order. Any number of them, counted from the first, makes a
/// solvable board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Queue(Lineup);

impl Queue {
    /// The queue of a board before anyone has planted.
    pub fn open(board: BoardId) -> Self {
        Self(Lineup::bare(board))
    }

    /// A queue in which the house has laid out `opening`, under whose rules it is played.
    pub fn starting_with(board: BoardId, opening: &Layout) -> Self {
        Self(Lineup::new(board, false, opening))
    }

    /// The board that it will become.
    pub fn id(&self) -> BoardId {
        self.0.board
    }

    /// The day on which it will be played.
    pub fn day(&self) -> Day {
        self.id().day()
    }

    pub fn terrain(&self) -> &Terrain {
        &self.0.terrain
    }

    pub fn objects(&self) -> impl Iterator<Item = Placed> {
        self.0.objects()
    }

    /// The objects that are purged, as they were before.
    pub fn purged(&self) -> impl Iterator<Item = Placed> {
        self.0.purged()
    }

    /// The board with every object live.
    pub fn layout(&self) -> Layout {
        self.0.layout(usize::MAX)
    }

    /// How many objects it holds that players planted with their stakes.
    pub fn planted(&self) -> usize {
        self.objects().filter(|it| it.origin != Origin::House && !it.is_lent).count()
    }

    /// Whether it is offered to new planters.
    pub fn is_open(&self) -> bool {
        !self.0.is_crowded && self.planted() < BOARD_SIZE && self.room_left() > 0
    }

    /// How many more plantings it takes, from those who were looking at it when it closed too.
    pub fn room_left(&self) -> usize {
        // The other half is for what the compile adds.
        let slots = usize::from(MAX_ENTRIES / 2).saturating_sub(self.0.entries.len());
        MAX_BOARD_SIZE.saturating_sub(self.planted()).min(slots)
    }

    /// How many traps the house lends to its latest planter, if `expected` are likely in all.
    pub fn traps_to_lend(&self, expected: usize) -> u8 {
        if self.0.ruleset.tops_up { lent_traps(self.planted().max(expected)) } else { 0 }
    }

    /// The latest hour at which the next planting would go live.
    pub fn next_hour(&self) -> Hour {
        let mut next = self.clone();
        next.push(Cell::nearest(0, 0), Kind::Coin.into(), Role::Planted).release_hour
    }

    /// Adds a piece at the end, or changes nothing and gives the first reason against it. Lent
    /// traps give way to it, oldest first.
    pub fn plant(&mut self, cell: Cell, piece: Piece) -> Result<Placed, Misfit> {
        self.check(cell, piece, self.room_left())?;
        let placed = self.push(cell, piece, Role::Planted);
        while self.0.len() > BOARD_SIZE && self.displace_lent_trap() {}
        self.keep_a_choice(placed.id);
        Ok(placed)
    }

    /// As [`Queue::plant`], for a trap that the house lends. It is refused where it would have to
    /// give way at once.
    pub fn lend(&mut self, cell: Cell, piece: Piece) -> Result<Placed, Misfit> {
        self.check(cell, piece, BOARD_SIZE.saturating_sub(self.0.len()).min(self.room_left()))?;
        let mut after = self.clone();
        let placed = after.push(cell, piece, Role::Lent);
        after.keep_a_choice(placed.id);
        if after.0.is_crowded {
            return Err(Misfit::BoardFull);
        }
        *self = after;
        Ok(placed)
    }

    fn check(&self, cell: Cell, piece: Piece, room: usize) -> Result<(), Misfit> {
        self.0.check_cell(usize::MAX, cell)?;
        if room == 0 {
            return Err(Misfit::BoardFull);
        }
        self.0.check_band(usize::MAX, cell, piece)?;
        is_solvable(&self.layout().with(cell, piece)).then_some(()).ok_or(Misfit::Unsolvable)
    }

    /// Hours never fall along the queue, so each hour's board is one that was checked.
    fn push(&mut self, cell: Cell, piece: Piece, role: Role) -> Placed {
        let is_planted = |entry: &&Entry| entry.terms.is_some_and(|it| it.role == Role::Planted);
        let earlier = self.0.entries.iter().filter(is_planted).count();
        let late = (earlier + usize::from(role == Role::Planted)).saturating_sub(LIVE_AT_ONCE);
        let hour = late.div_ceil(RELEASED_EACH_HOUR).min(LAST_RELEASE_HOUR);
        let terms = self.0.ruleset.tops_up.then(|| Terms::new(role, Hour::clamped(hour as u8)));
        self.0.entries.push(Entry { cell, piece, standing: Standing::Own, terms });
        self.objects().last().expect("an entry was just added")
    }

    /// Sees that every type has lit cells: at the cost of lent traps, or else by closing.
    fn keep_a_choice(&mut self, newest: ObjectId) {
        while self.is_open() && !self.offers_every_type() {
            let is_newest = self.objects().find(|it| it.is_lent).is_some_and(|it| it.id == newest);
            self.0.is_crowded = is_newest || !self.displace_lent_trap();
        }
    }

    /// A trap moves nothing, so every hour is still solvable without it.
    fn displace_lent_trap(&mut self) -> bool {
        let oldest = self.objects().find(|placed| placed.is_lent);
        oldest
            .map(|it| self.0.entries[usize::from(it.slot)].standing = Standing::Displaced)
            .is_some()
    }

    fn offers_every_type(&self) -> bool {
        let survey = Survey::new(self.layout());
        let is_lit = self.lighting(&survey);
        // Low cells are the quickest to judge, since few drops get there and they end soon after.
        let cells: Vec<_> = Cell::all().collect();
        Kind::all().all(|kind| {
            let mut lit = cells.iter().rev().filter(|&&cell| is_lit(cell, kind.into()));
            lit.nth(MIN_LIT_CELLS - 1).is_some()
        })
    }

    /// Exactly what [`Queue::plant`] would accept. `survey` must be of [`Queue::layout`].
    pub fn lit_cells(&self, survey: &Survey) -> Vec<(Cell, Piece)> {
        let is_lit = self.lighting(survey);
        let spots = Cell::all().flat_map(|cell| Piece::all().map(move |piece| (cell, piece)));
        let has_room = self.room_left() > 0;
        spots.filter(|&(cell, piece)| has_room && is_lit(cell, piece)).collect()
    }

    fn lighting(&self, survey: &Survey) -> impl Fn(Cell, Piece) -> bool {
        let layout = self.layout();
        // Only a piece that blocks a known way down calls for another search.
        let path = find_path(&layout);
        move |cell, piece: Piece| {
            let is_aside = |path: &Vec<_>| !piece.kind().blocks_paths() || !path.contains(&cell);
            self.0.check_place(cell, piece).is_ok()
                && survey.stays_clear_with(cell, piece)
                && (path.as_ref().is_some_and(is_aside) || has_path(&layout.with(cell, piece)))
        }
    }

    /// Takes an object out, or leaves a twin if later ones depend on it. Returns whether it was
    /// there.
    pub fn purge(&mut self, id: ObjectId) -> bool {
        self.0.plan_purge(id, Lineup::is_sound_by_length).map(|it| self.0.amend(it)).is_some()
    }

    /// Puts a purged object back if it still fits. `None` if no such object is purged.
    pub fn undo_purge(&mut self, id: ObjectId) -> Option<Result<(), Misfit>> {
        Some(self.0.plan_undo(id, Lineup::is_sound_by_length)?.map(|it| self.0.amend(it)))
    }

    /// The survivors that would stay on, in the room that `expected` planters are likely to leave.
    pub fn likely_survivors(&self, survivors: &[Survivor], expected: usize) -> Vec<Placed> {
        let to_come =
            expected.saturating_sub(self.planted()) * (1 + usize::from(lent_traps(expected)));
        let size = BOARD_SIZE.saturating_sub(to_come);
        if !self.0.ruleset.tops_up || survivors.is_empty() || self.0.len() >= size {
            return Vec::new();
        }
        let mut trial = Trial::new(self.0.clone());
        survivor::settle(&mut trial, survivors, size);
        trial.finish().objects().skip(self.0.len()).collect()
    }

    /// Makes the day's board, of the queue, the survivors that fit and what the house adds.
    pub fn compile(&self, survivors: &[Survivor]) -> Board {
        let lineup = self.checked();
        if !lineup.ruleset.tops_up {
            return Board::new(lineup);
        }
        let mut trial = Trial::new(lineup);
        survivor::settle(&mut trial, survivors, BOARD_SIZE);
        house::top_up(&mut trial);
        house::raise_cruelty(&mut trial);
        Board::new(trial.finish())
    }

    /// Each object is checked again, and one that does not fit is left out, so not even a damaged
    /// queue gives a board with no way down.
    fn checked(&self) -> Lineup {
        let mut lineup = self.0.clone();
        let is_sound = lineup.is_sound_by_hour(0);
        for index in 0..lineup.entries.len() {
            let Entry { cell, piece, standing, .. } = lineup.entries[index];
            let is_shown = !is_sound && index + 1 >= lineup.opening.into();
            let fits = lineup.check_cell(index, cell).is_ok()
                && lineup.check_band(index, cell, piece).is_ok()
                && (!is_shown || is_solvable(&lineup.layout(index + 1)));
            if standing.is_there() && !fits {
                lineup.entries[index].standing = Standing::Gone;
            }
        }
        lineup
    }
}
