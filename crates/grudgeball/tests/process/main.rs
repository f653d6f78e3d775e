//! The real binary as a process, on the real stores.

mod backups;
mod catacombs;
mod dungeon;
mod flags;
mod formats;
mod limits;
mod live;
mod pages;
mod preview;
mod races;
mod restarts;
mod support;
mod watching;
