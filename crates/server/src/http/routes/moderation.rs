//! What only moderators can do.

use axum::extract::State;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{
    self, BanRequest, Bans, Code, Dossiers, Log, ObjectRequest, PurgeAnswer, PurgeRequest,
    RestoreRequest, RulingRequest, SeedRequest, ShadowList,
};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::grudgeball::demo::{self, Over};
use crate::grudgeball::{dossiers, flags, purges, shadow};
use crate::http::answer::{Answer, Nothing, ok};
use crate::http::extract::{Body, Moderator, Query};
use crate::players::bans;
use crate::refusal::Result;
use crate::{Community, Refusal, journal};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ShadowQuery {
    /// Today by default.
    #[param(inline)]
    day: Option<Day>,
}

/// Who is moderating. The page for moderators asks this first.
#[utoipa::path(get, path = "/api/mod/me",
    responses((status = OK, body = Answer<wire::Moderator>)))]
pub(crate) async fn me(
    State(community): State<Community>,
    Moderator(name): Moderator,
) -> Answer<wire::Moderator> {
    ok(wire::Moderator { name, day: community.now().day })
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
    shadow::restore(&community, &moderator, &request).await?;
    Ok(ok(Nothing {}))
}

/// The objects of the last 30 days and of tomorrow whose names have been flagged.
#[utoipa::path(get, path = "/api/mod/flags", responses((status = OK, body = Answer<Dossiers>)))]
pub(crate) async fn flagged(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Answer<Dossiers>> {
    Ok(ok(dossiers::flagged(&community).await?))
}

/// Keeps or hides an object's name.
///
/// Refuses with `UNKNOWN_OBJECT`.
#[utoipa::path(post, path = "/api/mod/name", request_body = RulingRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn rule(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(RulingRequest { object_id, ruling }): Body<RulingRequest>,
) -> Result<Answer<Nothing>> {
    flags::rule(&community, &moderator, &object_id, ruling).await?;
    Ok(ok(Nothing {}))
}

/// Every object of today and tomorrow, purged ones too.
#[utoipa::path(get, path = "/api/mod/objects", responses((status = OK, body = Answer<Dossiers>)))]
pub(crate) async fn objects(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Answer<Dossiers>> {
    Ok(ok(dossiers::current(&community).await?))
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
    let purged = purges::purge(&community, &moderator, &target).await?;
    Ok(ok(PurgeAnswer { purged }))
}

/// Puts a purged object back.
///
/// Refuses with `UNKNOWN_OBJECT`, or if it no longer fits `CELL_TAKEN`, `BAND_FULL` or
/// `UNSOLVABLE`.
#[utoipa::path(post, path = "/api/mod/undo-purge", request_body = ObjectRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn undo_purge(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(ObjectRequest { object_id }): Body<ObjectRequest>,
) -> Result<Answer<Nothing>> {
    purges::undo(&community, &moderator, &object_id).await?;
    Ok(ok(Nothing {}))
}

/// Everyone who is banned.
#[utoipa::path(get, path = "/api/mod/bans", responses((status = OK, body = Answer<Bans>)))]
pub(crate) async fn ban_list(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Answer<Bans>> {
    Ok(ok(bans::list(&community).await?))
}

/// Stops a player from playing, and takes their names off the boards and ladders.
///
/// Refuses with `UNKNOWN_PLAYER`.
#[utoipa::path(post, path = "/api/mod/ban", request_body = BanRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn ban(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(BanRequest { target }): Body<BanRequest>,
) -> Result<Answer<Nothing>> {
    bans::set(&community, &moderator, &target, true).await?;
    Ok(ok(Nothing {}))
}

/// Lifts a ban, and puts back what it took off.
///
/// Refuses with `UNKNOWN_PLAYER`.
#[utoipa::path(post, path = "/api/mod/unban", request_body = BanRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn unban(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(BanRequest { target }): Body<BanRequest>,
) -> Result<Answer<Nothing>> {
    bans::set(&community, &moderator, &target, false).await?;
    Ok(ok(Nothing {}))
}

/// What moderators have done.
#[utoipa::path(get, path = "/api/mod/log", responses((status = OK, body = Answer<Log>)))]
pub(crate) async fn log(State(community): State<Community>, _: Moderator) -> Result<Answer<Log>> {
    Ok(ok(journal::show(&community).await?))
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
    let over = if replace { Over::Anything } else { Over::Unplayed };
    if !demo::seed(&community, over, Some(&moderator)).await? {
        let message = "Players have built or played today's board. Confirm to replace it for good.";
        return Err(Refusal::new(Code::RealBoard, message));
    }
    Ok(ok(Nothing {}))
}
