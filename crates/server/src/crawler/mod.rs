//! Thread Crawler's services.

mod career;
mod game;
mod ghosts;
mod ladders;
mod leases;
mod quotas;
mod routes;
mod runs;
mod texts;
pub(crate) mod thread;
pub(crate) mod threads;
mod upload;

pub use self::game::Crawler;
pub(crate) use self::game::ThreadSource;
pub use self::thread::{BadThread, Thread};
