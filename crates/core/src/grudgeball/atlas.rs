//! A day's boards: which there are, where each one's players plant, and the floors below them all.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::BoardId;
use super::rules::{BOARD_SIZE, FLOORS};
use crate::dice::{Dice, Stream};
use crate::{Day, KEPT_DAYS};

/// Players with no object are dealt as if to bring each board's audience up to this.
const AUDIENCE: usize = BOARD_SIZE * 3 / 2;

/// What is counted of a day's boards, by their indexes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Census {
    /// How many objects players planted for each.
    pub planted: BTreeMap<u16, usize>,
    /// Those on which anyone dropped.
    pub played: BTreeSet<u16>,
}

/// It is drawn up as its day begins, and never changes.
///
/// A board's successor has its index, so a neighbourhood keeps its name. The exception is a board
/// that is small enough to merge with another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Atlas {
    day: Day,
    /// By index. The first board is always there.
    boards: BTreeMap<u16, Neighbourhood>,
    /// The merges of the days that are kept, oldest first: a board, and the index of its successor.
    merges: Vec<(BoardId, u16)>,
    /// The last earlier day that had boards, and which of them each of today's succeeds.
    previous: Option<(Day, Vec<(u16, u16)>)>,
    /// The days whose floors lie below, from the second floor down.
    floors: Vec<Day>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Neighbourhood {
    /// About how many players have their newest object there.
    size: usize,
    successor: u16,
}

impl Atlas {
    /// A day with one board, and nothing before it but the days on which anyone `played`.
    pub fn single(day: Day, played: &[Day]) -> Self {
        Self::new(day, &Census::default(), None, played)
    }

    /// The boards of a day for which `census` was planted, after the last day that had any.
    pub fn new(
        day: Day,
        census: &Census,
        previous: Option<(&Self, &Census)>,
        played: &[Day],
    ) -> Self {
        let mut sizes = census.planted.clone();
        sizes.entry(0).or_default();
        let mut merges = Vec::new();
        if let Some((atlas, census)) = previous {
            merges.extend(atlas.merges.iter().filter(|(id, _)| day.since(id.day()) <= KEPT_DAYS));
            for (&index, board) in &atlas.boards {
                // A day of rest changes nothing. A board that alone stays empty is slowly given up.
                *sizes.entry(board.successor).or_default() += match &census.played {
                    played if played.is_empty() => board.size,
                    played if played.contains(&index) => 0,
                    _ => board.size / 2,
                };
                if board.successor != index {
                    merges.push((BoardId::new(atlas.day, index), board.successor));
                }
            }
        }
        let links =
            |atlas: &Self| atlas.boards.iter().map(|(&at, it)| (at, it.successor)).collect();
        let previous = previous.map(|(atlas, _)| (atlas.day, links(atlas)));
        Self { day, boards: merge(&sizes), merges, previous, floors: floors(day, played) }
    }

    /// The same day with only its first board, which follows on from nothing.
    #[must_use]
    pub fn reduced(&self) -> Self {
        Self { floors: self.floors.clone(), ..Self::single(self.day, &[]) }
    }

    pub fn day(&self) -> Day {
        self.day
    }

