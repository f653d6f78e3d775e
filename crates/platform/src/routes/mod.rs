//! The routes that belong to no game, and the router that joins them to the games' own.

mod accounts;
mod description;
mod moderation;
mod operation;
mod settings;

use axum::Router;
use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{any, get};
use grudgeball_core::wire::Code;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::{Community, Games, Refusal};

/// `/api/*`, `/internal/*`, `/healthz` and `/readyz`, with the games' routes and the host's `own`.
pub fn router(games: &Games, own: OpenApiRouter<Community>) -> Router<Community> {
    let shared = own
        .routes(routes!(accounts::delete))
        .routes(routes!(accounts::link))
        .routes(routes!(accounts::link_owner))
        .routes(routes!(moderation::flag))
        .routes(routes!(moderation::me))
        .routes(routes!(moderation::list_texts))
        .routes(routes!(moderation::remove_text))
        .routes(routes!(moderation::keep_text))
        .routes(routes!(moderation::ban_list))
        .routes(routes!(moderation::ban))
        .routes(routes!(moderation::unban))
        .routes(routes!(moderation::show_log))
        .routes(routes!(settings::community))
        .routes(routes!(settings::show, settings::change))
        .routes(routes!(operation::compile))
        .routes(routes!(operation::accrete))
        .routes(routes!(operation::health))
        .routes(routes!(operation::readiness));
    let all = games.iter().fold(shared, |routes, game| routes.merge(game.routes()));
    let (router, description) = all.split_for_parts();

    // As a tree it would take many times the memory.
    let description = serde_json::to_vec(&description::describe(description));
    let description = Bytes::from(description.expect("a description is plain data"));
    let description = ([(CONTENT_TYPE, "application/json")], description);
    router
        .route("/api/openapi.json", get(async move || description))
        .route("/api/", any(unknown))
        .route("/api/{*unknown}", any(unknown))
        .route("/internal/{*unknown}", any(unknown))
        .method_not_allowed_fallback(wrong_method)
}

async fn unknown() -> Refusal {
    Refusal::new(Code::NotFound, "There is no such route. See /api/openapi.json for them all.")
}

async fn wrong_method(method: Method) -> impl IntoResponse {
    let message = format!("This route does not take {method}. See /api/openapi.json.");
    (StatusCode::METHOD_NOT_ALLOWED, Refusal::new(Code::BadRequest, message))
}
