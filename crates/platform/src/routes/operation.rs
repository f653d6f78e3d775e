//! What schedulers and load balancers call.

use axum::extract::State;

use crate::http::{Answer, Internal, Nothing, ok};
use crate::{Community, Result, jobs, readiness};

/// Does what is due at the start of a day, unless that is done.
#[utoipa::path(post, path = "/internal/cron/compile",
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn compile(state: State<Community>, proof: Internal) -> Result<Answer<Nothing>> {
    accrete(state, proof).await
}

/// Does what is due on the hour.
#[utoipa::path(post, path = "/internal/cron/accrete",
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn accrete(
    State(community): State<Community>,
    _: Internal,
) -> Result<Answer<Nothing>> {
    jobs::run(&community).await?;
    Ok(ok(Nothing {}))
}

/// Answers from memory.
#[utoipa::path(get, path = "/healthz", responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn health() -> Answer<Nothing> {
    ok(Nothing {})
}

/// Answers if the store takes reads and writes. It refuses once if the store has come back empty.
#[utoipa::path(get, path = "/readyz", responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn readiness(State(community): State<Community>) -> Result<Answer<Nothing>> {
    readiness::check(&community).await?;
    Ok(ok(Nothing {}))
}
