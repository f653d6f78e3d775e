//! A run as the text of a link: its day, revision, column, spin and nudges, as in
//! `2026-12-25.61.4.11.90l.120r`.

use std::fmt;
use std::str::FromStr;

use super::Replay;
use crate::grudgeball::{Direction, Inputs, Nudge, Revision};

/// Text that is not a [`Replay`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("that link does not name a run")]
pub struct BadReplay;

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Inputs { aim_col, spin, nudges } = &self.inputs;
        write!(f, "{}.{}.{}.{}", self.day, self.revision, aim_col.get(), spin.get())?;
        nudges.as_slice().iter().try_for_each(|Nudge { tick, dir }| {
            write!(f, ".{tick}{}", if *dir == Direction::Left { 'l' } else { 'r' })
        })
    }
}

impl FromStr for Replay {
    type Err = BadReplay;

    fn from_str(text: &str) -> Result<Self, BadReplay> {
        parse(text).ok_or(BadReplay)
    }
}

fn parse(text: &str) -> Option<Replay> {
    let mut parts = text.split('.');
    let day = parts.next()?.parse().ok()?;
    let revision = Revision::from(parts.next()?.parse::<u64>().ok()?);
    let aim_col = parts.next()?.parse::<u8>().ok()?.try_into().ok()?;
    let spin = parts.next()?.parse::<u8>().ok()?.try_into().ok()?;
    let nudges = parts.map(parse_nudge).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let inputs = Inputs { aim_col, spin, nudges };
    Some(Replay { board: revision.board(day), day, revision, inputs })
}

fn parse_nudge(text: &str) -> Option<Nudge> {
    let left = text.strip_suffix('l').map(|tick| (tick, Direction::Left));
    let (tick, dir) = left.or(text.strip_suffix('r').map(|tick| (tick, Direction::Right)))?;
    Some(Nudge { tick: tick.parse().ok()?, dir })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_survives_its_link_and_anything_else_is_refused() {
        for text in ["2026-12-25.61.4.11", "2026-12-25.4294967357.0.0.90l.120r"] {
            assert_eq!(text.parse::<Replay>().map(|run| run.to_string()).as_deref(), Ok(text));
        }
        for end in ["", "61.4", "61.9.0", "61.4.16", "61.4.0.90", "61.4.0.1l.2l.3l", "-1.4.0"] {
            assert_eq!(format!("2026-12-25.{end}").parse::<Replay>(), Err(BadReplay), "{end}");
        }
    }
}
