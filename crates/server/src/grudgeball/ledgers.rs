//! A player's own ledger: reading it, changing it, and what a ban or a deletion does to it.

use grudgeball_core::grudgeball::wire::{self, Deepest, PlayedDay, Title};
use grudgeball_platform::accounts::{Account, Change};
use grudgeball_platform::{Caller, Community, Refusal, Result};
use grudgeball_store::{StoreError, Transaction};

use super::cards::Card;
use super::ledger::{Earner, Ledger};
use super::player::Player;
use super::{fates, folding, me, sheet};

/// With their latest runs folded in.
pub(super) async fn load(community: &Community, caller: &Caller) -> Result<(Player, Ledger)> {
    let now = community.now();
    let player = me::load(community, Some(caller), now).await?.ok_or_else(Refusal::anonymous)?;
    folding::catch_up(community, Some(player.id())).await;
    let ledger = community.read(Ledger::key(player.id())).await?;
    let ledger = ledger.unwrap_or_else(|| Ledger::new(community, &player, now.day.next()));
    Ok((player, ledger))
}

/// A banned player may change theirs too, since that only ever hides something.
pub(super) async fn edit(
    community: &Community,
    caller: &Caller,
    change: impl Fn(&mut Ledger) -> Result<()> + Sync,
) -> Result<()> {
    let change = &change;
    let edit = community.transact(|mut tx| async move {
        let (account, ledger) = tx.read((Account::of(caller), Ledger::key(&caller.id))).await?;
        let player = Player::new(account.ok_or_else(Refusal::anonymous)?)?;
        let today = community.now().day;
        let mut ledger = ledger.unwrap_or_else(|| Ledger::new(community, &player, today));
        change(&mut ledger)?;
        ledger.save(community, &mut tx, &player.account);
        Ok(())
    });
    edit.await
}

pub(crate) async fn career(community: &Community, caller: &Caller) -> Result<wire::Career> {
    let (player, mut ledger) = load(community, caller).await?;
    let now = community.now();
    if let Some(over) = ledger.season.take_if(|season| season.monday < now.day.monday())
        && let Some(title) = community.read(over.title(ledger.tag)).await?
    {
        ledger.add_title(title);
    }
    let season = match ledger.season {
        Some(season) => Some(season.describe(community, &ledger).await?),
        None => None,
    };
    let labels = Vec::from_iter(ledger.best_objects().map(|earner| sheet::label(earner.id)));
    let best = ledger.best_objects().zip(community.read(labels).await?).map(|(earner, label)| {
        let label = label.filter(|label| !label.is_purged && now.keeps(earner.id.day()));
        let name = label.as_ref().and_then(|label| label.shown_name()).unwrap_or(&earner.name);
        describe(earner, name, label.as_ref().map_or(0, |label| label.applause), &player)
    });
    let calendar = ledger.calendar.iter().map(|played| PlayedDay {
        day: played.day,
        total: played.total,
        par: played.par,
        medal: played.medal(),
    });
    let titles =
        ledger.titles.iter().rev().map(|&(monday, rank, size)| Title { monday, rank, size });
    Ok(wire::Career {
        days_played: ledger.days_played,
        deepest: ledger.deepest.map(|(day, floor, total)| Deepest { day, floor, total }),
        kills: ledger.kills,
        saves: ledger.saves,
        best_objects: best.collect(),
        medals: ledger.medals,
        calendar: calendar.collect(),
        season,
        titles: titles.collect(),
        unnamed: ledger.is_unnamed,
    })
}

fn describe(earner: &Earner, name: &str, applause: u32, player: &Player) -> wire::Object {
    let Earner { id, kind, cell, kills, saves, .. } = *earner;
    wire::Object {
        id,
        kind,
        cell,
        rot: 0,
        name: name.to_owned(),
        author: player.account.name.clone(),
        house: false,
        lent: false,
        release_hour: 0,
        kills,
        saves,
        backers: 0,
        applause,
    }
}

/// Brings a player's card and their place in the season up to date with their name and standing.
pub(super) async fn follow(change: &Change<'_>) -> Result<(), StoreError> {
    let follow = change.step(Ledger::key(&change.account.id).readable(), |tx, account, ledger| {
        let Some(ledger) = ledger else {
            clear(tx, &account);
            return Ok(());
        };
        ledger.save(change.community, tx, &account);
        match ledger.season {
            Some(season) if account.is_active() => {
                season.enter(tx, &ledger);
                season.keep(tx, change.community.now());
            }
            Some(season) => season.remove(tx, ledger.tag),
            None => {}
        }
        Ok(())
    });
    follow.await
}

/// The tag that others' records hold then stands for nobody.
pub(super) async fn erase(change: &Change<'_>) -> Result<(), StoreError> {
    let erase = change.step(Ledger::key(&change.account.id).readable(), |tx, account, ledger| {
        if let Some(Ledger { tag, season, .. }) = ledger {
            tx.delete(&Card::key(tag));
            season.into_iter().for_each(|season| season.remove(tx, tag));
        }
        fates::list(tx, &account.id, &[]);
        clear(tx, &account);
        Ok(())
    });
    erase.await
}

/// Deleting a key that is not there would disturb no watch, and a fold that read the account before
/// its change must start again.
fn clear(tx: &mut Transaction, account: &Account) {
    tx.overwrite(&Ledger::key(&account.id), &Ledger::default(), None);
    tx.delete(&Ledger::key(&account.id));
}
