//! The board, and dropping marbles through it.

use axum::Extension;
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::IntoResponse;
use grudgeball_core::Day;
use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::wire::{
    BoardAnswer, DropAnswer, DropRequest, ResultAnswer, ResultRequest,
};
use grudgeball_core::grudgeball::{BoardId, Revision};
use grudgeball_platform::http::{Answer, Body, Prepared, Query, TakesGzip, ok};
use grudgeball_platform::{Caller, Community, Result};
use serde::Deserialize;
use utoipa::IntoParams;

use super::session::sign_in;
use crate::grudgeball::live::News;
use crate::grudgeball::{boards, drops, results};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct BoardQuery {
    /// Which board or lower floor. Without it, the one that `revision` names, or the first of `day`.
    #[param(inline)]
    id: Option<BoardId>,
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
pub(super) async fn board(
    State(community): State<Community>,
    Query(BoardQuery { id, day, revision }): Query<BoardQuery>,
    gzip: TakesGzip,
) -> Result<Prepared> {
    let named = revision.map(|it| it.board(day.unwrap_or_else(|| community.now().day)));
    let id = id.or(named).or(day.map(BoardId::first));
    boards::show(&community, id, revision, gzip).await
}

/// Spends a marble, or with `after` lets one that got home fall on, and deals its spin.
///
/// Refuses with `DAY_OVER`, `STALE_RULES` or `NO_MARBLES`, and with `after` also `UNKNOWN_RUN` or
/// `NO_DESCENT`.
#[utoipa::path(post, path = "/api/drop", request_body = DropRequest,
    responses((status = OK, body = Answer<DropAnswer>)))]
pub(super) async fn open(
    State(community): State<Community>,
    caller: Caller,
    head: Parts,
    Body(request): Body<DropRequest>,
) -> Result<impl IntoResponse> {
    let answer = drops::open(&community, &caller, &request).await?;
    let is_first_today = answer.floor == 1 && answer.marbles_left == MARBLES - 1;
    Ok((is_first_today.then(|| sign_in(&community, &caller.id, &head)), ok(answer)))
}

/// Ends a run, which the server replays.
///
/// Refuses with `UNKNOWN_RUN`.
#[utoipa::path(post, path = "/api/drop-result", request_body = ResultRequest,
    responses((status = OK, body = Answer<ResultAnswer>)))]
pub(super) async fn settle(
    State(community): State<Community>,
    caller: Caller,
    Body(request): Body<ResultRequest>,
) -> Result<impl IntoResponse> {
    let (answer, board) = results::settle(&community, &caller, request).await?;
    Ok(((!board.is_floor()).then_some(Extension(News::Landing(board))), ok(answer)))
}
