//! A board's hours, which count from the start of its day, in the player's own time.

const DAY_MINUTES: i64 = 24 * 60;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct WallClock {
    start_minutes: i64,
}

impl WallClock {
    /// For the day that starts at this Unix time, in a zone so far east of UTC.
    pub(crate) fn new(start_ms: i64, zone_minutes: i64) -> Self {
        Self { start_minutes: start_ms / 60_000 + zone_minutes }
    }

    pub(crate) fn at(self, hour: u8) -> String {
        let minutes = (self.start_minutes + 60 * i64::from(hour)).rem_euclid(DAY_MINUTES);
        format!("{:02}:{:02}", minutes / 60, minutes % 60)
    }
}
