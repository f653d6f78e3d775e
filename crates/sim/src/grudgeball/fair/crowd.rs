//! Who plays.

use std::fmt;

use clap::ValueEnum;

use crate::report::count;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Temper {
    Blind,
    Careful,
    Spiteful,
    Kind,
    Colluding,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Mix {
    Mixed,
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
            Self::Mixed => &[Blind, Careful, Spiteful, Kind, Colluding],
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
            Self::Blind => "Drop anywhere, never nudge, and plant anything anywhere.",
            Self::Careful => "Take the best column, nudge, and plant anything where it will work.",
            Self::Spiteful => "Nudge, and plant Menace objects where they will work.",
            Self::Kind => "Nudge, and plant Angel objects where they will work.",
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
    pub(super) fn tempers(self) -> impl Iterator<Item = Temper> {
        self.mix.tempers().iter().copied().cycle().take(self.size as usize)
    }
}

impl fmt::Display for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", count(self.size.into()), format!("{:?}", self.mix).to_lowercase())
    }
}
