//! The server's routes.

use grudgeball_client::browser::cookies;
use grudgeball_client::browser::http::{Failure, Request};
use grudgeball_client::browser::reddit::reddit;
use grudgeball_core::crawler::wire::{
    Ghost, GhostAnswer, Progress, ProgressAnswer, Samples, StartRequest, Thread, ThreadAnswer,
    ThreadLadder, UpgradeRequest,
};
use grudgeball_core::wire::{SessionRequest, TextRequest};
use js_sys::encode_uri_component as encode;
use serde::de::IgnoredAny;
use wasm_bindgen::JsValue;

pub(crate) type Answer<T> = Result<T, Failure>;

/// An empty `id` is the server's choice, and empty `comments` are the thread's own.
pub(super) async fn thread(id: &str, comments: &str) -> Answer<Thread> {
    let path = format!("/api/crawler/thread?id={}&comments={}", encode(id), encode(comments));
    Ok(Request::get(&path).send::<ThreadAnswer>().await?.thread)
}

/// Sends a file or a string as it is.
pub(super) async fn submit(content: JsValue) -> Answer<Thread> {
    Ok(Request::upload("/api/crawler/threads", content).send::<ThreadAnswer>().await?.thread)
}

pub(super) async fn flag(thread: &str) -> Answer<()> {
    let text = TextRequest { id: format!("thread:{thread}") };
    Request::post("/api/flag-text", &text).send::<IgnoredAny>().await.map(drop)
}

pub(super) async fn samples() -> Answer<Vec<Thread>> {
    Ok(Request::get("/api/crawler/samples").send::<Samples>().await?.samples)
}

pub(super) async fn ladder(thread: &str, floors: u8) -> Answer<ThreadLadder> {
    let path = format!("/api/crawler/ladder?thread={}&floors={floors}", encode(thread));
    Request::get(&path).send().await
}

pub(super) async fn ghost(thread: &str, floors: u8) -> Answer<Option<Ghost>> {
    let path = format!("/api/crawler/ghost?thread={}&floors={floors}", encode(thread));
    Ok(Request::get(&path).send::<GhostAnswer>().await?.ghost)
}

pub(super) async fn rename(name: String) -> Answer<()> {
    let request = SessionRequest { name: Some(name) };
    Request::post("/api/session", &request).send::<IgnoredAny>().await.map(drop)
}

/// On Reddit a player is an account. Elsewhere they are a cookie, which the browser has to keep.
pub(super) async fn sign_up() -> Answer<()> {
    let needs_cookie = reddit().is_none();
    if needs_cookie {
        cookies::require().map_err(Failure::Refused)?;
    }
    Request::post("/api/session", &SessionRequest::default()).send::<IgnoredAny>().await?;
    if needs_cookie && progress().await?.is_none() {
        return Err(Failure::Refused(cookies::note_lost()));
    }
    Ok(())
}

/// None for a visitor.
pub(super) async fn progress() -> Answer<Option<Progress>> {
    progress_after(Request::get("/api/crawler/progress")).await
}

pub(super) async fn start(run: &StartRequest) -> Answer<Option<Progress>> {
    progress_after(Request::post("/api/crawler/runs", run)).await
}

/// Takes a `FloorRequest` as the outbox keeps it.
pub(super) async fn record_floor(json: String) -> Answer<Option<Progress>> {
    progress_after(Request::post_json("/api/crawler/floors", json)).await
}

pub(super) async fn buy(upgrade: &UpgradeRequest) -> Answer<Option<Progress>> {
    progress_after(Request::post("/api/crawler/upgrades", upgrade)).await
}

async fn progress_after(request: Request) -> Answer<Option<Progress>> {
    Ok(request.send::<ProgressAnswer>().await?.progress)
}
