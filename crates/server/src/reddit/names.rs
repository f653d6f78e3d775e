//! Typed names. Reddit wants a user's text attributable and reportable, so each is backed by a
//! comment that its author posts, and lasts only as long as that comment says it.

use grudgeball_core::grudgeball::ObjectId;
use grudgeball_core::grudgeball::wire::NameRequest;
use grudgeball_core::wire::Code;
use grudgeball_platform::{Caller, Community, Refusal, Result};
use grudgeball_store::record::Format;
use grudgeball_store::{Field, Hash, StoreError, Transaction};
use serde::{Deserialize, Serialize};

use super::day_post::DayPost;
use super::{Reddit, player_comments, sticky, words};
use crate::grudgeball::naming::{self, NewName};

/// What is known of a comment under a daily post.
#[derive(Serialize, Deserialize)]
enum Comment {
    Backs(ObjectId),
    /// AutoModerator can remove a comment before the request that posted it has stored its id.
    Gone,
}

/// The comments under a post that back a name, or were deleted.
fn comments(post_id: &str) -> Hash {
    Hash::new(format!("gb:post:{post_id}:comments"))
}

fn comment(post_id: &str, comment_id: &str) -> Field<Comment> {
    comments(post_id).field(comment_id)
}

/// Posts the comment, and then gives the caller's object its name. An object is named once.
pub(super) async fn give(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    request: &NameRequest,
) -> Result<()> {
    let new_name = &NewName::check(community, caller, request).await?;
    let NewName { id, kind, ref name, is_current } = *new_name;
    if is_current {
        return Ok(());
    }
    let key = player_comments::key(id.day(), &caller.id, &format!("name-{}", id.slot));
    let posted =
        player_comments::post(community, reddit, caller, key, &words::naming(kind, name)).await?;
    let message = "You have already named this one. Tomorrow's can have any name.";
    let posted = &posted.ok_or(Refusal::new(Code::BadName, message))?;

    let named = community.transact(|mut tx| async move {
        let query = (comment(&posted.post_id, &posted.comment_id).exists(), new_name.relabelling());
        let (is_gone, relabelling) = tx.read(query).await?;
        posted.mark_done(&mut tx);
        if !is_gone {
            relabelling?.store(community, &mut tx);
            note(community, &mut tx, &posted.post_id, &posted.comment_id, &Comment::Backs(id));
        }
        Ok::<_, Refusal>(!is_gone)
    });
    let message = "The subreddit removed that comment, so the name was not used.";
    named.await?.then_some(()).ok_or(Refusal::new(Code::BadName, message))
}

/// A comment was deleted, removed or filtered. The name that it backed goes with it.
pub(super) async fn note_deleted(
    community: &Community,
    reddit: &dyn Reddit,
    post_id: &str,
    comment_id: &str,
) -> Result<()> {
    if DayPost::day_of(community, post_id).await?.is_none() {
        return Ok(());
    }
    let backed = community.transact(|mut tx| async move {
        match tx.read(comment(post_id, comment_id)).await? {
            Some(Comment::Backs(id)) => return Ok::<_, StoreError>(Some(id)),
            Some(Comment::Gone) => {}
            None => note(community, &mut tx, post_id, comment_id, &Comment::Gone),
        }
        Ok(None)
    });
    let Some(id) = backed.await? else { return Ok(()) };
    naming::withdraw(community, id).await?;
    community.write(|tx| tx.delete_field(comment(post_id, comment_id))).await?;
    sticky::refresh(community, reddit).await
}

/// A comment was edited. If it no longer has its name, it is as good as deleted.
pub(super) async fn note_edited(
    community: &Community,
    reddit: &dyn Reddit,
    post_id: &str,
    comment_id: &str,
    text: &str,
) -> Result<()> {
    let Some(Comment::Backs(id)) = community.read(comment(post_id, comment_id)).await? else {
        return Ok(());
    };
    match naming::typed(community, id).await? {
        Some(name) if words::mentions(text, &name) => Ok(()),
        _ => note_deleted(community, reddit, post_id, comment_id).await,
    }
}

/// Withdraws every name that was backed under a post.
pub(super) async fn forget_post(community: &Community, post_id: &str) -> Result<()> {
    for (_, comment) in community.read(comments(post_id).records(Format::FIRST)).await? {
        if let Comment::Backs(id) = comment {
            naming::withdraw(community, id).await?;
        }
    }
    Ok(community.write(|tx| tx.delete(&comments(post_id))).await?)
}

fn note(
    community: &Community,
    tx: &mut Transaction,
    post_id: &str,
    comment_id: &str,
    news: &Comment,
) {
    let now = community.now();
    tx.set_field(comment(post_id, comment_id), news);
    tx.expire(&comments(post_id), now.ttl_s(now.day.next()));
}
