//! Banning a player from every game, and lifting the ban.
//!
//! A ban is in the player's account, which costs a request no read. Where accounts expire, it ends
//! with theirs.

use std::cmp::Reverse;

use grudgeball_core::wire::{Action, Ban, Bans, Code};
use grudgeball_store::record::Format;
use grudgeball_store::{Hash, Query, StoreError};

use super::log::{self, Subject};
use super::texts;
use crate::accounts::{Account, Roster, follow_up, names};
use crate::words::Search;
use crate::{Community, PlayerId, Refusal, Result};

/// When each banned player was banned, by their id.
fn key() -> Hash {
    Hash::new("gb:bans")
}

fn listed() -> impl Query<Output = Vec<(PlayerId, i64)>> {
    let with_ids = |bans: Vec<(String, i64)>| bans.into_iter().map(|(id, ms)| (id.into(), ms));
    key().records(Format::FIRST).map(move |bans| with_ids(bans).collect())
}

/// Newest first.
pub(crate) async fn list(community: &Community) -> Result<Bans> {
    let mut listed = community.read(listed()).await?;
    listed.sort_by_key(|&(_, since_ms)| Reverse(since_ms));
    let ids: Vec<_> = listed.iter().map(|(id, _)| id.clone()).collect();
    let roster = community.read(Roster::of(ids)).await?;
    let describe = |(id, since_ms)| {
        let account = roster.get(&id).filter(|account| account.is_banned)?;
        Some(Ban { player_id: id.to_string(), name: account.known_name().to_owned(), since_ms })
    };
    Ok(Bans { bans: listed.into_iter().filter_map(describe).collect() })
}

/// Bans or unbans the player whose id is `target`, or failing that whose name it is. A player who
/// is so already is left alone.
pub(crate) async fn set(
    community: &Community,
    moderator: &str,
    target: &str,
    is_banned: bool,
) -> Result<()> {
    let now_ms = community.now().ms;
    let id = &find(community, target).await?;
    let begin = community.transact(|mut tx| async move {
        let (account, listed) = tx.read((Account::key(id), listed().unwatched())).await?;
        let mut account = account.ok_or_else(unknown_player)?;
        if account.is_banned == is_banned {
            return Ok::<_, Refusal>(());
        }
        account.is_banned = is_banned;
        account.save_owing(community, &mut tx, |owed| owed.standing = true);

        let listing = |id: &PlayerId| key().field::<i64>(id.as_str());
        let retention_s = community.policy().retention_s;
        let has_lapsed = |since_ms: i64| {
            retention_s
                .is_some_and(|retention_s| now_ms - since_ms > i64::from(retention_s) * 1_000)
        };
        for (lapsed, _) in listed.iter().filter(|(_, since_ms)| has_lapsed(*since_ms)) {
            tx.delete_field(listing(lapsed));
        }
        if is_banned {
            tx.set_field(listing(id), &now_ms);
        } else {
            tx.delete_field(listing(id));
        }
        if let Some(ttl_s) = retention_s {
            tx.expire(&key(), ttl_s);
        }
        let action = if is_banned { Action::Ban } else { Action::Unban };
        log::note(community, &mut tx, moderator, action, Subject::Player(id.clone()));
        Ok(())
    });
    begin.await?;
    Ok(follow_up::finish(community, id).await?)
}

/// Follows up each ban that an earlier release did not carry into every game.
pub(crate) async fn follow_up_all(community: &Community) -> Result<(), StoreError> {
    let ids: Vec<_> = community.read(listed()).await?.into_iter().map(|(id, _)| id).collect();
    let roster = community.read(Roster::of(ids.clone())).await?;
    for id in ids {
        if roster.get(&id).is_some_and(Account::is_owing) {
            follow_up::finish(community, &id).await?;
        }
    }
    Ok(())
}

async fn find(community: &Community, target: &str) -> Result<PlayerId> {
    let id = PlayerId::from(target.trim().to_owned());
    match community.read((Account::key(&id).exists(), names::holder(target))).await? {
        (true, _) => Ok(id),
        (false, Some(holder)) => Ok(holder),
        (false, None) => find_by_looks(community, target).await,
    }
}

/// A name may have look-alike letters, and those of a host's own accounts have no key.
async fn find_by_looks(community: &Community, target: &str) -> Result<PlayerId> {
    let search = Search::new(target).ok_or_else(unknown_player)?;
    let mut ids = Vec::new();
    for page in 0.. {
        let mut found = texts::search(community, &search.clone().on_page(page)).await?;
        found.texts.retain(|text| text.author.as_ref().is_some_and(|it| search.is_all_of(it)));
        ids.extend(found.texts.into_iter().filter_map(|text| text.author_id));
        if !ids.is_empty() || !found.more {
            break;
        }
    }
    ids.sort();
    ids.dedup();
    if ids.len() > 1 {
        let message = "Several players have names that look like that. Search, and pick one.";
        return Err(Refusal::new(Code::UnknownPlayer, message));
    }
    ids.pop().map(PlayerId::from).ok_or_else(unknown_player)
}

fn unknown_player() -> Refusal {
    Refusal::new(Code::UnknownPlayer, "No player has that id or name. Pick them from a list.")
}
