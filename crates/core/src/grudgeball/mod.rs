//! Grudgeball: a marble falls through what other players planted.
//!
//! Players plant into a [`Queue`]. At midnight it compiles to a [`Board`], with the [`Survivor`]s
//! that fit and whatever the house must add. A board has a [`Stage`] for each hour. A [`Flight`]
//! falls through a stage's [`Layout`] and ends as a [`Run`]. A day's [`Atlas`] lists its boards.

// A new type of object, or a new event, must not compile until each rule has an answer for it.
#![warn(clippy::wildcard_enum_match_arm)]

mod atlas;
mod board;
mod board_id;
mod cell;
mod clear;
pub mod demo;
mod entry;
mod flight;
mod house;
mod layout;
mod lineup;
mod medal;
mod names;
mod object_id;
mod path;
pub mod physics;
mod piece;
mod plausibility;
mod queue;
mod revision;
pub mod rules;
mod ruleset;
mod run;
mod score;
mod streak;
mod survey;
mod survivor;
mod terrain;
mod trial;
pub mod wire;
pub mod words;

pub use self::atlas::{Atlas, Census};
pub use self::board::{Board, Edition, Stage};
pub use self::board_id::{BadBoardId, BoardId};
pub use self::cell::{Cell, Column};
pub use self::clear::is_clear;
pub use self::entry::{Misfit, Origin, Placed};
pub use self::flight::{Flight, Inputs, Nudge, Nudges, Spin};
pub use self::layout::{BadPicture, Layout};
pub use self::lineup::Amendment;
pub use self::medal::Medal;
pub use self::names::{board_name, is_object_name, object_name};
pub use self::object_id::{BadObjectId, ObjectId};
pub use self::piece::{Direction, Kind, Piece, Side};
pub use self::plausibility::{Claim, Suspicion, judge};
pub use self::queue::Queue;
pub use self::revision::Revision;
pub use self::ruleset::{Ruleset, UnknownRuleset};
pub use self::run::{Credit, Outcome, Point, Run, Touch};
pub use self::score::Cruelty;
pub use self::streak::Streak;
pub use self::survey::Survey;
pub use self::survivor::Survivor;
pub use self::terrain::Terrain;
