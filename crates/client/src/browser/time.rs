//! Steady time, which no change of the player's clock can move.

use leptos::prelude::{request_animation_frame, window};
use wasm_bindgen_futures::JsFuture;

use crate::number::Within;

/// The most game time that one frame may carry. After a longer gap, such as a hidden tab, the
/// game goes on from where it was instead of jumping.
const MAX_FRAME_MS: f64 = 100.0;

/// Milliseconds since the page opened.
pub fn now_ms() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

pub async fn sleep(duration_ms: u32) {
    let timer = js_sys::Promise::new(&mut |wake, _| {
        let timeout = duration_ms as i32;
        let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&wake, timeout);
    });
    let _ = JsFuture::from(timer).await;
}

/// Calls `frame` before each paint for as long as the page lives, with the seconds since the last.
pub fn each_frame(frame: impl FnMut(f64) + 'static) {
    fn schedule(mut frame: Box<dyn FnMut(f64)>, last_ms: f64) {
        request_animation_frame(move || {
            // The timeline's time is that of the display's refresh, so motion does not jitter.
            let now_ms = frame_time_ms().unwrap_or_else(now_ms);
            frame((now_ms - last_ms).within(0.0, MAX_FRAME_MS) / 1000.0);
            schedule(frame, now_ms);
        });
    }
    schedule(Box::new(frame), now_ms());
}

fn frame_time_ms() -> Option<f64> {
    let timeline = js_sys::Reflect::get(&leptos::prelude::document(), &"timeline".into()).ok()?;
    js_sys::Reflect::get(&timeline, &"currentTime".into()).ok()?.as_f64()
}
