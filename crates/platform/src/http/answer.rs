//! Successful answers.

use std::io::Write;

use axum::body::Bytes;
use axum::http::HeaderValue;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use utoipa::ToSchema;

use super::TakesGzip;

/// A busy board is compressed every second, and higher levels save little of it.
const GZIP_LEVEL: Compression = Compression::new(3);
/// Most answers are shorter, and so are not copied as they grow.
const USUAL_MAX_BYTES: usize = 1_024;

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
    fn to_json(&self) -> Vec<u8> {
        let mut json = Vec::with_capacity(USUAL_MAX_BYTES);
        serde_json::to_writer(&mut json, self).expect("wire types have only string keys");
        json
    }
}

impl<T: Serialize> IntoResponse for Answer<T> {
    fn into_response(self) -> Response {
        json(self.to_json().into(), "no-store")
    }
}

/// An answer that is the same for everyone, encoded once.
#[derive(Clone)]
pub struct Prepared {
    body: Bytes,
    is_gzipped: bool,
}

impl Prepared {
    pub fn new(body: impl Serialize, TakesGzip(is_gzipped): TakesGzip) -> Self {
        let plain = ok(body).to_json();
        let body = if is_gzipped { gzip(&plain) } else { plain };
        // It may be kept for long, so it gets no spare capacity.
        Self { body: Bytes::copy_from_slice(&body), is_gzipped }
    }
}

impl IntoResponse for Prepared {
    fn into_response(self) -> Response {
        let mut response = json(self.body, "no-cache");
        let headers = response.headers_mut();
        headers.insert(VARY, ACCEPT_ENCODING.into());
        if self.is_gzipped {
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

fn gzip(plain: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), GZIP_LEVEL);
    let gzipped = encoder.write_all(plain).and_then(|()| encoder.finish());
    gzipped.expect("writing to memory cannot fail")
}
