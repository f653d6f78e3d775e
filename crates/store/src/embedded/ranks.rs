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

    /// Gives a member a score, or with `None` removes it. Says whether the set changed.
    pub(super) fn put(
        &mut self,
        rows: &mut Draft<'_>,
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
        let [old, new] = [old_score, score].map(|score| Some(position(score?, member)));
        if let Some(old) = &old {
            rows.remove(self.id.level_row(0, old))?;
            self.len -= 1;
        }
        if let Some(new) = &new {
            rows.insert(self.id.level_row(0, new), [])?;
            self.len += 1;
        }
        // Upwards, because a split reads the counts of the level below.
        for level in 1..=self.height {
            self.recount(rows, level, old.as_deref(), new.as_deref())?;
        }
        if self.len > capacity(self.height + 1) {
            self.height += 1;
            self.save(rows, self.height, Span { start: RowKey::new(), count: self.len })?;
        }
        Ok(true)
    }

    /// Brings one level up to date with a member that left `old` and came to `new`.
    fn recount(
        self,
        rows: &mut Draft<'_>,
        level: u8,
        old: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<()> {
        let left = old.map(|old| self.span_at(rows, level, old)).transpose()?;
        let entered = new.map(|new| self.span_at(rows, level, new)).transpose()?;
        if left.as_ref().map(|span| &span.start) == entered.as_ref().map(|span| &span.start) {
            return Ok(());
        }
        if let Some(span) = entered {
            self.save(rows, level, Span { count: span.count + 1, ..span })?;
        }
        let Some(mut span) = left else { return Ok(()) };
        span.count -= 1;
        if span.count < capacity(level) / 4 && !self.is_pinned(rows, level, &span.start)? {
            rows.remove(self.id.level_row(level, &span.start))?;
            let previous = self.span_at(rows, level, &span.start)?;
            span = Span { count: previous.count + span.count, ..previous };
        }
        self.save(rows, level, span)
    }

    /// Whether a span must go on starting here.
    fn is_pinned(self, rows: &impl Rows, level: u8, start: &[u8]) -> Result<bool> {
        Ok(start.is_empty()
            || rows.get(&self.id.level_row(level + 1, start), |_| Ok(()))?.is_some())
    }

    /// Writes a span, as two halves if it is over its capacity.
    fn save(self, rows: &mut Draft<'_>, level: u8, mut span: Span) -> Result<()> {
        if span.count > capacity(level) {
            let half = span.count / 2;
            let (middle, short_by) = self.advance(rows, level - 1, &span.start, half)?;
            let second_count = span.count - (half - short_by);
            rows.insert(self.id.level_row(level, &middle), second_count.to_be_bytes())?;
            span.count -= second_count;
        }
        rows.insert(self.id.level_row(level, &span.start), span.count.to_be_bytes())
    }

    /// The span that covers `position`.
    fn span_at(self, rows: &impl Rows, level: u8, position: &[u8]) -> Result<Span> {
        let end = self.id.level_row(level, position);
        let row = rows.last(Included(&end[..NAME_OFFSET]), Included(&end))?;
        let Row { key, value } = row.ok_or_else(|| Failure::malformed("sorted set"))?;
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
        Ok((found.ok_or_else(|| Failure::malformed("sorted set"))?, skip))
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
