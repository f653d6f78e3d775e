//! What schedulers and load balancers call.

use axum::extract::State;

use crate::grudgeball::jobs;
use crate::http::answer::{Answer, Nothing, ok};
use crate::http::extract::Moderator;
use crate::refusal::Result;
use crate::store::Read;
use crate::{Community, keys};

/// Compiles today's board, unless that is done.
#[utoipa::path(post, path = "/internal/cron/compile",
    responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn compile(state: State<Community>, proof: Moderator) -> Result<Answer<Nothing>> {
    accrete(state, proof).await
}

/// Does what is due on the hour.
#[utoipa::path(post, path = "/internal/cron/accrete",
    responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn accrete(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Answer<Nothing>> {
    jobs::run(&community).await?;
    Ok(ok(Nothing {}))
}

/// Answers from memory.
#[utoipa::path(get, path = "/healthz", responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn health() -> Answer<Nothing> {
    ok(Nothing {})
}

/// Answers if the store does.
#[utoipa::path(get, path = "/readyz", responses((status = OK, body = Answer<Nothing>)))]
pub(crate) async fn readiness(State(community): State<Community>) -> Result<Answer<Nothing>> {
    community.read(&[Read::Get(keys::first_day())]).await?;
    Ok(ok(Nothing {}))
}
