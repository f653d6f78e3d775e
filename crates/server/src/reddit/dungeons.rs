//! Dungeon posts: one for each post that someone makes a dungeon of.
//!
//! The thread is stored under its own post's id, and read again as its comments come and go.

use async_trait::async_trait;
use grudgeball_core::wire::Code;
use grudgeball_platform::accounts::Account;
use grudgeball_platform::{Caller, Community, PlayerId, Refusal, Result};
use grudgeball_store::{Query, Value};
use serde::{Deserialize, Serialize};

use super::host::{RETENTION_S, reddit};
use super::posts::LEASE_MS;
use super::{Author, Discussion, Reddit, words};
use crate::crawler::ThreadSource;
use crate::crawler::thread::{Source, Thread};
use crate::crawler::threads::{self, unknown_thread};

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

fn dungeon_of(source_id: &str) -> Value<DungeonPost> {
    Value::new(format!("gb:crawler:post:{source_id}"))
}

/// The post of which a dungeon post was made.
fn source_of(post_id: &str) -> Value<String> {
    Value::new(format!("gb:crawler:source:{post_id}"))
}

/// It is there if the post's thread was read a short while ago.
fn freshness(post_id: &str) -> Value<()> {
    Value::new(format!("gb:crawler:fresh:{post_id}"))
}

/// The post of which a player has made a dungeon in the last hour.
fn turn_of(player: &PlayerId) -> Value<String> {
    Value::new(format!("gb:crawler:turn:{player}"))
}

/// The id of a post's dungeon, or its own if it is one.
pub(super) fn made_of(post_id: &str) -> impl Query<Output = Option<String>> {
    (source_of(post_id).exists(), dungeon_of(post_id)).map(|known| match known {
        (true, _) => Some(post_id.to_owned()),
        (_, Some(DungeonPost::Made(id))) => Some(id),
        _ => None,
    })
}

/// The address of a post's dungeon, which is made if there is none.
pub(super) async fn open(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    post_id: &str,
    discussion: Discussion,
) -> Result<String> {
    let credit = words::dungeon_credit(
        post_id,
        &discussion,
        caller.account_name.as_deref().unwrap_or_default(),
    );
    let post = words::dungeon_post(post_id, &discussion, &credit);

    let mut found = None;
    match begin(community, reddit, caller, post_id).await? {
        Some(DungeonPost::Made(id)) => return Ok(words::post_url(&id)),
        // An attempt that failed may have made the post all the same.
        Some(DungeonPost::Begun(_)) => {
            found = reddit
                .own_posts()
                .await?
                .into_iter()
                .find(|own| words::is_dungeon_of(&own.title, post_id));
        }
        None => {}
    }
    keep(community, post_id, discussion).await?;
    let id = match found {
        Some(found) => found.id,
        None => reddit.submit_post(&post).await?,
    };
    let link = community.write(|tx| {
        tx.overwrite(&dungeon_of(post_id), &DungeonPost::Made(id.clone()), None);
        tx.overwrite(&source_of(&id), &post_id.to_owned(), None);
    });
    link.await?;
    let sign =
        async { reddit.pin_comment(&reddit.comment(&id, &credit, Author::App).await?).await };
    if let Err(error) = sign.await {
        tracing::warn!(%error, "a dungeon post has its credit only in its text");
    }
    Ok(words::post_url(&id))
}

