//! The client's files, embedded and compressed by the build script.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use grudgeball_platform::http::{Encoding, accepts_encoding};
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use rust_embed::Embed;

/// Each file has a copy that ends in `.gz`, and after a full build one that ends in `.br`.
#[derive(Embed)]
#[folder = "$OUT_DIR/site"]
struct Files;

struct Asset {
    content_type: HeaderValue,
    policy: &'static str,
    etag: ETag,
    plain: Bytes,
    gzipped: Option<Bytes>,
    brotli: Option<Bytes>,
}

pub(super) const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

/// xterm.js writes style sheets and attributes of its own, and the 404 page holds its own style.
pub(super) const INLINE_STYLE_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

/// The one file that [`router`] leaves out, because each answer fills it in.
pub(super) const INDEX: &str = "index.html";

/// Serves each file under its name, and each page without its `.html` too.
pub(super) fn router() -> Router {
    let is_copy = |name: &str| name.ends_with(".gz") || name.ends_with(".br");
    let mut router = Router::new();
    for name in Files::iter().filter(|name| name != INDEX && !is_copy(name)) {
        let asset = Arc::new(Asset::load(&name));
        let route = get(async move |request: HeaderMap| asset.answer(&request));
        if let Some(page) = name.strip_suffix(".html") {
            router = router.route(&format!("/{page}"), route.clone());
            router = router.route(&format!("/{page}/"), get(redirect_without_slash));
        }
        router = router.route(&format!("/{name}"), route);
    }
    router
}

/// A page names its files by relative addresses, so it cannot be served under the slash itself.
async fn redirect_without_slash(asked: Uri) -> Redirect {
    let page = asked.path().trim_end_matches('/');
    let query = asked.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("{page}{query}"))
}

/// Whether a stranger may have what is at `path`: any of these files but the pages of the games.
pub(super) fn is_public(path: &str) -> bool {
    static PARTS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
        Files::iter()
            .filter(|name| !name.contains(".html"))
            .map(|name| format!("/{name}"))
            .collect()
    });
    matches!(path, "/mod" | "/mod/" | "/mod.html") || PARTS.contains(path)
}

/// A text file that every client has.
pub(super) fn text(name: &str) -> String {
    let file = Files::get(name).expect("the client has this file");
    String::from_utf8_lossy(&file.data).into_owned()
}

/// A small page that was made for one request, and that no shared cache may keep.
pub(super) fn private_page(html: String, request: &HeaderMap) -> Response {
    let etag = weak_etag(&html);
    let mut response = unless_cached(request, etag, || Html(html).into_response());
    add_security_headers(&mut response, CONTENT_SECURITY_POLICY);
    ([(header::CACHE_CONTROL, "private, no-cache")], response).into_response()
}

impl Asset {
    fn load(name: &str) -> Self {
        let file = Files::get(name).expect("the name is one of the list");
        let copy = |suffix| Some(Bytes::from_owner(Files::get(&format!("{name}{suffix}"))?.data));
        let media_type = file.metadata.mimetype();
        let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
        let is_terminal = name == "catacombs.html";
        Self {
            content_type: format!("{media_type}{charset}").parse().expect("a media type is ASCII"),
            policy: if is_terminal { INLINE_STYLE_POLICY } else { CONTENT_SECURITY_POLICY },
            etag: weak_etag(&file.metadata.sha256_hash()),
            plain: Bytes::from_owner(file.data),
            gzipped: copy(".gz"),
            brotli: copy(".br"),
        }
    }

    fn answer(&self, request: &HeaderMap) -> Response {
        let mut response = unless_cached(request, self.etag.clone(), || {
            let content_type = [(header::CONTENT_TYPE, self.content_type.clone())];
            (content_type, self.smallest_body(request)).into_response()
        });
        add_security_headers(&mut response, self.policy);
        // Names stay the same from one version to the next, so a browser must always ask.
        let caching = [(header::CACHE_CONTROL, "no-cache"), (header::VARY, "accept-encoding")];
        (caching, response).into_response()
    }

    fn smallest_body(&self, request: &HeaderMap) -> Response {
        let copies = [(Encoding::Br, &self.brotli), (Encoding::Gzip, &self.gzipped)];
        for (encoding, copy) in copies {
            if let Some(bytes) = copy
                && accepts_encoding(request, &encoding)
            {
                let label = [(header::CONTENT_ENCODING, encoding.to_string())];
                return (label, bytes.clone()).into_response();
            }
        }
        self.plain.clone().into_response()
    }
}

/// Weak, because one tag stands for every encoding.
fn weak_etag(content: &impl Hash) -> ETag {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(content);
    format!("W/\"{hash:016x}\"").parse().expect("hexadecimal digits make a tag")
}

/// Answers 304 to a browser that has this version already.
fn unless_cached(request: &HeaderMap, etag: ETag, answer: impl FnOnce() -> Response) -> Response {
    let cached = request.typed_get::<IfNoneMatch>();
    let is_current = cached.is_some_and(|tags| !tags.precondition_passes(&etag));
    let mut response = if is_current { StatusCode::NOT_MODIFIED.into_response() } else { answer() };
    response.headers_mut().typed_insert(etag);
    response
}

pub(super) fn add_security_headers(response: &mut Response, policy: &'static str) {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
}
