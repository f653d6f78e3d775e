//! `GET /api/board`, and the `board_live` events.

use super::BoardObject;
use crate::Day;
use crate::grudgeball::{
    BoardId, Cell, Cruelty, Edition, Kind, Layout, ObjectId, Origin, Outcome, Piece, Placed, Point,
    Revision, Ruleset, Stage, Terrain, board_name, object_name, rules, words,
};

wire! {
    /// An object with its name and its counts.
    pub struct Object {
        /// Unique across days. An object keeps it on every board on which it stands.
        pub id: ObjectId,
        #[serde(rename = "type")]
        pub kind: Kind,
        pub cell: Cell,
        /// 0, or 1 for a fan that blows left.
        pub rot: u8,
        /// Plain text. Empty for the twin of a purged object.
        pub name: String,
        /// The planter's name, as plain text.
        pub author: String,
        /// Whether no player placed it.
        pub house: bool,
        /// Whether it is a trap that the house lent to its planter.
        pub lent: bool,
        /// The hour of its day at which it goes live. For tomorrow's objects, the latest that can be.
        pub release_hour: u8,
        /// On this board. A lower floor goes on from the count of the board that it was.
        pub kills: u64,
        /// Counted as kills are.
        pub saves: u64,
        pub backers: u64,
        /// How many players have applauded its name.
        pub applause: u32,
    }

    /// A recent run. Tied to `rulesVersion`.
    pub struct Trail {
        /// A point every ten ticks, and the last.
        pub points: Vec<Point>,
        pub outcome: Outcome,
    }

    /// One of a day's boards or a lower floor, with the objects that are live.
    pub struct Board {
        /// Unique across days.
        pub id: BoardId,
        /// What players call it. A board's successor has the same name.
        pub name: String,
        /// How many boards its day has.
        pub boards: usize,
        /// For a lower floor, the board that it was. Null if the house built it.
        pub source: Option<BoardId>,
        /// Its date. For a lower floor, the day that it is of.
        pub day: Day,
        /// 1 on the community's first day.
        pub day_number: i32,
        /// The rules under which it is played and replayed.
        pub rules_version: u32,
        /// Names this board and this set of live objects.
        pub revision: Revision,
        /// Whether this is the demo day.
        pub demo: bool,
        /// The hour that it shows, counted from the day's start.
        pub active_hour: u8,
        /// What scores are multiplied by.
        pub cruelty: Cruelty,
        /// The score of getting home at that cruelty. Medals are earned against it.
        pub par: u32,
        /// Live Menace objects.
        pub active_trap_count: u8,
        /// How many of those make the greatest cruelty.
        pub trap_cap: u8,
        /// The live objects.
        pub objects: Vec<BoardObject>,
        /// Players' objects whose hour has yet to come.
        pub waiting: Vec<BoardObject>,
        pub terrain: Vec<Cell>,
        /// Cells that stay empty.
        pub gates: Vec<Cell>,
        /// Recent runs, oldest first. Tied to `rulesVersion`.
        pub trails: Vec<Trail>,
        /// Marbles dropped on it so far.
        pub drops: u64,
    }

    pub struct BoardAnswer {
        pub board: Board,
    }

    /// What changed on a board in the last second: the data of a `board_live` event.
    pub struct Live {
        /// A client that holds another board or revision should load the board again.
        pub board: BoardId,
        /// Today.
        pub day: Day,
        /// The revision that is live.
        pub revision: Revision,
        /// Marbles dropped on it so far.
        pub drops: u64,
        /// Some of the runs that have just ended.
        pub landings: Vec<Trail>,
        /// Objects that are new, or whose name or counts changed.
        pub objects: Vec<BoardObject>,
    }
}

impl Object {
    /// An object as the house would label it, with nothing counted.
    pub fn unlabelled(placed: &Placed) -> Self {
        let Placed { id, piece, cell, origin, is_lent, release_hour, .. } = *placed;
        let seed = (id.board.seed() << 16) | u64::from(id.slot);
        Self {
            id,
            kind: piece.kind(),
            cell,
            rot: piece.rot(),
            name: match origin {
                Origin::Twin => String::new(),
                Origin::House | Origin::Player => object_name(piece.kind(), seed),
            },
            author: words::HOUSE.to_owned(),
            house: origin != Origin::Player,
            lent: is_lent,
            release_hour: release_hour.get(),
            kills: 0,
            saves: 0,
            backers: 0,
            applause: 0,
        }
    }

    /// Its type and the way it faces.
    pub fn piece(&self) -> Piece {
        Piece::new(self.kind, self.rot).unwrap_or(self.kind.into())
    }
}

impl Board {
    /// A stage at hour 0 of day 1, with no trails. `label` names each object and counts for it.
    pub fn new(edition: &Edition, stage: &Stage, label: impl Fn(&Placed) -> Object) -> Self {
        let is_waiting =
            |placed: &Placed| placed.origin == Origin::Player && !stage.objects.contains(placed);
        Self {
            id: edition.id(),
            name: board_name(edition.source().unwrap_or(edition.id())),
            boards: 1,
            source: edition.source(),
            day: edition.day(),
            day_number: 1,
            rules_version: stage.layout.ruleset().version(),
            revision: stage.revision,
            demo: edition.is_demo(),
            active_hour: 0,
            cruelty: stage.layout.cruelty(),
            par: stage.layout.cruelty().par(),
            active_trap_count: stage.layout.trap_count(),
            trap_cap: rules::TRAP_CAP,
            objects: stage.objects.iter().map(&label).collect(),
            waiting: edition.objects().filter(is_waiting).map(|placed| label(&placed)).collect(),
            terrain: edition.terrain().pegs.clone(),
            gates: edition.terrain().gates.clone(),
            trails: Vec::new(),
            drops: 0,
        }
    }

    /// `None` if a later release made the board. It can be drawn, but not played.
    pub fn ruleset(&self) -> Option<Ruleset> {
        self.rules_version.try_into().ok()
    }

    /// The board as the marble meets it. Check [`Board::ruleset`] before a marble does.
    pub fn layout(&self) -> Layout {
        let ruleset = self.ruleset().unwrap_or(Ruleset::CURRENT);
        let terrain = Terrain { pegs: self.terrain.clone(), gates: self.gates.clone() };
        Layout::new(
            ruleset,
            &terrain,
            self.objects.iter().map(|object| (object.cell, object.piece())),
        )
    }
}
