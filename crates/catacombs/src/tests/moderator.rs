//! A moderator at another server, which shares nothing with the rooms' own but the store.

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use grudgeball_platform::Routes;
use grudgeball_platform::self_host::SelfHost;
use serde_json::{Value, json};
use tower::ServiceExt;

use super::support::Server;
use crate::records::Records;

pub(super) struct Moderator {
    host: SelfHost,
    router: Router,
}

impl Moderator {
    pub(super) async fn beside(server: &Server) -> Self {
        let host = server.sibling().await;
        Self { router: host.router(Routes::default()), host }
    }

    pub(super) fn records(&self) -> Records {
        Records::new(self.host.clone())
    }

    /// A GET, or with a body a POST. It must succeed.
    pub(super) async fn call(&self, route: &str, body: Option<Value>) -> Value {
        let request = Request::builder()
            .method(if body.is_some() { "POST" } else { "GET" })
            .uri(format!("/api/mod/{route}"))
            .header(AUTHORIZATION, format!("Bearer {}", self.host.mod_token()))
            .header(CONTENT_TYPE, "application/json")
            .body(body.map_or_else(Body::empty, |body| body.to_string().into()));
        let response = self.router.clone().oneshot(request.unwrap()).await.unwrap();
        let bytes = to_bytes(response.into_body(), usize::MAX).await.unwrap();
        let answer: Value = serde_json::from_slice(&bytes).unwrap();
        assert_eq!(answer["status"], "ok", "{answer}");
        answer
    }

    pub(super) async fn ban(&self, name: &str) {
        self.call("ban", Some(json!({ "target": name }))).await;
    }

    pub(super) async fn search(&self, word: &str) -> Vec<Value> {
        self.call(&format!("texts?q={word}"), None).await["texts"].as_array().unwrap().clone()
    }

    /// Removes the one text that reads as `text`, and gives it as the search did.
    pub(super) async fn remove(&self, text: &str) -> Value {
        let mut found = self.search(text).await;
        found.retain(|it| it["text"] == text);
        assert_eq!(found.len(), 1, "{found:?}");
        self.call("remove-text", Some(json!({ "id": found[0]["id"] }))).await;
        found.remove(0)
    }
}
