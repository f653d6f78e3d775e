//! The path of one request.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{CONNECTION, X_CONTENT_TYPE_OPTIONS};
use axum::http::request::Parts;
use axum::middleware::map_response_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use grudgeball_catacombs::Catacombs;
use grudgeball_platform::Refusal;
use grudgeball_platform::limits::Network;
use grudgeball_platform::self_host::{Https, SelfHost};
use tower::ServiceExt;
use tracing::Level;

use super::client::Client;
use super::limits::RateLimiter;
use super::slots::{CountedAddress, Slot};
use super::{assets, digest, first_screen, icons, stand_ins};
use crate::background;
use crate::flags::ServeFlags;
use crate::metrics::{Metrics, Route};

/// Covers the request's body and the work, but not the answer's body: a live stream outlasts it.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

/// The pages and the API.
#[derive(Clone)]
pub(crate) struct App {
    router: Router,
    trust_proxy: bool,
    /// `None` if the limits by address are off.
    limiter: Option<Arc<RateLimiter>>,
    pub(super) metrics: Arc<Metrics>,
}

impl App {
    pub(crate) fn new(
        host: &SelfHost,
        catacombs: &Catacombs,
        flags: &ServeFlags,
        metrics: Arc<Metrics>,
    ) -> Self {
        let catacombs = catacombs.clone();
        // Catacombs counts its own connections.
        let socket = get(async move |Extension(client): Extension<Client>, request: Request| {
            // The conversation stays on the threads that accept it.
            let upgrade = async move { catacombs.upgrade(client.address, request).await };
            background::handle().spawn(upgrade).await.map_err(|_| Refusal::unavailable())
        });
        let scrape = get({
            let host = host.clone();
            let metrics = metrics.clone();
            async move |request: Parts| {
                let community = host.community();
                community.host().moderator(&request).await.map(|_| metrics.scrape(community.game()))
            }
        });
        let api = host
            .router(grudgeball_server::reddit::routes())
            .route("/catacombs/socket", socket)
            .route("/metrics", scrape);
        let pages = assets::router()
            .merge(icons::router())
            .merge(first_screen::router(host, flags.public_url.clone()));
        let pages = pages.merge(digest::router(host.community(), flags.public_url.clone()));
        let router = host
            .guard(api.merge(pages), |path| assets::is_public(path) || icons::is_icon(path))
            .layer(map_response_with_state(host.community().clone(), stand_ins::replace));
        let limiter = (!flags.no_rate_limit).then(|| RateLimiter::new(host.community().limits()));
        Self { limiter, ..Self::from_router(router, flags.trust_proxy, metrics) }
    }

    pub(super) fn from_router(router: Router, trust_proxy: bool, metrics: Arc<Metrics>) -> Self {
        // This turns handlers into services now, which would otherwise happen on every request.
        Self { router: router.with_state(()), trust_proxy, limiter: None, metrics }
    }

    pub(super) fn counted_address(&self) -> CountedAddress {
        match self.limiter {
            None => CountedAddress::Nobody,
            Some(_) if self.trust_proxy => CountedAddress::Client,
            Some(_) => CountedAddress::Peer,
        }
    }

    pub(super) async fn answer(self, peer: IpAddr, slot: &Slot, mut request: Request) -> Response {
        let client = Client::new(peer, self.trust_proxy.then(|| request.headers()));
        request.extensions_mut().insert(client);
        request.extensions_mut().insert(client.network());
        if client.https {
            request.extensions_mut().insert(Https);
        }
        let logged = tracing::enabled!(Level::DEBUG)
            .then(|| (request.method().clone(), request.uri().clone()));

        let route = Route::of(request.uri().path());
        let started = Instant::now();
        let routed = self.route(client.network(), slot, request);
        let answer = tokio::time::timeout(REQUEST_TIMEOUT, routed).await;
        let mut response = answer.map_err(|_| Refusal::unavailable()).into_response();
        response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        self.metrics.count(route, response.status(), started.elapsed());

        if let Some((method, uri)) = logged {
            let status = response.status().as_u16();
            tracing::debug!(client = %client.address, %method, path = uri.path(), status);
        }
        response
    }

    async fn route(&self, network: Network, slot: &Slot, request: Request) -> Response {
        // At once, because behind a proxy a connection that waited here would count for nobody.
        if let Err(refusal) = slot.admit(network, request.uri().path()) {
            return ([(CONNECTION, "close")], refusal).into_response();
        }
        let admitted = match &self.limiter {
            Some(limiter) => limiter.admit(network, request).await,
            None => Ok(request),
        };
        let response = match admitted {
            Ok(request) => self.router.clone().oneshot(request).await.into_response(),
            Err(refusal) => refusal.into_response(),
        };
        match &self.limiter {
            Some(limiter) => limiter.release(network, response).await,
            None => response,
        }
    }
}
