//! Tomorrow's board, and the objects of any day.

use axum::Extension;
use axum::extract::State;
use axum::response::IntoResponse;
use grudgeball_core::grudgeball::BoardId;
use grudgeball_core::grudgeball::wire::{
    ObjectAnswer, ObjectRequest, PlaceAnswer, PlaceRequest, Placement,
};
use grudgeball_platform::http::{Answer, Body, Nothing, Query, ok};
use grudgeball_platform::{Caller, Community, Result};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::grudgeball::live::News;
use crate::grudgeball::{backing, flags, planting, tomorrow};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PlacementQuery {
    /// The board that the player was last shown, to go on showing it while it has room.
    #[param(inline)]
    board: Option<BoardId>,
}

/// The board of tomorrow's on which the player plants, with exactly the cells that would be
/// accepted.
#[utoipa::path(get, path = "/api/placement", params(PlacementQuery),
    responses((status = OK, body = Answer<Placement>)))]
pub(super) async fn placement(
    State(community): State<Community>,
    caller: Option<Caller>,
    Query(PlacementQuery { board }): Query<PlacementQuery>,
) -> Result<Answer<Placement>> {
    tomorrow::show(&community, caller.as_ref(), board).await.map(ok)
}

/// Plants an object in one of tomorrow's boards, with the day's stake or on the house's loan.
///
/// Refuses with the first that applies of `DAY_OVER`, `ALREADY_PLACED`, `MARBLES_REMAIN`, `NO_LOAN`,
/// `BAD_TYPE`, `BAD_NAME`, `UNKNOWN_BOARD`, `ILLEGAL_CELL`, `CELL_TAKEN`, `BOARD_FULL`, `BAND_FULL`,
/// `UNSOLVABLE` and `CONTESTED`.
#[utoipa::path(post, path = "/api/place", request_body = PlaceRequest,
    responses((status = OK, body = Answer<PlaceAnswer>)))]
pub(super) async fn place(
    State(community): State<Community>,
    caller: Caller,
    Body(request): Body<PlaceRequest>,
) -> Result<impl IntoResponse> {
    let answer = planting::plant(&community, &caller, &request).await?;
    let news = News::Arrival(BoardId::first(answer.object.id.day().previous()));
    Ok((answer.live_today.then_some(Extension(news)), ok(answer)))
}

/// Uses the day's stake to back an object of tomorrow's board.
///
/// Refuses with `ALREADY_PLACED`, `MARBLES_REMAIN` or `UNKNOWN_OBJECT`.
#[utoipa::path(post, path = "/api/back", request_body = ObjectRequest,
    responses((status = OK, body = Answer<ObjectAnswer>)))]
pub(super) async fn back(
    State(community): State<Community>,
    caller: Caller,
    Body(ObjectRequest { object_id }): Body<ObjectRequest>,
) -> Result<Answer<ObjectAnswer>> {
    Ok(ok(ObjectAnswer { object: backing::back(&community, &caller, &object_id).await? }))
}

/// Asks the moderators to look at a name. Three players who have dropped today hide it.
///
/// Refuses with `UNKNOWN_OBJECT`.
#[utoipa::path(post, path = "/api/flag", request_body = ObjectRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn flag(
    State(community): State<Community>,
    caller: Caller,
    Body(ObjectRequest { object_id }): Body<ObjectRequest>,
) -> Result<Answer<Nothing>> {
    flags::flag(&community, &caller, &object_id).await?;
    Ok(ok(Nothing {}))
}

/// Deletes the name that the player typed for an object of theirs. It gets a generated one.
///
/// Refuses with `UNKNOWN_OBJECT`.
#[utoipa::path(post, path = "/api/unname", request_body = ObjectRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn unname(
    State(community): State<Community>,
    caller: Caller,
    Body(ObjectRequest { object_id }): Body<ObjectRequest>,
) -> Result<Answer<Nothing>> {
    flags::unname(&community, &caller.id, &object_id).await?;
    Ok(ok(Nothing {}))
}
