//! Feuds, graves, careers and the digest.

use axum::extract::State;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::BoardId;
use grudgeball_core::grudgeball::wire::{
    Applause, CareerAnswer, DigestAnswer, Feuds, Graves, MuteRequest, ObjectRequest, PrivacyRequest,
};
use grudgeball_platform::http::{Answer, Body, Nothing, Query, ok};
use grudgeball_platform::{Caller, Community, Result};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::grudgeball::{applause, digest, feuds, ledgers, victims};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct GravesQuery {
    /// Today's first by default.
    #[param(inline)]
    board: Option<BoardId>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct DigestQuery {
    /// Yesterday by default.
    #[param(inline)]
    day: Option<Day>,
}

/// The player's score against each of their latest rivals.
#[utoipa::path(get, path = "/api/feuds", responses((status = OK, body = Answer<Feuds>)))]
pub(super) async fn list_feuds(
    State(community): State<Community>,
    caller: Caller,
) -> Result<Answer<Feuds>> {
    feuds::show(&community, &caller).await.map(ok)
}

/// Mutes a feud, or takes that back.
///
/// Refuses with `UNKNOWN_PLAYER`.
#[utoipa::path(post, path = "/api/feuds/mute", request_body = MuteRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn mute(
    State(community): State<Community>,
    caller: Caller,
    Body(request): Body<MuteRequest>,
) -> Result<Answer<Nothing>> {
    feuds::mute(&community, &caller, &request).await?;
    Ok(ok(Nothing {}))
}

/// Chooses whether the player is named as a victim.
#[utoipa::path(post, path = "/api/me/privacy", request_body = PrivacyRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn privacy(
    State(community): State<Community>,
    caller: Caller,
    Body(PrivacyRequest { unnamed }): Body<PrivacyRequest>,
) -> Result<Answer<Nothing>> {
    let choose = ledgers::edit(&community, &caller, |ledger| {
        ledger.is_unnamed = unnamed;
        Ok(())
    });
    choose.await?;
    Ok(ok(Nothing {}))
}

/// What the player's days add up to.
#[utoipa::path(get, path = "/api/career", responses((status = OK, body = Answer<CareerAnswer>)))]
pub(super) async fn career(
    State(community): State<Community>,
    caller: Caller,
) -> Result<Answer<CareerAnswer>> {
    Ok(ok(CareerAnswer { career: ledgers::career(&community, &caller).await? }))
}

/// Where a board's players died.
#[utoipa::path(get, path = "/api/graves", params(GravesQuery),
    responses((status = OK, body = Answer<Graves>)))]
pub(super) async fn graves(
    State(community): State<Community>,
    caller: Option<Caller>,
    Query(GravesQuery { board }): Query<GravesQuery>,
) -> Result<Answer<Graves>> {
    victims::graves(&community, caller.as_ref(), board).await.map(ok)
}

/// Applauds the name of another player's object. Sent again, it changes nothing.
///
/// Refuses with `UNKNOWN_OBJECT`, with `MARBLES_REMAIN` before the day's first drop, and with
/// `ALREADY_PLACED` after the day's fifth.
#[utoipa::path(post, path = "/api/applaud", request_body = ObjectRequest,
    responses((status = OK, body = Answer<Applause>)))]
pub(super) async fn applaud(
    State(community): State<Community>,
    caller: Caller,
    Body(ObjectRequest { object_id }): Body<ObjectRequest>,
) -> Result<Answer<Applause>> {
    Ok(ok(Applause { applause: applause::applaud(&community, &caller, &object_id).await? }))
}

/// A day in a few lines.
///
/// Refuses with `UNKNOWN_BOARD` a day that is to come or over 30 days past.
#[utoipa::path(get, path = "/api/digest", params(DigestQuery),
    responses((status = OK, body = Answer<DigestAnswer>)))]
pub(super) async fn show_digest(
    State(community): State<Community>,
    Query(DigestQuery { day }): Query<DigestQuery>,
) -> Result<Answer<DigestAnswer>> {
    Ok(ok(DigestAnswer { digest: digest::of(&community, day).await? }))
}
