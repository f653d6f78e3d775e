//! The real binary as a process, on the real stores.

mod catacombs;
mod dungeon;
mod flags;
mod limits;
mod live;
mod pages;
mod races;
mod restarts;
mod support;
