//! The routes that belong to no game, and the router that joins them to the games' own.

mod accounts;
mod description;
mod moderation;
mod operation;
mod settings;

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Bytes;
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{any, get};
use grudgeball_core::wire::Code;

use crate::{Community, Games, Refusal, Routes, route};

/// `/api/*`, `/internal/*`, `/healthz` and `/readyz`, with the games' routes and the host's `own`.
pub fn router(games: &Games, own: Routes) -> Router<Community> {
    let shared = own
        .with(route!(accounts::delete))
        .with(route!(accounts::link))
        .with(route!(accounts::link_owner))
        .with(route!(moderation::flag))
        .with(route!(moderation::me))
        .with(route!(moderation::list_texts))
        .with(route!(moderation::remove_text))
        .with(route!(moderation::keep_text))
        .with(route!(moderation::ban_list))
        .with(route!(moderation::ban))
        .with(route!(moderation::unban))
        .with(route!(moderation::show_log))
        .with(route!(settings::community))
        .with(route!(settings::show))
        .with(route!(settings::change))
        .with(route!(operation::compile))
        .with(route!(operation::accrete))
        .with(route!(operation::health))
        .with(route!(operation::readiness));
    let all = games.iter().fold(shared, |routes, game| routes.merge(game.routes()));
    let (router, describe) = all.split();

    // As a tree it would take many times the memory.
    let description = Arc::new(LazyLock::new(move || {
        let json = serde_json::to_vec(&description::describe(describe()));
        Bytes::from(json.expect("a description is plain data"))
    }));
    let description =
        async move || ([(CONTENT_TYPE, "application/json")], Bytes::clone(&description));
    router
        .route("/api/openapi.json", get(description))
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
