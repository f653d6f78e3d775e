//! What is made of the host's figures: the series to plot, and a CSV file.

use grudgeball_core::grudgeball::wire::DayFigures;

/// One day of a plot: how many of some players did something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) part: u64,
    pub(crate) whole: u64,
}

/// For each day, its `part` of the players of `lag_days` before. A day that has none so far back
/// has no share.
pub(crate) fn shares(
    days: &[DayFigures],
    lag_days: usize,
    part: fn(&DayFigures) -> u64,
) -> Vec<Option<Share>> {
    let share = |(index, day): (usize, &DayFigures)| {
        Some(Share { part: part(day), whole: days[index.checked_sub(lag_days)?].players })
    };
    days.iter().enumerate().map(share).collect()
}

/// How many marbles finished each floor, over all the days.
pub(crate) fn floors(days: &[DayFigures]) -> Vec<u64> {
    let deepest = days.iter().map(|day| day.floors.len()).max().unwrap_or(0);
    (0..deepest).map(|floor| days.iter().filter_map(|day| day.floors.get(floor)).sum()).collect()
}

/// It holds only dates and counts, so no cell needs quoting.
pub(crate) fn csv(days: &[DayFigures]) -> String {
    let deepest = floors(days).len();
    let mut csv = "day,players,newcomers,back_after_one,back_after_seven,planters".to_owned();
    csv.extend((1..=deepest).map(|floor| format!(",floor_{floor}")));
    for it in days {
        let counts =
            [it.players, it.newcomers, it.back_after_one, it.back_after_seven, it.planters];
        let floors = (0..deepest).map(|floor| it.floors.get(floor).copied().unwrap_or(0));
        csv += &format!("\r\n{}", it.day);
        csv.extend(counts.into_iter().chain(floors).map(|count| format!(",{count}")));
    }
    csv + "\r\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days() -> [DayFigures; 2] {
        let first = DayFigures {
            day: "2027-01-04".parse().unwrap(),
            players: 5,
            newcomers: 5,
            back_after_one: 0,
            back_after_seven: 0,
            planters: 4,
            floors: vec![15],
        };
        let day = first.day.next();
        let floors = vec![9, 2];
        [
            first.clone(),
            DayFigures {
                day,
                players: 3,
                newcomers: 1,
                back_after_one: 2,
                planters: 3,
                floors,
                ..first
            },
        ]
    }

    #[test]
    fn those_who_came_back_are_a_share_of_the_earlier_day() {
        let back = shares(&days(), 1, |day| day.back_after_one);
        assert_eq!(back, [None, Some(Share { part: 2, whole: 5 })]);
        assert_eq!(floors(&days()), [24, 2]);
    }

    #[test]
    fn every_row_has_every_column() {
        let expected = "day,players,newcomers,back_after_one,back_after_seven,planters,floor_1,floor_2\r\n\
                        2027-01-04,5,5,0,0,4,15,0\r\n\
                        2027-01-05,3,1,2,0,3,9,2\r\n";
        assert_eq!(csv(&days()), expected);
    }
}
