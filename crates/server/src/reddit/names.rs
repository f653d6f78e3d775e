//! Typed names. Reddit wants a user's text attributable and reportable, so each is backed by a
//! comment that its author posts, and lasts only as long as that comment says it.

use grudgeball_core::grudgeball::ObjectId;
use grudgeball_core::grudgeball::wire::{Code, NameRequest};
use serde::{Deserialize, Serialize};

use super::day_post::DayPost;
use super::speech::{self, Said};
use super::{Reddit, sticky, words};
use crate::grudgeball::naming::{self, Christening};
use crate::record::{decode, encode};
use crate::refusal::Result;
use crate::store::{Read, StoreError, Write};
use crate::transaction::Plan;
use crate::{Caller, Community, Refusal, keys};

/// What is known of a comment under a daily post.
#[derive(Serialize, Deserialize)]
enum Comment {
    Backs(ObjectId),
    /// AutoModerator can remove a comment before the request that posted it has stored its id.
    Gone,
}

/// Posts the comment, and then gives the caller's object its name. An object is named once.
pub(crate) async fn give(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    request: &NameRequest,
) -> Result<()> {
    let christening = &Christening::check(community, caller, request).await?;
    let Christening { id, kind, ref name, is_current } = *christening;
    if is_current {
        return Ok(());
    }
    let key = keys::said(id.day, &caller.id, &format!("name-{}", id.slot));
    let said = speech::say(community, reddit, caller, key, &words::naming(kind, name)).await?;
    let message = "You have already named this one. Tomorrow's can have any name.";
    let Said { post_id, comment_id, done } = &said.ok_or(Refusal::new(Code::BadName, message))?;

    let watched = [keys::comments(post_id), keys::sheet(id.day)];
    let reads = [Read::HashGet(keys::comments(post_id), comment_id.clone()), christening.read()];
    let named = community.transact(&watched, &reads, |mut replies| async move {
        let mut plan = Plan { answer: !replies.exists()?, writes: vec![done.clone()] };
        if plan.answer {
            plan.writes.push(christening.write(&mut replies)?);
            plan.writes.extend(note(community, post_id, comment_id, &Comment::Backs(id)));
        }
        Ok::<_, Refusal>(plan)
    });
    let message = "The subreddit removed that comment, so the name was not used.";
    named.await?.answer.then_some(()).ok_or(Refusal::new(Code::BadName, message))
}

/// A comment was deleted, removed or filtered. The name that it backed goes with it.
pub(crate) async fn note_deleted(
    community: &Community,
    reddit: &dyn Reddit,
    post_id: &str,
    comment_id: &str,
) -> Result<()> {
    if DayPost::day_of(community, post_id).await?.is_none() {
        return Ok(());
    }
    let (key, field) = (keys::comments(post_id), comment_id.to_owned());
    let (watched, reads) = ([key.clone()], [Read::HashGet(key.clone(), field.clone())]);
    let done = community.transact(&watched, &reads, |mut replies| async move {
        Ok::<_, StoreError>(match replies.record()? {
            Some(Comment::Backs(id)) => Plan::unchanged(Some(id)),
            Some(Comment::Gone) => Plan::unchanged(None),
            None => {
                let writes = note(community, post_id, comment_id, &Comment::Gone).into();
                Plan { answer: None, writes }
            }
        })
    });
    let Some(id) = done.await?.answer else { return Ok(()) };
    naming::withdraw(community, id).await?;
    community.write(&[Write::HashDelete(key, field)]).await?;
    sticky::refresh(community, reddit).await
}

/// A comment was edited. If it no longer has its name, it is as good as deleted.
pub(crate) async fn note_edited(
    community: &Community,
    reddit: &dyn Reddit,
    post_id: &str,
    comment_id: &str,
    text: &str,
) -> Result<()> {
    let read = Read::HashGet(keys::comments(post_id), comment_id.to_owned());
    let Some(Comment::Backs(id)) = community.read(&[read]).await?.record()? else { return Ok(()) };
    match naming::typed(community, id).await? {
        Some(name) if words::mentions(text, &name) => Ok(()),
        _ => note_deleted(community, reddit, post_id, comment_id).await,
    }
}

/// Withdraws every name that was backed under a post.
pub(super) async fn forget_post(community: &Community, post_id: &str) -> Result<()> {
    let key = keys::comments(post_id);
    for bytes in community.read(&[Read::HashAll(key.clone())]).await?.fields()?.values() {
        if let Comment::Backs(id) = decode(bytes)? {
            naming::withdraw(community, id).await?;
        }
    }
    Ok(community.write(&[Write::Delete(key)]).await?)
}

fn note(community: &Community, post_id: &str, comment_id: &str, comment: &Comment) -> [Write; 2] {
    let (key, now) = (keys::comments(post_id), community.now());
    let field = Write::HashSet(key.clone(), vec![(comment_id.to_owned(), encode(comment))]);
    [field, Write::Expire(key, keys::ttl_s(now.day.next(), now))]
}
