//! Players in order of merit: a sorted set whose scores hold a value and what breaks its ties.

use grudgeball_store::{Key, Named, Query, Sorted, StoreError, Transaction};

use crate::{Community, PlayerId};

/// A member that ranks last and is never shown. See [`Ladder::open`].
const PLACEHOLDER: &str = "~";
/// What a double holds exactly.
const SCORE_BITS: u32 = 53;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ladder {
    set: Sorted,
    tiebreak_bits: u32,
}

/// The higher value ranks first, and of equals the lower tiebreak.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Merit {
    pub value: u64,
    pub tiebreak: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// From 1.
    pub rank: u64,
    pub player: PlayerId,
    pub merit: Merit,
}

impl Ladder {
    /// A value has the bits of a score that its tiebreak leaves. Either is capped at what fits.
    pub fn new(key: impl Into<Key>, tiebreak_bits: u32) -> Self {
        Self { set: Sorted::new(key), tiebreak_bits }
    }

    /// Makes the ladder with its expiry, so that entering it need not spend a call on that.
    pub fn open(&self, tx: &mut Transaction, ttl_s: u32) {
        tx.insert(&self.set, PLACEHOLDER.to_owned(), 1 << self.tiebreak_bits);
        tx.expire(self, ttl_s);
    }

    pub fn enter(&self, tx: &mut Transaction, player: &PlayerId, merit: Merit) {
        tx.insert(&self.set, player.to_string(), self.score(merit));
    }

    pub fn remove(&self, tx: &mut Transaction, player: &PlayerId) {
        tx.remove(&self.set, player.to_string());
    }

    /// Whether nobody is on it, and it has not been opened.
    pub fn is_missing(&self) -> impl Query<Output = bool> + use<> {
        self.set.count().map(|count| count == 0)
    }

    /// How many are on a ladder that was opened.
    pub fn size(&self) -> impl Query<Output = u64> + use<> {
        self.set.count().map(|count| count.saturating_sub(1))
    }

    /// From 1.
    pub fn rank(&self, player: &PlayerId) -> impl Query<Output = Option<u64>> + use<> {
        self.set.rank(player.to_string()).map(|index| index.map(|index| index + 1))
    }

    /// Up to `count` rows (1,000 at most) from a rank on.
    pub fn rows(&self, first_rank: u64, count: u64) -> impl Query<Output = Vec<Row>> + use<> {
        let ladder = self.clone();
        self.set.range(first_rank.saturating_sub(1), count).map(move |members| {
            let ranked =
                (first_rank..).zip(members).filter(|(_, (member, _))| member != PLACEHOLDER);
            let row = |(rank, (member, score)): (u64, (String, i64))| Row {
                rank,
                player: member.into(),
                merit: ladder.merit(score),
            };
            ranked.map(row).collect()
        })
    }

    /// The rank that a merit would have. Reddit's Redis can only range by rank, so this bisects.
    pub async fn rank_of(&self, community: &Community, merit: Merit) -> Result<u64, StoreError> {
        let score = self.score(merit);
        let mut candidates = 0..community.read(self.set.count()).await?;
        while !candidates.is_empty() {
            let middle = candidates.start.midpoint(candidates.end);
            let members = community.read(self.set.range(middle, 1)).await?;
            if members.first().is_some_and(|(_, rival)| *rival <= score) {
                candidates.start = middle + 1;
            } else {
                candidates.end = middle;
            }
        }
        Ok(candidates.start + 1)
    }

    /// The value, negated, above the tiebreak. So the lowest score is the best.
    pub fn score(&self, Merit { value, tiebreak }: Merit) -> i64 {
        let value = value.min(1 << (SCORE_BITS - self.tiebreak_bits));
        let tiebreak = tiebreak.min((1 << self.tiebreak_bits) - 1);
        tiebreak.cast_signed() - (value << self.tiebreak_bits).cast_signed()
    }

    /// Undoes [`Ladder::score`].
    pub fn merit(&self, score: i64) -> Merit {
        let value = (score >> self.tiebreak_bits).unsigned_abs();
        let tiebreak = score.rem_euclid(1 << self.tiebreak_bits).unsigned_abs();
        Merit { value, tiebreak }
    }
}

impl Named for Ladder {
    fn name(&self) -> &Key {
        self.set.name()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_orders_by_value_and_then_by_tiebreak_and_gives_both_back() {
        let ladder = Ladder::new("ladder", 32);
        let best_first = [(9, 7), (9, 8), (8, 0), (0, u32::MAX.into())];
        let merits = best_first.map(|(value, tiebreak)| Merit { value, tiebreak });
        let scores = merits.map(|merit| ladder.score(merit));
        assert!(scores.is_sorted());
        assert_eq!(scores.map(|score| ladder.merit(score)), merits);
        assert_eq!(Ladder::new("plain", 0).score(Merit { value: 7, tiebreak: 0 }), -7);
    }
}
