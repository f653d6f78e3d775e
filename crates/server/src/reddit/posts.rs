//! The daily post: one a day, whoever asks for it and however often.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::PostAnswer;
use grudgeball_core::wire::Code;
use grudgeball_platform::{Community, Refusal, Result};

use super::day_post::DayPost;
use super::{NewPost, Post, Reddit, card, mod_button, names, sticky, words};
use crate::grudgeball::{Grudgeball, boards, digest};

/// Longer than Reddit lets a request run, so whoever began this long ago is no longer at it.
pub(super) const LEASE_MS: i64 = 60_000;
/// A post whose answer was lost needs a moment to show in a trigger or a listing.
const SETTLING_MS: u32 = 3_000;

/// Makes today's post with its stickied comment, unless that is done, a moderator removed it, or
/// the game is off.
pub(super) async fn ensure_today(community: &Community, reddit: &dyn Reddit) -> Result<()> {
    if !community.settings().is_on(Grudgeball::ID) {
        return Ok(());
    }
    today(community, reddit).await.map(drop)
}

/// The address of today's post, for a moderator. It is made even if it was removed or the game is
/// off, since it is the way to the moderators' page.
pub(super) async fn restore_today(community: &Community, reddit: &dyn Reddit) -> Result<String> {
    DayPost::amend(community, community.now().day, |post| post.is_withdrawn = false).await?;
    let message = "Today's post is being made. Try again in a minute.";
    let id = today(community, reddit).await?.id.ok_or(Refusal::new(Code::Contested, message))?;
    Ok(words::post_url(&id))
}

/// What the page of the caller's post should show. It makes today's post if the job never ran.
pub(super) async fn describe(community: &Community, reddit: &dyn Reddit) -> Result<PostAnswer> {
    let own_day = async {
        let Some(id) = &reddit.context().post_id else { return Ok(None) };
        DayPost::day_of(community, id).await
    };
    let (own_day, is_moderating) =
        futures_util::future::try_join(own_day, mod_button::is_shown(community, reddit)).await?;
    let now = community.now();
    let past_day = own_day.filter(|&day| day < now.day && now.keeps(day));
    // Without the link the page still leads to today's game, so a failure is no reason to refuse.
    let today_url = match own_day {
        Some(day) if day == now.day => None,
        _ if !community.settings().is_on(Grudgeball::ID) => None,
        _ => today(community, reddit).await.ok().and_then(|post| post.id),
    };
    Ok(PostAnswer { past_day, today_url: today_url.as_deref().map(words::post_url), is_moderating })
}

/// Learns of a post of the app's from Reddit, in case the answer to its making was lost.
pub(super) async fn note_created(community: &Community, post: &Post) -> Result<()> {
    let today = community.now().day;
    let is_recent = |day: &Day| (0..=1).contains(&today.since(*day));
    if let Some(day) = words::day_in_title(&post.title).filter(is_recent) {
        // Only while an attempt is open: a trigger that fires again must not revive a deleted post.
        let adopt = |known: &mut DayPost| {
            if known.begun_ms.is_some() && !known.is_withdrawn {
                known.id.get_or_insert_with(|| post.id.clone());
            }
        };
        DayPost::amend(community, day, adopt).await?;
    }
    Ok(())
}

/// Forgets a deleted post, and the names that its comments stood behind.
pub(super) async fn note_deleted(
    community: &Community,
    reddit: &dyn Reddit,
    id: &str,
) -> Result<()> {
    let Some(day) = DayPost::day_of(community, id).await? else { return Ok(()) };
    names::forget_post(community, id).await?;
    let withdraw = |post: &mut DayPost| {
        if post.id.as_deref() == Some(id) {
            *post = DayPost { is_withdrawn: true, ..DayPost::default() };
        }
    };
    if let Some(comment) = DayPost::amend(community, day, withdraw).await?.sticky {
        sticky::blank(reddit, &comment).await;
    }
    sticky::refresh(community, reddit).await
}

/// Today's record, once this request has done all that it may towards finishing it.
pub(super) async fn today(community: &Community, reddit: &dyn Reddit) -> Result<DayPost> {
    let now = community.now();
    let is_mine_to_make = |post: &DayPost| {
        let is_leased = post.begun_ms.is_some_and(|begun_ms| now.ms < begun_ms + LEASE_MS);
        !(post.is_finished() || post.is_withdrawn || is_leased)
    };
    let known = DayPost::load(community, now.day).await?;
    if !is_mine_to_make(&known) {
        return Ok(known);
    }
    let begin = |post: &mut DayPost| {
        if is_mine_to_make(post) {
            post.begun_ms = Some(now.ms);
        }
    };
    let before = DayPost::amend(community, now.day, begin).await?;
    if !is_mine_to_make(&before) {
        return Ok(before);
    }

    let id = match &before.id {
        Some(id) => id.clone(),
        None => submit(community, reddit, now.day, before.begun_ms.is_some()).await?,
    };
    DayPost::amend(community, now.day, |post| post.id = Some(id.clone())).await?;
    if !before.was_pinned {
        pin(community, reddit, &id).await?;
    }
    sticky::make(community, reddit, now.day, &id, before).await?;
    Ok(DayPost::load(community, now.day).await?)
}

/// Pins today's post in place of the last one. A subreddit may have no room, which is its own affair.
async fn pin(community: &Community, reddit: &dyn Reddit, id: &str) -> Result<()> {
    let earlier = Vec::from_iter(community.now().stored_days().skip(1).map(DayPost::of));
    let last = community.read(earlier).await?.into_iter().find_map(|post| post.id);
    for (id, is_pinned) in last.as_deref().map(|last| (last, false)).into_iter().chain([(id, true)])
    {
        if let Err(error) = reddit.pin_post(id, is_pinned).await {
            tracing::warn!(%error, "the pinned post is out of date");
        }
    }
    Ok(())
}

/// An attempt that failed may have made the post all the same, so each later one looks first.
async fn submit(
    community: &Community,
    reddit: &dyn Reddit,
    day: Day,
    was_tried: bool,
) -> Result<String> {
    let board = boards::today(community).await?;
    let yesterday = digest::if_kept(community, day.previous()).await?;
    let post = NewPost {
        post_data: Some(card::post_data(&board)),
        share_image_url: card::share_image(community, reddit).await?,
        ..words::post(day, board.day_number, yesterday.as_ref())
    };
    if !was_tried {
        match reddit.submit_post(&post).await {
            Ok(id) => return Ok(id),
            Err(error) => tracing::warn!(%error, "trying the daily post again"),
        }
        reddit.pause(SETTLING_MS).await;
    }
    if let Some(id) = DayPost::load(community, day).await?.id {
        return Ok(id);
    }
    let is_this_days = |post: &Post| words::day_in_title(&post.title) == Some(day);
    match reddit.own_posts().await?.into_iter().find(is_this_days) {
        Some(found) => Ok(found.id),
        None => Ok(reddit.submit_post(&post).await?),
    }
}
