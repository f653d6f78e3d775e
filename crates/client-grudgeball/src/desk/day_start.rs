//! The hours at which a day can start, in the moderator's own time.

use grudgeball_core::DayStart;

use crate::host;

const DAY_MINUTES: i64 = 24 * 60;

/// Minutes east of UTC.
#[derive(Clone, Copy)]
pub(crate) struct Zone(i64);

impl Zone {
    pub(crate) fn of_browser() -> Self {
        Self(host::zone_minutes())
    }

    /// `current`, and the starts that give a day the date on which most of it falls here.
    pub(crate) fn choices(self, current: DayStart) -> Vec<DayStart> {
        let hours = i64::from(DayStart::EARLIEST)..=i64::from(DayStart::LATEST);
        let near_midnight = 1 - DAY_MINUTES / 2..=DAY_MINUTES / 2;
        let starts = hours.filter_map(|hours| DayStart::try_from(hours).ok());
        starts.filter(|&it| it == current || near_midnight.contains(&self.minutes(it))).collect()
    }

    pub(crate) fn label(self, start: DayStart) -> String {
        let minutes = self.minutes(start);
        let date = match minutes.div_euclid(DAY_MINUTES) {
            ..0 => ", the day before",
            0 => "",
            1.. => ", the day after",
        };
        let minutes = minutes.rem_euclid(DAY_MINUTES);
        format!("{:02}:{:02}{date}", minutes / 60, minutes % 60)
    }

    /// Such as `UTC+9`.
    pub(crate) fn name(self) -> String {
        let sign = if self.0 < 0 { '−' } else { '+' };
        match (self.0.abs() / 60, self.0.abs() % 60) {
            (0, 0) => "UTC".into(),
            (hours, 0) => format!("UTC{sign}{hours}"),
            (hours, minutes) => format!("UTC{sign}{hours}:{minutes:02}"),
        }
    }

    /// A Unix time as the clocks here show it.
    pub(crate) fn shift(self, unix_ms: i64) -> i64 {
        unix_ms + self.0 * 60_000
    }

    /// From midnight here.
    fn minutes(self, start: DayStart) -> i64 {
        i64::from(start) * 60 + self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choices(zone: Zone) -> Vec<(i64, String)> {
        zone.choices(DayStart::default())
            .into_iter()
            .map(|it| (it.into(), zone.label(it)))
            .collect()
    }

    #[test]
    fn a_morning_start_keeps_the_local_date() {
        let tokyo = choices(Zone(9 * 60));
        assert_eq!(tokyo.len(), 24);
        assert!(tokyo.contains(&(-4, "05:00".into())));
        assert!(tokyo.contains(&(-11, "22:00, the day before".into())));
        assert!(choices(Zone(-8 * 60)).contains(&(13, "05:00".into())));
    }

    #[test]
    fn an_odd_zone_shows_its_minutes_and_the_present_start() {
        assert!(choices(Zone(330)).contains(&(0, "05:30".into())));
        assert_eq!([Zone(330).name(), Zone(-480).name()], ["UTC+5:30", "UTC−8"]);
        assert_eq!(choices(Zone(13 * 60)).last(), Some(&(0, "13:00".into())));
    }
}
