//! What Grudgeball holds of a player outside their career: their rows, names, flags and shadowed
//! runs. A ban conceals it, and deleting their data erases it.

use std::collections::BTreeSet;

use grudgeball_core::grudgeball::{BoardId, ObjectId};
use grudgeball_platform::accounts::{Account, Change};
use grudgeball_platform::ladder::Ladder;
use grudgeball_platform::{Now, PlayerId};
use grudgeball_store::{StoreError, Transaction};

use super::career::Career;
use super::dossiers::SEARCHED_BOARDS;
use super::player::Player;
use super::sheet::{self, Sheet};
use super::{atlases, cache, postings, rankings, settlement, shadow};

type Result<T = ()> = std::result::Result<T, StoreError>;

/// Takes a player off the ladders and their names off their objects. Past days' streaks stay,
/// since nothing could put them back.
pub(super) async fn conceal(change: &Change<'_>) -> Result {
    let now = change.community.now();
    let Player { account, career } = Player::new(change.account.clone())?;
    change.for_each(present_ladders(&career, now), |tx, it| it.remove(tx, &account.id)).await?;
    let is_signed = |sheet: &Sheet| sheet.labels.author(&account.id).is_some();
    let boards = boards_where(change, &career, is_signed).await?;
    edit(change, boards, |tx, id| tx.delete_field(sheet::author(id, &account.id))).await?;
    repost(change).await
}

/// Undoes [`conceal`].
pub(super) async fn reveal(change: &Change<'_>) -> Result {
    let community = change.community;
    let now = community.now();
    // The atlas opens today's ladders.
    atlases::today(community, now).await?;
    let career = Player::new(change.account.clone())?.career;
    let days: Vec<_> =
        career.days().map(|played| played.day).filter(|&day| now.keeps(day)).collect();
    for days in days.chunks(Change::ITEMS_A_STEP) {
        // The player can play again, so each step goes by their career as it then is.
        let enter = change.step((), |tx, account, ()| {
            let player = Player::new(account)?;
            for played in days.iter().filter_map(|&day| player.career.on(day)) {
                if let Some(best) = &played.best {
                    let merit = rankings::depth_merit(played.day, best);
                    rankings::depth(played.day).enter(tx, player.id(), merit);
                }
            }
            rankings::enter_streak(community, tx, &player, now, rankings::streak_tiebreak(now.ms));
            Ok(())
        });
        enter.await?;
    }
    let account = &change.account;
    let has_planted =
        |sheet: &Sheet| sheet.labels.iter().any(|(_, label)| label.planter == account.id);
    sign_boards(change, account, boards_where(change, &career, has_planted).await?).await?;
    repost(change).await
}

/// Puts the player's present name on everything that they have planted.
pub(super) async fn sign(change: &Change<'_>) -> Result {
    let Player { account, career } = Player::new(change.account.clone())?;
    let now = change.community.now();
    let boards = career.planted_boards().filter(|id| now.keeps(id.day())).collect();
    sign_boards(change, &account, boards).await
}

async fn sign_boards(change: &Change<'_>, account: &Account, boards: Vec<BoardId>) -> Result {
    edit(change, boards, |tx, id| tx.set_field(sheet::author(id, &account.id), &account.name)).await
}

/// Makes one write to each of some sheets.
async fn edit(
    change: &Change<'_>,
    boards: Vec<BoardId>,
    write: impl Fn(&mut Transaction, BoardId) + Sync,
) -> Result {
    for boards in boards.chunks(Change::ITEMS_A_STEP) {
        let step = change.step((), |tx, _, ()| {
            boards.iter().for_each(|&board| write(tx, board));
            cache::note_edit(change.community, tx);
            Ok(())
        });
        step.await?;
        cache::forget(change.community).await;
    }
    Ok(())
}

