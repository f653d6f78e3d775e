//! The identity of a board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Day;

/// Above a day's 32 bits in the stored form.
const INDEX_SHIFT: u32 = 32;
const FLOOR_INDEX: u16 = u16::MAX;
const FLOOR_SUFFIX: &str = "-floor";

/// One of a day's boards. In JSON it is a string: `2026-12-25` for the day's first, and
/// `2026-12-25-b1` for the next. `2026-12-25-floor` is the lower floor that the day leaves behind.
/// A first board is stored just as its day is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema), schema(value_type = String))]
pub struct BoardId((Day, u16));

/// Text that is not a [`BoardId`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a board's id is written like 2026-12-25 or 2026-12-25-b1")]
pub struct BadBoardId;

impl BoardId {
    /// A day's board at this index, from 0.
    pub fn new(day: Day, index: u16) -> Self {
        Self((day, index))
    }

    /// The board that every day has.
    pub fn first(day: Day) -> Self {
        Self::new(day, 0)
    }

    /// The lower floor that is made of a day's best board.
    pub fn floor(day: Day) -> Self {
        Self::new(day, FLOOR_INDEX)
    }

    pub fn is_floor(self) -> bool {
        self.index() == FLOOR_INDEX
    }

    /// The day on which it is played, or that a lower floor is of.
    pub fn day(self) -> Day {
        self.0.0
    }

    /// Its place among that day's boards, from 0.
    pub fn index(self) -> u16 {
        self.0.1
    }

    pub(crate) fn seed(self) -> u64 {
        self.day().seed() | u64::from(self.index()) << INDEX_SHIFT
    }
}

impl fmt::Display for BoardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index() {
            0 => self.day().fmt(f),
            FLOOR_INDEX => write!(f, "{}{FLOOR_SUFFIX}", self.day()),
            index => write!(f, "{}-b{index}", self.day()),
        }
    }
}

impl FromStr for BoardId {
    type Err = BadBoardId;

    fn from_str(text: &str) -> Result<Self, BadBoardId> {
        if let Some(day) = text.strip_suffix(FLOOR_SUFFIX) {
            return day.parse().map(Self::floor).map_err(|_| BadBoardId);
        }
        let (day, index) = text.split_once("-b").unwrap_or((text, "0"));
        let (day, index) = day.parse().ok().zip(index.parse().ok()).ok_or(BadBoardId)?;
        Some(Self::new(day, index)).filter(|id| !id.is_floor()).ok_or(BadBoardId)
    }
}

impl Serialize for BoardId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return serializer.collect_str(self);
        }
        let index = i64::from(self.index()) << INDEX_SHIFT;
        serializer.serialize_i64(index + i64::from(self.day().since_epoch()))
    }
}

impl<'de> Deserialize<'de> for BoardId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return String::deserialize(deserializer)?.parse().map_err(de::Error::custom);
        }
        let stored = i64::deserialize(deserializer)?;
        let day = i64::from(stored as i32);
        let index = (stored.wrapping_sub(day) >> INDEX_SHIFT).try_into();
        Ok(Self::new(Day::from_epoch(day), index.map_err(|_| de::Error::custom(BadBoardId))?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_survives_text_and_the_store_and_a_first_board_is_its_day() {
        for text in ["2026-12-25", "2026-12-25-b1", "1969-12-31-b65534", "1969-12-31-floor"] {
            let id: BoardId = text.parse().unwrap();
            assert_eq!(id.to_string(), text);
            assert_eq!(
                rmp_serde::from_slice::<BoardId>(&rmp_serde::to_vec(&id).unwrap()).unwrap(),
                id
            );
            let as_day = rmp_serde::to_vec(&id.day()).unwrap();
            assert_eq!(
                rmp_serde::from_slice::<BoardId>(&as_day).unwrap(),
                BoardId::first(id.day())
            );
        }
        assert_eq!("2026-12-25-b".parse::<BoardId>(), Err(BadBoardId));
    }
}
