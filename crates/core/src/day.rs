//! Dates and hours. A community's [`Calendar`](crate::Calendar) says when each of them starts.

use std::fmt;
use std::str::FromStr;

use jiff::SignedDuration;
use jiff::civil::{Date, date};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// For how many days after its own a day's boards, ladders and log can be read.
pub const KEPT_DAYS: i32 = 30;

pub(crate) const HOUR_MS: i64 = 3_600_000;
pub(crate) const DAY_MS: i64 = 24 * HOUR_MS;
const EPOCH: Date = date(1970, 1, 1);
/// 0001-01-01 and 9999-12-31, in days from the epoch.
const RANGE: (i64, i64) = (-719_162, 2_932_896);

/// A date. It is `2026-12-25` in JSON, and a count of days in stored values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema), schema(value_type = String, format = Date))]
pub struct Day(i32);

/// Text that is not a date.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a day is written like 2026-12-25")]
pub struct BadDay;

impl Day {
    /// The UTC date of a Unix time.
    pub fn at(unix_ms: i64) -> Self {
        Self::from_epoch(unix_ms.div_euclid(DAY_MS))
    }

    pub(crate) fn from_epoch(days: i64) -> Self {
        Self(days.clamp(RANGE.0, RANGE.1) as i32)
    }

    /// The Unix time of 00:00 UTC on this date.
    pub fn start_ms(self) -> i64 {
        i64::from(self.0) * DAY_MS
    }

    /// The day so many days later.
    #[must_use]
    pub fn plus(self, days: i32) -> Self {
        Self::from_epoch(i64::from(self.0) + i64::from(days))
    }

    #[must_use]
    pub fn next(self) -> Self {
        self.plus(1)
    }

    #[must_use]
    pub fn previous(self) -> Self {
        self.plus(-1)
    }

    /// How many days after `earlier` this one is.
    pub fn since(self, earlier: Self) -> i32 {
        self.0 - earlier.0
    }

    /// The first day of its week.
    #[must_use]
    pub fn monday(self) -> Self {
        // The epoch was a Thursday.
        self.plus(-(self.0 + 3).rem_euclid(7))
    }

    pub(crate) fn since_epoch(self) -> i32 {
        self.0
    }

    pub(crate) fn seed(self) -> u64 {
        u64::from(self.0.cast_unsigned())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = EPOCH.saturating_add(SignedDuration::from_millis(self.start_ms()));
        write!(f, "{:04}-{:02}-{:02}", date.year(), date.month(), date.day())
    }
}

impl FromStr for Day {
    type Err = BadDay;

    // jiff's own parser takes times and zones as well, and is large in wasm.
    fn from_str(text: &str) -> Result<Self, BadDay> {
        fn part<T: FromStr>(text: Option<&str>, digits: usize) -> Result<T, BadDay> {
            text.filter(|text| text.len() == digits && text.bytes().all(|b| b.is_ascii_digit()))
                .and_then(|text| text.parse().ok())
                .ok_or(BadDay)
        }
        let mut parts = text.splitn(3, '-');
        let date =
            Date::new(part(parts.next(), 4)?, part(parts.next(), 2)?, part(parts.next(), 2)?);
        Ok(Self::from_epoch(date.map_err(|_| BadDay)?.duration_since(EPOCH).as_hours() / 24))
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_i32(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Day {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
        } else {
            i64::deserialize(deserializer).map(Self::from_epoch)
        }
    }
}

/// An hour of a day, counted from its start: 0 to 23.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hour(u8);

impl Hour {
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self(23);

    /// The hour with this number, or the last one if there is none.
    pub fn clamped(hour: u8) -> Self {
        Self(hour).min(Self::LAST)
    }

    /// All 24, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..24).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_ends_at_utc_midnight() {
        let day: Day = "2026-12-25".parse().unwrap();
        assert_eq!(day.start_ms(), 1_798_156_800_000);
        let last_ms = day.next().start_ms() - 1;
        assert_eq!(Day::at(last_ms), day);
        assert_eq!(Day::at(last_ms + 1).to_string(), "2026-12-26");
        assert_eq!(Day::at(-1).to_string(), "1969-12-31");
        assert_eq!(Day::at(i64::MAX).next().to_string(), "9999-12-31");
        assert_eq!(Day::at(i64::MIN).to_string(), "0001-01-01");
    }

    #[test]
    fn only_a_real_date_parses() {
        assert_eq!("2028-02-29".parse::<Day>().unwrap().next().to_string(), "2028-03-01");
        for text in ["", "2027-02-29", "2026-1-5", "2026-12-25T00", "+026-12-25", "2026-13-01"] {
            assert_eq!(text.parse::<Day>(), Err(BadDay), "{text}");
        }
    }
}
