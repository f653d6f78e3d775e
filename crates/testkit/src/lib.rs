//! Real servers for tests to start, stop and break. A failure panics, with what to do about it.

mod patience;
mod redis;
mod server;

pub use self::patience::{PATIENCE, eventually};
pub use self::redis::RedisServer;
pub use self::server::{Launch, Server};
