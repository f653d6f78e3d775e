//! How the builders of one board rank.

use std::cmp::Reverse;

use grudgeball_core::grudgeball::wire::Row;
use grudgeball_core::grudgeball::{Credit, Placed, Side};
use grudgeball_platform::PlayerId;

use super::snapshot::Snapshot;

/// What Menace and Angel count.
pub(super) const CREDITS: [Credit; 2] = [Credit::Kill, Credit::Save];

/// A player by their best object, or where the rules add counts up, by all of theirs.
pub(super) struct Builder<'a> {
    pub(super) id: &'a PlayerId,
    pub(super) name: &'a str,
    pub(super) best: Placed,
    pub(super) count: u64,
    /// `None` where counts are added up.
    pub(super) rate: Option<u64>,
    pub(super) reached_ms: i64,
}

impl Snapshot {
    /// Everyone whose objects here have earned something, best first.
    pub(super) fn builders(&self, credit: Credit) -> Vec<Builder<'_>> {
        let mut by_object: Vec<_> =
            self.edition.objects().filter_map(|placed| self.builder(placed, credit)).collect();
        by_object.sort_by_key(Builder::order);
        let mut builders = Vec::<Builder<'_>>::new();
        for next in by_object {
            match builders.iter_mut().find(|builder| builder.id == next.id) {
                None => builders.push(next),
                Some(builder) if builder.rate.is_none() => {
                    builder.count += next.count;
                    builder.reached_ms = builder.reached_ms.max(next.reached_ms);
                }
                Some(_) => {}
            }
        }
        builders.sort_by_key(Builder::order);
        builders
    }

    /// `None` for the house's objects, a banned player's, and those that have earned nothing.
    pub(super) fn builder(&self, best: Placed, credit: Credit) -> Option<Builder<'_>> {
        let (id, name) = self.names.signature(best.id)?;
        let counts = self.tally.counts(best.slot);
        // Counts cannot be compared between boards.
        let is_rated = self.edition.ruleset().ranks_by_rate() || self.place.boards > 1;
        let rate = is_rated.then(|| self.tally.rate(&best, credit));
        let (count, reached_ms) = (counts.of(credit), counts.credited_ms);
        (count > 0 && rate != Some(0)).then_some(Builder {
            id,
            name,
            best,
            count,
            rate,
            reached_ms,
        })
    }

    /// The ladder on which an object has earned most, or by its side could.
    pub(super) fn credit_of(&self, placed: &Placed) -> Credit {
        let counts = self.tally.counts(placed.slot);
        match placed.piece.kind().side() {
            Side::Neutral if counts.kills >= counts.saves => Credit::Kill,
            Side::Menace => Credit::Kill,
            Side::Neutral | Side::Angel => Credit::Save,
        }
    }
}

impl Builder<'_> {
    pub(super) fn row(&self, rank: u64, snapshot: &Snapshot) -> Row {
        Row {
            rank,
            player_id: self.id.to_string(),
            name: self.name.to_owned(),
            value: self.count,
            per_hundred: self.rate.map(|rate| (rate as u32 + 50) / 100),
            object: self.rate.map(|_| snapshot.describe(&self.best)),
            ..Row::default()
        }
    }

    fn order(&self) -> (Reverse<u64>, i64) {
        (Reverse(self.rate.unwrap_or(self.count)), self.reached_ms)
    }
}