/// Has the ladders of each day with several boards take in that the player has left, or is back.
async fn repost(change: &Change<'_>) -> Result {
    let community = change.community;
    let now = community.now();
    let player = Player::new(change.account.clone())?;
    let Some(oldest) = player.career.planted_boards().last() else { return Ok(()) };
    let days = now.stored_days().filter(|&day| now.keeps(day) && day >= oldest.day());
    let atlases = community.read(Vec::from_iter(days.map(atlases::key))).await?;
    let atlases = atlases.iter().flatten().filter(|atlas| !atlas.is_single());
    let boards = Vec::from_iter(atlases.flat_map(|atlas| player.homes(atlas)));
    let seals = Vec::from_iter(boards.iter().map(|&id| sheet::compiled(id).exists()));
    let boards = boards.into_iter().zip(community.read(seals).await?);
    let compiled = boards.filter_map(|(id, is_compiled)| is_compiled.then_some(id)).collect();
    change.for_each(compiled, |tx, &id| postings::owe_at_once(community, tx, id)).await
}

/// Removes every mention of a player. Their objects stay in play, under generated names. Their
/// career goes last, since it says where the rest is.
pub(super) async fn erase(change: &Change<'_>) -> Result {
    let community = change.community;
    let now = community.now();
    let Player { account, career } = Player::new(change.account.clone())?;
    let id = &account.id;

    let mut ladders = present_ladders(&career, now);
    ladders.extend(now.stored_days().skip(1).map(rankings::streak));
    change.for_each(ladders, |tx, ladder| ladder.remove(tx, id)).await?;

    let mut shadowed = Vec::new();
    for played in career.days() {
        shadowed.extend(played.shadowed.iter().map(|run_id| (played.day, run_id.clone())));
    }
    change.for_each(shadowed, |tx, (day, run_id)| shadow::delete(tx, *day, id, run_id)).await?;

    for board in boards_where(change, &career, |sheet| mentions(sheet, id)).await? {
        erase_from(change, board).await?;
    }
    cache::forget(community).await;
    repost(change).await?;

    let forget_career = change.step((), |tx, account, ()| {
        Player { account, career: career.spending(now.day) }.save(community, tx);
        tx.remove(&settlement::open_runs(), id.to_string());
        Ok(())
    });
    forget_career.await
}

async fn erase_from(change: &Change<'_>, board: BoardId) -> Result {
    let erase = change.step(Sheet::of(board), |tx, account, sheet| {
        tx.delete_field(sheet::author(board, &account.id));
        for (slot, label) in sheet.labels.iter() {
            if let Some(label) = label.without(&account.id) {
                tx.set_field(sheet::label(ObjectId { board, slot }), &label);
            }
        }
        cache::note_edit(change.community, tx);
        Ok(())
    });
    erase.await
}

fn mentions(sheet: &Sheet, id: &PlayerId) -> bool {
    sheet.labels.author(id).is_some()
        || sheet.labels.iter().any(|(_, label)| label.without(id).is_some())
}

/// The Depth ladders of the days that they played, and the Streak ladders from today on.
fn present_ladders(career: &Career, now: Now) -> Vec<Ladder> {
    let depths = career.days().map(|played| rankings::depth(played.day));
    depths.chain(rankings::streak_days(now.day).map(rankings::streak)).collect()
}

/// It reads every first board, and the others on which they planted or flagged. It watches none.
async fn boards_where(
    change: &Change<'_>,
    career: &Career,
    is_wanted: impl Fn(&Sheet) -> bool,
) -> Result<Vec<BoardId>> {
    let mut boards = BTreeSet::from_iter(sheet::first_boards(change.community.now()));
    boards.extend(career.planted_boards());
    boards.extend(career.days().flat_map(|played| &played.flagged));
    let mut wanted = Vec::new();
    for batch in Vec::from_iter(boards).chunks(SEARCHED_BOARDS) {
        let sheets = change.community.read(Sheet::of_each(batch.to_vec())).await?;
        wanted.extend(sheets.into_iter().filter(|(_, sheet)| is_wanted(sheet)).map(|(id, _)| id));
    }
    Ok(wanted)
}
