//! What Reddit tells of the subreddit's posts and comments. Any of it may come twice, or late.

use axum::extract::State;
use grudgeball_platform::http::{Answer, Body, Internal, Nothing, ok};
use grudgeball_platform::{Community, Result};
use serde::Deserialize;

use super::reddit;
use crate::reddit::{Post, Reddit, dungeons, names, posts, sticky};

/// A trigger carries anyone's whole post, which can have 40,000 characters.
const MAX_EVENT_BYTES: usize = 1024 * 1024;

/// The fields of Devvit's events that matter here. It leaves out any that is empty.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Event {
    post_id: String,
    comment_id: String,
    comment: Thing,
}

/// Of all the events, only this one's `author` is read. AutoModerator's have a string there.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct PostCreate {
    post: Thing,
    author: Thing,
}

/// A post, a comment or an account.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Thing {
    id: String,
    name: String,
    title: String,
    body: String,
    post_id: String,
}

/// Devvit's `onAppInstall`: makes the first post.
#[utoipa::path(post, path = "/internal/trigger/install", request_body = Object,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn installed(
    State(community): State<Community>,
    _: Internal,
    Body(_): Body<Event, MAX_EVENT_BYTES>,
) -> Result<Answer<Nothing>> {
    posts::ensure_today(&community, reddit(&community)?).await?;
    Ok(ok(Nothing {}))
}

/// Devvit's `onPostCreate`: ties a post of the app's to its day.
#[utoipa::path(post, path = "/internal/trigger/post-create", request_body = Object,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn post_created(
    State(community): State<Community>,
    _: Internal,
    Body(PostCreate { post, author }): Body<PostCreate, MAX_EVENT_BYTES>,
) -> Result<Answer<Nothing>> {
    if author.name.eq_ignore_ascii_case(&reddit(&community)?.context().app_name) {
        posts::note_created(&community, &Post { id: post.id, title: post.title }).await?;
    }
    Ok(ok(Nothing {}))
}

/// Devvit's `onPostDelete`: deletes what is held of the post.
#[utoipa::path(post, path = "/internal/trigger/post-delete", request_body = Object,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn post_deleted(
    State(community): State<Community>,
    _: Internal,
    Body(event): Body<Event, MAX_EVENT_BYTES>,
) -> Result<Answer<Nothing>> {
    dungeons::note_post_deleted(&community, reddit(&community)?, &event.post_id).await?;
    posts::note_deleted(&community, reddit(&community)?, &event.post_id).await?;
    Ok(ok(Nothing {}))
}

/// Devvit's `onCommentDelete`: withdraws the name that the comment backed.
#[utoipa::path(post, path = "/internal/trigger/comment-delete", request_body = Object,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn comment_deleted(
    State(community): State<Community>,
    _: Internal,
    Body(event): Body<Event, MAX_EVENT_BYTES>,
) -> Result<Answer<Nothing>> {
    forget_comment(&community, reddit(&community)?, &event.post_id, &event.comment_id).await
}

/// Devvit's `onAutomoderatorFilterComment`: the same as deleting it.
#[utoipa::path(post, path = "/internal/trigger/comment-filter", request_body = Object,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn comment_filtered(
    State(community): State<Community>,
    _: Internal,
    Body(Event { comment, .. }): Body<Event, MAX_EVENT_BYTES>,
) -> Result<Answer<Nothing>> {
    forget_comment(&community, reddit(&community)?, &comment.post_id, &comment.id).await
}

/// Devvit's `onCommentUpdate`: withdraws a name that was edited out of its comment.
#[utoipa::path(post, path = "/internal/trigger/comment-update", request_body = Object,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn comment_edited(
    State(community): State<Community>,
    _: Internal,
    Body(Event { comment: Thing { id, post_id, body, .. }, .. }): Body<Event, MAX_EVENT_BYTES>,
) -> Result<Answer<Nothing>> {
    names::note_edited(&community, reddit(&community)?, &post_id, &id, &body).await?;
    dungeons::note_comment_gone(&community, &post_id, &id).await?;
    Ok(ok(Nothing {}))
}

async fn forget_comment(
    community: &Community,
    reddit: &dyn Reddit,
    post_id: &str,
    id: &str,
) -> Result<Answer<Nothing>> {
    dungeons::note_comment_gone(community, post_id, id).await?;
    sticky::note_deleted(community, post_id, id).await?;
    names::note_deleted(community, reddit, post_id, id).await?;
    Ok(ok(Nothing {}))
}
