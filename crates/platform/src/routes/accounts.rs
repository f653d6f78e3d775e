//! Carrying an account to another device, and deleting it.

use axum::extract::State;
use grudgeball_core::wire::{AdoptRequest, Code, Link, LinkOwner};

use crate::accounts::{erasure, links};
use crate::http::{Answer, Body, Nothing, Sender, ok};
use crate::{Caller, Community, Refusal, Result};

/// Deletes the player's data from every game. A ban, and what was spent today, still hold.
#[utoipa::path(post, path = "/api/me/delete", request_body = Nothing,
    responses((status = OK, body = Answer<Nothing>)))]
pub(super) async fn delete(
    State(community): State<Community>,
    caller: Caller,
    Body(Nothing {}): Body<Nothing>,
) -> Result<Answer<Nothing>> {
    community.host().forget(&community, &caller.id).await?;
    erasure::erase(&community, &caller.id).await?;
    Ok(ok(Nothing {}))
}

/// Makes a code that carries the player to another device.
#[utoipa::path(post, path = "/api/session/link", request_body = Nothing,
    responses((status = OK, body = Answer<Link>)))]
pub(super) async fn link(
    State(community): State<Community>,
    caller: Caller,
    Sender(sender): Sender,
    Body(Nothing {}): Body<Nothing>,
) -> Result<Answer<Link>> {
    if caller.account_name.is_some() {
        return Err(Refusal::new(Code::WrongHost, "Log in to your account on the other device."));
    }
    let receipt = community.limits().device_link(sender)?;
    let code = links::issue(&community, &caller).await.inspect_err(|_| receipt.give_back())?;
    Ok(ok(Link { code }))
}

/// Says whose link it is, and leaves it unused.
///
/// Refuses with `UNKNOWN_LINK`.
#[utoipa::path(post, path = "/api/session/link-owner", request_body = AdoptRequest,
    responses((status = OK, body = Answer<LinkOwner>)))]
pub(super) async fn link_owner(
    State(community): State<Community>,
    Body(request): Body<AdoptRequest>,
) -> Result<Answer<LinkOwner>> {
    let account = links::owner(&community, &request).await?;
    Ok(ok(LinkOwner { player_id: account.id.to_string(), name: account.name }))
}
