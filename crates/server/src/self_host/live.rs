//! `board_live` as server-sent events. One task reads the store for all of a server's listeners,
//! and only while there are any.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use grudgeball_core::grudgeball::wire::Live;
use tokio::sync::watch;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Community;
use crate::grudgeball::live::Feed;

const PERIOD: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(super) struct Channel {
    community: Community,
    pump: Arc<Mutex<Pump>>,
}

enum Pump {
    Idle,
    /// Holds only the latest event, so a slow listener skips some and costs no memory.
    Running(watch::Sender<Event>),
    Stopped,
}

impl Channel {
    pub(super) fn new(community: Community) -> Self {
        Self { community, pump: Arc::new(Mutex::new(Pump::Idle)) }
    }

    pub(super) fn routes(&self) -> OpenApiRouter<Community> {
        OpenApiRouter::new().routes(routes!(listen)).with_state(self.clone())
    }

    pub(super) fn stop(&self) {
        *self.pump() = Pump::Stopped;
    }

    fn subscribe(&self) -> Option<watch::Receiver<Event>> {
        let mut pump = self.pump();
        if let Pump::Idle = *pump {
            *pump = Pump::Running(watch::Sender::default());
            tokio::spawn(self.clone().run());
        }
        if let Pump::Running(sender) = &*pump { Some(sender.subscribe()) } else { None }
    }

    async fn run(self) {
        let mut feed = Feed::default();
        // While the store is down there is no news, and requests log why.
        while self.publish(feed.next(&self.community).await.ok().flatten()) {
            tokio::time::sleep(PERIOD).await;
        }
    }

    /// Returns whether anyone is still listening.
    fn publish(&self, news: Option<Live>) -> bool {
        let event = news.and_then(|it| Event::default().event("board_live").json_data(it).ok());
        let mut pump = self.pump();
        let Pump::Running(sender) = &*pump else { return false };
        if sender.is_closed() {
            *pump = Pump::Idle;
            return false;
        }
        if let Some(event) = event {
            sender.send_modify(|latest| *latest = event);
        }
        true
    }

    fn pump(&self) -> MutexGuard<'_, Pump> {
        self.pump.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Server-sent `board_live` events, one a second at most. Self-hosted only.
///
/// Listen first and then load the board, so that nothing falls between the two.
#[utoipa::path(get, path = "/api/live",
    responses((status = OK, body = Live, content_type = "text/event-stream")))]
async fn listen(State(channel): State<Channel>) -> impl IntoResponse {
    let events = stream::unfold(channel.subscribe(), |receiver| async {
        let mut receiver = receiver?;
        receiver.changed().await.ok()?;
        let event = receiver.borrow_and_update().clone();
        Some((event, Some(receiver)))
    });
    // Some proxies hold an answer back until it has a body, and nginx unless it is told not to.
    let events = stream::iter([Event::default().comment("")]).chain(events);
    let stream = Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::new());
    ([("x-accel-buffering", "no")], stream)
}
