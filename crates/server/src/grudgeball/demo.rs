//! Storing the demo day, with a yesterday behind it.

use grudgeball_core::grudgeball::wire::{self, Action, Tab};
use grudgeball_core::grudgeball::{Credit, demo};
use grudgeball_core::{Day, Hour};

use super::career::Best;
use super::compile;
use super::label::Label;
use super::ranking::Ranking;
use super::sheet::{Field, Sheet};
use super::tally::{Counter, Tally, Trail};
use crate::community::Now;
use crate::journal::{self, Subject};
use crate::players::Player;
use crate::store::{Read, StoreError, Write};
use crate::transaction::Plan;
use crate::{Community, PlayerId, keys, record};

/// What the demo may replace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Over {
    /// It is seeded only in a store that has never held a board.
    #[cfg(not(target_arch = "wasm32"))]
    Nothing,
    /// A day on which nobody has planted or dropped, or the demo itself.
    Unplayed,
    /// Whatever today is. What was planted for it and counted on it is lost.
    Anything,
}

/// Makes today the demo day, and returns whether `over` allowed that. Seeding again gives the same
/// bytes. A real yesterday is left alone.
pub(crate) async fn seed(
    community: &Community,
    over: Over,
    moderator: Option<&str>,
) -> Result<bool, StoreError> {
    let now = community.now();
    let (today, yesterday) = (now.day, now.day.previous());
    let watched = [keys::first_day(), keys::sheet(today), keys::sheet(yesterday)];
    let first_day = Read::Get(keys::first_day());
    let reads = [first_day, Sheet::read(today), Tally::read(today), Sheet::read(yesterday)];
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let first_day = replies.record::<Day>()?;
        let (sheet, tally) = (Sheet::take(&mut replies)?, Tally::take(&mut replies)?);
        let is_allowed = match over {
            #[cfg(not(target_arch = "wasm32"))]
            Over::Nothing => first_day.is_none(),
            Over::Unplayed => {
                sheet.edition.is_some_and(|edition| edition.is_demo())
                    || (sheet.queue.is_none() && tally.drops_since(Hour::FIRST) == 0)
            }
            Over::Anything => true,
        };
        if !is_allowed {
            return Ok::<_, StoreError>(Plan::unchanged(false));
        }
        let (number, mut writes) = compile::number_day(today, first_day);
        writes.extend(board(today, number, now));
        if let Sheet { queue: None, edition: None, .. } = Sheet::take(&mut replies)? {
            writes.extend(board(yesterday, number - 1, now));
            writes.extend(founders(yesterday, now));
        }
        if let Some(moderator) = moderator {
            let subject = Subject::Day(today);
            writes.extend(journal::note(community, moderator, Action::SeedDemo, subject));
        }
        Ok(Plan { answer: true, writes })
    });
    let is_seeded = done.await?.answer;
    for day in [today, yesterday] {
        community.caches().snapshots.forget(day).await;
    }
    Ok(is_seeded)
}

/// The board with its labels, counters and trails, in place of whatever the day held.
fn board(day: Day, number: i32, now: Now) -> Vec<Write> {
    let mut writes = vec![Write::Delete(keys::sheet(day)), Write::Delete(keys::tally(day))];
    writes.extend(compile::publish(day, number, &demo::compile(day), now));

    let wire::Board { objects, trails, drops, .. } = demo::board(day, number);
    let label = |it: &wire::Object| Label::new(it.author.clone().into(), Some(it.name.clone()));
    let labels: Vec<_> = objects.iter().map(label).collect();
    let fields = objects.iter().zip(&labels).flat_map(|(object, label)| {
        [Field::Label(object.id, label), Field::Author(&label.planter, &object.author)]
    });
    writes.push(Sheet::write(day, fields));

    let counts = objects.iter().flat_map(|&wire::Object { id, kills, saves, backers, .. }| {
        let credit = |credit| Counter::Credit(id, credit);
        [
            (credit(Credit::Kill), kills),
            (credit(Credit::Save), saves),
            (Counter::Backers(id), backers),
        ]
    });
    let counts = counts.chain([(Counter::Drops(day, Hour::FIRST), drops)]);
    let trails = (0..).zip(trails).map(|(nth, wire::Trail { points, outcome })| {
        // The next run replaces the oldest.
        (drops + nth, Trail { settled_ms: day.start_ms() + nth.cast_signed(), outcome, points })
    });
    writes.push(Tally::preset(day, counts, trails));
    writes
}

/// The founders as players, on a day's Depth and Streak ladders. They go when that day does.
fn founders(day: Day, now: Now) -> Vec<Write> {
    let at_ms = |row: &wire::Row| day.start_ms() + row.rank.cast_signed();
    let enter = |ranking: Ranking, row: &wire::Row| {
        ranking.enter(&row.player_id.clone().into(), row.value as u32, at_ms(row))
    };
    let mut writes = Vec::new();
    for row in demo::ladder(day, Tab::Streak) {
        writes.extend([day, day.next()].map(|day| enter(Ranking::Streak(day), &row)));
    }
    for row in demo::ladder(day, Tab::Depth) {
        writes.push(enter(Ranking::Depth(day), &row));
        let (score, settled_ms) = (row.value as u32, at_ms(&row));
        let mut player = Player::new(PlayerId::from(row.player_id), row.name);
        player.grudgeball.entry_mut(day).best =
            (row.replay).map(|wire::Replay { revision, inputs, .. }| Best {
                score,
                settled_ms,
                revision,
                inputs,
            });
        let (key, value) = (keys::player(&player.id), record::encode(&player));
        writes.push(Write::Set { key, value, ttl_s: Some(keys::ttl_s(day.next(), now)) });
    }
    writes
}
