//! The Grudge Report: what became of a player's stakes.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::try_join_all;
use grudgeball_core::Hour;
use grudgeball_core::grudgeball::wire::{Object, Report, Reports};
use grudgeball_core::grudgeball::{
    Credit, Inputs, ObjectId, Placed, Side, board_name, demo, rules, words,
};
use grudgeball_platform::accounts::Account;
use grudgeball_platform::{Caller, Community, Now, Refusal, Result};

use super::cache::Lag;
use super::cards::Cards;
use super::career::{News, Stake};
use super::ledger::Ledger;
use super::names::Names;
use super::player::Player;
use super::sheet::Sheet;
use super::snapshot::Snapshot;
use super::tally::{Counts, Trail};
use super::victims::{self, Roll};
use super::{atlases, builder_ladders, feuds, jobs, ledgers, me, postings};

/// So many of the newest reports also name the victims of the player's other objects.
const FULLY_TOLD: usize = 2;

/// A report that has yet to be told of its victims and of its change in rank.
struct Gathered {
    report: Report,
    /// The ladder of its rank.
    credit: Credit,
    roll: Roll,
    other_rolls: Vec<Roll>,
}

pub(super) async fn show(community: &Community, caller: &Caller) -> Result<Reports> {
    let now = community.now();
    jobs::catch_up(community, now).await;
    let (player, ledger) = ledgers::load(community, caller).await?;
    if !atlases::today(community, now).await?.is_single() {
        postings::catch_up(community, now).await;
    }
    let mut gathered = gather(community, &player, now).await?;
    gathered.iter_mut().rev().skip(FULLY_TOLD).for_each(|it| it.other_rolls.clear());
    let rolls = gathered.iter().map(|it| {
        (it.roll.victims(), Vec::from_iter(it.other_rolls.iter().map(|roll| roll.victims())))
    });
    let rolls = community.read(Vec::from_iter(rolls)).await?;
    let victims = rolls.iter().flat_map(|(own, others)| others.iter().flatten().chain(own));
    let tags = victims.map(|victim| victim.tag);
    let tags = Vec::from_iter(tags.chain(ledger.notices.iter().map(|notice| notice.tag)));
    let cards = community.read(Cards::of(tags)).await?;

    let mut reports = Vec::new();
    let mut last_ranks = HashMap::new();
    for (Gathered { mut report, credit, .. }, (own, others)) in gathered.into_iter().zip(rolls) {
        if let Some(rank) = report.rank.filter(|_| !report.backed).map(u64::cast_signed) {
            report.rank_change = last_ranks.insert(credit, rank).map(|last_rank| last_rank - rank);
        }
        report.victims = victims::describe(&own, report.board, &cards, Some(&ledger));
        report.other_victims =
            victims::describe(&others.concat(), report.board, &cards, Some(&ledger));
        reports.push(report);
    }
    reports.reverse();
    let notices = feuds::notices(&ledger, &cards);
    let is_demo = Snapshot::today(community, now, Lag::Second).await?.edition.is_demo();
    let purged = purged_stakes(community, &player, now).await?;
    Ok(Reports { reports, purged, notices, sample: is_demo.then(|| demo::report(now.day)) })
}

/// Marks the reports and notices that there are now as seen. A live one is news again once it is final.
pub(super) async fn mark_seen(community: &Community, caller: &Caller) -> Result<()> {
    let now = community.now();
    let player = me::load(community, Some(caller), now).await?.ok_or_else(Refusal::anonymous)?;
    if community.read(Ledger::key(player.id())).await?.is_some_and(|it| !it.notices.is_empty()) {
        let dismiss = ledgers::edit(community, caller, |ledger| {
            ledger.notices.clear();
            Ok(())
        });
        dismiss.await?;
    }
    let reports = gather(community, &player, now).await?.into_iter().map(|it| it.report);
    let unseen = Vec::from_iter(reports.filter(|report| !report.seen));
    if unseen.is_empty() {
        return Ok(());
    }
    let unseen = &unseen;
    let mark = community.transact(|mut tx| async move {
        // A banned player reads reports too.
        let account = tx.read(Account::of(caller)).await?.ok_or_else(Refusal::anonymous)?;
        let mut player = Player::new(account)?;
        for stake in player.career.stakes_mut() {
            let report = unseen.iter().find(|report| report.object.id == stake.object);
            stake.seen = stake.seen.max(report.map(|report| news(report.is_final)));
        }
        player.save(community, &mut tx);
        Ok(())
    });
    mark.await
}

