//! What only moderators can do.

use axum::extract::State;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{
    Code, PurgeAnswer, PurgeRequest, RestoreRequest, SeedRequest, ShadowList,
};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::grudgeball::demo::{self, Over};
use crate::grudgeball::{purges, shadow};
use crate::http::answer::{Answer, Nothing, ok};
use crate::http::extract::{Body, Moderator, Query};
use crate::refusal::Result;
use crate::{Community, Refusal};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ShadowQuery {
    /// Today by default.
    #[param(inline)]
    day: Option<Day>,
}

/// The newest 200 of a day's shadowed runs.
#[utoipa::path(get, path = "/api/mod/shadow", params(ShadowQuery),
    responses((status = OK, body = Answer<ShadowList>)))]
pub(crate) async fn shadow_list(
    State(community): State<Community>,
    _: Moderator,
    Query(ShadowQuery { day }): Query<ShadowQuery>,
) -> Result<Answer<ShadowList>> {
    shadow::list(&community, day).await.map(ok)
}

/// Makes a shadowed run count.
///
/// Refuses with `UNKNOWN_RUN`.
#[utoipa::path(post, path = "/api/mod/restore", request_body = RestoreRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn restore(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(request): Body<RestoreRequest>,
) -> Result<Answer<Nothing>> {
    shadow::restore(&community, &request).await?;
    tracing::info!(moderator, player = request.player_id, "restored a run");
    Ok(ok(Nothing {}))
}

/// Takes objects off today's board and out of tomorrow's queue, by id or by name.
///
/// Refuses with `UNKNOWN_OBJECT`.
#[utoipa::path(post, path = "/api/mod/purge", request_body = PurgeRequest,
    responses((status = OK, body = Answer<PurgeAnswer>)))]
pub(crate) async fn purge(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(PurgeRequest { target }): Body<PurgeRequest>,
) -> Result<Answer<PurgeAnswer>> {
    let purged = purges::purge(&community, &target).await?;
    tracing::info!(moderator, count = purged.len(), "purged objects");
    Ok(ok(PurgeAnswer { purged }))
}

/// Makes today the demo day.
///
/// Refuses with `REAL_BOARD` if players have planted or dropped on it, unless `replace` is set.
#[utoipa::path(post, path = "/api/mod/seed-demo", request_body = SeedRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn seed_demo(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(SeedRequest { replace }): Body<SeedRequest>,
) -> Result<Answer<Nothing>> {
    if !demo::seed(&community, if replace { Over::Anything } else { Over::Unplayed }).await? {
        let message = "Players have built or played today's board. Confirm to replace it for good.";
        return Err(Refusal::new(Code::RealBoard, message));
    }
    tracing::info!(moderator, "seeded the demo day");
    Ok(ok(Nothing {}))
}
