//! The ways in which a player's words leave the page.

use js_sys::{Error, Function, Object, Promise, Reflect};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use super::media;
use super::reddit::reddit;

pub enum Shared {
    Sent,
    Copied,
    /// The page may not use the clipboard, as on plain HTTP.
    Blocked,
}

/// Reddit and a phone offer their share sheets; anything else copies. `link` follows
/// [`home`], or on Reddit travels with the link to the post.
pub async fn share(result: &str, link: &str) -> Shared {
    if let Some(reddit) = reddit() {
        return reddit.share(result, link).await.map_or(Shared::Blocked, |_| Shared::Sent);
    }
    let text = format!("{result}\n{}{link}", home());
    let data = Object::new();
    let _ = Reflect::set(&data, &"text".into(), &text.as_str().into());
    if media("(pointer: coarse)")
        && let Some(sheet) = start(&window().navigator(), "share", &data)
    {
        // A player who closes the sheet needs no word from us. A phone that refuses it does.
        let is_closed = |error: JsValue| error.unchecked_into::<Error>().name() == "AbortError";
        if sheet.await.err().is_none_or(is_closed) {
            return Shared::Sent;
        }
    }
    copy(&text).await
}

pub async fn copy(text: &str) -> Shared {
    let clipboard = Reflect::get(&window().navigator(), &"clipboard".into()).unwrap_or_default();
    match start(&clipboard, "writeText", &text.into()) {
        Some(copying) => copying.await.map_or(Shared::Blocked, |_| Shared::Copied),
        None => Shared::Blocked,
    }
}

/// Calls a method that not every browser has.
fn start(owner: &JsValue, method: &str, argument: &JsValue) -> Option<JsFuture> {
    let method: Function = Reflect::get(owner, &method.into()).ok()?.dyn_into().ok()?;
    Some(method.call1(owner, argument).ok()?.unchecked_into::<Promise>().into())
}

/// The first screen's address, wherever the game is mounted.
pub fn home() -> String {
    let location = window().location();
    let path = location.pathname().unwrap_or_default();
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    format!("{}{folder}/", location.origin().unwrap_or_default())
}
