//! Storing the demo day, with a yesterday behind it.

use grudgeball_core::grudgeball::wire::{self, Tab};
use grudgeball_core::grudgeball::{Atlas, BoardId, Origin, demo};
use grudgeball_core::wire::Action;
use grudgeball_core::{Day, DayStart, Hour};
use grudgeball_platform::accounts::Account;
use grudgeball_platform::ladder::Merit;
use grudgeball_platform::moderation::log::{self, Subject};
use grudgeball_platform::{Community, Now, PlayerId};
use grudgeball_store::{StoreError, Transaction};

use super::cache::{self, Lag};
use super::career::Career;
use super::compile::{self, Place};
use super::label::Label;
use super::player::Player;
use super::runs::{Best, Leg};
use super::sheet::{self, Sheet};
use super::snapshot::Snapshot;
use super::tally::{self, Counts, Tally, Trail};
use super::{atlases, rankings};

/// What the demo may replace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Over {
    /// It is seeded only in a store that has never held a board.
    Nothing,
    /// A day on which nobody has planted or dropped. The demo's own crowd does not count.
    Unplayed,
    /// Whatever today is. What was planted for it and counted on it is lost.
    Anything,
}

/// Makes today the demo day, if the store has never held a board.
pub async fn seed_if_new(community: &Community) -> Result<(), StoreError> {
    seed(community, Over::Nothing, None).await.map(drop)
}

/// Makes today the demo day, and returns whether `over` allowed that. Seeding again gives the same
/// bytes. A real yesterday is left alone.
pub(crate) async fn seed(
    community: &Community,
    over: Over,
    moderator: Option<&str>,
) -> Result<bool, StoreError> {
    let now = community.now();
    let [today, yesterday] = [now.day, now.day.previous()].map(BoardId::first);
    if over != Over::Nothing {
        // Only the compile can tell whether players' objects survive onto it.
        Snapshot::today(community, now, Lag::None).await?;
    }
    let seed = community.transact(|mut tx| async move {
        let boards = (Sheet::of(today), Tally::of(today), Sheet::of(yesterday));
        let (first_day, atlas, (sheet, tally, earlier)) =
            tx.read((compile::first_day(), atlases::key(now.day), boards)).await?;
        let atlas = atlas.unwrap_or_else(|| Atlas::single(now.day, &[]));
        let is_demo = sheet.edition.as_ref().is_some_and(|edition| edition.is_demo());
        let drops = tally.drops_since(Hour::FIRST);
        let is_allowed = match over {
            Over::Nothing => first_day.is_none(),
            Over::Unplayed if is_demo => drops == demo::DROPS,
            Over::Unplayed => {
                let is_built = sheet.objects().iter().any(|it| it.origin == Origin::Player);
                !is_built && atlas.is_single() && drops == 0
            }
            Over::Anything => true,
        };
        if !is_allowed {
            return Ok::<_, StoreError>(false);
        }
        let number = compile::number_day(&mut tx, now.day, first_day);
        atlases::store(community, &mut tx, &atlas.reduced(), now);
        store_board(&mut tx, today, number, now);
        if earlier.queue.is_none() && earlier.edition.is_none() {
            rankings::open(&mut tx, yesterday.day(), now);
            store_board(&mut tx, yesterday, number - 1, now);
            store_founders(&mut tx, yesterday.day(), now);
        }
        if let Some(moderator) = moderator {
            log::note(community, &mut tx, moderator, Action::SeedDemo, Subject::Day(now.day));
        }
        Ok(true)
    });
    let is_seeded = seed.await?;
    cache::forget(community).await;
    Ok(is_seeded)
}

/// The board with its labels, counters and trails, in place of whatever was there.
fn store_board(tx: &mut Transaction, id: BoardId, number: i32, now: Now) {
    let day = id.day();
    tx.delete(&sheet::key(id));
    tx.delete(&tally::key(id));
    compile::publish(tx, id, Place { number, boards: 1 }, &demo::compile(day), now);

    let wire::Board { objects, trails, drops, .. } = demo::board(day, number);
    for object in &objects {
        let label = Label::new(object.author.clone().into(), Some(object.name.clone()));
        tx.set_field(sheet::label(object.id), &label);
        tx.set_field(sheet::author(id, &label.planter), &object.author);
    }
    for &wire::Object { id: object, kills, saves, backers, .. } in &objects {
        tally::start(tx, id, object.slot, Counts { kills, saves, backers, ..Counts::default() });
    }
    tx.set_counter(tally::drops(id, Hour::FIRST), drops.cast_signed());
    for (nth, wire::Trail { points, outcome }) in (0_u64..).zip(trails) {
        let trail =
            Trail { settled_ms: DayStart::EARLIEST.on(day) + nth.cast_signed(), outcome, points };
        // The next run replaces the oldest.
        tx.set_field(tally::trail(id, drops + nth), &trail);
    }
}

/// The founders as players, on a day's Depth and Streak ladders. They go when that day does.
fn store_founders(tx: &mut Transaction, day: Day, now: Now) {
    let reached_ms = |row: &wire::Row| DayStart::EARLIEST.on(day) + row.rank.cast_signed();
    for row in demo::ladder(day, Tab::Streak) {
        let id = PlayerId::from(row.player_id.clone());
        let merit =
            Merit { value: row.value, tiebreak: rankings::streak_tiebreak(reached_ms(&row)) };
        for day in [day, day.next()] {
            rankings::streak(day).enter(tx, &id, merit);
        }
    }
    for row in demo::ladder(day, Tab::Depth) {
        let settled_ms = reached_ms(&row);
        let Some(wire::Replay { revision, inputs, .. }) = row.replay else { continue };
        let best = Best::new(None, Leg { revision, inputs }, row.value as u32, settled_ms);
        let account = Account::new(row.player_id.into(), row.name);
        rankings::depth(day).enter(tx, &account.id, rankings::depth_merit(day, &best));

        let mut founder = Player { account, career: Career::default() };
        founder.career.on_mut(day).best = Some(best);
        founder.attach();
        tx.overwrite(&Account::key(founder.id()), &founder.account, Some(now.ttl_s(day.next())));
    }
}
