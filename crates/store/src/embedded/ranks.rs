//! A sorted set's order, with ranks in logarithmic time.
//!
//! Level 0 has a row at each member's *position*: its score and then its name. Each level above
//! cuts the positions into *spans*, and has a row at the start of each that counts its members.
//! The first span of a level starts at the empty position, and wherever a span starts, one starts
//! on every level of spans below. So a rank is a sum of a few counts from each level.

use std::ops::Bound::Included;

use super::draft::Draft;
use super::failure::{Failure, Result};
use super::layout::{NAME_OFFSET, Sorted, join, sortable, split_signed, text, unsigned};
use super::rows::{Row, RowKey, Rows};

/// A span is split above this many members, and merged below a quarter of it.
fn capacity(level: u8) -> u64 {
    32u64.saturating_pow(level.into()).saturating_mul(4)
}

struct Span {
    start: RowKey,
    count: u64,
}

/// So many members came to a position, or left it.
pub(super) struct Move {
    position: RowKey,
    gain: i64,
}

fn malformed() -> Failure {
    Failure::malformed("sorted set")
}

fn position(score: i64, member: &str) -> RowKey {
    join([&sortable(score), member.as_bytes()])
}

impl Sorted {
    pub(super) fn score(self, rows: &impl Rows, member: &str) -> Result<Option<i64>> {
        rows.get(&self.id.item_row(member), |score| Ok(split_signed(score)?.0))
    }

    pub(super) fn rank(self, rows: &impl Rows, member: &str) -> Result<Option<u64>> {
        let Some(score) = self.score(rows, member)? else { return Ok(None) };
        let target = position(score, member);
        let mut rank = 0;
        let mut from = RowKey::new();
        for level in (0..=self.height).rev() {
            let mut last_count = 0;
            self.walk(rows, level, &from.clone(), |start, count| {
                let reached = start <= target.as_slice();
                if reached {
                    rank += std::mem::replace(&mut last_count, count);
                    from = start.into();
                }
                Ok(reached)
            })?;
        }
        Ok(Some(rank))
    }

    pub(super) fn range(
        self,
        rows: &impl Rows,
        start: u64,
        count: u64,
    ) -> Result<Vec<(String, i64)>> {
        let mut members = Vec::new();
        if start >= self.len || count == 0 {
            return Ok(members);
        }
        let mut skip = start;
        let mut from = RowKey::new();
        for level in (0..=self.height).rev() {
            (from, skip) = self.advance(rows, level, &from, skip)?;
        }
        self.walk(rows, 0, &from, |position, _| {
            let (score, member) = split_signed(position)?;
            members.push((text(member)?.to_owned(), score));
            Ok((members.len() as u64) < count)
        })?;
        Ok(members)
    }

    /// Gives a member a score, or with `None` removes it. Says whether the set changed. Its ranks
    /// are wrong until the `moves` have been [counted](Sorted::count).
    pub(super) fn put(
        &mut self,
        rows: &mut Draft<'_>,
        moves: &mut Vec<Move>,
        member: &str,
        score: Option<i64>,
    ) -> Result<bool> {
        let old_score = self.score(rows, member)?;
        if old_score == score {
            return Ok(false);
        }
        match score {
            Some(score) => rows.insert(self.id.item_row(member), sortable(score))?,
            None => rows.remove(self.id.item_row(member))?,
        }
        if let Some(position) = old_score.map(|score| position(score, member)) {
            rows.remove(self.id.level_row(0, &position))?;
            moves.push(Move { position, gain: -1 });
            self.len -= 1;
        }
        if let Some(position) = score.map(|score| position(score, member)) {
            rows.insert(self.id.level_row(0, &position), [])?;
            moves.push(Move { position, gain: 1 });
            self.len += 1;
        }
        Ok(true)
    }

