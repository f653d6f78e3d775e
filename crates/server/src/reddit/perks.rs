//! What a player can have Reddit do for them: join the subreddit, show their record as flair, and
//! remind them. Each takes a press of its own, and nothing in the game depends on any.

use grudgeball_core::grudgeball::wire::{Perks, PerksRequest};
use grudgeball_platform::{Caller, Community, Refusal, Result};
use grudgeball_store::{StoreError, Value};
use serde::{Deserialize, Serialize};

use super::host::RETENTION_S;
use super::{Account, Reddit, RedditError, words};
use crate::grudgeball::{ledgers, me};

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Choices {
    /// Reddit does not tell an app who is a member, so this is whether they joined from here.
    has_joined: bool,
    /// The text that the app last gave them.
    flair: Option<String>,
    /// A streak can lapse unseen, so flair shows the longest that it has met.
    best_streak: u32,
}

fn key(account: &Account) -> Value<Choices> {
    Value::new(format!("gb:perks:{}", account.id))
}

/// Does what the request asks, and brings the caller's flair up to date.
pub(super) async fn change(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    request: PerksRequest,
) -> Result<Perks> {
    let account = reddit.context().account.as_ref().ok_or_else(Refusal::anonymous)?;
    let before = community.read(key(account)).await?.unwrap_or_default();
    let mut choices = before.clone();
    if request.join {
        reddit.subscribe().await?;
        choices.has_joined = true;
    }
    if let Some(is_reminded) = request.reminders {
        reddit.set_reminded(is_reminded).await?;
    }
    match request.flair {
        Some(false) => take_off(reddit, account, choices.flair.take()).await?,
        None if choices.flair.is_none() => {}
        asked => {
            let text = earned_flair(community, caller, &mut choices).await?;
            choices.flair =
                wear(reddit, account, choices.flair.filter(|_| asked.is_none()), text).await?;
        }
    }
    if choices != before {
        community.write(|tx| tx.overwrite(&key(account), &choices, Some(RETENTION_S))).await?;
    } else if choices != Choices::default() {
        community.write(|tx| tx.expire(&key(account), RETENTION_S)).await?;
    }
    let reminders = reddit.is_reminded(account).await.ok();
    Ok(Perks { joined: choices.has_joined, flair: choices.flair, reminders })
}

/// For the caller. A failure of Reddit's must not stand in the way of a deletion.
pub(super) async fn forget(community: &Community, reddit: &dyn Reddit) -> Result<(), StoreError> {
    let Some(account) = &reddit.context().account else { return Ok(()) };
    let choices = community.read(key(account)).await?.unwrap_or_default();
    if let Err(error) = take_off(reddit, account, choices.flair).await {
        tracing::warn!(%error, "a former player keeps their flair");
    }
    if reddit.is_reminded(account).await == Ok(true)
        && let Err(error) = reddit.set_reminded(false).await
    {
        tracing::warn!(%error, "a former player keeps their reminders");
    }
    community.write(|tx| tx.delete(&key(account))).await
}

async fn earned_flair(
    community: &Community,
    caller: &Caller,
    choices: &mut Choices,
) -> Result<String> {
    let me = me::show(community, Some(caller), community.now()).await?.me;
    let me = me.filter(|me| !me.banned).ok_or_else(Refusal::banned)?;
    choices.best_streak = choices.best_streak.max(me.streak);
    Ok(words::flair(choices.best_streak, &ledgers::career(community, caller).await?.titles))
}

/// Gives what they now wear of the app's. If someone has changed the flair that was `worn`, it stays.
async fn wear(
    reddit: &dyn Reddit,
    account: &Account,
    worn: Option<String>,
    text: String,
) -> Result<Option<String>, RedditError> {
    match worn {
        Some(worn) if worn == text => {}
        Some(worn) if reddit.flair(account).await? != worn => return Ok(None),
        _ => reddit.set_flair(account, &text).await?,
    }
    Ok(Some(text))
}

async fn take_off(
    reddit: &dyn Reddit,
    account: &Account,
    worn: Option<String>,
) -> Result<(), RedditError> {
    match worn {
        Some(worn) if reddit.flair(account).await? == worn => reddit.set_flair(account, "").await,
        _ => Ok(()),
    }
}
