//! Commenting as a player: only on their own button, under the stickied comment, and once.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::words::share_line;
use grudgeball_core::wire::Code;
use grudgeball_platform::accounts::Account;
use grudgeball_platform::{Caller, Community, PlayerId, Refusal, Result};
use grudgeball_store::{Query, Transaction, Value};
use serde::{Deserialize, Serialize};

use super::posts::{self, LEASE_MS};
use super::{Author, Reddit, words};
use crate::grudgeball::{boards, me};

/// Nothing can be said of an object for longer: it is planted one day and live the next.
const STATE_TTL_S: u32 = 2 * 24 * 3_600;

#[derive(Serialize, Deserialize)]
pub(super) enum CommentState {
    Begun { at_ms: i64 },
    Done,
}

/// A comment that has just been posted.
pub(super) struct PostedComment {
    pub(super) post_id: String,
    pub(super) comment_id: String,
    key: Value<CommentState>,
}

impl PostedComment {
    /// Makes a repeated request do nothing. It belongs in one transaction with what follows.
    pub(super) fn mark_done(&self, tx: &mut Transaction) {
        tx.overwrite(&self.key, &CommentState::Done, Some(STATE_TTL_S));
    }
}

/// A comment that a player has posted, or is posting.
pub(super) fn key(day: Day, player: &PlayerId, topic: &str) -> Value<CommentState> {
    Value::new(format!("gb:{day}:said:{player}:{topic}"))
}

/// Comments the player's result of today, unless they have commented this very result.
pub(super) async fn share(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
) -> Result<()> {
    let now = community.now();
    let me = me::show(community, Some(caller), now).await?.me;
    let runs = me.map(|me| me.runs).filter(|runs| !runs.is_empty());
    let runs = runs.ok_or(Refusal::new(Code::UnknownRun, "Drop a marble today first."))?;
    let text = words::escape(&share_line(boards::day_number(community).await?, &runs));
    let key = key(now.day, &caller.id, &format!("runs-{}", runs.len()));
    if let Some(posted) = post(community, reddit, caller, key, &text).await? {
        community.write(|tx| posted.mark_done(tx)).await?;
    }
    Ok(())
}

/// Posts a comment as the caller. `None` if the one that `key` stands for is already there.
pub(super) async fn post(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    key: Value<CommentState>,
    text: &str,
) -> Result<Option<PostedComment>> {
    let today = posts::today(community, reddit).await?;
    let Some((post_id, sticky)) = today.id.zip(today.sticky) else {
        return Err(Refusal::new(Code::NotPosted, "Today has no post to comment on. Try later."));
    };
    if !begin(community, caller, &key).await? {
        return Ok(None);
    }
    match reddit.comment(&sticky.id, text, Author::User).await {
        Ok(comment_id) => Ok(Some(PostedComment { post_id, comment_id, key })),
        Err(error) => {
            tracing::warn!(%error, "a player's comment failed");
            community.write(|tx| tx.delete(&key)).await?;
            // Not a 503, which a client sends again unasked: the comment may be there.
            let message = "Reddit did not confirm the comment. If it is not there, try again.";
            Err(Refusal::new(Code::NotPosted, message))
        }
    }
}

/// Whether it falls to this request to post the comment.
async fn begin(community: &Community, caller: &Caller, key: &Value<CommentState>) -> Result<bool> {
    let now_ms = community.now().ms;
    let begin = community.transact(|mut tx| async move {
        let (account, state) = tx.read((Account::acting(caller).unwatched(), key)).await?;
        account?;
        match state {
            Some(CommentState::Done) => Ok(false),
            Some(CommentState::Begun { at_ms }) if now_ms < at_ms + LEASE_MS => {
                Err(Refusal::new(Code::Contested, "That comment is on its way. Give it a minute."))
            }
            _ => {
                tx.set(key, &CommentState::Begun { at_ms: now_ms }, Some(STATE_TTL_S));
                Ok(true)
            }
        }
    });
    begin.await
}
