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
use tokio::sync::watch;
use tokio_io_timeout::TimeoutStream;

use super::App;
use super::slots::{MAX_CONNECTIONS, Slot, Slots};

const MAX_HEAD_BYTES: usize = 64 * 1024;
/// Also how long a connection may idle between requests.
const HEAD_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a client may take none of its answer.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
/// The whole life of a connection that found the server full.
const SPARE_TIMEOUT: Duration = Duration::from_secs(2);
/// Shorter than the ten seconds after which Docker kills.
const STOP_TIMEOUT: Duration = Duration::from_secs(5);

/// Serves until `stop` resolves, then lets the requests in flight finish.
pub(crate) async fn serve(mut listener: TcpListener, app: App, stop: impl Future<Output = ()>) {
    let slots = Slots::new(allow_open_files(), app.counted_address());
    let open = watch::Sender::new(());
    let mut stop = pin!(stop);
    loop {
        // Axum's `accept` waits out errors, such as a lack of file descriptors.
        let (stream, peer) = tokio::select! {
            next = Listener::accept(&mut listener) => next,
            () = &mut stop => break,
        };
        let Some(slot) = slots.take(peer.ip()) else { continue };
        if let Err(error) = stream.set_nodelay(true) {
            tracing::debug!(%error, "cannot set TCP_NODELAY");
        }
        let connection = serve_connection(stream, peer.ip(), slot, app.clone(), open.subscribe());
        let gauge = app.metrics.connections.clone();
        tokio::spawn(async move {
            gauge.inc();
            connection.await;
            gauge.dec();
        });
    }
    drop(listener);
    open.send_replace(());
    if tokio::time::timeout(STOP_TIMEOUT, open.closed()).await.is_err() {
        tracing::warn!("closing the connections that did not finish in time");
    }
}

/// Raises the limit of open files, and gives it. The usual 1,024 would be spent by as many players
/// watching the board.
fn allow_open_files() -> usize {
    const USUAL: usize = 1_024;
    match rlimit::increase_nofile_limit(2 * MAX_CONNECTIONS as u64) {
        Ok(files) => files.try_into().unwrap_or(usize::MAX),
        Err(error) => {
            tracing::warn!(%error, "cannot raise the limit of open files");
            USUAL
        }
    }
}

/// hyper-util's graceful shutdown does not take a connection that can become a WebSocket.
async fn serve_connection<S>(
    stream: S,
    peer: IpAddr,
    slot: Slot,
    app: App,
    mut stop: watch::Receiver<()>,
) where
    S: AsyncRead + AsyncWrite + Send + Unpin + 'static,
{
    let is_spare = slot.is_spare();
    let slot = Arc::new(slot);
    let service = service_fn(move |request: hyper::Request<_>| {
        let app = app.clone();
        let slot = slot.clone();
        async move { Ok::<_, Infallible>(app.answer(peer, &slot, request.map(Body::new)).await) }
    });
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(WRITE_TIMEOUT));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .keep_alive(!is_spare)
        .max_buf_size(MAX_HEAD_BYTES)
        .max_header_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    let ended = tokio::select! {
        ended = connection.as_mut() => ended,
        () = tokio::time::sleep(SPARE_TIMEOUT), if is_spare => Ok(()),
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
    use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
    use tokio::time::{Instant, sleep};

    use super::*;
    use crate::metrics::Metrics;

    /// A client's end of a connection, and the server's whole part in it.
    fn connect() -> (DuplexStream, impl Future<Output = ()>) {
        let late = async || {
            Body::from_stream(futures_util::stream::once(async {
                sleep(Duration::from_secs(600)).await;
                Ok::<_, Infallible>("late event")
            }))
        };
        let router = Router::new()
            .route("/echo", post(async |body: String| body))
            .route("/live", get(late))
            .route("/long", get(async || vec![0; 100_000]));
        let app = App::from_router(router, false, Metrics::new());
        let (client, server) = tokio::io::duplex(4096);
        let peer = [127, 0, 0, 1].into();
        let slot = Slots::new(1_024, app.counted_address()).take(peer).unwrap();
        (client, async move {
            let open = watch::Sender::new(());
            serve_connection(server, peer, slot, app, open.subscribe()).await;
        })
    }

    /// Sends `request`, and returns all that comes back and the seconds until the server hangs up.
    async fn exchange(request: &str) -> (String, u64) {
        let (mut client, server) = connect();
        tokio::spawn(server);
        let started = Instant::now();
        let mut answer = String::new();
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
    async fn a_client_that_takes_no_answer_is_cut_off() {
        let (mut client, server) = connect();
        client.write_all(b"GET /long HTTP/1.1\r\n\r\n").await.unwrap();
        let started = Instant::now();
        tokio::time::timeout(Duration::from_secs(600), server).await.unwrap();
        assert_eq!(started.elapsed().as_secs(), 30);
    }

    #[tokio::test(start_paused = true)]
    async fn a_stream_outlasts_both_timeouts() {
        let (answer, _) = exchange("GET /live HTTP/1.1\r\n\r\n").await;
        assert!(answer.contains("late event"), "{answer}");
    }
}
