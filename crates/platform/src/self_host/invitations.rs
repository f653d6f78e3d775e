//! Giving the invitation code, and the cookie by which a browser shows that it has.

use axum::Extension;
use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::SET_COOKIE;
use axum::http::request::Parts;
use axum::response::{AppendHeaders, IntoResponse};
use grudgeball_core::wire::{AdoptRequest, Code, InvitationRequest};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::SelfHost;
use super::auth::{cookie, cookies};
use crate::accounts::links;
use crate::http::{Answer, Body, Nothing, Sender, ok};
use crate::limits::Network;
use crate::{Community, Invitation, Refusal, Result, Routes, route};

const PASS_COOKIE: &str = "grudgeball-invitation";

impl SelfHost {
    /// Refuses unless `typed` is the invitation code, or there is none. Only a wrong guess is paid
    /// for, but past the limit none is looked at, or the answer would still tell right from wrong.
    pub fn check_invitation(&self, typed: &str, sender: Option<Network>) -> Result<()> {
        let Some(invitation) = &self.community.settings().invitation else { return Ok(()) };
        let receipt = self.community.limits().guess_invitation(sender)?;
        if !bool::from(digest(typed).ct_eq(&digest(invitation.as_str()))) {
            let message = "That is not the invitation code. Ask whoever invited you for it.";
            return Err(Refusal::new(Code::NotInvited, message));
        }
        receipt.give_back();
        Ok(())
    }

    pub(super) fn has_pass(&self, invitation: &Invitation, request: &Parts) -> bool {
        let pass = self.pass(invitation);
        let mut given = cookies(&request.headers, PASS_COOKIE);
        given.any(|given| given.value().as_bytes().ct_eq(pass.as_bytes()).into())
    }

    /// The `Set-Cookie` value that lets a browser in until the code changes.
    pub(super) fn pass_cookie(&self, invitation: &Invitation, request: &Parts) -> HeaderValue {
        let cookie = cookie(PASS_COOKIE, self.pass(invitation), request);
        cookie.to_string().try_into().expect("a pass is hexadecimal digits")
    }

    /// It is keyed, so that a pass cannot be used to try codes without a limit.
    fn pass(&self, invitation: &Invitation) -> String {
        let keyed = Sha256::new().chain_update(self.auth.key().encryption());
        let pass = keyed.chain_update(digest(invitation.as_str())).finalize();
        pass.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// Digests have one length, so comparing them gives away not even a code's.
fn digest(code: &str) -> [u8; 32] {
    Sha256::digest(code.trim().to_ascii_lowercase()).into()
}

pub(super) fn routes(host: SelfHost) -> Routes {
    Routes::default().with(route!(accept)).given(host)
}

/// Sets a cookie that lets a stranger into a community with an invitation code. Self-hosted only.
///
/// Refuses with `NOT_INVITED`.
#[utoipa::path(post, path = "/api/invitation", request_body = InvitationRequest,
    operation_id = "accept_invitation", responses((status = OK, body = Answer<Nothing>)))]
async fn accept(
    State(community): State<Community>,
    Extension(host): Extension<SelfHost>,
    Sender(sender): Sender,
    head: Parts,
    Body(InvitationRequest { code }): Body<InvitationRequest>,
) -> Result<impl IntoResponse> {
    let settings = community.settings();
    if let Err(refusal) = host.check_invitation(&code, sender) {
        let link = AdoptRequest { code, attempt: None };
        links::owner(&community, &link).await.map_err(|_| refusal)?;
    }
    let pass = settings.invitation.as_ref().map(|invitation| host.pass_cookie(invitation, &head));
    Ok((AppendHeaders(pass.map(|pass| (SET_COOKIE, pass))), ok(Nothing {})))
}
