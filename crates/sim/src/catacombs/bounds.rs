//! What a balanced game keeps to.

use std::ops::RangeInclusive;

use grudgeball_catacombs::rules::MAX_PARTY;

use super::descent::Party;
use super::figures::Figures;

/// For each size of party.
const WINS_PCT: RangeInclusive<f64> = 25.0..=45.0;
/// For each sensible lineup, of which a study has fewer runs.
const LINEUP_WINS_PCT: RangeInclusive<f64> = 10.0..=50.0;
/// No floor, not even the last, ends more of the runs that come to it.
const MAX_TOLL_PCT: f64 = 65.0;
/// A party wins less than this by attacking alone, even if three of it play well.
const ATTACKERS_WINS_PCT: f64 = 2.0;
/// What a class must add to the wins of a full party, in standard errors of the difference.
const LEAST_MARGIN: f64 = 2.0;

/// A line for each bound that is missed.
pub(super) fn misses(studies: &[Figures]) -> Vec<String> {
    let full = studies.iter().find(|it| it.party == Party::Sensible(MAX_PARTY));
    let mut misses = Vec::new();
    for figures in studies {
        let party = figures.party;
        let wins_pct = figures.wins_pct();
        match party {
            Party::Sensible(_) => misses.extend(unfairness(figures)),
            Party::Without(class) if full.is_some_and(|full| !is_clearly_better(full, figures)) => {
                misses.push(format!("Four heroes do about as well with no {}", class.name()));
            }
            Party::Attackers | Party::OneAttacker if wins_pct >= ATTACKERS_WINS_PCT => {
                misses.push(format!("{party}, and the party still wins {wins_pct:.1}%"));
            }
            _ => {}
        }
    }
    misses
}

fn unfairness(figures: &Figures) -> Vec<String> {
    let party = figures.party;
    let mut misses = Vec::new();
    let wins_pct = figures.wins_pct();
    if !WINS_PCT.contains(&wins_pct) {
        misses.push(format!("{party} wins {wins_pct:.1}%, which is outside {WINS_PCT:?}"));
    }
    for (lineup, pct) in figures.lineups() {
        if !LINEUP_WINS_PCT.contains(&pct) {
            misses.push(format!("{lineup:?} wins {pct:.1}%, which is outside {LINEUP_WINS_PCT:?}"));
        }
    }
    let (floor, toll_pct) = figures.deadliest_floor();
    if toll_pct > MAX_TOLL_PCT {
        misses.push(format!("{party}: floor {floor} ends {toll_pct:.1}% of the runs on it"));
    }
    misses
}

fn is_clearly_better(one: &Figures, other: &Figures) -> bool {
    one.wins_pct() - other.wins_pct() > LEAST_MARGIN * one.noise_pct().hypot(other.noise_pct())
}
