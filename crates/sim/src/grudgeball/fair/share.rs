//! Counting, before any division.

use std::iter::Sum;

/// So many out of so many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Share {
    pub(super) part: u64,
    pub(super) whole: u64,
}

impl Share {
    pub(super) fn count(&mut self, outcomes: impl IntoIterator<Item = bool>) {
        for is_part in outcomes {
            self.add(is_part.into(), 1);
        }
    }

    pub(super) fn add(&mut self, part: u64, whole: u64) {
        self.part += part;
        self.whole += whole;
    }

    /// `None` if nothing was counted.
    pub(super) fn ratio(self) -> Option<f64> {
        (self.whole > 0).then(|| self.part as f64 / self.whole as f64)
    }

    pub(super) fn percent(self) -> Option<f64> {
        self.ratio().map(|ratio| 100.0 * ratio)
    }
}

impl Sum for Share {
    fn sum<I: Iterator<Item = Self>>(shares: I) -> Self {
        let add = |a: Self, b: Self| Self { part: a.part + b.part, whole: a.whole + b.whole };
        shares.fold(Self::default(), add)
    }
}