    /// Brings the spans up to date. Moves that are counted together share the search for a span.
    pub(super) fn count(&mut self, rows: &mut Draft<'_>, mut moves: Vec<Move>) -> Result<()> {
        moves.sort_unstable_by(|a, b| a.position.cmp(&b.position));
        // Upwards, because a split reads the counts of the level below.
        for level in 1..=self.height {
            self.count_level(rows, level, &moves)?;
        }
        while self.len > capacity(self.height + 1) {
            self.height += 1;
            self.save(rows, self.height, Span { start: RowKey::new(), count: self.len })?;
        }
        Ok(())
    }

    /// It goes backwards, so that a span which is merged hands its members to one yet to be saved.
    fn count_level(self, rows: &mut Draft<'_>, level: u8, mut moves: &[Move]) -> Result<()> {
        let mut merged = None;
        while let Some(last) = merged.as_ref().or(moves.last()) {
            let Span { start, count } = self.span_at(rows, level, &last.position)?;
            let inside;
            (moves, inside) = moves.split_at(moves.partition_point(|it| it.position < start));
            let gain: i64 = inside.iter().chain(&merged.take()).map(|it| it.gain).sum();
            let count = count.checked_add_signed(gain).ok_or_else(malformed)?;
            if gain < 0 && count < capacity(level) / 4 && !self.is_pinned(rows, level, &start)? {
                rows.remove(self.id.level_row(level, &start))?;
                merged = Some(Move { position: start, gain: count.cast_signed() });
            } else if gain != 0 {
                self.save(rows, level, Span { start, count })?;
            }
        }
        Ok(())
    }

    /// Whether a span must go on starting here.
    fn is_pinned(self, rows: &impl Rows, level: u8, start: &[u8]) -> Result<bool> {
        Ok(start.is_empty()
            || rows.get(&self.id.level_row(level + 1, start), |_| Ok(()))?.is_some())
    }

    /// Writes a span, in half-full parts if it is over its capacity.
    fn save(self, rows: &mut Draft<'_>, level: u8, mut span: Span) -> Result<()> {
        let half = capacity(level) / 2;
        while span.count > capacity(level) {
            let (next, short_by) = self.advance(rows, level - 1, &span.start, half)?;
            let count = half - short_by;
            rows.insert(self.id.level_row(level, &span.start), count.to_be_bytes())?;
            span = Span { start: next, count: span.count - count };
        }
        rows.insert(self.id.level_row(level, &span.start), span.count.to_be_bytes())
    }

    /// The span that covers `position`.
    fn span_at(self, rows: &impl Rows, level: u8, position: &[u8]) -> Result<Span> {
        let end = self.id.level_row(level, position);
        let row = rows.last(Included(&end[..NAME_OFFSET]), Included(&end))?;
        let Row { key, value } = row.ok_or_else(malformed)?;
        Ok(Span { start: key[NAME_OFFSET..].into(), count: unsigned(&value)? })
    }

    /// Finds the row that covers the member `skip` places after `from`. Gives its position, and
    /// how many members are left to skip inside it.
    fn advance(
        self,
        rows: &impl Rows,
        level: u8,
        from: &[u8],
        mut skip: u64,
    ) -> Result<(RowKey, u64)> {
        let mut found = None;
        self.walk(rows, level, from, |start, count| {
            match skip.checked_sub(count) {
                Some(left) => skip = left,
                None => found = Some(start.into()),
            }
            Ok(found.is_none())
        })?;
        Ok((found.ok_or_else(malformed)?, skip))
    }

    /// Shows `visit` each position and count of a level from `from` on, until it returns false.
    fn walk(
        self,
        rows: &impl Rows,
        level: u8,
        from: &[u8],
        mut visit: impl FnMut(&[u8], u64) -> Result<bool>,
    ) -> Result<()> {
        let from = self.id.level_row(level, from);
        rows.scan(&from[..NAME_OFFSET], &from, |key, count| {
            visit(&key[NAME_OFFSET..], if level == 0 { 1 } else { unsigned(count)? })
        })
    }
}
