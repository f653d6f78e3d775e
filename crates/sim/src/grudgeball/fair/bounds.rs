//! What a fair game keeps to.

use std::ops::RangeInclusive;

use super::crowd::{Crowd, Mix};
use super::figures::Figures;
use super::share::Share;

pub(super) const BLIND_GOALS: RangeInclusive<f64> = 5.0..=25.0;
pub(super) const STEERED_GOALS: RangeInclusive<f64> = 25.0..=65.0;
/// Around the quarter that is due.
const EVEN_SHARE: RangeInclusive<f64> = 15.0..=35.0;

pub(super) struct Bound {
    pub(super) name: &'static str,
    limit: Limit,
    unit: Unit,
    scope: Scope,
    /// `None` if the month gave nothing to count.
    measure: fn(&Figures) -> Option<f64>,
}

enum Limit {
    AtLeast(f64),
    AtMost(f64),
    Under(f64),
    Within(RangeInclusive<f64>),
}

#[derive(Clone, Copy)]
enum Unit {
    Percent,
    Times,
    Count,
}

/// The crowds for which a bound holds.
#[derive(Clone, Copy)]
enum Scope {
    All,
    /// Mixed ones of at least this size.
    Mixed(u32),
    Only(Mix),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Holds,
    Broken,
    /// The bound is not for this crowd, or the month was too short to tell.
    Aside,
}

pub(super) const BOUNDS: [Bound; 18] = [
    Bound {
        name: "Planted the type they wanted",
        limit: Limit::AtLeast(100.0),
        unit: Unit::Percent,
        scope: Scope::All,
        measure: |it| it.promises.planted.percent(),
    },
    Bound {
        name: "With yesterday's killer",
        limit: Limit::AtLeast(80.0),
        unit: Unit::Percent,
        scope: Scope::Mixed(0),
        measure: |it| it.balance.neighbours.percent(),
    },
    Bound {
        name: "Tied for first",
        limit: Limit::AtMost(3.0),
        unit: Unit::Count,
        scope: Scope::Mixed(0),
        measure: |it| it.ladders.tied_for_first.map(|tied| tied as f64),
    },
    Bound {
        name: "Nudging over blind",
        limit: Limit::AtLeast(2.0),
        unit: Unit::Times,
        scope: Scope::Mixed(0),
        measure: |it| it.ladders.skill(it.ladders.pooled_hours()),
    },
    even("Depth's top, worst six hours", |it| it.ladders.depth_shares().reduce(f64::min)),
    even("Depth's top, best six hours", |it| it.ladders.depth_shares().reduce(f64::max)),
    even("Menace's top, worst quarter", |it| it.ladders.menace_shares().reduce(f64::min)),
    even("Menace's top, best quarter", |it| it.ladders.menace_shares().reduce(f64::max)),
    Bound {
        name: "Deaths that name a member",
        limit: Limit::AtLeast(75.0),
        unit: Unit::Percent,
        scope: Scope::Only(Mix::Weekdays),
        measure: |it| it.balance.named.percent(),
    },
    Bound {
        name: "Plantings that earn nothing",
        limit: Limit::Under(30.0),
        unit: Unit::Percent,
        scope: Scope::Mixed(300),
        measure: |it| it.balance.idle.values().copied().sum::<Share>().percent(),
    },
    Bound {
        name: "Blind goals",
        limit: Limit::Within(BLIND_GOALS),
        unit: Unit::Percent,
        scope: Scope::Mixed(0),
        measure: blind_goals,
    },
    Bound {
        name: "Nudged goals",
        limit: Limit::Within(STEERED_GOALS),
        unit: Unit::Percent,
        scope: Scope::Mixed(0),
        measure: |it| it.balance.steered.into_iter().sum::<Share>().percent(),
    },
    Bound {
        name: "Blind goals among helpers",
        limit: Limit::Under(35.0),
        unit: Unit::Percent,
        scope: Scope::Only(Mix::Kind),
        measure: |it| blind_goals(it).filter(|_| it.crowd.mix == Mix::Kind),
    },
    Bound {
        name: "Deadliest object",
        limit: Limit::AtMost(35.0),
        unit: Unit::Percent,
        scope: Scope::Mixed(30),
        measure: |it| it.balance.deadliest.percent(),
    },
    Bound {
        name: "Stuck",
        limit: Limit::Under(2.0),
        unit: Unit::Percent,
        scope: Scope::Mixed(0),
        measure: |it| it.balance.stuck.percent(),
    },
    Bound {
        name: "A search reaches the bottom",
        limit: Limit::Under(1.0),
        unit: Unit::Percent,
        scope: Scope::Mixed(0),
        measure: |it| it.balance.bottom.percent(),
    },
    never("Walled boards", |it| Some(it.promises.walled.part as f64)),
    never("Shadowed runs", |it| Some(it.promises.shadowed as f64)),
];

