//! Choosing a thread: a sample, pasted text or a file.

use grudgeball_client::kit::{action, live};
use grudgeball_core::crawler::wire::Thread;
use js_sys::Reflect;
use leptos::prelude::*;
use web_sys::{Event, HtmlInputElement};

use super::parts::{fetched, group, request_button, summary, text};
use crate::app::App;

pub(super) fn threads(app: App) -> AnyView {
    let keep_draft = move |event: Event| app.draft.set_value(event_target_value(&event));
    let send_text = move || app.submit(app.draft.get_value().into());
    let send_file = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        let file = Reflect::get(&input, &"files".into()).and_then(|it| Reflect::get_u32(&it, 0));
        if let Some(file) = file.ok().filter(|file| file.is_object()) {
            app.submit(file);
        }
        // Choosing the same file again, once it is mended, must count as a change.
        input.set_value("");
    };
    let sample = move |thread: Thread| {
        action("post", summary(&thread), || true, move || app.choose_sample(thread.clone()))
    };
    let samples = move |all: Vec<Thread>| group("wares", all.into_iter().map(sample).collect());
    let verb = live(move || if app.is_busy.get() { "Digging…" } else { "Make a dungeon" }.into());
    view! {
        <label class="hint" for="pasted">
            "Paste any text, with its title on the first line. Or add .json to the address of a Reddit thread, and paste or save that page."
        </label>
        <textarea id="pasted" class="field" prop:value=app.draft.get_value() on:input=keep_draft spellcheck="false"
            placeholder="My cat has started paying rent\nIt comes in exact change. Should I ask?" />
        <div class="buttons">
            <label class="button">"Open a file"<input class="unseen" type="file" on:change=send_file /></label>
            {request_button(app, "button gilded", verb, send_text)}
        </div>
        {text("eyebrow", "Or try a sample")}
        {fetched(App::fetch_samples, samples)}
    }
    .into_any()
}
