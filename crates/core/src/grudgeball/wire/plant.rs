//! `GET /api/placement`, `POST /api/place`, `POST /api/back` and `POST /api/flag`.

use std::collections::BTreeMap;

use super::{BoardObject, Coordinates, Object};
use crate::Day;
use crate::grudgeball::{
    BoardId, Cell, Kind, Layout, Misfit, Placed, Queue, Ruleset, Survey, Survivor, Terrain,
    board_name,
};
use crate::wire::Code;

wire! {
    /// A place and a facing that would be accepted.
    #[derive(Copy)]
    pub struct Spot {
        pub c: u8,
        pub r: u8,
        /// 0, or 1 for a fan that blows left.
        pub rot: u8,
    }

    /// One of tomorrow's boards as it stands.
    pub struct Placement {
        pub board: BoardId,
        /// What players call it.
        pub name: String,
        /// Tomorrow.
        pub day: Day,
        /// What is planted there so far.
        pub objects: Vec<BoardObject>,
        /// Today's objects that are likely to stay on. They give way to a planting, so their cells
        /// can be lit.
        pub survivors: Vec<BoardObject>,
        pub terrain: Vec<Cell>,
        /// Cells that stay empty.
        pub gates: Vec<Cell>,
        /// For each type, exactly the spots that would be accepted.
        pub legal: BTreeMap<Kind, Vec<Spot>>,
        /// How many of the 144 drops without nudges pass each cell, as `heat[r][c]`. Tied to
        /// `rulesVersion`.
        pub heat: Vec<Vec<u8>>,
        /// How many more objects it takes.
        pub room_left: usize,
        /// The latest hour of the day at which the next planting would go live.
        pub release_hour: u8,
    }

    /// Uses the day's stake to plant, or places a trap that the house lends.
    pub struct PlaceRequest {
        /// One of the eight types.
        #[serde(rename = "type")]
        pub kind: String,
        pub cell: Coordinates,
        /// 0, or 1 for a fan that blows left.
        #[serde(default)]
        pub rot: i64,
        /// Without one, the object gets a generated name.
        pub name: Option<String>,
        /// The day of the board that the player sees: today, not the day being planted.
        pub day: Option<Day>,
        /// The board that `/api/placement` last showed the player. By default, the one that it
        /// would show them now.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<BoardId>,
        /// Whether this is a spike or a crusher that the house lends, after the day's own planting.
        #[serde(default)]
        pub lent: bool,
    }

    /// An object is in the queue.
    pub struct PlaceAnswer {
        pub object: BoardObject,
        /// Its place among the planted ones, from 1.
        pub queue_position: usize,
        /// Whether it also stands on today's board from now on.
        pub live_today: bool,
    }

    /// Names an object.
    pub struct ObjectRequest {
        pub object_id: String,
    }

    /// An object, as a request left it.
    pub struct ObjectAnswer {
        pub object: BoardObject,
    }
}

impl Placement {
    /// Surveys a queue, with the survivors that `expected` plantings would leave room for. Its
    /// objects are unlabelled.
    pub fn new(queue: &Queue, survivors: &[Survivor], expected: usize) -> Self {
        let survey = Survey::new(queue.layout());
        let mut legal: BTreeMap<_, _> = Kind::all().map(|kind| (kind, Vec::new())).collect();
        for (cell, piece) in queue.lit_cells(&survey) {
            let spot = Spot { c: cell.column(), r: cell.row(), rot: piece.rot() };
            legal.entry(piece.kind()).or_default().push(spot);
        }
        let survivors = queue.likely_survivors(survivors, expected);
        let with = |layout: Layout, it: &Placed| layout.with(it.cell, it.piece);
        let heat = if survivors.is_empty() {
            survey.heat()
        } else {
            Survey::new(survivors.iter().fold(queue.layout(), with)).heat()
        };
        Self {
            board: queue.id(),
            name: board_name(queue.id()),
            day: queue.day(),
            objects: queue.objects().map(|placed| Object::unlabelled(&placed)).collect(),
            survivors: survivors.iter().map(Object::unlabelled).collect(),
            terrain: queue.terrain().pegs.clone(),
            gates: queue.terrain().gates.clone(),
            legal,
            heat: heat.into_iter().map(Vec::from).collect(),
            room_left: queue.room_left(),
            release_hour: queue.next_hour().get(),
        }
    }

    /// What is planted, with the likely survivors. The house adds its own at night.
    pub fn layout(&self) -> Layout {
        let terrain = Terrain { pegs: self.terrain.clone(), gates: self.gates.clone() };
        let objects = self.survivors.iter().chain(&self.objects);
        Layout::new(Ruleset::CURRENT, &terrain, objects.map(|it| (it.cell, it.piece())))
    }
}

impl From<Misfit> for Code {
    fn from(misfit: Misfit) -> Self {
        match misfit {
            Misfit::IllegalCell => Self::IllegalCell,
            Misfit::CellTaken => Self::CellTaken,
            Misfit::BoardFull => Self::BoardFull,
            Misfit::BandFull => Self::BandFull,
            Misfit::Unsolvable => Self::Unsolvable,
        }
    }
}
