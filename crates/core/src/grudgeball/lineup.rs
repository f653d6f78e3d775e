//! A board's objects, each with its hour. A queue and a board are each one of these.
//!
//! No entry is ever removed or moved, so an id and an hour last for good.

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Role, Standing, Terms};
use super::path::has_path;
use super::rules::band_cap;
use super::{
    BoardId, Cell, Layout, Misfit, ObjectId, Origin, Piece, Placed, Ruleset, Terrain, is_clear,
};
use crate::Hour;

/// The most entries that a board can have, purged ones included. Slots from here up are the demo's,
/// so that replacing a real board with it confuses no two objects.
pub(super) const MAX_ENTRIES: u16 = 500;
/// Added to a slot to make that of the object's twin.
const TWIN_SLOTS: u16 = 2 * MAX_ENTRIES;
/// Where entries have no hours of their own, fewer of them go live as if there were this many.
const MIN_RELEASE_SPREAD: usize = 48;

/// A change to a compiled board: a purge, its undoing, or an object that goes live as it is planted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amendment {
    index: u16,
    standing: Standing,
    #[serde(default)]
    arrival: Option<Entry>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lineup {
    pub(super) board: BoardId,
    pub(super) demo: bool,
    pub(super) terrain: Terrain,
    /// How many entries it began with. They are live from hour 0.
    pub(super) opening: u16,
    pub(super) entries: Vec<Entry>,
    #[serde(default = "first_ruleset")]
    pub(super) ruleset: Ruleset,
    /// Of a queue: some type of object has too few lit cells.
    #[serde(default)]
    pub(super) is_crowded: bool,
    /// Of a lower floor: the board that it was.
    #[serde(default)]
    pub(super) source: Option<BoardId>,
}

/// Whether every board that a lineup can show, with the entry at an index among it, is solvable.
pub(super) type Soundness = fn(&Lineup, usize) -> bool;

fn first_ruleset() -> Ruleset {
    Ruleset::FIRST
}

impl Lineup {
    pub(super) fn new(board: BoardId, demo: bool, opening: &Layout) -> Self {
        let entry = |(cell, piece)| Entry { cell, piece, standing: Standing::Own, terms: None };
        let entries: Vec<_> = opening.pieces().map(entry).collect();
        Self {
            board,
            demo,
            terrain: opening.terrain(),
            opening: entries.len() as u16,
            entries,
            ruleset: opening.ruleset(),
            is_crowded: false,
            source: None,
        }
    }

    /// The day's terrain with nothing on it.
    pub(super) fn bare(board: BoardId) -> Self {
        Self::new(board, false, &Layout::new(Ruleset::CURRENT, &Terrain::of(board.day()), []))
    }

