//! The versions of the rules. A board keeps the one under which it was planted, so a stored run
//! replays to its score in every later release.
//!
//! To change how a marble moves or what may be planted, move that number or choice into
//! [`Ruleset`], give the released versions what they had, and add a version. One stays for as long
//! as a store or a backup can hold its runs.

use serde::{Deserialize, Serialize};

use super::physics::{OBJECT_RADIUS, length};
use super::rules::GOAL_ROW;

/// Oldest first.
const RULESETS: &[Ruleset] = &[Ruleset::FIRST, Ruleset::SECOND];

/// What differs between versions of the rules. It is stored as its version.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Ruleset {
    version: u32,
    help_radius: i32,
    /// An object that moved the marble shares a kill that follows within this time.
    pub(super) assist_ticks: u16,
    /// Whether a bumper earns anything, and a booster earns from a marble that gets home.
    pub(super) credits_kicks: bool,
    /// Whether the compile adds survivors and the house's objects, and a planting's hour is fixed
    /// when it is made. If not, the house opens the queue, which goes live over the whole day.
    pub(super) tops_up: bool,
    ranks_by_rate: bool,
    /// The clear check: of the 144 drops without nudges, so many must reach each of these rows.
    pub(super) clearance: [(u8, u8); 3],
}

/// A version of the rules that this release does not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("this release has no rules of version {0}")]
pub struct UnknownRuleset(u32);

impl Ruleset {
    /// The rules of every new queue.
    pub const CURRENT: Self = RULESETS[RULESETS.len() - 1];

    pub(super) const FIRST: Self = Self {
        version: 1,
        help_radius: length(3),
        assist_ticks: 45,
        credits_kicks: false,
        tops_up: false,
        ranks_by_rate: false,
        clearance: [(6, 72), (12, 36), (GOAL_ROW, 3)],
    };

    const SECOND: Self = Self {
        version: 2,
        help_radius: OBJECT_RADIUS,
        assist_ticks: 90,
        credits_kicks: true,
        tops_up: true,
        ranks_by_rate: true,
        clearance: [(6, 130), (12, 58), (GOAL_ROW, 12)],
    };

    /// Oldest first.
    pub fn all() -> impl Iterator<Item = Self> {
        RULESETS.iter().copied()
    }

    /// `rulesVersion` on the wire.
    pub const fn version(self) -> u32 {
        self.version
    }

    /// The radius of a cushion or booster.
    pub const fn help_radius(self) -> i32 {
        self.help_radius
    }

    /// Whether builders rank by their best object's [rate](super::rules::rate), and not by the sum
    /// of their counts.
    pub const fn ranks_by_rate(self) -> bool {
        self.ranks_by_rate
    }

    /// Whether a bumper earns kills and saves.
    pub const fn credits_kicks(self) -> bool {
        self.credits_kicks
    }
}

impl TryFrom<u32> for Ruleset {
    type Error = UnknownRuleset;

    fn try_from(version: u32) -> Result<Self, UnknownRuleset> {
        Self::all().find(|ruleset| ruleset.version == version).ok_or(UnknownRuleset(version))
    }
}

impl From<Ruleset> for u32 {
    fn from(ruleset: Ruleset) -> Self {
        ruleset.version
    }
}

#[cfg(test)]
mod tests {
    use crate::grudgeball::{Board, BoardId, Edition, Inputs, Layout, Queue, Run, wire};
    use crate::{Day, Hour};

    /// A marble dies on the spike unless it touches the cushion.
    const PICTURE: &str = "......... ......... ....=.... ....^....";
    /// That board and its queue as format 1 has them.
    const STORED_BOARD: &[u8] = b"\x92\x01\x95\x00\xc2\x92\x90\x90\x02\x92\
        \x93\x92\x04\x02\xa1=\xa3Own\x93\x92\x04\x03\xa1^\xa3Own";
    const STORED_QUEUE: &[u8] = STORED_BOARD.split_at(2).1;
    const SCORE_THEN: u32 = 330;
    const SCORE_NOW: u32 = 3_080;

    /// Of a drop that passes the cushion a third of a cell from its middle.
    fn score(layout: &Layout) -> u32 {
        let inputs = Inputs::blind(4.try_into().unwrap(), 11.try_into().unwrap());
        Run::replay(layout, &inputs).score(layout.cruelty())
    }

    /// The same drop on the server, and in a client that has loaded the board.
    fn scores(board: Board) -> [u32; 2] {
        let edition = Edition::new(board, Vec::new());
        let stage = edition.stage_at(Hour::LAST);
        let loaded = wire::Board::new(&edition, &stage, wire::Object::unlabelled);
        [score(&stage.layout), score(&loaded.layout())]
    }

    #[test]
    fn a_stored_run_replays_to_its_score_after_the_physics_has_changed() {
        assert_eq!(scores(rmp_serde::from_slice(STORED_BOARD).unwrap()), [SCORE_THEN; 2]);

        let queue = Queue::starting_with(BoardId::first(Day::at(0)), &PICTURE.parse().unwrap());
        let stored = rmp_serde::to_vec(&queue).unwrap();
        assert_eq!(score(&rmp_serde::from_slice::<Queue>(&stored).unwrap().layout()), SCORE_NOW);
    }

    #[test]
    fn a_queue_is_played_under_the_rules_that_it_was_planted_by() {
        let queue: Queue = rmp_serde::from_slice(STORED_QUEUE).unwrap();
        assert_eq!(scores(queue.compile(&[])), [SCORE_THEN; 2]);
    }

    #[test]
    fn a_board_of_unknown_rules_is_never_misread() {
        let stored = [b"\x92\x63", STORED_QUEUE].concat();
        let error = rmp_serde::from_slice::<Board>(&stored).unwrap_err();
        assert_eq!(error.to_string(), "this release has no rules of version 99");
    }
}
