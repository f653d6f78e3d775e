//! Banning a player from every game, and lifting the ban.
//!
//! A ban is in the player's record, which costs a drop no read. Where records expire, it ends with
//! theirs.

use std::cmp::Reverse;

use grudgeball_core::grudgeball::wire::{Action, Ban, Bans, Code};

use super::Player;
use crate::grudgeball::footprint;
use crate::journal::{self, Subject};
use crate::record::Replies;
use crate::refusal::Result;
use crate::store::{Read, StoreError, Write};
use crate::transaction::Plan;
use crate::{Community, PlayerId, Refusal, keys, record};

/// Newest first.
pub(crate) async fn list(community: &Community) -> Result<Bans> {
    let mut listed = listed(&mut community.read(&[Read::HashAll(keys::bans())]).await?)?;
    listed.sort_by_key(|&(_, since_ms)| Reverse(since_ms));
    let ids: Vec<_> = listed.iter().map(|(id, _)| id).collect();
    let players = super::load_all(community, ids).await?;
    let describe = |(id, since_ms)| {
        let player = players.get(&id).filter(|player| player.is_banned)?;
        Some(Ban { player_id: id.to_string(), name: player.known_name().to_owned(), since_ms })
    };
    Ok(Bans { bans: listed.into_iter().filter_map(describe).collect() })
}

fn listed(replies: &mut Replies) -> Result<Vec<(PlayerId, i64)>, StoreError> {
    let fields = replies.fields()?.into_iter();
    fields.map(|(id, bytes)| Ok((id.into(), record::decode(&bytes)?))).collect()
}

/// Bans or unbans the player whose id is `target`, or failing that whose name it is. A player who
/// is so already is left alone.
pub(crate) async fn set(
    community: &Community,
    moderator: &str,
    target: &str,
    is_banned: bool,
) -> Result<()> {
    let now = community.now();
    let id = &find(community, target).await?.ok_or_else(unknown_player)?;
    footprint::prepare(community, now).await?;
    let watched = Vec::from_iter(footprint::watched(now).chain([keys::player(id)]));
    let reads = [Player::read(id), Read::HashAll(keys::bans())];
    let done = community.transact(&watched, &reads, |mut replies| async move {
        let mut player = replies.record::<Player>()?.ok_or_else(unknown_player)?;
        if std::mem::replace(&mut player.is_banned, is_banned) == is_banned {
            return Ok::<_, Refusal>(Plan::unchanged(()));
        }
        let (action, listing, mut writes) = if is_banned {
            let since = vec![(id.to_string(), record::encode(&now.ms))];
            let writes = footprint::conceal(community, &player, now).await?;
            (Action::Ban, Write::HashSet(keys::bans(), since), writes)
        } else {
            let writes = footprint::reveal(community, &player, now).await?;
            (Action::Unban, Write::HashDelete(keys::bans(), id.to_string()), writes)
        };
        if let Some(retention_s) = community.host.retention_s() {
            let mut lapsed = listed(&mut replies)?;
            lapsed.retain(|(_, since_ms)| now.ms - since_ms > i64::from(retention_s) * 1_000);
            writes.extend(
                lapsed.iter().map(|(id, _)| Write::HashDelete(keys::bans(), id.to_string())),
            );
        }
        writes.extend([listing, player.save(community)]);
        writes.extend(community.host.retention_s().map(|ttl_s| Write::Expire(keys::bans(), ttl_s)));
        writes.extend(journal::note(community, moderator, action, Subject::Player(id.clone())));
        Ok(Plan { answer: (), writes })
    });
    done.await?;
    footprint::forget_snapshots(community, now).await;
    Ok(())
}

async fn find(community: &Community, target: &str) -> Result<Option<PlayerId>, StoreError> {
    let id = PlayerId::from(target.trim().to_owned());
    let mut replies = community.read(&[Player::read(&id), Read::Get(keys::name(target))]).await?;
    match replies.exists()?.then_some(id).or(replies.record()?) {
        // The names of a host's own accounts have no key.
        None => footprint::author_named(community, target).await,
        found => Ok(found),
    }
}

fn unknown_player() -> Refusal {
    Refusal::new(Code::UnknownPlayer, "No player has that id or name. Pick them from a list.")
}