    /// The entries that stand, live or not yet.
    pub(super) fn objects(&self) -> impl Iterator<Item = Placed> {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(index, entry)| self.object_as(index, entry.standing))
    }

    pub(super) fn objects_by(&self, hour: Hour) -> impl Iterator<Item = Placed> {
        self.objects().filter(move |placed| placed.release_hour <= hour)
    }

    /// The entries that are purged, as they were before.
    pub(super) fn purged(&self) -> impl Iterator<Item = Placed> {
        let entries = self.entries.iter().enumerate();
        let purged = entries.filter(|(_, entry)| entry.standing.is_purged());
        purged.filter_map(|(index, _)| self.object_as(index, Standing::Own))
    }

    fn object_as(&self, index: usize, standing: Standing) -> Option<Placed> {
        let Entry { cell, piece, .. } = *self.entries.get(index)?;
        let Terms { hour, role, guest, days } = self.terms(index);
        let slot = index as u16 + if self.demo { MAX_ENTRIES } else { 0 };
        let (slot, guest, origin) = match (standing, role) {
            (Standing::Gone | Standing::Displaced, _) => return None,
            (Standing::Twin, _) => (slot + TWIN_SLOTS, None, Origin::Twin),
            (Standing::Own, Role::House) => (slot, guest, Origin::House),
            (Standing::Own, Role::Planted | Role::Lent) => (slot, guest, Origin::Player),
        };
        Some(Placed {
            id: guest.unwrap_or(ObjectId { board: self.board, slot }),
            slot,
            piece,
            cell,
            origin,
            is_lent: origin == Origin::Player && role == Role::Lent,
            release_hour: Hour::clamped(hour),
            days,
        })
    }

    /// An entry with none of its own is the house's if it is in the opening. The others go live in
    /// order, spread over the day.
    fn terms(&self, index: usize) -> Terms {
        self.entries.get(index).and_then(|entry| entry.terms).unwrap_or_else(|| {
            let opening = usize::from(self.opening);
            let spread = self.entries.len().saturating_sub(opening).max(MIN_RELEASE_SPREAD);
            let hour = Hour::clamped((24 * index.saturating_sub(opening) / spread) as u8);
            Terms::new(
                if index < opening && !self.demo { Role::House } else { Role::Planted },
                hour,
            )
        })
    }

    /// The index of an entry in the demo's lineup, if the id can be of one.
    pub(super) fn demo_index(id: ObjectId) -> Option<usize> {
        id.slot.checked_sub(MAX_ENTRIES).map(usize::from)
    }

    /// How many entries have gone live by an hour.
    pub(super) fn released_by(&self, hour: Hour) -> usize {
        (0..self.entries.len()).filter(|&index| self.terms(index).hour <= hour.get()).count()
    }

    /// Hour 0, and each later one in which something goes live.
    pub(super) fn hours(&self) -> Vec<Hour> {
        let is_new = |hour: &Hour| self.objects().any(|placed| placed.release_hour == *hour);
        Hour::all().filter(|hour| *hour == Hour::FIRST || is_new(hour)).collect()
    }

    fn standing(&self, count: usize) -> impl Iterator<Item = (Cell, Piece)> {
        let entries = self.entries.iter().take(count);
        entries.filter(|entry| entry.standing.is_there()).map(|it| (it.cell, it.piece))
    }

    /// How many entries stand.
    pub(super) fn len(&self) -> usize {
        self.standing(usize::MAX).count()
    }

    /// The first `count` entries.
    pub(super) fn layout(&self, count: usize) -> Layout {
        Layout::new(self.ruleset, &self.terrain, self.standing(count))
    }

    pub(super) fn layout_at(&self, hour: Hour) -> Layout {
        let pieces = self.objects_by(hour).map(|placed| (placed.cell, placed.piece));
        Layout::new(self.ruleset, &self.terrain, pieces)
    }

    /// Whether a cell is open to a piece, beside the first `count` entries.
    pub(super) fn check_cell(&self, count: usize, cell: Cell) -> Result<(), Misfit> {
        if !self.terrain.allows(cell) {
            Err(Misfit::IllegalCell)
        } else if self.standing(count).any(|(taken, _)| taken == cell) {
            Err(Misfit::CellTaken)
        } else {
            Ok(())
        }
    }

    pub(super) fn check_band(&self, count: usize, cell: Cell, piece: Piece) -> Result<(), Misfit> {
        let side = piece.kind().side();
        let peers = self.standing(count).filter(|(other_cell, other_piece)| {
            other_cell.band() == cell.band() && other_piece.kind().side() == side
        });
        if peers.count() < band_cap(side).into() { Ok(()) } else { Err(Misfit::BandFull) }
    }

    /// Both checks, beside every entry.
    pub(super) fn check_place(&self, cell: Cell, piece: Piece) -> Result<(), Misfit> {
        self.check_cell(usize::MAX, cell)?;
        self.check_band(usize::MAX, cell, piece)
    }

    pub(super) fn amend(&mut self, Amendment { index, standing, arrival }: Amendment) {
        self.entries.extend(arrival);
        if let Some(entry) = self.entries.get_mut(usize::from(index)) {
            entry.standing = standing;
        }
    }

    fn find(&self, id: ObjectId) -> Option<(u16, Entry)> {
        let has_id = |index| self.object_as(index, Standing::Own).is_some_and(|it| it.id == id);
        let index = (0..self.entries.len()).find(|&index| has_id(index))?;
        Some((index as u16, self.entries[index]))
    }

    /// How to take an object out, such that the lineup stays sound.
    pub(super) fn plan_purge(&self, id: ObjectId, is_sound: Soundness) -> Option<Amendment> {
        let (index, _) = self.find(id).filter(|(_, entry)| entry.standing == Standing::Own)?;
        let removal = Amendment { index, standing: Standing::Gone, arrival: None };
        let twin = Amendment { standing: Standing::Twin, ..removal };
        Some(self.vet(removal, is_sound).unwrap_or(twin))
    }

    /// How to put a purged object back, or why it no longer fits. `None` if it is not purged.
    pub(super) fn plan_undo(
        &self,
        id: ObjectId,
        is_sound: Soundness,
    ) -> Option<Result<Amendment, Misfit>> {
        let (index, entry) = self.find(id).filter(|(_, entry)| entry.standing.is_purged())?;
        let fits = || {
            if entry.standing == Standing::Gone {
                self.check_place(entry.cell, entry.piece)?;
            }
            self.vet(Amendment { index, standing: Standing::Own, arrival: None }, is_sound)
        };
        Some(fits())
    }

    /// How to add an entry to a compiled board, or why it does not fit.
    pub(super) fn plan_arrival(&self, entry: Entry) -> Result<Amendment, Misfit> {
        self.check_place(entry.cell, entry.piece)?;
        let index = self.entries.len() as u16;
        let arrival = Amendment { index, standing: entry.standing, arrival: Some(entry) };
        self.vet(arrival, Self::is_sound_by_hour)
    }

    fn vet(&self, amendment: Amendment, is_sound: Soundness) -> Result<Amendment, Misfit> {
        let mut amended = self.clone();
        amended.amend(amendment);
        is_sound(&amended, amendment.index.into()).then_some(amendment).ok_or(Misfit::Unsolvable)
    }

    /// The [`Soundness`] of a board.
    pub(super) fn is_sound_by_hour(&self, index: usize) -> bool {
        let from = Hour::clamped(self.terms(index).hour);
        let later = self.hours().into_iter().filter(|&hour| hour > from);
        later.rev().chain([from]).all(|hour| is_solvable(&self.layout_at(hour)))
    }

    /// The [`Soundness`] of a queue: until it is sealed, any length could be an hour's board.
    pub(super) fn is_sound_by_length(&self, index: usize) -> bool {
        let mut counts = usize::from(self.opening).max(index + 1)..=self.entries.len();
        counts.all(|count| is_solvable(&self.layout(count)))
    }
}

pub(super) fn is_solvable(layout: &Layout) -> bool {
    has_path(layout) && is_clear(layout)
}
