//! The real binary as a process, on the real stores.

mod backups;
mod catacombs;
mod clocks;
#[cfg(target_os = "linux")]
mod crowding;
mod digest;
mod downtime;
mod dungeon;
mod expiry;
mod flags;
mod formats;
mod limits;
mod live;
mod pages;
mod preview;
#[cfg(unix)]
mod proxy;
mod races;
mod redis;
mod restarts;
mod settings;
mod support;
mod upgrade;
mod watching;
