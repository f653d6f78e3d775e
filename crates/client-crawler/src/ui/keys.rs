//! The keyboard, and the window's comings and goings. Keys go by position, so any layout plays
//! alike.

use grudgeball_client::browser::speaker;
use grudgeball_core::crawler::{Ability, Action};
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::app::{App, Sheet, refresh};
use crate::play::Key;

const WALKS: [Key; 8] = [
    Key::Walk("KeyW", 0, -1),
    Key::Walk("KeyA", -1, 0),
    Key::Walk("KeyS", 0, 1),
    Key::Walk("KeyD", 1, 0),
    Key::Walk("ArrowUp", 0, -1),
    Key::Walk("ArrowLeft", -1, 0),
    Key::Walk("ArrowDown", 0, 1),
    Key::Walk("ArrowRight", 1, 0),
];

pub(super) fn listen(app: App) {
    window_event_listener(ev::keydown, move |event| {
        speaker::wake();
        let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
        if !is_shortcut && press(app, &event) {
            event.prevent_default();
            refresh(app.is_touch, false);
        }
    });
    window_event_listener(ev::keyup, move |event| {
        if let Some(key) = held_key(&event.code()) {
            app.steer(|controls| controls.release(key));
            // Space would press the button that has the focus.
            if app.is_live() {
                event.prevent_default();
            }
        }
    });
    window_event_listener(ev::pointerdown, move |event| {
        if event.pointer_type() == "touch" {
            refresh(app.is_touch, true);
        }
    });
    window_event_listener(ev::pointerup, |_| speaker::wake());
    window_event_listener(ev::focus, move |_| app.check_save());
    window_event_listener(ev::blur, move |_| app.pause());
    window_event_listener(ev::visibilitychange, move |_| app.pause());
}

fn held_key(code: &str) -> Option<Key> {
    match code {
        "Space" => Some(Key::Attack),
        "ShiftLeft" | "ShiftRight" => Some(Key::Shift),
        _ => WALKS.into_iter().find(|key| matches!(key, Key::Walk(name, ..) if *name == code)),
    }
}

/// Returns whether the key was the game's.
fn press(app: App, event: &KeyboardEvent) -> bool {
    let code = event.code();
    if app.proposal.get_untracked().is_some() {
        return false;
    }
    if !app.is_live() {
        let closes = matches!(
            (app.sheet.get_untracked(), code.as_str()),
            (Some(Sheet::Pause), "KeyP")
                | (Some(Sheet::Bag), "KeyI")
                | (Some(Sheet::Shop), "KeyK")
                | (Some(Sheet::Map), "KeyM")
        );
        if closes && !event.repeat() {
            app.close();
        }
        let is_on_screen = app.sheet.get_untracked().is_none();
        if is_on_screen && code.ends_with("Enter") && !event.repeat() && press_main_button() {
            return true;
        }
        // A key still held from the fight must not press whatever has come up.
        let may_be_typing = matches!(
            app.sheet.get_untracked(),
            Some(Sheet::Threads | Sheet::Ladder | Sheet::Daily)
        );
        return closes || event.repeat() && code == "Space" && !may_be_typing;
    }
    if let Some(key) = held_key(&code) {
        app.press(key);
        return true;
    }
    let number = |index: u8| {
        if app.gauges.offer.read_untracked().is_some() {
            app.choose_boon(index);
        } else {
            app.steer(|controls| controls.act(Action::Cast(Ability::ALL[usize::from(index)])));
        }
    };
    match code.as_str() {
        _ if event.repeat() => return false,
        "KeyE" => app.interact(),
        "KeyI" => app.open(Sheet::Bag),
        "KeyK" => app.trade(),
        "KeyM" => app.open(Sheet::Map),
        "KeyP" | "Escape" => app.pause(),
        "Digit1" | "Numpad1" => number(0),
        "Digit2" | "Numpad2" => number(1),
        "Digit3" | "Numpad3" => number(2),
        "Digit4" | "Numpad4" => number(3),
        _ => return false,
    }
    true
}

/// Enter starts or retries a run, unless the focus is on something else. The button does not take
/// the focus itself, or one last press of Space would skip the end of a run.
fn press_main_button() -> bool {
    let button = document().query_selector("#crawler:not(:focus-within) .screen .primary");
    button.ok().flatten().map(|it| it.unchecked_into::<HtmlElement>().click()).is_some()
}
