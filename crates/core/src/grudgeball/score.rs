//! The multiplier that makes a cruel board worth more.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::rules::{GOAL_ROW, POINTS_FOR_GOAL, POINTS_FOR_ROW, TRAP_CAP};

const GENTLEST_TENTHS: u8 = 10;
const CRUELLEST_TENTHS: u8 = 40;

/// From 1.0 to 4.0, in tenths. On the wire it is a number such as `2.7`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema), schema(value_type = f64))]
pub struct Cruelty(u8);

impl Cruelty {
    /// The cruelty of a board with so many live Menace objects.
    pub fn of(traps: u8) -> Self {
        let span = u32::from(CRUELLEST_TENTHS - GENTLEST_TENTHS);
        let rise = divide_half_up(span * u32::from(traps.min(TRAP_CAP)), TRAP_CAP.into());
        Self(GENTLEST_TENTHS + rise as u8)
    }

    /// The score of a marble that gets home without a coin.
    pub fn par(self) -> u32 {
        self.times(POINTS_FOR_ROW * u32::from(GOAL_ROW) + POINTS_FOR_GOAL)
    }

    pub(super) fn times(self, points: u32) -> u32 {
        divide_half_up(points * u32::from(self.0), 10)
    }
}

fn divide_half_up(dividend: u32, divisor: u32) -> u32 {
    (2 * dividend + divisor) / (2 * divisor)
}

impl fmt::Display for Cruelty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl From<Cruelty> for f64 {
    fn from(cruelty: Cruelty) -> Self {
        f64::from(cruelty.0) / 10.0
    }
}

impl From<f64> for Cruelty {
    fn from(value: f64) -> Self {
        Self(((value * 10.0).round() as u8).clamp(GENTLEST_TENTHS, CRUELLEST_TENTHS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cruelty_climbs_from_one_to_four() {
        let at = |traps| Cruelty::of(traps).to_string();
        assert_eq!([0, 1, 14, 32, 56, 200].map(at), ["1.0", "1.1", "1.8", "2.7", "4.0", "4.0"]);
    }

    #[test]
    fn half_a_point_rounds_up() {
        assert_eq!(Cruelty::of(32).times(1_300), 3_510);
        assert_eq!(Cruelty::of(32).times(1_325), 3_578);
    }
}
