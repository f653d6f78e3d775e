//! Real servers for tests to start, stop and break. A failure panics, with what to do about it.

mod redis;

pub use self::redis::RedisServer;
