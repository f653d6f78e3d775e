//! Putting the days right after the servers were down, or their clock was wrong.

use grudgeball_core::grudgeball::{Atlas, BoardId};
use grudgeball_core::{Day, Hour, KEPT_DAYS};
use grudgeball_platform::accounts::{Change, Roster};
use grudgeball_platform::ladder::Row;
use grudgeball_platform::{ClockJump, Community};
use grudgeball_store::record::pass_over;
use grudgeball_store::{StoreError, Transaction};

use super::player::Player;
use super::sheet::{self, Sheet};
use super::tally::{self, Tally};
use super::{atlases, cache, compile, rankings};

const PLAYERS_A_PAGE: u64 = 200;

/// When a server was last up, for a store that has no record of it: a running server compiles each
/// day.
pub async fn guess_last_up_ms(community: &Community) -> Result<i64, StoreError> {
    let now = community.now();
    let days: Vec<_> = now.stored_days().collect();
    let seals: Vec<_> =
        days.iter().map(|&day| sheet::compiled(BoardId::first(day)).exists()).collect();
    let (seals, first_day) = community.read((seals, compile::first_day())).await?;
    let last_day =
        days.into_iter().zip(seals).find_map(|(day, is_sealed)| is_sealed.then_some(day));
    Ok(last_day.or(first_day).map_or(now.ms, |day| day.start_ms().min(now.ms)))
}

/// Doing it again changes nothing.
pub(super) async fn handle_clock_jump(
    community: &Community,
    jump: ClockJump,
) -> Result<(), StoreError> {
    match jump {
        ClockJump::Ahead { from } => carry_streaks(community, from).await,
        ClockJump::Back { from } => {
            let today = community.now().day;
            let days = (0..=KEPT_DAYS).map(|age| from.plus(-age)).take_while(|&day| day > today);
            for day in days {
                reopen_day(community, day).await?;
                drop_floor(community, day.previous()).await?;
            }
            cache::forget(community).await;
            Ok(())
        }
    }
}

/// Enters the streaks that were alive on `from` on the ladders of today and after.
async fn carry_streaks(community: &Community, from: Day) -> Result<(), StoreError> {
    let ladder = rankings::streak(from);
    for first_rank in (1..).step_by(PLAYERS_A_PAGE as usize) {
        let rows = community.read(ladder.rows(first_rank, PLAYERS_A_PAGE)).await?;
        if rows.is_empty() {
            break;
        }
        carry_page(community, &rows).await?;
    }
    Ok(())
}

async fn carry_page(community: &Community, rows: &[Row]) -> Result<(), StoreError> {
    let now = community.now();
    // The atlas opens the ladders.
    atlases::today(community, now).await?;
    let ids: &Vec<_> = &rows.iter().map(|row| row.player.clone()).collect();
    let carry = community.transact(|mut tx| async move {
        let roster = tx.read(Roster::of(ids.clone())).await?;
        for row in rows {
            let account = roster.get(&row.player).filter(|account| account.is_active());
            let player = account.and_then(|account| pass_over(Player::new(account.clone())));
            if let Some(player) = player.filter(|player| player.career.on(now.day).is_none()) {
                rankings::enter_streak(community, &mut tx, &player, now, row.merit.tiebreak);
            }
        }
        Ok(())
    });
    carry.await
}

/// Lets players plant again for a day that a wrong clock began early, unless it was played.
async fn reopen_day(community: &Community, day: Day) -> Result<(), StoreError> {
    let atlas = community.read(atlases::key(day)).await?;
    let boards = Vec::from_iter(atlas.unwrap_or_else(|| Atlas::single(day, &[])).boards());
    for &id in &boards {
        let (sheet, tally) = community.read((Sheet::of(id), Tally::of(id))).await?;
        let is_amended = sheet.edition.is_some_and(|edition| !edition.amendments().is_empty());
        if is_amended || tally.drops_since(Hour::FIRST) > 0 {
            return Ok(());
        }
    }
    for batch in boards.chunks(Change::ITEMS_A_STEP) {
        let unseal = |tx: &mut Transaction| {
            batch.iter().for_each(|&id| tx.delete_field(sheet::compiled(id)))
        };
        community.write(unseal).await?;
    }
    let reopen = community.write(|tx| {
        tx.delete(&atlases::key(day));
        cache::note_edit(community, tx);
    });
    reopen.await
}

/// Deletes a floor that was made before its day was over, unless it was played.
async fn drop_floor(community: &Community, day: Day) -> Result<(), StoreError> {
    let id = BoardId::floor(day);
    let delete = community.transact(|mut tx| async move {
        let (is_built, tally) = tx.read((sheet::compiled(id).exists(), Tally::of(id))).await?;
        if is_built && tally.trails.is_empty() {
            tx.delete(&sheet::key(id));
            tx.delete(&tally::key(id));
            cache::note_edit(community, &mut tx);
        }
        Ok(())
    });
    delete.await
}
