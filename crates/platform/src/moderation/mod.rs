//! What moderators do in every game at once.

pub(crate) mod bans;
pub mod flags;
pub mod log;
mod player_names;
pub(crate) mod settings;
pub(crate) mod texts;