fn blind_goals(figures: &Figures) -> Option<f64> {
    figures.balance.blind.into_iter().sum::<Share>().percent()
}

const fn even(name: &'static str, measure: fn(&Figures) -> Option<f64>) -> Bound {
    let limit = Limit::Within(EVEN_SHARE);
    Bound { name, limit, unit: Unit::Percent, scope: Scope::Mixed(10_000), measure }
}

const fn never(name: &'static str, measure: fn(&Figures) -> Option<f64>) -> Bound {
    Bound { name, limit: Limit::AtMost(0.0), unit: Unit::Count, scope: Scope::All, measure }
}

impl Bound {
    pub(super) fn judge(&self, figures: &Figures) -> Verdict {
        match (self.measure)(figures).filter(|_| self.scope.covers(figures.crowd)) {
            None => Verdict::Aside,
            Some(value) if self.limit.allows(value) => Verdict::Holds,
            Some(_) => Verdict::Broken,
        }
    }

    pub(super) fn show(&self, figures: &Figures) -> String {
        let Some(value) = (self.measure)(figures) else { return String::new() };
        match self.unit {
            // Rounding must not turn a near miss into 100%.
            Unit::Percent if (99.9..100.0).contains(&value) => format!("{value:.3}%"),
            Unit::Percent => format!("{value:.1}%"),
            Unit::Times => format!("{value:.2}"),
            Unit::Count => format!("{value}"),
        }
    }

    /// Its limit, in words.
    pub(super) fn limits(&self) -> String {
        let unit = if matches!(self.unit, Unit::Percent) { "%" } else { "" };
        match &self.limit {
            Limit::AtLeast(least) => format!("at least {least}{unit}"),
            Limit::AtMost(most) => format!("at most {most}{unit}"),
            Limit::Under(limit) => format!("under {limit}{unit}"),
            Limit::Within(range) => format!("{} to {}{unit}", range.start(), range.end()),
        }
    }
}

impl Limit {
    fn allows(&self, value: f64) -> bool {
        match self {
            Self::AtLeast(least) => value >= *least,
            Self::AtMost(most) => value <= *most,
            Self::Under(limit) => value < *limit,
            Self::Within(range) => range.contains(&value),
        }
    }
}

impl Scope {
    fn covers(self, crowd: Crowd) -> bool {
        match self {
            Self::All => true,
            Self::Mixed(least) => crowd.mix == Mix::Mixed && crowd.size >= least,
            Self::Only(mix) => crowd.mix == mix,
        }
    }
}

impl Verdict {
    pub(super) fn mark(self) -> &'static str {
        if self == Self::Broken { "✗" } else { "" }
    }
}

/// A sentence for each figure that breaks its bound.
pub(super) fn broken(studies: &[Figures]) -> Vec<String> {
    let pairs = studies.iter().flat_map(|figures| BOUNDS.map(|bound| (figures, bound)));
    let sentence = |(figures, bound): (&Figures, Bound)| {
        let value = bound.show(figures);
        let limits = bound.limits();
        format!("{}, {} players: {value}, and the bound is {limits}.", bound.name, figures.crowd)
    };
    let broken = pairs.filter(|(figures, bound)| bound.judge(figures) == Verdict::Broken);
    broken.map(sentence).collect()
}
