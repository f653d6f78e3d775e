//! The bodies of requests and answers.
//!
//! An answer also has `"status": "ok"`, which these types leave out. A field that a player can get
//! wrong has a loose type, so that the server can refuse it with its own code.

mod board;
mod career;
mod digest;
mod drop;
mod figures;
mod grudges;
mod moderation;
mod plant;
mod player;
mod reddit;
mod shared_run;
mod standings;

pub use self::board::*;
pub use self::career::*;
pub use self::digest::*;
pub use self::drop::*;
pub use self::figures::*;
pub use self::grudges::*;
pub use self::moderation::*;
pub use self::plant::*;
pub use self::player::*;
pub use self::reddit::*;
pub use self::shared_run::BadReplay;
pub use self::standings::*;
pub use super::cell::Coordinates;

/// How a field names an [`Object`]. utoipa reads the bare word as "any JSON object", and would
/// describe none of its fields.
type BoardObject = Object;
