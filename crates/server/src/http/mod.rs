//! Every route. Each parses, calls one service and answers.

mod answer;
mod extract;
mod routes;
mod upload;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::response::IntoResponse;
use axum::routing::{any, get};
use axum::{Json, Router};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(crate) use self::answer::Prepared;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::extract::Moderator;
pub(crate) use self::routes::reddit::menus::toast_refusal;
use self::routes::{crawler, drops, moderation, operation, planting, session, standings};
use crate::Community;

/// The longest honest body, a run with its whole claim, has about 3 KB.
const MAX_BODY_BYTES: usize = 64 * 1024;

/// `/api/*`, `/internal/*`, `/healthz` and `/readyz`.
pub fn router() -> Router<Community> {
    router_with(OpenApiRouter::new())
}

/// The same, with routes that only one host has.
pub(crate) fn router_with(own: OpenApiRouter<Community>) -> Router<Community> {
    let (router, description) = own
        .routes(routes!(session::start))
        .routes(routes!(session::me))
        .routes(routes!(session::link))
        .routes(routes!(session::adopt))
        .routes(routes!(session::delete))
        .routes(routes!(drops::board))
        .routes(routes!(drops::open))
        .routes(routes!(drops::settle))
        .routes(routes!(planting::placement))
        .routes(routes!(planting::place))
        .routes(routes!(planting::back))
        .routes(routes!(planting::flag))
        .routes(routes!(planting::unname))
        .routes(routes!(standings::report))
        .routes(routes!(standings::report_seen))
        .routes(routes!(standings::leaderboards))
        .routes(routes!(moderation::me))
        .routes(routes!(moderation::shadow_list))
        .routes(routes!(moderation::restore))
        .routes(routes!(moderation::flagged))
        .routes(routes!(moderation::rule))
        .routes(routes!(moderation::objects))
        .routes(routes!(moderation::purge))
        .routes(routes!(moderation::undo_purge))
        .routes(routes!(moderation::ban_list))
        .routes(routes!(moderation::ban))
        .routes(routes!(moderation::unban))
        .routes(routes!(moderation::log))
        .routes(routes!(moderation::seed_demo))
        .routes(routes!(crawler::submit_thread))
        .routes(routes!(crawler::show_thread))
        .routes(routes!(crawler::samples))
        .routes(routes!(crawler::progress))
        .routes(routes!(crawler::start_run))
        .routes(routes!(crawler::settle_floor))
        .routes(routes!(crawler::buy_upgrade))
        .routes(routes!(crawler::thread_ladder))
        .routes(routes!(operation::compile))
        .routes(routes!(operation::accrete))
        .routes(routes!(operation::health))
        .routes(routes!(operation::readiness))
        .merge(routes::reddit::routes())
        .split_for_parts();

    let description = Arc::new(routes::describe(description));
    router
        .route("/api/openapi.json", get(async move || Json(&*description).into_response()))
        .route("/api/", any(routes::unknown))
        .route("/api/{*unknown}", any(routes::unknown))
        .route("/internal/{*unknown}", any(routes::unknown))
        .method_not_allowed_fallback(routes::wrong_method)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}
