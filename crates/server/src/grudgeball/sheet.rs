//! The watched half of a board: its queue, its objects, its purges, and who planted and named what.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use grudgeball_core::grudgeball::{
    Amendment, Board, BoardId, Edition, Misfit, ObjectId, Origin, Placed, Queue,
};
use grudgeball_core::{Day, KEPT_DAYS};
use grudgeball_platform::{Now, PlayerId};
use grudgeball_store::record::decode;
use grudgeball_store::{Field, Fields, Hash, Query, StoreError, Transaction};

use super::compile::Place;
use super::label::Label;

const QUEUE: &str = "queue";
const BOARD: &str = "board";
const NUMBER: &str = "number";
const BOARDS: &str = "boards";
const HONOUR: &str = "honour";
const AMENDMENTS: &str = "amendments";
const LABEL: &str = "label";
const AUTHOR: &str = "author";

pub(super) fn key(board: BoardId) -> Hash {
    Hash::new(format!("gb:{board}:sheet"))
}

pub(super) fn queue(board: BoardId) -> Field<Queue> {
    key(board).field(QUEUE)
}

/// Its presence seals the queue.
pub(super) fn compiled(board: BoardId) -> Field<Board> {
    key(board).field(BOARD)
}

pub(super) fn day_number(board: BoardId) -> Field<i32> {
    key(board).field(NUMBER)
}

pub(super) fn board_count(board: BoardId) -> Field<usize> {
    key(board).field(BOARDS)
}

/// It is there if the board was the best of several.
pub(super) fn honour(board: BoardId) -> Field<()> {
    key(board).field(HONOUR)
}

fn amendments(board: BoardId) -> Field<Vec<Amendment>> {
    key(board).field(AMENDMENTS)
}

pub(super) fn label(object: ObjectId) -> Field<Label> {
    key(object.board).field(format!("{LABEL}:{}", object.slot))
}

pub(super) fn author(board: BoardId, planter: &PlayerId) -> Field<String> {
    key(board).field(format!("{AUTHOR}:{planter}"))
}

/// The last day on which a board can be played. It is kept for as long as that day is.
pub(super) fn last_day(board: BoardId) -> Day {
    board.day().plus(if board.is_floor() { KEPT_DAYS } else { 0 })
}

/// The first board of every day that can have a sheet, from tomorrow's back.
pub(super) fn first_boards(now: Now) -> impl Iterator<Item = BoardId> {
    [now.day.next()].into_iter().chain(now.stored_days()).map(BoardId::first)
}

#[derive(Debug, Default)]
pub(super) struct Sheet {
    /// `None` until someone plants.
    pub(super) queue: Option<Queue>,
    /// `None` until the compile.
    pub(super) edition: Option<Arc<Edition>>,
    pub(super) is_honoured: bool,
    pub(super) labels: Arc<Labels>,
    number: i32,
    boards: Option<usize>,
}

/// Those of the objects that were planted for one board.
#[derive(Debug, Default)]
pub(super) struct Labels {
    by_slot: BTreeMap<u16, Label>,
    /// Apart from the labels, so that a rename can write it without reading it. A planter who is
    /// not here is banned or gone: their objects show no typed name and stand on no ladder.
    authors: BTreeMap<PlayerId, String>,
}

impl Sheet {
    pub(super) fn of(board: BoardId) -> impl Query<Output = Self> {
        key(board).parse(Self::parse)
    }

    pub(super) fn of_each(boards: Vec<BoardId>) -> impl Query<Output = Vec<(BoardId, Self)>> {
        Vec::from_iter(boards.into_iter().map(|board| Self::of(board).map(move |it| (board, it))))
    }

