use std::time::Duration;

use axum::body::{Body, BodyDataStream};
use axum::http::Request;
use futures_util::StreamExt;
use grudgeball_core::grudgeball::wire::Live;
use tokio::time::timeout;
use tower::ServiceExt;

use super::App;

impl App {
    pub(crate) async fn listen(&self, query: &str) -> BodyDataStream {
        let request = Request::get(format!("/api/live?{query}")).body(Body::empty()).unwrap();
        self.router.clone().oneshot(request).await.unwrap().into_body().into_data_stream()
    }
}

/// The next event within a minute of the test's paused time.
pub(crate) async fn next_event(stream: &mut BodyDataStream) -> Option<Live> {
    let event = async {
        loop {
            let frame = stream.next().await?.unwrap();
            if let Some(data) = frame.strip_prefix(b"event: board_live\ndata: ") {
                return Some(serde_json::from_slice(data).unwrap());
            }
        }
    };
    timeout(Duration::from_secs(60), event).await.ok()?
}
