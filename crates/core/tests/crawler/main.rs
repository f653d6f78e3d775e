//! Thread Crawler's rules, seen in a running game. Floors are pictures: see `Floor::legend`.

#[path = "../support/walk.rs"]
mod walk;

mod boons;
mod elites;
mod floors;
mod hero;
mod items;
mod monsters;
mod play;
mod pressure;
mod progress;
mod rewards;
mod tapes;
mod tiles;
