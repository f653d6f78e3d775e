//! Every route. Each parses, calls one service and answers.

mod answer;
mod extract;
mod routes;
mod upload;

use axum::Router;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{any, get};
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

    // As a tree it would take many times the memory.
    let description = serde_json::to_vec(&routes::describe(description));
    let description = Bytes::from(description.expect("a description is plain data"));
    let description = ([(CONTENT_TYPE, "application/json")], description);
    router
        .route("/api/openapi.json", get(async move || description))
        .route("/api/", any(routes::unknown))
        .route("/api/{*unknown}", any(routes::unknown))
        .route("/internal/{*unknown}", any(routes::unknown))
        .method_not_allowed_fallback(routes::wrong_method)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}
