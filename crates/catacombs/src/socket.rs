//! The way in from the page, over a WebSocket.
//!
//! Binary messages are the terminal's bytes, both ways. Text messages are JSON: a [`Resize`] from
//! the page, and a [`Notice`] to it.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{FromRequestParts, Request};
use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use axum::response::{IntoResponse, Response};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use grudgeball_core::wire::Code;
use grudgeball_platform::Refusal;
use grudgeball_platform::limits::Network;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio::task::coop::consume_budget;
use tokio::time::{interval, timeout};

use crate::hub::{Arrival, Hub, Ticket};
use crate::invitation::{self, Directions};
use crate::link::{Controls, Farewell, Input, Output};
use crate::terminal::display::Window;
use crate::{limits, session};

/// The page cuts a paste far shorter.
const MAX_MESSAGE_BYTES: usize = 64 * 1024;
/// Room for the longest name of a host.
const MAX_SITE_BYTES: usize = 300;
const BUFFER_BYTES: usize = 4 * 1024;

#[derive(Deserialize)]
struct Resize {
    columns: u32,
    rows: u32,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Notice {
    /// Repeated, because a page cannot see pings, and must notice a dead connection.
    Hello {
        ssh_port: Option<u16>,
    },
    Controls(Controls),
    Farewell {
        message: String,
        reconnect: bool,
    },
}

pub(crate) async fn upgrade(
    hub: Arc<Hub>,
    address: IpAddr,
    ssh_port: Option<u16>,
    request: Request,
) -> Response {
    let (mut head, _) = request.into_parts();
    if !is_own_origin(&head.headers) {
        let message =
            "Only this site's own page may connect. A proxy must pass the Host header on.";
        return Refusal::new(Code::Forbidden, message).into_response();
    }
    let Ok(upgrade) = WebSocketUpgrade::from_request_parts(&mut head, &()).await else {
        let message = "This is a WebSocket. Open /catacombs to play.";
        return Refusal::new(Code::BadRequest, message).into_response();
    };
    let identity = hub.records.browser(&head.headers);
    let query = head.uri.query().unwrap_or_default();
    let payer = hub.records.limits().payer(Network::from(address));
    let arrival = Arrival {
        payer,
        identity,
        window: Window::new(80, 24),
        is_new: query.split('&').any(|word| word == "new=1"),
        ticket: Ticket::Checked,
        room: invitation::room_in_query(query),
        directions: Directions::new(&site(&head.headers), ssh_port),
    };
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    let share = hub.shares.of(payer);
    let upgrade = upgrade.read_buffer_size(BUFFER_BYTES);
    upgrade.on_upgrade(move |socket| share.run(serve_connection(hub, socket, arrival, ssh_port)))
}

async fn serve_connection(
    hub: Arc<Hub>,
    socket: WebSocket,
    arrival: Arrival,
    ssh_port: Option<u16>,
) {
    // A stopping server waits for this, so that the page hears why.
    let _stopping = hub.stopping();
    let (input, output) = session::start(&hub, arrival);
    let (sink, stream) = socket.split();
    tokio::select! {
        _ = read(stream, input) => {}
        _ = write(sink, output, ssh_port) => {}
    }
}

/// The address by which the page was opened.
fn site(headers: &HeaderMap) -> String {
    let header = |name| headers.get(name)?.to_str().ok().filter(|it| it.len() <= MAX_SITE_BYTES);
    match header(ORIGIN) {
        Some(origin) => origin.to_owned(),
        None => format!("http://{}", header(HOST).unwrap_or("localhost")),
    }
}

/// A browser names the page that opens a socket, and would lend the player's cookie to any.
/// Other programs name none, and have no cookie but their own.
fn is_own_origin(headers: &HeaderMap) -> bool {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    headers.get_all(ORIGIN).iter().all(|origin| {
        let (site, usual_port) = match origin.to_str().ok().and_then(|it| it.split_once("://")) {
            Some(("http", site)) => (site, ":80"),
            Some(("https", site)) => (site, ":443"),
            _ => return false,
        };
        site.eq_ignore_ascii_case(host.strip_suffix(usual_port).unwrap_or(host))
    })
}

/// Ends when the page is gone, silent, or says what no page would.
async fn read(mut stream: SplitStream<WebSocket>, input: mpsc::Sender<Input>) -> Option<()> {
    loop {
        // Messages that are already buffered would otherwise be read with no pause for others.
        consume_budget().await;
        let next = match timeout(3 * limits::KEEPALIVE, stream.next()).await.ok()??.ok()? {
            Message::Binary(bytes) => Input::Bytes(bytes.into()),
            Message::Text(json) => {
                let Resize { columns, rows } = serde_json::from_str(&json).ok()?;
                Input::Resize(Window::new(columns, rows))
            }
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => continue,
        };
        if input.send(next).await.is_err() {
            // The session still has its last words to say.
            return std::future::pending().await;
        }
    }
}

/// Ends early, with `None`, if the page is gone or stalled.
async fn write(
    mut sink: SplitSink<WebSocket, Message>,
    mut output: Output,
    ssh_port: Option<u16>,
) -> Option<()> {
    let mut keepalive = interval(limits::KEEPALIVE);
    let farewell = loop {
        tokio::select! {
            _ = keepalive.tick() => {
                send(&mut sink, Message::Ping(Default::default())).await?;
                tell(&mut sink, Notice::Hello { ssh_port }).await?;
            }
            next = output.next() => match next {
                Ok(frame) => {
                    send(&mut sink, Message::binary(frame.ansi)).await?;
                    if let Some(controls) = frame.controls {
                        tell(&mut sink, Notice::Controls(controls)).await?;
                    }
                }
                Err(farewell) => break farewell,
            }
        }
    };
    let reconnect = matches!(farewell, Farewell::Stopping | Farewell::Unavailable);
    tell(&mut sink, Notice::Farewell { message: farewell.to_string(), reconnect }).await?;
    send(&mut sink, Message::Close(None)).await
}

async fn tell(sink: &mut SplitSink<WebSocket, Message>, notice: Notice) -> Option<()> {
    send(sink, Message::text(serde_json::to_string(&notice).ok()?)).await
}

async fn send(sink: &mut SplitSink<WebSocket, Message>, message: Message) -> Option<()> {
    timeout(limits::STALL, sink.send(message)).await.ok()?.ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sites_own_pages_may_connect() {
        let cases = [
            ("games.test:8080", "http://games.test:8080", true),
            ("Games.test", "https://games.test", true),
            ("games.test:443", "https://games.test", true),
            ("[::1]:8080", "http://[::1]:8080", true),
            ("games.test:8080", "http://games.test:8081", false),
            ("games.test", "https://games.test.other.test", false),
            ("games.test", "https://other.games.test", false),
            ("games.test", "null", false),
        ];
        for (host, origin, is_own) in cases {
            let headers = [(HOST, host.parse().unwrap()), (ORIGIN, origin.parse().unwrap())];
            assert_eq!(is_own_origin(&headers.into_iter().collect()), is_own, "{origin}");
        }
    }
}
