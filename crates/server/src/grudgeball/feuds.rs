//! The score between two players, as each sees it and as the digest tells it.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::rules::COLUMNS;
use grudgeball_core::grudgeball::wire::{Feud, Feuds, HotFeud, MuteRequest, Notice};
use grudgeball_core::wire::Code;
use grudgeball_platform::{Caller, Community, Now, Refusal, Result};
use grudgeball_store::{Sorted, StoreError, Transaction};

use super::cards::{Cards, Tag};
use super::ledger::Ledger;
use super::{folding, ledgers};

/// The part of a day's score that holds the first player's kills. The rest holds both players'.
const KILLS_BITS: u32 = 24;
/// How far down a day's feuds the digest looks for one whose players may be named.
const CANDIDATES: u64 = 10;

/// The feuds in which someone died on a day, as pairs of tags, hottest first.
fn key(day: Day) -> Sorted {
    Sorted::new(format!("gb:{day}:feuds"))
}

pub(super) fn note(tx: &mut Transaction, day: Day, [a, b]: [Tag; 2], kills: [u32; 2], now: Now) {
    let [first, second] = kills.map(i64::from);
    tx.insert(&key(day), format!("{a}:{b}"), -((first + second) << KILLS_BITS | first));
    tx.expire(&key(day), now.ttl_s(day));
}

pub(super) async fn hottest(
    community: &Community,
    day: Day,
) -> Result<Option<HotFeud>, StoreError> {
    let feuds = community.read(key(day).range(0, CANDIDATES)).await?.into_iter();
    let feuds = Vec::from_iter(feuds.filter_map(|(pair, score)| {
        let (a, b) = pair.split_once(':')?;
        let first = (-score % (1 << KILLS_BITS)) as u32;
        let second = (-score >> KILLS_BITS) as u32 - first;
        let mut sides: [(u32, Tag); 2] = [(first, a.parse().ok()?), (second, b.parse().ok()?)];
        sides.sort_by(|a, b| b.cmp(a));
        Some(sides)
    }));
    let cards = community.read(Cards::of(feuds.iter().flatten().map(|side| side.1))).await?;
    Ok(feuds.into_iter().find_map(|[(more, a), (fewer, b)]| {
        let names = [cards.open_to(Some(b), a)?, cards.open_to(Some(a), b)?];
        Some(HotFeud { names: names.map(|card| card.name.clone()), kills: [more, fewer] })
    }))
}

pub(super) async fn show(community: &Community, caller: &Caller) -> Result<Feuds> {
    let (_, ledger) = ledgers::load(community, caller).await?;
    let cards = community.read(Cards::of(ledger.rivals.iter().map(|rival| rival.tag))).await?;
    let nemesis = ledger.nemesis(community.now().day, &cards);
    let feuds = ledger.rivals.iter().rev().filter_map(|rival| {
        // Whoever muted a feud still sees it, or they could not take that back.
        let muted = ledger.muted.contains(&rival.tag);
        let card = cards.open_to(Some(ledger.tag), rival.tag);
        let card = card.or(cards.open_to(None, rival.tag).filter(|_| muted))?;
        let drops = |column| card.lanes.iter().filter(|&&lane| lane == column).count() as u8;
        Some(Feud {
            player_id: card.id.to_string(),
            name: card.name.clone(),
            killed: rival.killed,
            killed_by: rival.killed_by,
            nemesis: nemesis == Some(rival.tag),
            muted,
            lanes: (0..COLUMNS).filter(|_| !muted).map(drops).collect(),
        })
    });
    Ok(Feuds { feuds: feuds.collect() })
}

pub(super) async fn mute(
    community: &Community,
    caller: &Caller,
    request: &MuteRequest,
) -> Result<()> {
    folding::catch_up(community, Some(&caller.id)).await;
    let rival = community.read(Ledger::key(&request.player_id.clone().into())).await?;
    let mute = ledgers::edit(community, caller, |ledger| {
        let is_known = |&tag: &Tag| {
            ledger.rivals.iter().any(|it| it.tag == tag) || ledger.muted.contains(&tag)
        };
        let message = "You have no feud with that player. Load the list again.";
        let tag = rival.as_ref().map(|rival| rival.tag).filter(is_known);
        ledger.mute(tag.ok_or(Refusal::new(Code::UnknownPlayer, message))?, request.muted);
        Ok(())
    });
    mute.await
}

/// Newest first. Someone who is not named as a victim is told of no revenge either.
pub(super) fn notices(ledger: &Ledger, cards: &Cards) -> Vec<Notice> {
    let notices = ledger.notices.iter().rev().filter(|_| !ledger.is_unnamed).filter_map(|notice| {
        let card = cards.seen_by(Some(ledger), notice.tag)?;
        Some(Notice {
            player_id: card.id.to_string(),
            name: card.name.clone(),
            taken: notice.is_taken,
            day: notice.day,
            replay: notice.leg.replay(notice.day),
        })
    });
    notices.collect()
}
