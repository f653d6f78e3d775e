//! Real servers for tests to start, stop and break. A failure panics, with what to do about it.

mod certificate;
#[cfg(unix)]
mod nginx;
mod redis;
mod server;
mod wait;

#[cfg(unix)]
pub use self::nginx::Nginx;
pub use self::redis::RedisServer;
pub use self::server::{Launch, Server};
pub use self::wait::{PATIENCE, eventually};
