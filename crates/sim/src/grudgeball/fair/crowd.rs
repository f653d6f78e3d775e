//! Who plays.

use std::fmt;

use clap::ValueEnum;
use grudgeball_core::Day;
use rand::RngExt;

use crate::dice::Dice;
use crate::report::count;

const WEEKDAY_PLAYERS: u32 = 5;
/// Late, when the house has added its traps.
const WEEKDAY_HOUR: u8 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Temper {
    Blind,
    Careful,
    Spiteful,
    Kind,
    Colluding,
    /// The program that searches every nudge. It is in no crowd.
    Searching,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Mix {
    Mixed,
    Weekdays,
    Blind,
    Careful,
    Spiteful,
    Kind,
    Colluding,
}

impl Mix {
    fn tempers(self) -> &'static [Temper] {
        use Temper::*;
        match self {
            Self::Mixed | Self::Weekdays => &[Blind, Careful, Spiteful, Kind, Colluding],
            Self::Blind => &[Blind],
            Self::Careful => &[Careful],
            Self::Spiteful => &[Spiteful],
            Self::Kind => &[Kind],
            Self::Colluding => &[Colluding],
        }
    }

    pub(super) fn habits(self) -> &'static str {
        match self {
            Self::Mixed => "One in five of each of the other kinds.",
            Self::Weekdays => "One of each kind, who all play from Monday to Friday at 20:00.",
            Self::Blind => "Drop anywhere, never nudge, and plant anything anywhere.",
            Self::Careful => "Take the best column, nudge, and plant anything where it will work.",
            Self::Spiteful => "Nudge, and plant Menace objects where they will work.",
            Self::Kind => "Nudge, plant Angel objects where they will work, and take no lent trap.",
            Self::Colluding => "Try to wall off a row, and feed their marbles to their best trap.",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Crowd {
    pub(super) mix: Mix,
    pub(super) size: u32,
}

impl Crowd {
    /// Those who play on weekdays are five, whatever the size.
    pub(super) fn new(mix: Mix, size: u32) -> Self {
        Self { mix, size: if mix == Mix::Weekdays { WEEKDAY_PLAYERS } else { size } }
    }

    pub(super) fn plays_on(self, day: Day) -> bool {
        // The epoch was a Thursday.
        let days_since_monday = (day.since(Day::at(0)) + 3).rem_euclid(7);
        self.mix != Mix::Weekdays || days_since_monday < 5
    }

    pub(super) fn pick_hour(self, dice: &mut Dice) -> u8 {
        if self.mix == Mix::Weekdays { WEEKDAY_HOUR } else { dice.random_range(0..24) }
    }

    /// A crowd that plants only help does not.
    pub(super) fn takes_loans(self) -> bool {
        self.mix != Mix::Kind
    }

    pub(super) fn tempers(self) -> impl Iterator<Item = Temper> {
        self.mix.tempers().iter().copied().cycle().take(self.size as usize)
    }
}

impl fmt::Display for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", count(self.size.into()), format!("{:?}", self.mix).to_lowercase())
    }
}
