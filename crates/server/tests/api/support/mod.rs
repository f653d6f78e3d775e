//! A community in memory, and its players.

mod app;
mod description;
mod live;
mod player;
mod reply;
mod steering;

pub(crate) use self::app::{App, DAY_MS, HOUR_MS, MOD_TOKEN};
pub(crate) use self::description::Description;
pub(crate) use self::live::next_event;
pub(crate) use self::player::Player;
pub(crate) use self::reply::Reply;
