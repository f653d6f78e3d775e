//! What only moderators can do.

use axum::extract::State;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{
    Dossiers, Figures, ObjectRequest, PurgeAnswer, PurgeRequest, RestoreRequest, RulingRequest,
    SeedRequest, ShadowList,
};
use grudgeball_core::wire::Code;
use grudgeball_platform::http::{Answer, Body, Moderator, Nothing, Query, ok};
use grudgeball_platform::{Community, Refusal, Result};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::grudgeball::demo::{self, Over};
use crate::grudgeball::{dossiers, figures, flags, purges, shadow};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ShadowQuery {
    /// Today by default.
    #[param(inline)]
    day: Option<Day>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PageQuery {
    /// Which part of a big community's boards, from 0.
    #[serde(default)]
    page: usize,
}

/// Who played and who came back, in the last 30 days.
#[utoipa::path(get, path = "/api/mod/figures", responses((status = OK, body = Answer<Figures>)))]
pub(super) async fn show_figures(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Answer<Figures>> {
    Ok(ok(figures::show(&community).await?))
}

/// The newest 200 of a day's shadowed runs.
#[utoipa::path(get, path = "/api/mod/shadow", params(ShadowQuery),
    responses((status = OK, body = Answer<ShadowList>)))]
pub(super) async fn shadow_list(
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
pub(super) async fn restore(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(request): Body<RestoreRequest>,
) -> Result<Answer<Nothing>> {
    shadow::restore(&community, &moderator, &request).await?;
    Ok(ok(Nothing {}))
}

/// The objects of the last 30 days and of tomorrow whose names have been flagged.
#[utoipa::path(get, path = "/api/mod/flags", params(PageQuery),
    responses((status = OK, body = Answer<Dossiers>)))]
pub(super) async fn flagged(
    State(community): State<Community>,
    _: Moderator,
    Query(PageQuery { page }): Query<PageQuery>,
) -> Result<Answer<Dossiers>> {
    Ok(ok(dossiers::flagged(&community, page).await?))
}

/// Keeps or hides an object's name.
///
/// Refuses with `UNKNOWN_OBJECT`.
#[utoipa::path(post, path = "/api/mod/name", request_body = RulingRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn rule(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(RulingRequest { object_id, ruling }): Body<RulingRequest>,
) -> Result<Answer<Nothing>> {
    flags::rule(&community, &moderator, &object_id, ruling).await?;
    Ok(ok(Nothing {}))
}

/// Every object of today and tomorrow, purged ones too.
#[utoipa::path(get, path = "/api/mod/objects", params(PageQuery),
    responses((status = OK, body = Answer<Dossiers>)))]
pub(super) async fn objects(
    State(community): State<Community>,
    _: Moderator,
    Query(PageQuery { page }): Query<PageQuery>,
) -> Result<Answer<Dossiers>> {
    Ok(ok(dossiers::current(&community, page).await?))
}

/// Takes objects off today's boards and out of tomorrow's queues, by id or by name.
///
/// Refuses with `UNKNOWN_OBJECT`.
#[utoipa::path(post, path = "/api/mod/purge", request_body = PurgeRequest,
    responses((status = OK, body = Answer<PurgeAnswer>)))]
pub(super) async fn purge(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(PurgeRequest { target }): Body<PurgeRequest>,
) -> Result<Answer<PurgeAnswer>> {
    let purged = purges::purge(&community, &moderator, &target).await?;
    Ok(ok(PurgeAnswer { purged }))
}

/// Puts a purged object back.
///
/// Refuses with `UNKNOWN_OBJECT`, or if it no longer fits `CELL_TAKEN`, `BAND_FULL` or
/// `UNSOLVABLE`.
#[utoipa::path(post, path = "/api/mod/undo-purge", request_body = ObjectRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn undo_purge(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(ObjectRequest { object_id }): Body<ObjectRequest>,
) -> Result<Answer<Nothing>> {
    purges::undo(&community, &moderator, &object_id).await?;
    Ok(ok(Nothing {}))
}

/// Makes today the demo day.
///
/// Refuses with `REAL_BOARD` if players have planted or dropped on it, unless `replace` is set.
#[utoipa::path(post, path = "/api/mod/seed-demo", request_body = SeedRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn seed_demo(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(SeedRequest { replace }): Body<SeedRequest>,
) -> Result<Answer<Nothing>> {
    let over = if replace { Over::Anything } else { Over::Unplayed };
    if !demo::seed(&community, over, Some(&moderator)).await? {
        let message = "Players have built or played today's board. Confirm to replace it for good.";
        return Err(Refusal::new(Code::RealBoard, message));
    }
    Ok(ok(Nothing {}))
}
