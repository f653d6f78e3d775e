//! Dungeon posts: one for each post that someone makes a dungeon of.
//!
//! The thread is stored under its own post's id, and read again as its comments come and go.

use grudgeball_core::grudgeball::wire::Code;
use serde::{Deserialize, Serialize};

use super::app::RETENTION_S;
use super::posts::LEASE_MS;
use super::{Discussion, Reddit, words};
use crate::crawler::thread::{Source, Thread};
use crate::crawler::threads::unknown_thread;
use crate::players::Player;
use crate::record::{Replies, encode};
use crate::refusal::Result;
use crate::store::{Key, Read, Write};
use crate::transaction::Plan;
use crate::{Caller, Community, Refusal, keys};

/// A thread is read from Reddit at most this often.
const FRESH_S: u32 = 600;
/// A member makes one dungeon in this time, so that nobody can flood the subreddit.
const TURN_S: u32 = 3_600;

/// What the store says of the dungeon of a post.
#[derive(Serialize, Deserialize)]
enum DungeonPost {
    /// A request set out to make it at this time.
    Begun(i64),
    Made(String),
}

/// The address of a post's dungeon, which is made if there is none.
pub(crate) async fn open(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    post_id: &str,
) -> Result<String> {
    let reads = [keys::dungeon_source(post_id), keys::dungeon_post(post_id)].map(Read::Get);
    let mut replies = community.read(&reads).await?;
    match (replies.exists()?, replies.record()?) {
        (true, _) => return Ok(words::post_url(post_id)),
        (_, Some(DungeonPost::Made(id))) => return Ok(words::post_url(&id)),
        _ => {}
    }
    let discussion = reddit.discussion(post_id).await?.ok_or_else(unknown_thread)?;
    let post = words::dungeon_post(post_id, &discussion);

    let mut found = None;
    match begin(community, reddit, caller, post_id).await? {
        Some(DungeonPost::Made(id)) => return Ok(words::post_url(&id)),
        // An attempt that failed may have made the post all the same.
        Some(DungeonPost::Begun(_)) => {
            found = reddit.own_posts().await?.into_iter().find(|own| own.title == post.title);
        }
        None => {}
    }
    keep(community, post_id, discussion).await?;
    let id = match found {
        Some(found) => found.id,
        None => reddit.submit_post(&post).await?,
    };
    let link = |key, value| Write::Set { key, value, ttl_s: None };
    let made = link(keys::dungeon_post(post_id), encode(&DungeonPost::Made(id.clone())));
    community.write(&[made, link(keys::dungeon_source(&id), encode(&post_id))]).await?;
    Ok(words::post_url(&id))
}

/// Takes the right to make a dungeon, unless it is made, and gives what was known before.
async fn begin(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    post_id: &str,
) -> Result<Option<DungeonPost>> {
    let is_moderator = match &reddit.visit().account {
        Some(account) => reddit.moderates(account).await?,
        None => false,
    };
    let now_ms = community.now().ms;
    let [post, turn] = &[keys::dungeon_post(post_id), keys::dungeon_turn(&caller.id)];
    let reads = [Player::read(&caller.id), Read::Get(post.clone()), Read::Get(turn.clone())];
    let plan = |mut replies: Replies| async move {
        Player::acting(&mut replies, caller)?;
        let (known, last_source) = (replies.record()?, replies.record::<String>()?);
        match known {
            Some(DungeonPost::Made(_)) => return Ok(Plan::unchanged(known)),
            Some(DungeonPost::Begun(begun_ms)) if now_ms < begun_ms + LEASE_MS => {
                let message = "That dungeon is being dug. Try again in a minute.";
                return Err(Refusal::new(Code::Contested, message));
            }
            _ if last_source.is_some_and(|last| last != post_id) && !is_moderator => {
                return Err(Refusal::new(Code::RateLimited, "You can make one dungeon an hour."));
            }
            _ => {}
        }
        let begun = set(post.clone(), &DungeonPost::Begun(now_ms), RETENTION_S);
        Ok(Plan { answer: known, writes: vec![begun, set(turn.clone(), &post_id, TURN_S)] })
    };
    Ok(community.transact(&[post.clone(), turn.clone()], &reads, plan).await?.answer)
}

