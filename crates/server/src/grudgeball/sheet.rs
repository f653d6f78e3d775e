//! The watched half of a day: its queue, its board, its purges, and who planted and named what.

use std::collections::BTreeMap;

use grudgeball_core::Day;
use grudgeball_core::grudgeball::rules::FLAGS_TO_HIDE;
use grudgeball_core::grudgeball::{Amendment, Board, Edition, ObjectId, Placed, Queue};
use serde::{Deserialize, Serialize};

use crate::record::{Replies, decode, encode};
use crate::store::{Read, StoreError, Write};
use crate::{PlayerId, keys};

const QUEUE: &str = "queue";
/// Its presence seals the queue.
const BOARD: &str = "board";
const NUMBER: &str = "number";
const AMENDMENTS: &str = "amendments";
const LABEL: &str = "label";
const AUTHOR: &str = "author";

#[derive(Debug, Default)]
pub(super) struct Sheet {
    /// `None` until someone plants.
    pub(super) queue: Option<Queue>,
    /// `None` until the compile.
    pub(super) edition: Option<Edition>,
    pub(super) number: i32,
    pub(super) labels: Labels,
}

#[derive(Debug, Default)]
pub(super) struct Labels {
    by_slot: BTreeMap<u16, Label>,
    /// Apart from the labels, so that a rename can write it without reading it.
    authors: BTreeMap<PlayerId, String>,
}

/// What a player's object has beyond its place on the board.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Label {
    pub(super) planter: PlayerId,
    /// `None` leaves it the generated one.
    pub(super) name: Option<String>,
    /// No more than it takes to hide the name.
    pub(super) flaggers: Vec<PlayerId>,
}

/// One thing to write on a sheet.
pub(super) enum Field<'a> {
    Queue(&'a Queue),
    Board(&'a Board),
    Number(i32),
    Amendments(&'a [Amendment]),
    Label(ObjectId, &'a Label),
    Author(&'a PlayerId, &'a str),
}

impl Sheet {
    pub(super) fn read(day: Day) -> Read {
        Read::HashAll(keys::sheet(day))
    }

    pub(super) fn take(replies: &mut Replies) -> Result<Self, StoreError> {
        let (mut sheet, mut board, mut amendments) = (Self::default(), None, Vec::new());
        for (field, bytes) in replies.fields()? {
            match field.split_once(':').unwrap_or((&field, "")) {
                (QUEUE, _) => sheet.queue = Some(decode(&bytes)?),
                (BOARD, _) => board = Some(decode(&bytes)?),
                (NUMBER, _) => sheet.number = decode(&bytes)?,
                (AMENDMENTS, _) => amendments = decode(&bytes)?,
                (LABEL, slot) => {
                    let slot = slot.parse().map_err(|_| StoreError::Corrupt(field.clone()))?;
                    sheet.labels.by_slot.insert(slot, decode(&bytes)?);
                }
                (AUTHOR, id) => {
                    sheet.labels.authors.insert(id.to_owned().into(), decode(&bytes)?);
                }
                // A later release may add fields.
                _ => {}
            }
        }
        Ok(Self { edition: board.map(|board| Edition::new(board, amendments)), ..sheet })
    }

    /// The two reads that planting needs: the queue's record, and whether it is sealed.
    pub(super) fn read_queue(day: Day) -> [Read; 2] {
        [QUEUE, BOARD].map(|field| Read::HashGet(keys::sheet(day), field.to_owned()))
    }

    /// The objects of the board, or before the compile those of the queue.
    pub(super) fn objects(&self) -> Vec<Placed> {
        match (&self.edition, &self.queue) {
            (Some(edition), _) => edition.objects().collect(),
            (None, queue) => queue.iter().flat_map(Queue::objects).collect(),
        }
    }

    pub(super) fn object(&self, id: ObjectId) -> Option<Placed> {
        self.objects().into_iter().find(|placed| placed.id == id)
    }

    pub(super) fn write<'a>(day: Day, fields: impl IntoIterator<Item = Field<'a>>) -> Write {
        let pair = |field| match field {
            Field::Queue(queue) => (QUEUE.to_owned(), encode(queue)),
            Field::Board(board) => (BOARD.to_owned(), encode(board)),
            Field::Number(number) => (NUMBER.to_owned(), encode(&number)),
            Field::Amendments(amendments) => (AMENDMENTS.to_owned(), encode(&amendments)),
            Field::Label(id, label) => (format!("{LABEL}:{}", id.slot), encode(label)),
            Field::Author(id, name) => (format!("{AUTHOR}:{id}"), encode(&name)),
        };
        Write::HashSet(keys::sheet(day), fields.into_iter().map(pair).collect())
    }
}

impl Labels {
    /// `None` for the house's objects.
    pub(super) fn get(&self, id: ObjectId) -> Option<&Label> {
        self.by_slot.get(&id.slot)
    }

    pub(super) fn author(&self, id: &PlayerId) -> &str {
        self.authors.get(id).map_or(crate::players::FORMER_PLAYER, String::as_str)
    }
}

impl Label {
    pub(super) fn new(planter: PlayerId, name: Option<String>) -> Self {
        Self { planter, name, flaggers: Vec::new() }
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.flaggers.len() >= FLAGS_TO_HIDE
    }

    /// The name that was typed, if players may see it.
    pub(super) fn shown_name(&self) -> Option<&str> {
        self.name.as_deref().filter(|_| !self.is_hidden())
    }
}
