//! What every game stands on: accounts, moderation, ladders, limits and jobs.
//!
//! A [`Community`] is one installation: a store, a clock, a [`Host`] and its games. This crate
//! names no game. Each plugs in as a [`Game`]. All but `SelfHost` builds for wasm32.

pub mod accounts;
mod community;
mod game;
mod heartbeat;
mod host;
pub mod http;
mod invitation;
pub mod jobs;
pub mod ladder;
pub mod limits;
pub mod moderation;
mod readiness;
mod refusal;
mod route_table;
pub mod routes;
#[cfg(not(target_arch = "wasm32"))]
pub mod self_host;
mod settings;
mod switches;
mod uptime;
pub mod words;

pub use self::community::{Community, Now};
pub use self::game::{Game, Games};
pub use self::host::{Caller, Host, PlayerId, Policy};
pub use self::invitation::Invitation;
pub use self::refusal::{Refusal, Result};
pub use self::route_table::{Route, Routes};
pub use self::settings::Settings;
pub use self::uptime::{ClockJump, Uptime};