/// The thread of the dungeon post whose page is asking, if it is one.
pub(crate) async fn own_thread(
    community: &Community,
    reddit: &dyn Reddit,
) -> Result<Option<Thread>> {
    let Some(page) = &reddit.visit().post_id else { return Ok(None) };
    let source =
        community.read(&[Read::Get(keys::dungeon_source(page))]).await?.record::<String>()?;
    let Some(id) = source else { return Ok(None) };
    let mut replies =
        community.read(&[keys::thread(&id), keys::thread_fresh(&id)].map(Read::Get)).await?;
    let stored: Option<Thread> = replies.record()?;
    if stored.is_some() && replies.exists()? {
        return Ok(stored);
    }
    match reddit.discussion(&id).await {
        Ok(Some(discussion)) => keep(community, &id, discussion).await.map(Some),
        Ok(None) => note_post_deleted(community, reddit, &id).await.and(Err(unknown_thread())),
        // Old comments are better than no game.
        Err(error) => Ok(Some(stored.ok_or(error)?)),
    }
}

async fn keep(community: &Community, id: &str, discussion: Discussion) -> Result<Thread> {
    let Discussion { title, body, author, comment_count, comments, .. } = discussion;
    let source = Source { title, body, author: Some(author), comment_count, comments };
    let (read, key) = (&Thread::digest(source)?, &keys::thread(id));
    let plan = |mut replies: Replies| async move {
        let thread = read.clone().for_post(id, replies.record()?);
        let writes =
            vec![set(key.clone(), &thread, RETENTION_S), set(keys::thread_fresh(id), &(), FRESH_S)];
        Ok::<_, Refusal>(Plan { answer: thread, writes })
    };
    Ok(community.transact(std::slice::from_ref(key), &[Read::Get(key.clone())], plan).await?.answer)
}

/// Stops quoting a comment that was deleted, removed or edited.
pub(crate) async fn note_comment_gone(
    community: &Community,
    post_id: &str,
    id: &str,
) -> Result<()> {
    let key = &keys::thread(post_id);
    let reads = [Read::Get(key.clone())];
    // Most comments are on posts with no dungeon, and need no transaction.
    if !community.read(&reads).await?.exists()? {
        return Ok(());
    }
    let plan = |mut replies: Replies| async move {
        let thread = replies.record::<Thread>()?.and_then(|thread| thread.without_comment(id));
        let writes = thread.iter().map(|thread| set(key.clone(), thread, RETENTION_S)).collect();
        Ok::<_, Refusal>(Plan { answer: (), writes })
    };
    community.transact(std::slice::from_ref(key), &reads, plan).await.map(drop)
}

/// Forgets a dungeon when either of its posts is deleted. The dungeon post repeats the other's
/// title, so it does not outlive it.
pub(crate) async fn note_post_deleted(
    community: &Community,
    reddit: &dyn Reddit,
    id: &str,
) -> Result<()> {
    let reads = [keys::dungeon_source(id), keys::dungeon_post(id)].map(Read::Get);
    let mut replies = community.read(&reads).await?;
    let (source, dungeon) = match (replies.record::<String>()?, replies.record()?) {
        (Some(source), _) => (source, id.to_owned()),
        (None, Some(DungeonPost::Made(dungeon))) => {
            if let Err(error) = reddit.delete_post(&dungeon).await {
                tracing::warn!(%error, dungeon, "a dungeon post has outlived its thread");
            }
            (id.to_owned(), dungeon)
        }
        (None, Some(DungeonPost::Begun(_))) => (id.to_owned(), String::new()),
        (None, None) => return Ok(()),
    };
    let gone = [keys::thread(&source), keys::dungeon_post(&source), keys::dungeon_source(&dungeon)];
    Ok(community.write(&gone.map(Write::Delete)).await?)
}

fn set(key: Key, value: &impl Serialize, ttl_s: u32) -> Write {
    Write::Set { key, value: encode(value), ttl_s: Some(ttl_s) }
}
