//! Where the page is, and the ways in which a player's words leave it.

use grudgeball_client::browser::media;
use grudgeball_client::browser::reddit::reddit;
use grudgeball_core::grudgeball::BoardId;
use grudgeball_core::grudgeball::wire::Replay;
use js_sys::{Error, Function, Object, Promise, Reflect};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::UrlSearchParams;

use crate::game::Host;

const LINK_PREFIX: &str = "#carry=";

pub(crate) enum Shared {
    Sent,
    Copied,
    /// The page may not use the clipboard, as on plain HTTP.
    Blocked,
}

pub(crate) fn detect() -> Host {
    match reddit() {
        None => Host::SelfHosted,
        Some(reddit) if reddit.is_visitor() => Host::RedditVisitor,
        Some(_) => Host::Reddit,
    }
}

/// How far east of UTC the device's clock is.
pub(crate) fn zone_minutes() -> i64 {
    -js_sys::Date::new_0().get_timezone_offset() as i64
}

/// The link that gives this player to the browser that opens it. A fragment reaches no server log.
pub(crate) fn device_link(code: &str) -> String {
    format!("{}game.html{LINK_PREFIX}{code}", home())
}

/// The code of the device link that opened this page. It leaves the address bar and the history.
pub(crate) fn take_link_code() -> Option<String> {
    let location = window().location();
    let code = location.hash().ok()?.strip_prefix(LINK_PREFIX)?.to_owned();
    readdress(&location.pathname().ok()?)?;
    Some(code)
}

/// The board that a friend's link names.
pub(crate) fn friends_board() -> Option<BoardId> {
    parameter("board")?.parse().ok()
}

/// The run that a friend's link names. Only its board stays in the address, for a reload.
pub(crate) fn take_shared_run() -> Option<Replay> {
    let run: Replay = parameter("run")?.parse().ok()?;
    if reddit().is_none() {
        readdress(&format!("?board={}", run.board));
    }
    Some(run)
}

fn parameter(name: &str) -> Option<String> {
    let query = reddit().map(|reddit| reddit.shared_query());
    UrlSearchParams::new_with_str(&query.or_else(|| window().location().search().ok())?)
        .ok()?
        .get(name)
}

fn readdress(address: &str) -> Option<()> {
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(address)).ok()
}

pub(crate) fn open_demo() {
    let _ = window().location().replace("demo.html");
}

/// Reddit and a phone offer their share sheets; anything else copies.
pub(crate) async fn share(result: &str, query: &str) -> Shared {
    if let Some(reddit) = reddit() {
        return reddit.share(result, query).await.map_or(Shared::Blocked, |_| Shared::Sent);
    }
    let text = format!("{result}\n{}{query}", home());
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

pub(crate) async fn copy(text: &str) -> Shared {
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
pub(crate) fn home() -> String {
    let location = window().location();
    let path = location.pathname().unwrap_or_default();
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    format!("{}{folder}/", location.origin().unwrap_or_default())
}
