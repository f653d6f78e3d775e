//! What the games share in a browser. It names no game, and each game's client is a crate of its own.

pub mod browser;
pub mod kit;
pub mod number;
