//! `board_live` as server-sent events. One task reads the store for all of a board's listeners on
//! a server, and only while there are any.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Mutex;
use std::time::Duration;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use grudgeball_core::grudgeball::BoardId;
use grudgeball_core::grudgeball::wire::Live;
use grudgeball_platform::http::Query;
use grudgeball_platform::{Community, Result};
use serde::Deserialize;
use tokio::sync::watch;
use utoipa::IntoParams;

use crate::grudgeball::Grudgeball;
use crate::grudgeball::cache::lock;
use crate::grudgeball::live::{self, Feed};

const PERIOD: Duration = Duration::from_secs(1);
/// Listeners hear of an event in turn, so that a crowd of them never holds up a request.
const LISTENERS_A_MS: usize = 4;
const SPREAD_MS: usize = 800;

#[derive(Default)]
pub(in crate::grudgeball) struct Channels(Mutex<Pumps>);

#[derive(Default)]
struct Pumps {
    /// Each holds only its latest event, so a slow listener skips some and costs no memory.
    running: HashMap<BoardId, watch::Sender<Event>>,
    is_stopped: bool,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct LiveQuery {
    /// Today's first by default. The stream goes on to its successor at midnight.
    #[param(inline)]
    board: Option<BoardId>,
}

impl Channels {
    pub(in crate::grudgeball) fn stop(&self) {
        *lock(&self.0) = Pumps { is_stopped: true, ..Pumps::default() };
    }

    /// Also gives how long after each event this listener's turn comes.
    fn subscribe(
        &self,
        community: &Community,
        board: BoardId,
    ) -> Option<(watch::Receiver<Event>, Duration)> {
        let mut pumps = Some(lock(&self.0)).filter(|pumps| !pumps.is_stopped)?;
        let sender = pumps.running.entry(board).or_insert_with(|| {
            tokio::spawn(Self::run(community.clone(), board));
            watch::Sender::default()
        });
        let delay_ms = sender.receiver_count() / LISTENERS_A_MS % SPREAD_MS;
        Some((sender.subscribe(), Duration::from_millis(delay_ms as u64)))
    }

    async fn run(community: Community, board: BoardId) {
        let channels = &Grudgeball::of(&community).live;
        let mut feed = Feed::default();
        // While the store is down there is no news, and requests log why.
        while channels.publish(board, feed.next(&community, Some(board)).await.ok().flatten()) {
            tokio::time::sleep(PERIOD).await;
        }
    }

    /// Returns whether anyone is still listening.
    fn publish(&self, board: BoardId, news: Option<Live>) -> bool {
        let event = news.and_then(|it| Event::default().event("board_live").json_data(it).ok());
        let running = &mut lock(&self.0).running;
        let Some(sender) = running.get(&board).filter(|sender| !sender.is_closed()) else {
            running.remove(&board);
            return false;
        };
        if let Some(event) = event {
            sender.send_modify(|latest| *latest = event);
        }
        true
    }
}

/// Server-sent `board_live` events of one board, one a second at most. Self-hosted only.
///
/// Listen first and then load the board, so that nothing falls between the two.
#[utoipa::path(get, path = "/api/live", params(LiveQuery),
    responses((status = OK, body = Live, content_type = "text/event-stream")))]
pub(super) async fn listen(
    State(community): State<Community>,
    Query(LiveQuery { board }): Query<LiveQuery>,
) -> Result<impl IntoResponse> {
    let board = live::heir(&community, board, community.now()).await?;
    let listener = Grudgeball::of(&community).live.subscribe(&community, board);
    let events = stream::unfold(listener, |listener| async {
        let (mut receiver, delay) = listener?;
        receiver.changed().await.ok()?;
        let event = receiver.borrow_and_update().clone();
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        Some((event, Some((receiver, delay))))
    });
    // Some proxies hold an answer back until it has a body, and nginx unless it is told not to.
    let events = stream::iter([Event::default().comment("")]).chain(events);
    let stream = Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::new());
    Ok(([("x-accel-buffering", "no")], stream))
}