/// Takes the right to make a dungeon, unless it is made, and gives what was known before.
async fn begin(
    community: &Community,
    reddit: &dyn Reddit,
    caller: &Caller,
    post_id: &str,
) -> Result<Option<DungeonPost>> {
    let is_moderator = match &reddit.context().account {
        Some(account) => reddit.moderates(account).await?,
        None => false,
    };
    let now_ms = community.now().ms;
    let begin = community.transact(|mut tx| async move {
        let query = (Account::acting(caller).unwatched(), dungeon_of(post_id), turn_of(&caller.id));
        let (account, known, last_source) = tx.read(query).await?;
        account?;
        match known {
            Some(DungeonPost::Made(_)) => return Ok(known),
            Some(DungeonPost::Begun(begun_ms)) if now_ms < begun_ms + LEASE_MS => {
                let message = "That dungeon is being dug. Try again in a minute.";
                return Err(Refusal::new(Code::Contested, message));
            }
            _ if last_source.is_some_and(|last| last != post_id) && !is_moderator => {
                return Err(Refusal::new(Code::RateLimited, "You can make one dungeon an hour."));
            }
            _ => {}
        }
        tx.set(&dungeon_of(post_id), &DungeonPost::Begun(now_ms), Some(RETENTION_S));
        tx.set(&turn_of(&caller.id), &post_id.to_owned(), Some(TURN_S));
        Ok(known)
    });
    begin.await
}

/// Gives the page of a dungeon post its thread. A self-hosted page has none.
pub(crate) struct DungeonPosts;

#[async_trait]
impl ThreadSource for DungeonPosts {
    async fn page_thread(&self, community: &Community) -> Result<Option<Thread>> {
        let Ok(reddit) = reddit(community) else { return Ok(None) };
        page_thread(community, reddit).await
    }
}

async fn page_thread(community: &Community, reddit: &dyn Reddit) -> Result<Option<Thread>> {
    let Some(page) = &reddit.context().post_id else { return Ok(None) };
    let Some(id) = community.read(source_of(page)).await? else { return Ok(None) };
    let (stored, is_fresh) = community.read((threads::key(&id), freshness(&id).exists())).await?;
    if stored.is_some() && is_fresh {
        return Ok(stored);
    }
    match reddit.discussion(&id).await {
        Ok(Some(discussion)) => keep(community, &id, discussion).await.map(Some),
        Ok(None) => {
            note_post_deleted(community, reddit, &id).await?;
            Err(unknown_thread())
        }
        // Old comments are better than no game.
        Err(error) => Ok(Some(stored.ok_or(error)?)),
    }
}

async fn keep(community: &Community, id: &str, discussion: Discussion) -> Result<Thread> {
    let Discussion { title, body, author, comment_count, comments, .. } = discussion;
    let source = Source { title, body, author: Some(author), comment_count, comments };
    let read = &Thread::digest(source)?;
    let keep = community.transact(|mut tx| async move {
        let (earlier, allowed) =
            tx.read((threads::key(id), threads::check_not_removed(id))).await?;
        allowed?;
        let thread = read.clone().for_post(id, earlier);
        tx.set(&threads::key(id), &thread, Some(RETENTION_S));
        tx.overwrite(&freshness(id), &(), Some(FRESH_S));
        Ok(thread)
    });
    keep.await
}

/// Stops quoting a comment that was deleted, removed or edited.
pub(super) async fn note_comment_gone(
    community: &Community,
    post_id: &str,
    id: &str,
) -> Result<()> {
    let key = &threads::key(post_id);
    // Most comments are on posts with no dungeon, and need no transaction.
    if !community.read(key.exists()).await? {
        return Ok(());
    }
    let unquote = community.transact(|mut tx| async move {
        if let Some(thread) = tx.read(key).await?.and_then(|thread| thread.without_comment(id)) {
            tx.set(key, &thread, Some(RETENTION_S));
        }
        Ok(())
    });
    unquote.await
}

/// Forgets a dungeon when either of its posts is deleted. The dungeon post quotes the other, so
/// it does not outlive it.
pub(super) async fn note_post_deleted(
    community: &Community,
    reddit: &dyn Reddit,
    id: &str,
) -> Result<()> {
    let (source, dungeon) = match community.read((source_of(id), dungeon_of(id))).await? {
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
    let forget = community.write(|tx| {
        tx.delete(&threads::key(&source));
        tx.delete(&dungeon_of(&source));
        tx.delete(&source_of(&dungeon));
    });
    Ok(forget.await?)
}
