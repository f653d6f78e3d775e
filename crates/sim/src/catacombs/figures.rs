//! What the runs of one kind of party come to.

use std::fmt;

use grudgeball_catacombs::rules::{Class, FLOORS};

use super::descent::{Descent, Party};

const FIRST_BOSS_FLOOR: u32 = 5;

pub(super) struct Figures {
    pub(super) party: Party,
    pub(super) descents: Vec<Descent>,
}

impl Figures {
    pub(super) fn heading() -> String {
        let classes = Class::ALL.map(|class| format!("{:>9}", class.name())).concat();
        format!("{:18}{:>6}{classes}   by lineup  first boss  deadliest floor", "", "won")
    }

    pub(super) fn wins_pct(&self) -> f64 {
        self.wins_among_pct(|_| true).unwrap_or_default()
    }

    /// The standard error of [`Figures::wins_pct`].
    pub(super) fn noise_pct(&self) -> f64 {
        let pct = self.wins_pct();
        (pct * (100.0 - pct) / self.descents.len() as f64).sqrt()
    }

    /// Each lineup that was played, with its share of wins.
    pub(super) fn lineups(&self) -> Vec<(Vec<Class>, f64)> {
        let rate = |lineup: Vec<_>| self.wins_among_pct(|it| it == lineup).map(|pct| (lineup, pct));
        self.party.lineups().into_iter().filter_map(rate).collect()
    }

    /// The floor that ends the largest share of the runs that come to it, and that share.
    pub(super) fn deadliest_floor(&self) -> (u32, f64) {
        let toll = |floor| {
            let arrivals = self.descents.iter().filter(|it| it.floors_cleared + 1 >= floor);
            Some((floor, share_pct(arrivals, |it| it.floors_cleared < floor)?))
        };
        (1..=FLOORS).filter_map(toll).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    fn wins_among_pct(&self, is_counted: impl Fn(&[Class]) -> bool) -> Option<f64> {
        let counted = self.descents.iter().filter(|it| is_counted(&it.lineup));
        share_pct(counted, |it| it.floors_cleared == FLOORS)
    }
}

fn share_pct<T>(all: impl Iterator<Item = T>, is_hit: impl Fn(T) -> bool) -> Option<f64> {
    let (hits, count) =
        all.fold((0, 0), |(hits, count), it| (hits + u32::from(is_hit(it)), count + 1));
    (count > 0).then(|| 100.0 * f64::from(hits) / f64::from(count))
}

/// A row under the heading. A class's column has the wins of the lineups that include it.
impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:18}{:5.1}%", self.party.to_string(), self.wins_pct())?;
        for class in Class::ALL {
            match self.wins_among_pct(|lineup| lineup.contains(&class)) {
                Some(pct) => write!(f, "{pct:8.1}%")?,
                None => write!(f, "{:>9}", "-")?,
            }
        }
        let rates = self.lineups().into_iter().map(|(_, pct)| pct);
        let (least, most) = rates.fold((100.0, 0.0), |(a, b), it| (it.min(a), it.max(b)));
        let (floor, toll_pct) = self.deadliest_floor();
        let beats_boss = |it: &Descent| it.floors_cleared >= FIRST_BOSS_FLOOR;
        let boss_pct = share_pct(self.descents.iter(), beats_boss).unwrap_or_default();
        write!(f, "{least:5.0} to {most:2.0}%{boss_pct:11.1}%  {floor}, which ends {toll_pct:.0}%")
    }
}
