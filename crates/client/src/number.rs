//! Arithmetic that keeps the download small.

pub trait Within {
    /// As `f64::clamp`, whose panic would bring the code that prints floats: 9 KB gzipped.
    #[must_use]
    fn within(self, min: Self, max: Self) -> Self;
}

impl Within for f64 {
    fn within(self, min: Self, max: Self) -> Self {
        self.max(min).min(max)
    }
}
