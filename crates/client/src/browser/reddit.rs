//! Reddit, where the page is in a post. `crates/devvit/web/reddit.ts` is the other side.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Reddit;

    #[wasm_bindgen(thread_local_v2, js_name = grudgeballReddit)]
    static REDDIT: Option<Reddit>;

    /// Whether the user is logged out.
    #[wasm_bindgen(method, js_name = isVisitor)]
    pub fn is_visitor(this: &Reddit) -> bool;

    /// Shows Reddit's prompt. Logging in reloads the page.
    #[wasm_bindgen(method, js_name = logIn)]
    pub fn log_in(this: &Reddit);

    /// The query that a friend's shared link brought, or nothing.
    #[wasm_bindgen(method, js_name = sharedQuery)]
    pub fn shared_query(this: &Reddit) -> String;

    /// Shows Reddit's share sheet, for a link to this post that brings `query` with it.
    #[wasm_bindgen(method, catch)]
    pub async fn share(this: &Reddit, text: &str, query: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = mayComment)]
    async fn ask_to_comment(this: &Reddit) -> Result<JsValue, JsValue>;

    /// Repeats each message of a realtime channel as an event on the window, and leaves any other.
    #[wasm_bindgen(method)]
    pub fn relay(this: &Reddit, channel: &str, event: &str);
}

/// `None` on a self-hosted page.
pub fn reddit() -> Option<Reddit> {
    REDDIT.with(Clone::clone)
}

impl Reddit {
    /// Whether the user lets the app act for them. Call it in answer to a press.
    pub async fn may_comment(&self) -> bool {
        self.ask_to_comment().await.is_ok_and(|answer| answer.is_truthy())
    }
}
