//! Reading a request. Each failure is a [`Refusal`] that names its cause.

use std::convert::Infallible;
use std::fmt::Display;

use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequest, FromRequestParts, OptionalFromRequestParts, Request};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use futures_util::StreamExt;
use grudgeball_core::wire::Code;
use headers::HeaderMapExt;
use http_encoding_headers::{AcceptEncoding, Encoding};
use serde::de::DeserializeOwned;

use crate::limits::{Network, Place};
use crate::{Caller, Community, Refusal, Result};

/// The longest honest body, a run with its whole claim, has about 3 KB.
const MAX_BODY_BYTES: usize = 64 * 1024;
/// A parser's complaint quotes the input, which can be long.
const MAX_CAUSE_CHARACTERS: usize = 200;
/// Ordinary requests are smaller, so they get through while uploads fill the room.
const UNCOUNTED_BODY_BYTES: usize = 16 * 1024;

/// A JSON body. Requiring its media type keeps other sites' forms from posting as the player.
pub struct Body<T, const MAX_BYTES: usize = MAX_BODY_BYTES>(pub T);

impl<T: DeserializeOwned, const MAX_BYTES: usize> FromRequest<Community> for Body<T, MAX_BYTES> {
    type Rejection = Refusal;

    async fn from_request(request: Request, community: &Community) -> Result<Self> {
        if !has_media_type(&request, "application/json") {
            return Err(wrong_media_type("application/json"));
        }
        let received = read_body(request, community, MAX_BYTES).await?.ok_or_else(|| {
            let limit_kb = MAX_BYTES / 1024;
            Refusal::new(Code::TooLarge, format!("Send a body of at most {limit_kb} KB."))
        })?;
        let bytes = received.as_ref();
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        // serde would take an array for a struct's fields in order.
        if !json.trim_ascii_start().starts_with(b"{") {
            return Err(bad_request("body", "it must be a JSON object in UTF-8"));
        }
        // Axum's parser names the field at fault, and is slower for it.
        let parsed = serde_json::from_slice(json).or_else(|_| Ok(axum::Json::from_bytes(json)?.0));
        parsed.map(Self).map_err(|rejection: JsonRejection| {
            let text = rejection.body_text();
            bad_request("body", text.split_once(": ").map_or(&*text, |(_, cause)| cause))
        })
    }
}

pub fn has_media_type(request: &Request, expected: &str) -> bool {
    let header = request.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let media_type = header.and_then(|header| header.split(';').next()).unwrap_or_default();
    media_type.trim().eq_ignore_ascii_case(expected)
}

pub fn accepts_encoding(request: &HeaderMap, encoding: &Encoding) -> bool {
    let Some(accepted) = request.typed_get::<AcceptEncoding>() else { return false };
    accepted.items().iter().any(|(offered, weight)| offered == encoding && *weight > 0.0)
}

/// Refuses a body whose media type is not the `wanted` one.
pub fn wrong_media_type(wanted: &str) -> Refusal {
    bad_request("body", format_args!("send it with Content-Type: {wanted}"))
}

/// A whole body, which counts against its sender's room in memory until it is dropped.
pub struct Received {
    bytes: Vec<u8>,
    _room: Place,
}

impl AsRef<[u8]> for Received {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// `None` if it has over `max_bytes`. Only what has arrived takes room, so a sender who stalls
/// keeps nobody waiting.
pub async fn read_body(
    request: Request,
    community: &Community,
    max_bytes: usize,
) -> Result<Option<Received>> {
    let mut room = community.limits().body_room(request.extensions().get().copied());
    let mut pieces = request.into_body().into_data_stream();
    let mut bytes = Vec::new();
    while let Some(piece) = pieces.next().await {
        let piece = piece.map_err(|cause| bad_request("body", cause))?;
        let length = bytes.len() + piece.len();
        if length > max_bytes {
            return Ok(None);
        }
        let counted = length.saturating_sub(UNCOUNTED_BODY_BYTES);
        room.grow_to(counted).map_err(|full| full.refusal("uploads"))?;
        bytes.extend_from_slice(&piece);
    }
    Ok(Some(Received { bytes, _room: room }))
}

/// The network that a request came from, unless it came over none.
pub struct Sender(pub Option<Network>);

impl<S: Sync> FromRequestParts<S> for Sender {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(request.extensions.get().copied()))
    }
}

/// Whether the answer to a request may be compressed.
#[derive(Debug, Clone, Copy)]
pub struct TakesGzip(pub bool);

impl<S: Sync> FromRequestParts<S> for TakesGzip {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(accepts_encoding(&request.headers, &Encoding::Gzip)))
    }
}

/// A query string, in which a parameter with no value is as good as absent.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self> {
        let pairs = request.uri.query().unwrap_or_default().split('&');
        let given: Vec<_> = pairs.filter(|pair| !pair.ends_with('=')).collect();
        let query = serde_urlencoded::from_str(&given.join("&"));
        query.map(Self).map_err(|cause| bad_request("query", cause))
    }
}

impl FromRequestParts<Community> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, community: &Community) -> Result<Self> {
        community.host().caller(request).ok_or_else(Refusal::anonymous)
    }
}

impl OptionalFromRequestParts<Community> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(
        request: &mut Parts,
        community: &Community,
    ) -> Result<Option<Self>, Infallible> {
        Ok(community.host().caller(request))
    }
}

/// Proof that a moderator sent the request, with their name.
pub struct Moderator(pub String);

impl FromRequestParts<Community> for Moderator {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, community: &Community) -> Result<Self> {
        community.host().moderator(request).await.map(Self)
    }
}

/// Proof that a scheduler or a trigger sent the request.
pub struct Internal;

impl FromRequestParts<Community> for Internal {
    type Rejection = Refusal;

    async fn from_request_parts(request: &mut Parts, community: &Community) -> Result<Self> {
        community.host().check_internal(request).await.map(|()| Self)
    }
}

fn bad_request(part: &str, cause: impl Display) -> Refusal {
    let cause: String = cause.to_string().chars().take(MAX_CAUSE_CHARACTERS).collect();
    Refusal::new(Code::BadRequest, format!("Correct the request's {part}: {cause}."))
}
