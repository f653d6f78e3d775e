//! What stands in front of every route: it keeps strangers out of a community that has an
//! invitation code, and everyone out of a game that is off.

use std::future::ready;

use axum::Router;
use axum::body::Body;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, SET_COOKIE};
use axum::http::request::Parts;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use futures_util::StreamExt;
use grudgeball_core::wire::Code;
use serde::Deserialize;

use super::SelfHost;
use crate::http::Query;
use crate::{Invitation, Refusal, Result};

/// All that a stranger may ask of the API. No answer of these holds a name.
const OPEN_ROUTES: [&str; 4] = ["/healthz", "/readyz", "/api/invitation", "/api/mod/me"];

#[derive(Clone)]
struct Guard {
    host: SelfHost,
    is_public_file: fn(&str) -> bool,
}

/// Lets a link or a feed reader bring the code.
#[derive(Deserialize)]
struct Invite {
    invite: String,
}

impl SelfHost {
    /// Guards all of `router`, so add nothing to it afterwards. `is_public_file` picks the paths of
    /// files that are the same in every community.
    pub fn guard(&self, router: Router, is_public_file: fn(&str) -> bool) -> Router {
        router.layer(from_fn_with_state(Guard { host: self.clone(), is_public_file }, answer))
    }
}

async fn answer(State(guard): State<Guard>, request: Request, next: Next) -> Result<Response> {
    let Guard { host, is_public_file } = guard;
    let settings = host.community.settings();
    let (mut head, body) = request.into_parts();
    let is_open = |path| OPEN_ROUTES.contains(&path) || is_public_file(path);
    let invitation = settings.invitation.as_ref().filter(|_| !is_open(head.uri.path()));
    let pass = match invitation {
        Some(invitation) => admit(&host, invitation, &mut head).await?,
        None => None,
    };
    host.community.check_path(head.uri.path())?;

    let mut response = next.run(Request::from_parts(head, body)).await;
    if let Some(pass) = pass {
        response.headers_mut().append(SET_COOKIE, pass);
    }
    if invitation.is_some() {
        keep_out_of_shared_caches(&mut response);
    }
    if response.headers().get(CONTENT_TYPE).is_some_and(|it| it == "text/event-stream") {
        // Its listener connects again, and is then asked for the new code.
        let is_unchanged = move || host.community.settings().invitation == settings.invitation;
        response = response.map(|events| {
            Body::from_stream(events.into_data_stream().take_while(move |_| ready(is_unchanged())))
        });
    }
    Ok(response)
}

/// Refuses a stranger. One whose address carries the code gets a cookie for the next request.
async fn admit(
    host: &SelfHost,
    invitation: &Invitation,
    request: &mut Parts,
) -> Result<Option<HeaderValue>> {
    let is_known = host.player(&request.headers).is_some()
        || host.has_pass(invitation, request)
        || host.community.host().moderator(request).await.is_ok();
    if is_known {
        return Ok(None);
    }
    let Ok(Query(Invite { invite })) = Query::from_request_parts(request, &()).await else {
        let message = "This community is by invitation. Open its first page, and give the code.";
        return Err(Refusal::new(Code::NotInvited, message));
    };
    host.check_invitation(&invite, request.extensions.get().copied())?;
    Ok(Some(host.pass_cookie(invitation, request)))
}

fn keep_out_of_shared_caches(response: &mut Response) {
    let headers = response.headers_mut();
    if headers.get(CACHE_CONTROL).is_none_or(|caching| caching != "no-store") {
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("private, no-cache"));
    }
}