/// A report for each stake whose object has gone live and is not purged, oldest first.
async fn gather(community: &Community, player: &Player, now: Now) -> Result<Vec<Gathered>> {
    let reports = player.career.stakes().map(|stake| async move {
        match debut(community, stake.object, now).await? {
            Some((board, placed)) => report(community, &board, &placed, stake, now).await,
            None => Ok(None),
        }
    });
    let reports = Vec::from_iter(reports);
    Ok(try_join_all(reports).await?.into_iter().flatten().collect())
}

/// The first board on which an object met a marble, or failing that the last on which it was live.
async fn debut(
    community: &Community,
    id: ObjectId,
    now: Now,
) -> Result<Option<(Arc<Snapshot>, Placed)>> {
    let mut found = None;
    for day in (0..=now.day.since(id.day())).map(|age| id.day().plus(age)) {
        let board = if day == id.day() {
            Some(id.board)
        } else {
            atlases::of(community, day, now).await?.and_then(|atlas| atlas.heir(id.board))
        };
        let lag = Lag::for_standings(day, now);
        let Some(board) = board else { continue };
        let Some(board) = Snapshot::of(community, board, now, lag).await? else { break };
        let Some(&placed) = board.stage.objects.iter().find(|placed| placed.id == id) else {
            break;
        };
        let was_played = board.tally.drops_since(Hour::FIRST) > 0;
        found = Some((board, placed));
        if was_played {
            break;
        }
    }
    Ok(found)
}

/// What the player planted or backed for today or tomorrow, and a moderator has purged.
async fn purged_stakes(community: &Community, player: &Player, now: Now) -> Result<Vec<Object>> {
    let staked = player.career.stakes().map(|stake| stake.object);
    let staked: Vec<_> = staked.filter(|id| id.day() >= now.day).collect();
    if staked.is_empty() {
        return Ok(Vec::new());
    }
    let sheets: Vec<_> = staked.iter().map(|id| Sheet::of(id.board)).collect();
    let purged = community.read(sheets).await?.into_iter().zip(staked).filter_map(|(sheet, id)| {
        let placed = sheet.purged().into_iter().find(|placed| placed.id == id)?;
        Some(Names::on(id.board, &sheet).describe_purged(&placed, Counts::default()))
    });
    Ok(purged.collect())
}

async fn report(
    community: &Community,
    board: &Snapshot,
    placed: &Placed,
    stake: Stake,
    now: Now,
) -> Result<Option<Gathered>> {
    let Some(label) = board.names.label(placed.id) else { return Ok(None) };
    let day = board.edition.day();
    let object = board.describe(placed);
    let drops = board.tally.drops_since(placed.release_hour);
    let earns_nothing =
        placed.piece.kind().side() == Side::Neutral && !board.edition.ruleset().credits_kicks();
    let kicks = earns_nothing.then(|| {
        rules::per_hundred(board.kicks(placed.cell).into(), Inputs::all_blind().count() as u64)
    });
    let credit = board.credit_of(placed);
    let rank = builder_ladders::rank(community, board, credit, &label.planter).await?;
    let rank = rank.filter(|_| !earns_nothing);
    let is_other = |it: &&Placed| {
        !stake.backed && it.id != placed.id && board.names.is_by(it.id, &label.planter)
    };
    let others = board.stage.objects.iter().filter(is_other);
    let others = others.map(|it| (board.describe(it), Roll::Victims(board.edition.id(), it.slot)));
    let (others, other_rolls) = others.filter(|(it, _)| it.kills + it.saves > 0).unzip();
    let is_final = day < now.day;
    let is_idle = is_final && !earns_nothing && object.kills + object.saves == 0;
    let excuse = is_idle.then(|| {
        let others = Vec::from_iter(board.stage.objects.iter().map(|it| board.describe(it)));
        let trails = Vec::from_iter(board.tally.trails.iter().map(Trail::to_wire));
        words::excuse(&object, drops, &others, &trails)
    });
    let report = Report {
        day,
        excuse,
        headline: words::headline(&object, stake.backed, is_final, kicks),
        per_hundred: kicks.unwrap_or(rules::per_hundred(object.kills + object.saves, drops)),
        object,
        others,
        other_victims: Vec::new(),
        victims: Vec::new(),
        board: board.edition.id(),
        board_name: board_name(board.edition.id()),
        honoured: board.is_honoured,
        is_final,
        seen: stake.seen >= Some(news(is_final)),
        rank: rank.map(|(rank, _)| rank),
        rank_of: rank.map_or(0, |(_, size)| size),
        rank_change: None,
        drops,
        backed: stake.backed,
        named: !stake.backed && label.name.is_some(),
    };
    Ok(Some(Gathered {
        report,
        credit,
        roll: Roll::Victims(board.edition.id(), placed.slot),
        other_rolls,
    }))
}

fn news(is_final: bool) -> News {
    if is_final { News::Final } else { News::Live }
}