    fn parse(fields: &Fields) -> Result<Self, StoreError> {
        let mut sheet = Self::default();
        // A map that is collected at once has full nodes, and so takes half of the memory.
        let (mut labels, mut authors) = (Vec::new(), Vec::new());
        let mut board = None;
        let mut amendments = Vec::new();
        for (field, bytes) in fields {
            match field.split_once(':').unwrap_or((field, "")) {
                (QUEUE, _) => sheet.queue = Some(decode(bytes)?),
                (BOARD, _) => board = Some(decode(bytes)?),
                (NUMBER, _) => sheet.number = decode(bytes)?,
                (BOARDS, _) => sheet.boards = Some(decode(bytes)?),
                (HONOUR, _) => sheet.is_honoured = true,
                (AMENDMENTS, _) => amendments = decode(bytes)?,
                (LABEL, slot) => {
                    let slot = slot.parse().map_err(|_| StoreError::Corrupt(field.clone()))?;
                    labels.push((slot, decode(bytes)?));
                }
                (AUTHOR, id) => authors.push((id.to_owned().into(), decode(bytes)?)),
                // A later release may add fields.
                _ => {}
            }
        }
        let edition = board.map(|board| Arc::new(Edition::new(board, amendments)));
        let labels =
            Labels { by_slot: BTreeMap::from_iter(labels), authors: BTreeMap::from_iter(authors) };
        Ok(Self { edition, labels: Arc::new(labels), ..sheet })
    }

    /// Without the queue, of which a compiled board has no more need.
    pub(super) fn trimmed(self) -> Self {
        Self { queue: self.queue.filter(|_| self.edition.is_none()), ..self }
    }

    pub(super) fn place(&self) -> Place {
        Place { number: self.number, boards: self.boards.unwrap_or(1) }
    }

    /// The objects of the board, or before the compile those of the queue.
    pub(super) fn objects(&self) -> Vec<Placed> {
        match (&self.edition, &self.queue) {
            (Some(edition), _) => edition.objects().collect(),
            (None, queue) => queue.iter().flat_map(Queue::objects).collect(),
        }
    }

    pub(super) fn purged(&self) -> Vec<Placed> {
        match (&self.edition, &self.queue) {
            (Some(edition), _) => edition.purged().collect(),
            (None, queue) => queue.iter().flat_map(Queue::purged).collect(),
        }
    }

    pub(super) fn object(&self, id: ObjectId) -> Option<Placed> {
        self.objects().into_iter().find(|placed| placed.id == id)
    }

    /// The boards that hold its objects' labels. A name lasts only while moderators can reach it.
    pub(super) fn origins(&self, now: Now) -> BTreeSet<BoardId> {
        let objects = self.objects().into_iter().chain(self.purged());
        let planted = objects.filter(|it| it.origin == Origin::Player && now.keeps(it.id.day()));
        planted.map(|placed| placed.id.board).collect()
    }

    /// Returns whether the object was there.
    pub(super) fn purge(&mut self, id: ObjectId) -> bool {
        match (&mut self.edition, &mut self.queue) {
            (Some(edition), _) => Arc::make_mut(edition).purge(id),
            (None, queue) => queue.as_mut().is_some_and(|queue| queue.purge(id)),
        }
    }

    /// `None` if no such object is purged.
    pub(super) fn undo_purge(&mut self, id: ObjectId) -> Option<Result<(), Misfit>> {
        match (&mut self.edition, &mut self.queue) {
            (Some(edition), _) => Arc::make_mut(edition).undo_purge(id),
            (None, queue) => queue.as_mut()?.undo_purge(id),
        }
    }

    /// A compiled board never changes, so its amendments are stored beside it.
    pub(super) fn store_objects(&self, tx: &mut Transaction) {
        match (&self.edition, &self.queue) {
            (Some(it), _) => tx.set_field(amendments(it.id()), &it.amendments().to_vec()),
            (None, Some(it)) => tx.set_field(queue(it.id()), it),
            (None, None) => {}
        }
    }
}

impl Labels {
    /// `None` for the house's objects. The id must be of this board.
    pub(super) fn get(&self, id: ObjectId) -> Option<&Label> {
        self.by_slot.get(&id.slot)
    }

    /// Each with the slot of its object.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u16, &Label)> {
        self.by_slot.iter().map(|(&slot, label)| (slot, label))
    }

    pub(super) fn author(&self, id: &PlayerId) -> Option<&str> {
        self.authors.get(id).map(String::as_str)
    }
}
