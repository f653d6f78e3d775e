//! What a day's best total is worth against its board's par.

use serde::{Deserialize, Serialize};

/// Bronze takes half of par, silver all of it, and gold twice as much.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "utoipa", derive(utoipa::ToSchema))]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    /// The least total that earns it.
    pub fn total(self, par: u32) -> u32 {
        match self {
            Self::Bronze => par.div_ceil(2),
            Self::Silver => par,
            Self::Gold => 2 * par,
        }
    }

    /// The best that a total earns.
    pub fn earned(total: u32, par: u32) -> Option<Self> {
        Self::ALL.into_iter().rfind(|medal| total >= medal.total(par))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn getting_home_is_silver_and_gold_takes_a_descent() {
        let medals = [1_399, 1_400, 2_799, 2_800, 5_599, 5_600].map(|it| Medal::earned(it, 2_800));
        let [bronze, silver, gold] = Medal::ALL.map(Some);
        assert_eq!(medals, [None, bronze, bronze, silver, silver, gold]);
    }
}
