//! Rate limits by client address. `docs/hosting.md` states them.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::header::RETRY_AFTER;
use axum::http::{self, Method};
use axum::response::{IntoResponse, Response};
use axum::routing::any_service;
use governor::middleware::NoOpMiddleware;
use grudgeball_server::{Refusal, SelfHost};
use tower::util::Either;
use tower::{Layer, ServiceExt};
use tower_governor::governor::GovernorConfigBuilder;
use tower_governor::key_extractor::KeyExtractor;
use tower_governor::{GovernorError, GovernorLayer};

use super::client::Client;

/// An address may spend `burst` at once, and earns one back each `refill`.
struct Limit {
    burst: u32,
    refill: Duration,
}

// Both leave room for a school behind one address.
const REQUESTS: Limit = Limit { burst: 600, refill: Duration::from_millis(20) };
const SIGN_UPS: Limit = Limit { burst: 60, refill: Duration::from_secs(30) };

const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

/// The host's router behind the limits.
pub(super) fn router(host: &SelfHost) -> Router {
    let unlimited = host.router().with_state::<()>(());
    let requests = REQUESTS.layer().layer(unlimited.clone());
    let sign_ups = SIGN_UPS.layer().layer(requests.clone());

    let (host, others) = (host.clone(), requests.clone());
    let session = tower::service_fn(move |request: Request| {
        let is_sign_up = request.method() == Method::POST && !host.is_signed_in(request.headers());
        let service =
            if is_sign_up { Either::Left(sign_ups.clone()) } else { Either::Right(others.clone()) };
        service.oneshot(request)
    });
    Router::new()
        // A crowd must not make a healthy server look dead.
        .route("/healthz", any_service(unlimited))
        .route_service("/api/session", session)
        .fallback_service(requests)
}

impl Limit {
    fn layer(&self) -> GovernorLayer<ByNetwork, NoOpMiddleware, Body> {
        let config = GovernorConfigBuilder::default()
            .key_extractor(ByNetwork)
            .period(self.refill)
            .burst_size(self.burst)
            .finish()
            .expect("no limit is zero");
        // Forgets the addresses whose allowance is whole again, which bounds the table.
        let limiter = Arc::downgrade(config.limiter());
        tokio::spawn(async move {
            while let Some(limiter) = limiter.upgrade() {
                limiter.retain_recent();
                limiter.shrink_to_fit();
                tokio::time::sleep(SWEEP_INTERVAL).await;
            }
        });
        GovernorLayer::new(config).error_handler(refuse)
    }
}

fn refuse(error: GovernorError) -> Response {
    match error {
        // The wait comes rounded down, and a client that obeyed that would be refused again.
        GovernorError::TooManyRequests { wait_time, .. } => {
            ([(RETRY_AFTER, wait_time + 1)], Refusal::rate_limited()).into_response()
        }
        other => other.into(),
    }
}

#[derive(Clone)]
struct ByNetwork;

impl KeyExtractor for ByNetwork {
    type Key = IpAddr;

    fn extract<T>(&self, request: &http::Request<T>) -> Result<IpAddr, GovernorError> {
        let client = request.extensions().get::<Client>();
        client.map(|client| client.network()).ok_or(GovernorError::UnableToExtractKey)
    }
}
