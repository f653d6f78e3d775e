//! The page's address, which says what thread it is about. On Reddit the server knows that.

use js_sys::encode_uri_component;
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

/// The id of the thread and the count of comments that the page asks for. Either may be empty.
pub(super) fn wanted_thread() -> (String, String) {
    let query = window().location().search().and_then(|it| UrlSearchParams::new_with_str(&it));
    let get = |name| query.as_ref().ok().and_then(|it| it.get(name)).unwrap_or_default();
    (get("thread"), get("comments"))
}

/// Makes the page's address a link to this thread.
pub(super) fn point_at(id: &str) {
    if let Ok(history) = window().history() {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&query_of(id)));
    }
}

pub(super) fn query_of(id: &str) -> String {
    format!("?thread={}", encode_uri_component(id))
}
