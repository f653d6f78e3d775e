//! Every route of Thread Crawler.

use axum::extract::State;
use grudgeball_core::crawler::wire::{
    FloorRequest, GhostAnswer, Progress, ProgressAnswer, Samples, StartRequest, ThreadAnswer,
    ThreadLadder, UpgradeRequest,
};
use grudgeball_core::wire::Code;
use grudgeball_platform::http::{Answer, Body, Query, Sender, ok};
use grudgeball_platform::{Caller, Community, Refusal, Result, Routes, route};
use serde::Deserialize;
use utoipa::IntoParams;

use super::upload::Upload;
use super::{ladders, runs, thread, threads};

/// A floor of ten minutes whose input changes at every tick has 260 KB.
const MAX_FLOOR_BYTES: usize = 320 * 1024;

pub(super) fn all() -> Routes {
    Routes::default()
        .with(route!(submit_thread))
        .with(route!(show_thread))
        .with(route!(samples))
        .with(route!(progress))
        .with(route!(start_run))
        .with(route!(settle_floor))
        .with(route!(buy_upgrade))
        .with(route!(thread_ladder))
        .with(route!(ladder_ghost))
}

/// Makes a dungeon of a thread of up to 10 MB. It needs no player. A thread that a player sent goes
/// with their ban, or when they delete their data.
///
/// The body is `{title, body, comments}`, where `comments` is a count or a list of texts, or a
/// thread's `.json` as Reddit serves it. As `application/octet-stream` it may also be plain text
/// whose first line is the title.
///
/// Refuses with `WRONG_HOST` on Reddit, and with `UNKNOWN_THREAD` one that was taken down.
#[utoipa::path(post, path = "/api/crawler/threads", request_body = Object,
    responses((status = OK, body = Answer<ThreadAnswer>)))]
async fn submit_thread(
    State(community): State<Community>,
    caller: Option<Caller>,
    Sender(sender): Sender,
    upload: Upload,
) -> Result<Answer<ThreadAnswer>> {
    let thread =
        threads::submit(&community, caller.as_ref(), sender, upload.file, upload.form).await?;
    Ok(ok(ThreadAnswer { thread: thread.describe() }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ThreadQuery {
    /// By default the thread of the Reddit post whose page asks, or else the first sample. `daily`
    /// is today's dungeon of the day.
    id: Option<String>,
    /// Gives the thread as if it had so many, under an id of its own.
    #[param(value_type = Option<u32>)]
    comments: Option<String>,
}

/// A thread.
///
/// Refuses with `UNKNOWN_THREAD`.
#[utoipa::path(get, path = "/api/crawler/thread", params(ThreadQuery),
    responses((status = OK, body = Answer<ThreadAnswer>)))]
async fn show_thread(
    State(community): State<Community>,
    Query(ThreadQuery { id, comments }): Query<ThreadQuery>,
) -> Result<Answer<ThreadAnswer>> {
    let comments = comments.map(|count| count.parse()).transpose().map_err(|_| {
        Refusal::new(Code::BadRequest, "`comments` must be a whole number, as in ?comments=50.")
    })?;
    let thread = threads::find(&community, id.as_deref(), comments).await?;
    Ok(ok(ThreadAnswer { thread: thread.describe() }))
}

/// The built-in threads.
#[utoipa::path(get, path = "/api/crawler/samples",
    responses((status = OK, body = Answer<Samples>)))]
async fn samples() -> Answer<Samples> {
    ok(Samples { samples: thread::samples().iter().map(thread::Thread::describe).collect() })
}

/// The player's Vault and saved run, or null for a visitor.
#[utoipa::path(get, path = "/api/crawler/progress",
    responses((status = OK, body = Answer<ProgressAnswer>)))]
async fn progress(
    State(community): State<Community>,
    caller: Option<Caller>,
) -> Result<Answer<ProgressAnswer>> {
    Ok(ok(ProgressAnswer { progress: runs::progress(&community, caller.as_ref()).await? }))
}

/// Starts a run. A repeat changes nothing.
///
/// Refuses with `UNKNOWN_THREAD`, `MODE_LOCKED` or `STALE_RULES`.
#[utoipa::path(post, path = "/api/crawler/runs", request_body = StartRequest,
    responses((status = OK, body = Answer<ProgressAnswer>)))]
async fn start_run(
    State(community): State<Community>,
    caller: Caller,
    Sender(sender): Sender,
    Body(request): Body<StartRequest>,
) -> Result<Answer<ProgressAnswer>> {
    runs::start(&community, &caller, sender, request).await.map(answer)
}

/// Replays a floor of at most 36,000 ticks, and keeps what came of it. A repeat changes nothing.
///
/// Refuses with `UNKNOWN_RUN`, `BAD_TAPE` or `STALE_RULES`.
#[utoipa::path(post, path = "/api/crawler/floors", request_body = FloorRequest,
    responses((status = OK, body = Answer<ProgressAnswer>)))]
async fn settle_floor(
    State(community): State<Community>,
    caller: Caller,
    Sender(sender): Sender,
    Body(request): Body<FloorRequest, MAX_FLOOR_BYTES>,
) -> Result<Answer<ProgressAnswer>> {
    runs::settle(&community, &caller, sender, request).await.map(answer)
}

/// Buys a level in the Vault. A repeat changes nothing.
///
/// Refuses with `NO_SALE`.
#[utoipa::path(post, path = "/api/crawler/upgrades", request_body = UpgradeRequest,
    responses((status = OK, body = Answer<ProgressAnswer>)))]
async fn buy_upgrade(
    State(community): State<Community>,
    caller: Caller,
    Body(request): Body<UpgradeRequest>,
) -> Result<Answer<ProgressAnswer>> {
    runs::buy(&community, &caller, &request).await.map(answer)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct LadderQuery {
    /// The thread's id.
    thread: String,
    /// As many as the thread has now, by default.
    floors: Option<u8>,
}

/// The best ranked runs of a thread, and the player's own.
///
/// Refuses with `UNKNOWN_THREAD`.
#[utoipa::path(get, path = "/api/crawler/ladder", params(LadderQuery),
    responses((status = OK, body = Answer<ThreadLadder>)))]
async fn thread_ladder(
    State(community): State<Community>,
    caller: Option<Caller>,
    Query(LadderQuery { thread, floors }): Query<LadderQuery>,
) -> Result<Answer<ThreadLadder>> {
    ladders::show(&community, caller.as_ref(), &thread, floors).await.map(ok)
}

/// The ghost of a ladder: the way that its best run took through each floor.
///
/// Refuses with `UNKNOWN_THREAD`.
#[utoipa::path(get, path = "/api/crawler/ghost", params(LadderQuery),
    responses((status = OK, body = Answer<GhostAnswer>)))]
async fn ladder_ghost(
    State(community): State<Community>,
    Query(LadderQuery { thread, floors }): Query<LadderQuery>,
) -> Result<Answer<GhostAnswer>> {
    Ok(ok(GhostAnswer { ghost: ladders::ghost(&community, &thread, floors).await? }))
}

fn answer(kept: Progress) -> Answer<ProgressAnswer> {
    ok(ProgressAnswer { progress: Some(kept) })
}
