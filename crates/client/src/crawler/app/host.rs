//! What depends on where the page is: which thread it is about, and whether others can be chosen.

use js_sys::{Reflect, encode_uri_component, global};
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

/// On Reddit, the post that shows the page. It is also the id of the post's thread.
pub(crate) fn post_id() -> Option<String> {
    let reddit = Reflect::get(&global(), &"grudgeballReddit".into()).ok()?;
    Reflect::get(&reddit, &"postId".into()).ok()?.as_string()
}

/// The id of the thread and the count of comments that the page asks for. Either may be empty.
pub(super) fn wanted_thread() -> (String, String) {
    if let Some(id) = post_id() {
        return (id, String::new());
    }
    let query = window().location().search().and_then(|it| UrlSearchParams::new_with_str(&it));
    let get = |name| query.as_ref().ok().and_then(|it| it.get(name)).unwrap_or_default();
    (get("thread"), get("comments"))
}

/// Makes the page's address a link to this thread.
pub(super) fn point_at(id: &str) {
    if let (None, Ok(history)) = (post_id(), window().history()) {
        let address = format!("?thread={}", encode_uri_component(id));
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address));
    }
}
