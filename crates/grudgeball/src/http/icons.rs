//! The icon as PNG, which a phone wants for its home screen.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Bytes;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::routing::get;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use super::assets;

/// Each with its side in pixels. The manifest names two, and iOS asks for the third unbidden.
const ICONS: [(&str, u16); 3] =
    [("/icon-192.png", 192), ("/icon-512.png", 512), ("/apple-touch-icon.png", 180)];

pub(super) fn router() -> Router {
    ICONS.into_iter().fold(Router::new(), |router, (path, side_px)| {
        let png = Arc::new(LazyLock::new(move || draw(side_px)));
        let headers = [(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "public, max-age=86400")];
        router.route(path, get(async move || (headers, Bytes::clone(&png))))
    })
}

pub(super) fn is_icon(path: &str) -> bool {
    ICONS.iter().any(|icon| icon.0 == path)
}

fn draw(side_px: u16) -> Bytes {
    let tree = Tree::from_str(&assets::text("icon.svg"), &Options::default()).expect("it is SVG");
    let scale = f32::from(side_px) / tree.size().width();
    let mut pixmap = Pixmap::new(side_px.into(), side_px.into()).expect("the size is not zero");
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.encode_png().expect("writing to memory cannot fail").into()
}
