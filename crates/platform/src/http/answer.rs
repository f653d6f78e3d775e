//! Successful answers.

use std::io::Write;
use std::sync::OnceLock;

use axum::body::Bytes;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Encoding, accepts_encoding};

/// A busy board is compressed every second, and higher levels save little of it.
const GZIP_LEVEL: Compression = Compression::new(3);

/// A body with `"status": "ok"` beside its own fields.
#[derive(Serialize, ToSchema)]
pub struct Answer<T> {
    /// Always `ok`.
    status: &'static str,
    #[serde(flatten)]
    body: T,
}

/// No fields besides the status.
#[derive(Serialize, serde::Deserialize, ToSchema)]
pub struct Nothing {}

pub fn ok<T>(body: T) -> Answer<T> {
    Answer { status: "ok", body }
}

impl<T: Serialize> Answer<T> {
    fn to_json(&self) -> Bytes {
        serde_json::to_vec(self).expect("wire types have only string keys").into()
    }
}

impl<T: Serialize> IntoResponse for Answer<T> {
    fn into_response(self) -> Response {
        json(self.to_json(), "no-store")
    }
}

/// An answer that is the same for everyone. Each encoding is made once, when it is first asked for.
#[derive(Default)]
pub struct Prepared {
    plain: OnceLock<Bytes>,
    gzipped: OnceLock<Bytes>,
}

impl Prepared {
    /// Every call must have the same `body`.
    pub fn respond<T: Serialize>(&self, request: &HeaderMap, body: impl FnOnce() -> T) -> Response {
        let compress = accepts_encoding(request, &Encoding::Gzip);
        let body = if compress {
            self.gzipped.get_or_init(|| gzip(&ok(body()).to_json()))
        } else {
            self.plain.get_or_init(|| ok(body()).to_json())
        };
        let mut response = json(body.clone(), "no-cache");
        let headers = response.headers_mut();
        headers.insert(VARY, ACCEPT_ENCODING.into());
        if compress {
            headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        }
        response
    }
}

fn json(body: Bytes, caching: &'static str) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static(caching));
    response
}

fn gzip(plain: &[u8]) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), GZIP_LEVEL);
    let gzipped = encoder.write_all(plain).and_then(|()| encoder.finish());
    gzipped.expect("writing to memory cannot fail").into_boxed_slice().into()
}
