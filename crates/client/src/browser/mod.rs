//! What any game needs from a browser, with no knowledge of a game.

pub mod canvas;
pub mod cookies;
pub mod http;
pub mod json;
pub mod pixels;
pub mod reddit;
pub mod share;
pub mod speaker;
pub mod storage;
pub mod synth;
pub mod time;

use std::future::poll_fn;
use std::pin::Pin;

use leptos::prelude::{untrack, window};

/// Runs a task in the background. It may read signals, and is not run again when they change.
pub fn spawn(task: impl Future<Output = ()> + 'static) {
    fn erased(mut task: Pin<Box<dyn Future<Output = ()>>>) {
        wasm_bindgen_futures::spawn_local(poll_fn(move |cx| untrack(|| task.as_mut().poll(cx))));
    }
    erased(Box::pin(task));
}

/// Whether a CSS media query holds now.
pub fn media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// A number in `0..1`, for looks and sounds only.
pub fn chance() -> f64 {
    js_sys::Math::random()
}

/// 64 bits for an id or a seed. They need to be distinct, not secret.
pub fn random_bits() -> u64 {
    let half = || (chance() * f64::from(u32::MAX)) as u64;
    half() << 32 | half()
}
