//! Reddit's routes. `tests/devvit` plays them through the built app; these are the refusals and
//! the half-finished calls that are easier to arrange here.

mod elsewhere;
mod refusals;
mod settings;
mod stand_in;
mod unfinished;
