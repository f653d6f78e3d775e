//! Becoming a player, and staying one. The answers tell of the player's day in Grudgeball.

use axum::extract::State;
use axum::http::header::SET_COOKIE;
use axum::http::request::Parts;
use axum::http::{HeaderName, HeaderValue};
use axum::response::{AppendHeaders, IntoResponse};
use grudgeball_core::grudgeball::wire::MeAnswer;
use grudgeball_core::wire::{AdoptRequest, SessionRequest};
use grudgeball_platform::accounts::{links, names};
use grudgeball_platform::http::{Answer, Body, Sender, ok};
use grudgeball_platform::{Caller, Community, PlayerId, Refusal, Result};

use crate::grudgeball::player::Player;
use crate::grudgeball::{atlases, me};

/// Signs up, or renames the player of the cookie.
///
/// Refuses with `BAD_NAME` or `NAME_TAKEN`.
#[utoipa::path(post, path = "/api/session", request_body = SessionRequest,
    responses((status = OK, body = Answer<MeAnswer>)))]
pub(super) async fn start(
    State(community): State<Community>,
    caller: Option<Caller>,
    Sender(sender): Sender,
    head: Parts,
    Body(SessionRequest { name }): Body<SessionRequest>,
) -> Result<impl IntoResponse> {
    let now = community.now();
    // If this cannot be had, nobody is signed up without their cookie.
    atlases::today(&community, now).await?;
    let known = me::load(&community, caller.as_ref(), now).await?;
    let player = match (caller.clone().zip(known), name.as_deref()) {
        (Some((_, player)), None) => player,
        (Some((caller, _)), Some(name)) => {
            Player::new(names::rename(&community, &caller, name).await?)?
        }
        (None, name) => {
            // A cookie is one player for good, or deleting one's data would be a way to make many.
            let id = caller.map_or_else(|| community.token(1).into(), |caller| caller.id);
            community.host().cookie(&id, &head).ok_or_else(Refusal::anonymous)?;
            let receipt = community.limits().sign_up(sender)?;
            let account = names::sign_up(&community, &id, name).await;
            Player::new(account.inspect_err(|_| receipt.give_back())?)?
        }
    };
    let cookie = sign_in(&community, player.id(), &head);
    Ok((cookie, ok(me::describe(&community, Some(player), now).await?)))
}

/// The player as of today, or null for a visitor.
#[utoipa::path(get, path = "/api/me", responses((status = OK, body = Answer<MeAnswer>)))]
pub(super) async fn me(
    State(community): State<Community>,
    caller: Option<Caller>,
) -> Result<Answer<MeAnswer>> {
    Ok(ok(me::show(&community, caller.as_ref(), community.now()).await?))
}

/// Becomes the player who made a code.
///
/// Refuses with `UNKNOWN_LINK`.
#[utoipa::path(post, path = "/api/session/adopt", request_body = AdoptRequest,
    responses((status = OK, body = Answer<MeAnswer>)))]
pub(super) async fn adopt(
    State(community): State<Community>,
    head: Parts,
    Body(request): Body<AdoptRequest>,
) -> Result<impl IntoResponse> {
    let caller = Caller::signed_up(links::redeem(&community, &request).await?);
    let me = me::show(&community, Some(&caller), community.now()).await?;
    Ok((sign_in(&community, &caller.id, &head), ok(me)))
}

/// The header that sets a player's cookie, where the host uses cookies.
pub(super) fn sign_in(
    community: &Community,
    player: &PlayerId,
    head: &Parts,
) -> AppendHeaders<Option<(HeaderName, HeaderValue)>> {
    AppendHeaders(community.host().cookie(player, head).map(|cookie| (SET_COOKIE, cookie)))
}
