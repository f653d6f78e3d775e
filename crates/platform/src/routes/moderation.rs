//! Flags, texts, bans and the log.

use axum::extract::State;
use grudgeball_core::wire::{self, BanRequest, Bans, Log, TextRequest, TypedTexts};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::http::{Answer, Body, Moderator, Nothing, Query, Sender, ok};
use crate::moderation::{bans, flags, log, texts};
use crate::words::Search;
use crate::{Caller, Community, Result};

/// Asks the moderators to look at something that a player typed. It needs no player.
///
/// Refuses with `UNKNOWN_TEXT`.
#[utoipa::path(post, path = "/api/flag-text", request_body = TextRequest,
    operation_id = "flag_text", responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn flag(
    State(community): State<Community>,
    caller: Option<Caller>,
    Sender(sender): Sender,
    Body(TextRequest { id }): Body<TextRequest>,
) -> Result<Answer<Nothing>> {
    flags::raise(&community, caller.as_ref(), sender, &id).await?;
    Ok(ok(Nothing {}))
}

/// Who is moderating. The page for moderators asks this first.
#[utoipa::path(get, path = "/api/mod/me", operation_id = "moderator",
    responses((status = OK, body = Answer<wire::Moderator>)))]
pub(super) async fn me(
    State(community): State<Community>,
    Moderator(name): Moderator,
) -> Answer<wire::Moderator> {
    ok(wire::Moderator { name, day: community.now().day })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct TextQuery {
    /// Part of a text or of its author's name. Case, accents and look-alike letters do not matter.
    q: Option<String>,
    /// Which part of a big community to search, from 0.
    #[serde(default)]
    page: usize,
}

/// What players typed in any game: all that matches `q`, or without it what they have flagged.
#[utoipa::path(get, path = "/api/mod/texts", params(TextQuery),
    responses((status = OK, body = Answer<TypedTexts>)))]
pub(super) async fn list_texts(
    State(community): State<Community>,
    _: Moderator,
    Query(TextQuery { q, page }): Query<TextQuery>,
) -> Result<Answer<TypedTexts>> {
    Ok(ok(match q.as_deref().and_then(Search::new) {
        Some(search) => texts::search(&community, &search.on_page(page)).await?,
        None => TypedTexts { texts: flags::list(&community).await?, more: false },
    }))
}

/// Takes a text away from players. A name gives way to a generated one.
///
/// Refuses with `UNKNOWN_TEXT`.
#[utoipa::path(post, path = "/api/mod/remove-text", request_body = TextRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn remove_text(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(TextRequest { id }): Body<TextRequest>,
) -> Result<Answer<Nothing>> {
    texts::remove(&community, &moderator, &id).await?;
    flags::clear(&community, &id).await?;
    Ok(ok(Nothing {}))
}

/// Lets a flagged text stay.
///
/// Refuses with `UNKNOWN_TEXT`.
#[utoipa::path(post, path = "/api/mod/keep-text", request_body = TextRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn keep_text(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(TextRequest { id }): Body<TextRequest>,
) -> Result<Answer<Nothing>> {
    flags::keep(&community, &moderator, &id).await?;
    Ok(ok(Nothing {}))
}

/// Everyone who is banned.
#[utoipa::path(get, path = "/api/mod/bans", responses((status = OK, body = Answer<Bans>)))]
pub(super) async fn ban_list(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Answer<Bans>> {
    Ok(ok(bans::list(&community).await?))
}

/// Stops a player from playing, and takes their names and texts out of every game.
///
/// Refuses with `UNKNOWN_PLAYER`.
#[utoipa::path(post, path = "/api/mod/ban", request_body = BanRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn ban(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(BanRequest { target }): Body<BanRequest>,
) -> Result<Answer<Nothing>> {
    bans::set(&community, &moderator, &target, true).await?;
    Ok(ok(Nothing {}))
}

/// Lifts a ban, and puts back what it took off.
///
/// Refuses with `UNKNOWN_PLAYER`.
#[utoipa::path(post, path = "/api/mod/unban", request_body = BanRequest,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn unban(
    State(community): State<Community>,
    Moderator(moderator): Moderator,
    Body(BanRequest { target }): Body<BanRequest>,
) -> Result<Answer<Nothing>> {
    bans::set(&community, &moderator, &target, false).await?;
    Ok(ok(Nothing {}))
}

/// What moderators have done.
#[utoipa::path(get, path = "/api/mod/log", responses((status = OK, body = Answer<Log>)))]
pub(super) async fn show_log(
    State(community): State<Community>,
    _: Moderator,
) -> Result<Answer<Log>> {
    Ok(ok(log::show(&community).await?))
}