    /// The first comes first.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = BoardId> {
        self.boards.keys().map(|&index| BoardId::new(self.day, index))
    }

    pub fn has(&self, board: BoardId) -> bool {
        board.day() == self.day && self.boards.contains_key(&board.index())
    }

    /// Whether everyone plays on one board.
    pub fn is_single(&self) -> bool {
        self.boards.len() == 1
    }

    /// The board of a player who has no object. The emptier a board, the likelier it is.
    pub fn deal(&self, seed: u64) -> BoardId {
        let seats = |board: &Neighbourhood| AUDIENCE.saturating_sub(board.size).max(1) as u64;
        let all: u64 = self.boards.values().map(seats).sum();
        let mut seat = Dice::new(seed ^ self.day.seed(), Stream::Deal).bits() % all.max(1);
        let dealt = self.boards.iter().find(|(_, board)| {
            seat.checked_sub(seats(board)).map(|further| seat = further).is_none()
        });
        BoardId::new(self.day, dealt.map_or(0, |(&index, _)| index))
    }

    /// What a board of this day or an earlier one has become by this day.
    pub fn heir(&self, board: BoardId) -> Option<BoardId> {
        let mut heir = board;
        for &(merged, successor) in &self.merges {
            if merged.index() == heir.index() && merged.day() >= heir.day() {
                heir = BoardId::new(merged.day().next(), successor);
            }
        }
        Some(BoardId::new(self.day, heir.index()))
            .filter(|&it| self.has(it) && board.day() <= self.day)
    }

    /// The boards whose objects may survive onto one of this day's.
    pub fn predecessors(&self, board: BoardId) -> Vec<BoardId> {
        let Some((day, links)) = &self.previous else { return Vec::new() };
        let own = links.iter().filter(|&&(_, successor)| successor == board.index());
        own.map(|&(index, _)| BoardId::new(*day, index)).collect()
    }

    /// Where the players of one of this day's boards plant, while it has room.
    pub fn successor(&self, board: BoardId) -> BoardId {
        let index = self.boards.get(&board.index()).map_or(0, |board| board.successor);
        BoardId::new(self.day.next(), index)
    }

    /// The boards of this day that one of tomorrow's succeeds. There are none for a spare.
    pub fn succeeded_by(&self, tomorrows: BoardId) -> impl Iterator<Item = BoardId> {
        self.feeding(tomorrows).map(|(&index, _)| BoardId::new(self.day, index))
    }

    /// About how many will plant on one of tomorrow's boards.
    pub fn expected(&self, tomorrows: BoardId) -> usize {
        self.feeding(tomorrows).map(|(_, board)| board.size).sum()
    }

    fn feeding(&self, tomorrows: BoardId) -> impl Iterator<Item = (&u16, &Neighbourhood)> {
        self.boards.iter().filter(move |(_, board)| board.successor == tomorrows.index())
    }

    /// Tomorrow's boards that succeed none, from an index on. They take those for whom a successor
    /// has no room.
    pub fn spares(&self, from: u16) -> impl Iterator<Item = BoardId> {
        let is_spare = |index: &u16| self.boards.get(index).is_none_or(|it| it.successor != *index);
        let indexes = (from..u16::MAX).filter(is_spare);
        indexes.map(|index| BoardId::new(self.day.next(), index))
    }

    /// The board of a floor below the first. `None` past the bottom.
    pub fn floor(&self, floor: u8) -> Option<BoardId> {
        self.floors.get(usize::from(floor.checked_sub(2)?)).copied().map(BoardId::floor)
    }
}

/// Joins the smallest boards for as long as their players fit one. A group takes its lowest index.
fn merge(sizes: &BTreeMap<u16, usize>) -> BTreeMap<u16, Neighbourhood> {
    let mut by_size: Vec<_> = sizes.iter().map(|(&index, &size)| (size, index)).collect();
    by_size.sort_unstable();
    let mut boards = BTreeMap::new();
    let mut rest = by_size.as_slice();
    while !rest.is_empty() {
        let mut sum = 0;
        let fitting = rest.iter().take_while(|(size, _)| {
            sum += size;
            sum <= BOARD_SIZE
        });
        let group;
        (group, rest) = rest.split_at(fitting.count().max(1));
        let successor = group.iter().map(|&(_, index)| index).min().unwrap_or(0);
        boards
            .extend(group.iter().map(|&(size, index)| (index, Neighbourhood { size, successor })));
    }
    boards
}

/// The latest days on which anyone played. The house builds the rest, for days on which nobody did.
fn floors(day: Day, played: &[Day]) -> Vec<Day> {
    let mut days: Vec<_> = (1..=KEPT_DAYS).map(|age| day.plus(-age)).collect();
    days.sort_by_key(|day| !played.contains(day));
    days.truncate(usize::from(FLOORS - 1));
    days
}
