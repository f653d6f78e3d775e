//! On which floors runs end in death.

use std::fmt;

use grudgeball_core::crawler::{Ending, Run};

const MAX_ON_A_FLOOR_PCT: f64 = 30.0;
const EARLY_FLOORS: usize = 4;
const MIN_EARLY_PCT: f64 = 25.0;

/// How many died on each floor, from the first.
pub(super) struct Deaths(pub(super) Vec<usize>);

impl Deaths {
    pub(super) fn of(runs: &[Run]) -> Self {
        let floors = runs.iter().map(Run::floors).max().unwrap_or(0);
        let dead = || runs.iter().filter(|run| matches!(run.ending, Some(Ending::Died(_))));
        Self((1..=floors).map(|floor| dead().filter(|run| run.floor() == floor).count()).collect())
    }

    /// What is wrong with their spread: a wall on one floor, or a start that is safe.
    pub(super) fn misses(&self) -> Vec<String> {
        let walls = (1..).zip(self.shares_pct()).filter(|&(_, pct)| pct > MAX_ON_A_FLOOR_PCT);
        let walls = walls.map(|(floor, pct)| {
            format!("floor {floor} has {pct:.1}% of the deaths, over {MAX_ON_A_FLOOR_PCT}%")
        });
        let early_pct = self.early_pct();
        let safe_start = (early_pct < MIN_EARLY_PCT).then(|| {
            format!(
                "{early_pct:.1}% of the deaths are by floor {EARLY_FLOORS}, under {MIN_EARLY_PCT}%"
            )
        });
        walls.chain(safe_start).collect()
    }

    fn shares_pct(&self) -> impl Iterator<Item = f64> {
        let all = self.0.iter().sum::<usize>().max(1);
        self.0.iter().map(move |&count| 100.0 * count as f64 / all as f64)
    }

    fn early_pct(&self) -> f64 {
        self.shares_pct().take(EARLY_FLOORS).sum()
    }
}

impl fmt::Display for Deaths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shares_pct().try_for_each(|pct| write!(f, "{pct:4.0}"))?;
        write!(f, "   {:.0}% by floor {EARLY_FLOORS}", self.early_pct())
    }
}
