//! Where the page is, and what its address asks for.

use grudgeball_client::browser::reddit::reddit;
pub(crate) use grudgeball_client::browser::share::{Shared, copy, home, share};
use grudgeball_core::grudgeball::BoardId;
use grudgeball_core::grudgeball::wire::Replay;
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use crate::game::Host;

const LINK_PREFIX: &str = "#carry=";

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
