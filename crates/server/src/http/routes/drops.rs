//! The board, and dropping marbles through it.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::Revision;
use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::wire::{
    BoardAnswer, DropAnswer, DropRequest, ResultAnswer, ResultRequest,
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::session::sign_in;
use crate::grudgeball::{boards, drops};
use crate::http::answer::{Answer, ok};
use crate::http::extract::{Body, Query};
use crate::refusal::Result;
use crate::{Caller, Community};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct BoardQuery {
    /// Today by default.
    #[param(inline)]
    day: Option<Day>,
    /// By default the one that is live, or the last of a past day.
    #[param(inline)]
    revision: Option<Revision>,
}

/// A board with its live objects. It may lag by a second.
///
/// Refuses with `UNKNOWN_BOARD`.
#[utoipa::path(get, path = "/api/board", params(BoardQuery),
    responses((status = OK, body = Answer<BoardAnswer>)))]
pub(crate) async fn board(
    State(community): State<Community>,
    Query(BoardQuery { day, revision }): Query<BoardQuery>,
    headers: HeaderMap,
) -> Result<Response> {
    Ok(boards::show(&community, day, revision).await?.respond(&headers))
}

/// Spends a marble and deals its spin.
///
/// Refuses with `DAY_OVER`, `STALE_RULES` or `NO_MARBLES`.
#[utoipa::path(post, path = "/api/drop", request_body = DropRequest,
    responses((status = OK, body = Answer<DropAnswer>)))]
pub(crate) async fn open(
    State(community): State<Community>,
    caller: Caller,
    head: Parts,
    Body(request): Body<DropRequest>,
) -> Result<impl IntoResponse> {
    let answer = drops::open(&community, &caller, &request).await?;
    let is_first_today = answer.marbles_left == MARBLES - 1;
    Ok((is_first_today.then(|| sign_in(&community, &caller.id, &head)), ok(answer)))
}

/// Ends a run, which the server replays.
///
/// Refuses with `UNKNOWN_RUN`.
#[utoipa::path(post, path = "/api/drop-result", request_body = ResultRequest,
    responses((status = OK, body = Answer<ResultAnswer>)))]
pub(crate) async fn settle(
    State(community): State<Community>,
    caller: Caller,
    Body(request): Body<ResultRequest>,
) -> Result<Answer<ResultAnswer>> {
    drops::settle(&community, &caller, request).await.map(ok)
}
