//! The app's stickied comment, which carries yesterday's digest.

use futures_util::future::join_all;
use grudgeball_core::Day;
use grudgeball_platform::{Community, Result};

use super::day_post::{DayPost, Sticky};
use super::{Author, Reddit, words};
use crate::grudgeball::digest;

/// Does what `known` still lacks, and ends the attempt. The caller holds the lease.
pub(super) async fn make(
    community: &Community,
    reddit: &dyn Reddit,
    day: Day,
    post_id: &str,
    known: DayPost,
) -> Result<()> {
    let sticky = match known.sticky {
        Some(sticky) => sticky,
        None => {
            let text = text(community, day).await?;
            let sticky = Sticky { id: reddit.comment(post_id, &text, Author::App).await?, text };
            DayPost::amend(community, day, |post| post.sticky = Some(sticky.clone())).await?;
            sticky
        }
    };
    if !known.was_pinned {
        reddit.pin_comment(&sticky.id).await?;
    }
    let finish = |post: &mut DayPost| {
        post.was_pinned = true;
        post.begun_ms = None;
    };
    DayPost::amend(community, day, finish).await?;
    Ok(())
}

/// Rewrites each comment that no longer says what the game does. So a name that was withdrawn,
/// hidden or deleted leaves Reddit too, and every name does once its day is no longer kept.
pub(super) async fn refresh(community: &Community, reddit: &dyn Reddit) -> Result<()> {
    let days: Vec<_> = community.now().stored_days().collect();
    let posts: Vec<_> = days.iter().copied().map(DayPost::of).collect();
    let mut rewrites = Vec::new();
    for (day, post) in days.into_iter().zip(community.read(posts).await?) {
        rewrites.extend(post.sticky.map(|sticky| rewrite(community, reddit, day, sticky)));
    }
    join_all(rewrites).await.into_iter().collect()
}

/// Forgets the comment if it is the one that was deleted. Today's post then gets another.
pub(super) async fn note_deleted(community: &Community, post_id: &str, id: &str) -> Result<()> {
    if let Some(day) = DayPost::day_of(community, post_id).await? {
        DayPost::amend(community, day, |post| drop(post.sticky.take_if(|it| it.id == id))).await?;
    }
    Ok(())
}

/// Takes the names out of a comment that is about to be forgotten, if Reddit still allows it.
pub(super) async fn blank(reddit: &dyn Reddit, sticky: &Sticky) {
    if let Err(error) = reddit.edit_comment(&sticky.id, &words::sticky(None)).await {
        tracing::warn!(%error, "a deleted post keeps its stickied comment");
    }
}

async fn rewrite(community: &Community, reddit: &dyn Reddit, day: Day, old: Sticky) -> Result<()> {
    let text = text(community, day).await?;
    if text != old.text {
        reddit.edit_comment(&old.id, &text).await?;
        let note = |post: &mut DayPost| {
            if let Some(sticky) = post.sticky.as_mut().filter(|sticky| sticky.id == old.id) {
                sticky.text.clone_from(&text);
            }
        };
        DayPost::amend(community, day, note).await?;
    }
    Ok(())
}

async fn text(community: &Community, day: Day) -> Result<String> {
    Ok(words::sticky(digest::if_kept(community, day.previous()).await?.as_ref()))
}
