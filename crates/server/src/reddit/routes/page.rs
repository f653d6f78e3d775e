//! What a page in a Reddit post asks for.

use axum::extract::State;
use grudgeball_core::grudgeball::wire::{NameRequest, Perks, PerksRequest, PostAnswer};
use grudgeball_platform::http::{Answer, Body, Nothing, ok};
use grudgeball_platform::{Caller, Community, Result};

use super::reddit;
use crate::grudgeball::Grudgeball;
use crate::reddit::{names, perks, player_comments, posts};

/// What the post that asks should show. Reddit only.
#[utoipa::path(get, path = "/api/reddit/post", responses((status = OK, body = Answer<PostAnswer>)))]
pub(super) async fn post(State(community): State<Community>) -> Result<Answer<PostAnswer>> {
    posts::describe(&community, reddit(&community)?).await.map(ok)
}

/// Comments today's result as the player, under the stickied comment. Reddit only.
///
/// Refuses with `UNKNOWN_RUN`, `CONTESTED` or `NOT_POSTED`.
#[utoipa::path(post, path = "/api/reddit/share", request_body = Nothing,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn share(
    State(community): State<Community>,
    caller: Caller,
    Body(Nothing {}): Body<Nothing>,
) -> Result<Answer<Nothing>> {
    community.check_game(Grudgeball::ID)?;
    player_comments::share(&community, reddit(&community)?, &caller).await?;
    Ok(ok(Nothing {}))
}

/// Comments a name as the player, and gives it to an object that they planted. Reddit only.
///
/// Refuses with `UNKNOWN_OBJECT`, `BAD_NAME`, `CONTESTED` or `NOT_POSTED`.
#[utoipa::path(post, path = "/api/reddit/name", request_body = NameRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn name(
    State(community): State<Community>,
    caller: Caller,
    Body(request): Body<NameRequest>,
) -> Result<Answer<Nothing>> {
    community.check_game(Grudgeball::ID)?;
    names::give(&community, reddit(&community)?, &caller, &request).await?;
    Ok(ok(Nothing {}))
}

/// Joins the subreddit, or turns flair or reminders on or off. With no field, it only brings the
/// player's flair up to date. Reddit only.
#[utoipa::path(post, path = "/api/reddit/perks", request_body = PerksRequest,
    responses((status = OK, body = Answer<Perks>)))]
pub(super) async fn change_perks(
    State(community): State<Community>,
    caller: Caller,
    Body(request): Body<PerksRequest>,
) -> Result<Answer<Perks>> {
    perks::change(&community, reddit(&community)?, &caller, request).await.map(ok)
}
