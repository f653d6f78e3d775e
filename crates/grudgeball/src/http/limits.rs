//! What one address may ask for over time. `docs/limits.md` states the figures.
//!
//! Calls to the API are priced by the work that they take, and refused past an allowance. All
//! traffic, with files and refusals, is also paced: a refusal costs the server something too, and
//! only waiting slows a client that ignores it.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::Method;
use axum::response::Response;
use futures_util::StreamExt;
use grudgeball_platform::Refusal;
use grudgeball_platform::limits::{Allowance, Exhausted, Limits, Network, Rate};

/// In points. A school of 300 spends about 70 a second on keeping its boards fresh.
const CALLS: Rate = Rate::per_second(15_000, 150);
const BODY_BYTES_A_POINT: u64 = 4 * 1024;
/// No more is parsed on an async worker. A body that gives no length is priced as this long.
const MAX_PRICED_BODY_BYTES: u64 = 320 * 1024;

/// In bytes, either way.
const TRAFFIC: Rate = Rate::per_second(1_000_000_000, 8_000_000);
/// What handling a request, and each piece of its body, is worth in bytes.
const REQUEST_BYTES: u64 = 32_000;
const PIECE_BYTES: u64 = 1_000;
/// Only a moderator's backup is longer.
const MAX_PACED_ANSWER_BYTES: u64 = 1_000_000;

pub(super) struct RateLimiter {
    calls: Allowance<Network>,
    traffic: Allowance<Network>,
}

/// Traffic that is waiting its turn. If it is cancelled, it never took place.
struct PendingTraffic<'a> {
    traffic: &'a Allowance<Network>,
    network: Network,
    bytes: u64,
}

impl RateLimiter {
    pub(super) fn new(limits: &Limits) -> Arc<Self> {
        Arc::new(Self { calls: limits.allowance(CALLS), traffic: limits.allowance(TRAFFIC) })
    }

    /// Lets a request in once it is its turn, with a body that arrives at the network's pace.
    pub(super) async fn admit(
        self: &Arc<Self>,
        network: Network,
        request: Request,
    ) -> Result<Request, Refusal> {
        self.pace(network, REQUEST_BYTES).await;
        if let Some(points) = price(&request) {
            let spent = self.calls.spend(&network, points);
            spent.map_err(|exhausted| exhausted.refusal("requests from your address"))?;
        }
        if request.body().is_end_stream() {
            return Ok(request);
        }
        let limiter = self.clone();
        Ok(request.map(|body| {
            Body::from_stream(body.into_data_stream().then(move |piece| {
                let limiter = limiter.clone();
                async move {
                    let bytes = piece.as_ref().map_or(0, |piece| piece.len() as u64);
                    limiter.pace(network, bytes.max(PIECE_BYTES)).await;
                    piece
                }
            }))
        }))
    }

    /// Lets an answer out once it is its turn. A short one was paid for with its request.
    pub(super) async fn release(&self, network: Network, response: Response) -> Response {
        let bytes = response.body().size_hint().lower().min(MAX_PACED_ANSWER_BYTES);
        if bytes > REQUEST_BYTES {
            self.pace(network, bytes - REQUEST_BYTES).await;
        }
        response
    }

    async fn pace(&self, network: Network, bytes: u64) {
        self.traffic.charge(&network, bytes);
        if let Err(Exhausted { wait }) = self.traffic.spend(&network, 0) {
            let mut pending = PendingTraffic { traffic: &self.traffic, network, bytes };
            tokio::time::sleep(wait).await;
            pending.bytes = 0;
        }
    }
}

impl Drop for PendingTraffic<'_> {
    fn drop(&mut self) {
        self.traffic.give_back(&self.network, self.bytes);
    }
}

/// In points, each about the work of reading one record. `None` for what comes from memory and is
/// never refused: a crowd must not make a healthy server look dead.
fn price(request: &Request) -> Option<u64> {
    let path = request.uri().path();
    let query = request.uri().query();
    let is_only_an_id = |query: &str| query.starts_with("id=") && !query.contains('&');
    let points = match path {
        "/api/me/delete" => 50,
        // It is kept ready once anyone has asked for it.
        "/api/board" if query.is_some_and(is_only_an_id) => 2,
        // An earlier revision is put together for each request.
        "/api/board" if query.is_some() => 10,
        "/api/place" | "/api/back" | "/api/flag" | "/api/flag-text" | "/api/unname" => 4,
        "/api/placement" | "/api/leaderboards" | "/api/report" => 4,
        "/api/crawler/ladder" | "/api/crawler/ghost" => 4,
        "/readyz" | "/metrics" | "/catacombs/socket" => 2,
        _ if !path.starts_with("/api/") && !path.starts_with("/internal/") => return None,
        _ if request.method() == Method::POST => 2,
        _ => 1,
    };
    let body_bytes = request.body().size_hint().upper().unwrap_or(u64::MAX);
    Some(points + body_bytes.min(MAX_PRICED_BODY_BYTES) / BODY_BYTES_A_POINT)
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;
    use std::time::Duration;

    use futures_util::FutureExt;
    use futures_util::future::join_all;
    use grudgeball_store::clock::ManualClock;
    use tokio::time::Instant;

    use super::*;

    fn network(host: u8) -> Network {
        IpAddr::from([192, 0, 2, host]).into()
    }

    /// The first network has spent its burst of traffic.
    fn limiter() -> Arc<RateLimiter> {
        let clock = Arc::new(ManualClock::new(0));
        let calls = Allowance::new(CALLS, clock.clone());
        let traffic = Allowance::new(TRAFFIC, clock);
        traffic.charge(&network(1), 1_000_000_000);
        Arc::new(RateLimiter { calls, traffic })
    }

    async fn time_of(work: impl Future) -> Duration {
        let started = Instant::now();
        work.await;
        started.elapsed()
    }

    #[tokio::test(start_paused = true)]
    async fn a_flood_is_paced_however_many_connections_carry_it_and_nobody_else_waits() {
        let limiter = limiter();
        let flood = |host| {
            join_all(
                (0..1_000)
                    .map(|_| limiter.admit(network(host), Request::default()))
                    .collect::<Vec<_>>(),
            )
        };
        assert_eq!(time_of(flood(1)).await.as_secs(), 4);
        assert_eq!(time_of(flood(2)).await, Duration::ZERO);
    }

    #[tokio::test(start_paused = true)]
    async fn a_long_answer_waits_longer_and_one_that_was_given_up_costs_nothing() {
        let limiter = limiter();
        let file = || limiter.release(network(1), Response::new(vec![0; 832_000].into()));
        assert!(file().now_or_never().is_none());
        assert_eq!(time_of(file()).await.as_millis(), 100);
    }

    #[test]
    fn a_call_is_priced_by_its_work_and_its_body() {
        let price_of = |method: &str, path: &str, body_bytes: usize| {
            let head = Request::builder().method(method).uri(path);
            price(&head.body(vec![0; body_bytes].into()).unwrap())
        };
        assert_eq!(price_of("GET", "/healthz", 0), None);
        assert_eq!(price_of("GET", "/api/board", 0), Some(1));
        assert_eq!(price_of("GET", "/api/board?id=2026-12-25-b1", 0), Some(2));
        assert_eq!(price_of("GET", "/api/board?id=2026-12-25-b1&revision=0", 0), Some(10));
        assert_eq!(price_of("POST", "/api/crawler/floors", 40 * 1024), Some(12));
    }
}
