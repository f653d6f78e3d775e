//! The pages that a browser gets in place of the one that it asked for.

use std::convert::Infallible;

use axum::extract::{FromRequestParts, State};
use axum::http::StatusCode;
use axum::http::header::{ACCEPT, CACHE_CONTROL, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::response::{Html, IntoResponse, Response};
use grudgeball_core::wire::Code;
use grudgeball_platform::{Community, Refusal};

use super::assets::{self, CONTENT_SECURITY_POLICY, INLINE_STYLE_POLICY};

/// Every request passes through here, and to extract its `HeaderMap` would copy all its headers.
pub(super) struct WantsPage(bool);

impl<S: Sync> FromRequestParts<S> for WantsPage {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let accepted = request.headers.get(ACCEPT).and_then(|types| types.to_str().ok());
        Ok(Self(accepted.is_some_and(|types| types.contains("text/html"))))
    }
}

/// Asks a stranger for the invitation code, and leads home from an address that no route has or
/// whose game is off. The API's own refusals pass.
pub(super) async fn replace(
    State(community): State<Community>,
    WantsPage(wants_page): WantsPage,
    response: Response,
) -> Response {
    let is_bare = !response.headers().contains_key(CONTENT_TYPE);
    match response.extensions().get::<Refusal>().map(Refusal::code) {
        Some(Code::NotInvited) if wants_page => invitation(),
        Some(Code::GameOff) if wants_page => not_found(&community),
        None if is_bare && response.status() == StatusCode::NOT_FOUND => not_found(&community),
        _ => response,
    }
}

fn invitation() -> Response {
    page(StatusCode::FORBIDDEN, assets::text("invitation.html"), CONTENT_SECURITY_POLICY)
}

fn not_found(community: &Community) -> Response {
    let settings = community.settings();
    let off = community.games().iter().map(|game| game.id()).filter(|id| !settings.is_on(id));
    let dead_links = Vec::from_iter(off.map(|id| format!(r#"href="/{id}""#)));
    let lines = include_str!("not_found.html").split_inclusive('\n');
    let html = lines.filter(|line| !dead_links.iter().any(|link| line.contains(link))).collect();
    page(StatusCode::NOT_FOUND, html, INLINE_STYLE_POLICY)
}

fn page(status: StatusCode, html: String, policy: &'static str) -> Response {
    let mut page = (status, [(CACHE_CONTROL, "no-store")], Html(html)).into_response();
    assets::add_security_headers(&mut page, policy);
    page
}
