//! The stores, through their public API. Plain `cargo test` runs what needs only memory, and
//! `--all-features` adds the embedded file and a real `redis-server`.

#[cfg(all(feature = "embedded", feature = "redis"))]
mod agreement;
#[cfg(feature = "embedded")]
mod embedded;
mod faulty;
#[cfg(feature = "embedded")]
mod folder;
#[cfg(feature = "embedded")]
mod journal;
mod memory;
#[cfg(all(feature = "redis", unix))]
mod redis;
mod support;
