//! Connections and their bounds. `axum::serve` would wait for ever on a client that says nothing.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, watch};

use super::App;

/// More wait in the listener's backlog.
const MAX_CONNECTIONS: usize = 20_000;
const MAX_HEAD_BYTES: usize = 64 * 1024;
/// Also how long a connection may idle between requests.
const HEAD_TIMEOUT: Duration = Duration::from_secs(30);
/// Shorter than the ten seconds after which Docker kills.
const STOP_TIMEOUT: Duration = Duration::from_secs(5);

/// Serves until `stop` resolves, then lets the requests in flight finish.
pub(crate) async fn serve(mut listener: TcpListener, app: App, stop: impl Future<Output = ()>) {
    // The usual allowance of 1,024 files would be spent by as many players watching the board.
    if let Err(error) = rlimit::increase_nofile_limit(2 * MAX_CONNECTIONS as u64) {
        tracing::warn!(%error, "cannot raise the limit of open files");
    }
    let open = watch::Sender::new(());
    let seats = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let mut stop = pin!(stop);
    loop {
        // Axum's `accept` waits out errors, such as a lack of file descriptors.
        let next =
            async { (seats.clone().acquire_owned().await, Listener::accept(&mut listener).await) };
        let (seat, (stream, peer)) = tokio::select! {
            next = next => next,
            () = &mut stop => break,
        };
        if let Err(error) = stream.set_nodelay(true) {
            tracing::debug!(%error, "cannot set TCP_NODELAY");
        }
        let connection = converse(stream, peer.ip(), app.clone(), open.subscribe());
        let gauge = app.metrics.connections.clone();
        tokio::spawn(async move {
            gauge.inc();
            connection.await;
            gauge.dec();
            drop(seat);
        });
    }
    drop(listener);
    open.send_replace(());
    if tokio::time::timeout(STOP_TIMEOUT, open.closed()).await.is_err() {
        tracing::warn!("closing the connections that did not finish in time");
    }
}

/// hyper-util's graceful shutdown does not take a connection that can become a WebSocket.
async fn converse<S>(stream: S, peer: IpAddr, app: App, mut stop: watch::Receiver<()>)
where
    S: AsyncRead + AsyncWrite + Send + Unpin + 'static,
{
    let service = service_fn(move |request: hyper::Request<_>| {
        let answer = app.clone().answer(peer, request.map(Body::new));
        async move { Ok::<_, Infallible>(answer.await) }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    let ended = tokio::select! {
        ended = connection.as_mut() => ended,
        _ = stop.changed() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    if let Err(error) = ended {
        tracing::debug!(%peer, %error, "a connection ended early");
    }
}

#[cfg(test)]
mod tests {
    use axum::Router;
    use axum::routing::{get, post};
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::time::{Instant, sleep};

    use super::*;
    use crate::http::metrics::Metrics;

    /// Sends `request`, and returns all that comes back and the seconds until the server hangs up.
    async fn exchange(request: &str) -> (String, u64) {
        let late = async || {
            Body::from_stream(futures_util::stream::once(async {
                sleep(Duration::from_secs(600)).await;
                Ok::<_, Infallible>("late event")
            }))
        };
        let router =
            Router::new().route("/echo", post(async |body: String| body)).route("/live", get(late));
        let app = App::from_router(router, false, Metrics::new());
        let (mut client, server) = tokio::io::duplex(4096);
        let open = watch::Sender::new(());
        tokio::spawn(converse(server, [127, 0, 0, 1].into(), app, open.subscribe()));

        let (started, mut answer) = (Instant::now(), String::new());
        client.write_all(request.as_bytes()).await.unwrap();
        client.read_to_string(&mut answer).await.unwrap();
        (answer, started.elapsed().as_secs())
    }

    #[tokio::test(start_paused = true)]
    async fn a_head_that_never_ends_is_cut_off() {
        assert_eq!(exchange("GET /live HT").await.1, 30);
    }

    #[tokio::test(start_paused = true)]
    async fn a_body_that_never_ends_is_refused() {
        let (answer, elapsed_s) =
            exchange("POST /echo HTTP/1.1\r\ncontent-length: 9\r\n\r\n{").await;
        assert!(answer.starts_with("HTTP/1.1 503") && answer.contains("UNAVAILABLE"), "{answer}");
        assert_eq!(elapsed_s, 30);
    }

    #[tokio::test(start_paused = true)]
    async fn a_stream_outlasts_both_timeouts() {
        let (answer, _) = exchange("GET /live HTTP/1.1\r\n\r\n").await;
        assert!(answer.contains("late event"), "{answer}");
    }
}
