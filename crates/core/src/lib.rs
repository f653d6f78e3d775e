//! The rules of the games and their wire types.
//!
//! Nothing here reads a clock, a file or a random source, and no rule uses a float. The same
//! inputs therefore give the same bytes in a browser, on a server and on Reddit.

#[macro_use]
mod wire;

#[cfg(not(target_arch = "wasm32"))]
pub mod catacombs;
pub mod crawler;
mod day;
mod dice;
pub mod grudgeball;
mod name;

pub use self::day::{BadDay, Day, Hour};
pub use self::name::{BadName, Name, fold_name, plain_line};
