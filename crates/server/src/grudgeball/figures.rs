//! Counts of who plays and who comes back. They name nobody.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{DayFigures, Figures};
use grudgeball_platform::{Community, Now};
use grudgeball_store::{Counter, Fields, Hash, StoreError, Transaction};

use super::{census, folding};

/// What one of a day's counters counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Figure {
    Players,
    Newcomers,
    BackAfterOne,
    BackAfterSeven,
    /// Marbles that finished this floor.
    Floor(u8),
}

impl Figure {
    pub(super) fn add(self, tx: &mut Transaction, day: Day, count: i64) {
        tx.add(key(day).counter(self.name()), count);
    }

    fn name(self) -> String {
        match self {
            Self::Players => "players".to_owned(),
            Self::Newcomers => "newcomers".to_owned(),
            Self::BackAfterOne => "back:1".to_owned(),
            Self::BackAfterSeven => "back:7".to_owned(),
            Self::Floor(floor) => format!("floor:{floor}"),
        }
    }
}

fn key(day: Day) -> Hash {
    Hash::new(format!("gb:{day}:figures"))
}

pub(super) fn keep(tx: &mut Transaction, day: Day, now: Now) {
    tx.expire(&key(day), now.ttl_s(day));
}

pub(super) async fn show(community: &Community) -> Result<Figures, StoreError> {
    folding::catch_up(community, None).await;
    let now = community.now();
    let mut days = Vec::from_iter(now.stored_days().filter(|&day| now.keeps(day)));
    days.reverse();
    let query =
        days.iter().map(|&day| (key(day).parse(|it| Ok(it.clone())), census::of(day.next())));
    let stored = days.iter().zip(community.read(Vec::from_iter(query)).await?);
    let days = stored
        .map(|(&day, (fields, census))| describe(day, &fields, census.planted.values().sum()));
    Ok(Figures { days: days.collect::<Result<_, _>>()? })
}

fn describe(day: Day, fields: &Fields, planters: usize) -> Result<DayFigures, StoreError> {
    let stored = |figure: Figure| {
        fields.get(&figure.name()).map(|bytes| Counter::decode(bytes).map(i64::unsigned_abs))
    };
    let count = |figure| stored(figure).unwrap_or(Ok(0));
    Ok(DayFigures {
        day,
        players: count(Figure::Players)?,
        newcomers: count(Figure::Newcomers)?,
        back_after_one: count(Figure::BackAfterOne)?,
        back_after_seven: count(Figure::BackAfterSeven)?,
        planters: planters as u64,
        floors: (1..).map_while(|floor| stored(Figure::Floor(floor))).collect::<Result<_, _>>()?,
    })
}
