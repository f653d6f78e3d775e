//! What Prometheus scrapes at `/metrics`. `docs/hosting.md` lists the series.

mod store;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use grudgeball_server::grudgeball::Grudgeball;
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;

pub(crate) use self::store::MeteredStore;

/// A request counts under the first of these that its path starts with. A label made from the path
/// itself would let anyone add series without end.
const ROUTES: [&str; 13] = [
    "/api/board",
    "/api/me",
    "/api/drop-result",
    "/api/drop",
    "/api/placement",
    "/api/place",
    "/api/session",
    "/api/leaderboards",
    "/api/crawler/",
    "/api/mod/",
    "/api/",
    "/healthz",
    "/",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EncodeLabelSet)]
pub(crate) struct Route {
    route: &'static str,
}

impl Route {
    pub(crate) fn of(path: &str) -> Self {
        Self { route: ROUTES.into_iter().find(|start| path.starts_with(start)).unwrap_or("/") }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    route: &'static str,
    status: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct StoreCall {
    call: &'static str,
}

type Histograms<Label> = Family<Label, Histogram, fn() -> Histogram>;

pub(crate) struct Metrics {
    requests: Family<Outcome, Counter>,
    durations: Histograms<Route>,
    pub(crate) connections: Gauge,
    store_durations: Histograms<StoreCall>,
    store_failures: Counter,
    conflicts: Counter,
    /// In seconds from the epoch.
    pub(crate) jobs_ran_at: Gauge,
}

impl Metrics {
    pub(crate) fn new() -> Arc<Self> {
        // From a quarter of a millisecond to four seconds.
        let histogram: fn() -> _ = || Histogram::new(exponential_buckets(0.000_25, 4.0, 8));
        Arc::new(Self {
            requests: Family::default(),
            durations: Family::new_with_constructor(histogram),
            connections: Gauge::default(),
            store_durations: Family::new_with_constructor(histogram),
            store_failures: Counter::default(),
            conflicts: Counter::default(),
            jobs_ran_at: Gauge::default(),
        })
    }

    pub(crate) fn count(&self, route: Route, status: StatusCode, took: Duration) {
        self.requests.get_or_create(&Outcome { route: route.route, status: status.as_u16() }).inc();
        self.durations.get_or_create(&route).observe(took.as_secs_f64());
    }

    pub(crate) fn scrape(&self, game: &Grudgeball) -> Response {
        let mut registry = Registry::with_prefix("grudgeball");
        let version = Info::new([("version", env!("CARGO_PKG_VERSION"))]);
        registry.register("build", "The running binary", version);
        registry.register("requests", "Answers, by route and status", self.requests.clone());
        registry.register("request_seconds", "Time to an answer's head", self.durations.clone());
        registry.register("connections", "Open HTTP connections", self.connections.clone());
        let drops = ConstCounter::new(game.drops.load(Ordering::Relaxed));
        registry.register("drops", "Runs settled, on any floor", drops);
        let plantings = ConstCounter::new(game.plantings.load(Ordering::Relaxed));
        registry.register("plantings", "Objects planted", plantings);
        registry.register("store_seconds", "Time for a call", self.store_durations.clone());
        registry.register("store_failures", "Calls that failed", self.store_failures.clone());
        registry.register("conflicts", "Commits that met a conflict", self.conflicts.clone());
        let jobs = self.jobs_ran_at.clone();
        registry.register("jobs_last_run_seconds", "When the hourly jobs last ended well", jobs);

        let mut body = String::new();
        text::encode(&mut body, &registry).expect("writing to memory cannot fail");
        let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
        ([(CONTENT_TYPE, media_type)], body).into_response()
    }
}
