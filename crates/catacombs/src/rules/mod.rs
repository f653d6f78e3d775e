//! Catacombs: one to four heroes go down twenty floors together.
//!
//! A [`Run`] is the whole game. Players give it [`Command`]s and it answers with [`Line`]s for the
//! log. It has no clock: the caller calls [`Run::advance`] when everyone has chosen, or when it
//! has waited long enough.
//!
//! ```
//! use grudgeball_catacombs::rules::{Class, Recruit, Run, Phase, bot};
//!
//! let ada = Recruit { name: "Ada".into(), class: Class::Mage, is_bot: true };
//! let mut run = Run::new(7, &[ada])?;
//! while !run.is_over() {
//!     bot::play(&mut run, 0);
//!     match run.phase() {
//!         Phase::Exploring => bot::lead(&mut run),
//!         _ => run.advance(),
//!     };
//! }
//! assert!(run.score() > 0);
//! # Ok::<(), grudgeball_catacombs::rules::Denied>(())
//! ```

mod achievement;
pub mod bot;
mod choice;
mod class;
mod command;
mod conditions;
mod dice;
mod fight;
mod floor;
mod hero;
mod intent;
mod item;
mod log;
mod monster;
mod numbers;
mod run;
mod shop;
mod skill;
mod talent;
mod version;

pub use self::achievement::Achievement;
pub use self::choice::{Choice, Occasion, Offer};
pub use self::class::{Class, Stats};
pub use self::command::{Action, Command, Denied, Fighter, Seat};
pub use self::conditions::Conditions;
pub use self::fight::{Fight, Forecast, Prospect};
pub use self::floor::{Direction, Floor, Goal, Point, Sight, Theme, Tile};
pub use self::hero::{Ailment, Hero, Recruit, Totals};
pub use self::intent::Intent;
pub use self::item::{Item, Relic};
pub use self::log::{Line, Tone};
pub use self::monster::{Monster, Species};
pub use self::numbers::{BAG_SLOTS, FLOORS, MAX_PARTY, SKILL_USES};
pub use self::run::{Checkpoint, Phase, Run};
pub use self::shop::{Shop, Ware};
pub use self::skill::{Aim, Skill};
pub use self::talent::Talent;
pub use self::version::Ruleset;
