//! A community in memory, and its players.

mod app;
mod player;
mod reply;

pub(crate) use self::app::{App, DAY_MS, HOUR_MS, MOD_TOKEN};
pub(crate) use self::player::Player;
pub(crate) use self::reply::Reply;
