//! Grudgeball's services. Each reads the store, asks `core`, and writes in one transaction.
//!
//! A day's atlas lists its boards. A board lives in two hashes: its `sheet`, which is watched, and
//! its `tally`, which is not. A `snapshot` is both as one process last read them. A player's side
//! of things is their `career`. Each run leaves a fate, which is later folded into the `ledger` of
//! everyone whom it concerns.

mod applause;
mod atlases;
mod backing;
pub(crate) mod boards;
mod builder_ladders;
mod builders;
mod cache;
mod cards;
mod career;
mod census;
mod compile;
pub(crate) mod demo;
pub mod digest;
mod dossiers;
mod downtime;
mod drops;
mod fates;
mod feuds;
mod figures;
mod flags;
mod floors;
mod fold;
mod folding;
mod freshness;
mod game;
mod jobs;
mod label;
mod ladders;
mod ledger;
pub(crate) mod ledgers;
pub(crate) mod live;
pub(crate) mod me;
mod names;
pub(crate) mod naming;
mod offers;
mod planting;
mod player;
mod postings;
pub(crate) mod purges;
mod rankings;
mod refusals;
mod reports;
mod results;
mod routes;
mod runs;
mod seasons;
mod seats;
mod settlement;
mod shadow;
mod sheet;
mod snapshot;
mod stripes;
mod tally;
mod texts;
mod tomorrow;
mod traces;
mod victims;

pub use self::boards::{of_run as board_of_run, today as todays_board};
pub use self::demo::seed_if_new as seed_demo_if_new;
pub use self::downtime::guess_last_up_ms;
pub use self::game::Grudgeball;
