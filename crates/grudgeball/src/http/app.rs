//! The path of one request.

use std::net::IpAddr;
use std::time::Duration;

use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use grudgeball_server::{Https, Refusal, SelfHost};
use grudgeball_terminal::Catacombs;
use tower::ServiceExt;
use tracing::Level;

use super::client::Client;
use super::{assets, limits};
use crate::flags::ServeFlags;

/// Covers the request's body and the work, but not the answer's body: a live stream outlasts it.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

/// The pages and the API.
#[derive(Clone)]
pub(crate) struct App {
    router: Router,
    trust_proxy: bool,
}

impl App {
    pub(crate) fn new(host: &SelfHost, catacombs: &Catacombs, flags: &ServeFlags) -> Self {
        let api = if flags.no_rate_limit { host.router() } else { limits::router(host) };
        let catacombs = catacombs.clone();
        // Catacombs counts its own connections.
        let socket = get(async move |Extension(client): Extension<Client>, request: Request| {
            catacombs.upgrade(client.address, request).await
        });
        let api = api.route("/catacombs/socket", socket);
        // Files come from memory, so they count against no limit.
        Self::from_router(api.merge(assets::router()), flags.trust_proxy)
    }

    pub(super) fn from_router(router: Router, trust_proxy: bool) -> Self {
        // This turns handlers into services now, which would otherwise happen on every request.
        Self { router: router.with_state(()), trust_proxy }
    }

    pub(super) async fn answer(self, peer: IpAddr, mut request: Request) -> Response {
        let client = Client::new(peer, self.trust_proxy.then(|| request.headers()));
        request.extensions_mut().insert(client);
        if client.https {
            request.extensions_mut().insert(Https);
        }
        let logged = tracing::enabled!(Level::DEBUG)
            .then(|| (request.method().clone(), request.uri().clone()));

        let answer = tokio::time::timeout(REQUEST_TIMEOUT, self.router.oneshot(request)).await;
        let mut response = answer.map_err(|_| Refusal::unavailable()).into_response();
        response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));

        if let Some((method, uri)) = logged {
            let status = response.status().as_u16();
            tracing::debug!(client = %client.address, %method, path = uri.path(), status);
        }
        response
    }
}
