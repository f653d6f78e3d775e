//! The rules of Grudgeball and Thread Crawler, and the wire types.
//!
//! Nothing here reads a clock, a file or a random source, and no rule uses a float. The same
//! inputs therefore give the same bytes in a browser, on a server and on Reddit.

#[macro_use]
pub mod wire;

mod calendar;
pub mod crawler;
mod day;
pub mod dice;
pub mod grudgeball;
mod name;
mod nickname;
mod weekday;

pub use self::calendar::{Calendar, DayStart};
pub use self::day::{BadDay, Day, Hour, KEPT_DAYS};
pub use self::name::{BadName, Name, fold_name, plain_line};
pub use self::nickname::{is_player_name, player_name};
pub use self::weekday::{Weekday, Weekdays};
