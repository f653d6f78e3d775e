//! The keyboard, and the window's comings and goings.

use grudgeball_client::browser::speaker;
use grudgeball_core::grudgeball::Direction;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, KeyboardEvent};

use crate::app::App;
use crate::game::{Action, Message};

pub(super) fn listen(app: App) {
    window_event_listener(ev::keydown, move |event| {
        speaker::wake();
        if press(app, &event) {
            event.prevent_default();
        }
    });
    let on = |name, react: fn(App)| window_event_listener_untyped(name, move |_| react(app));
    on("click", |_| speaker::wake());
    on("blur", |app| app.send(Message::Blurred));
    on("visibilitychange", |app| app.send(Message::Visible(!document().hidden())));
    on("pagehide", |app| app.send(Message::Closing));
    on("online", |app| app.act(Action::RetryNow));
    on("hashchange", App::look_for_link);
}

/// Returns whether the key was the game's. Keys go by position, so any layout plays alike.
fn press(app: App, event: &KeyboardEvent) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let is_in =
        |selector| target.as_ref().is_some_and(|it| matches!(it.closest(selector), Ok(Some(_))));
    let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    if is_shortcut || is_in("input") || app.read(|it| it.sheet.is_some() || it.question.is_some()) {
        return false;
    }
    // A held key may run along the lanes, but must spend neither a nudge nor a marble.
    let is_held = event.repeat();
    let is_flying = app.read(|game| game.play().is_some());
    app.act(match event.code().as_str() {
        "Space" | "Enter" | "NumpadEnter" if is_held || is_in("button, a") => return is_held,
        "Space" | "Enter" | "NumpadEnter" => Action::Confirm,
        "ArrowLeft" | "KeyA" | "ArrowRight" | "KeyD" if is_held && is_flying => return true,
        "ArrowLeft" | "KeyA" => Action::Steer(Direction::Left),
        "ArrowRight" | "KeyD" => Action::Steer(Direction::Right),
        "ArrowUp" | "KeyW" => Action::Browse { down: false },
        "ArrowDown" | "KeyS" => Action::Browse { down: true },
        "KeyF" => Action::TakeUpBest,
        "Escape" => Action::Cancel,
        "KeyN" => return focus_name_field().is_some(),
        code => match code.strip_prefix("Digit").and_then(|digit| digit.parse::<u8>().ok()) {
            Some(number @ 1..) => Action::Choose(number - 1),
            _ => return false,
        },
    });
    true
}

fn focus_name_field() -> Option<()> {
    let field: HtmlInputElement = document().get_element_by_id("grudge-name")?.unchecked_into();
    field.select();
    field.focus().ok()
}
