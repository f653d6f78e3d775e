//! How a view reads the game, and sends it a press.
//!
//! Readers are plain functions and not closures, so that each binding is compiled once.

use grudgeball_client::kit::{self, icons};
use leptos::prelude::*;

use crate::app::App;
use crate::game::{Action, Game};

/// When a button can be pressed.
pub(super) type Condition = fn(&Game) -> bool;

pub(super) const ALWAYS: Condition = |_| true;
pub(super) const WHEN_FREE: Condition = |game| !game.is_busy();
pub(super) const WHEN_READY: Condition = Game::is_ready;

impl App {
    pub(super) fn text(self, read: fn(&Game) -> String) -> Signal<String> {
        // A field that is given its own text again may lose its caret.
        Memo::new(move |_| self.read(read)).into()
    }

    pub(super) fn when(self, holds: Condition) -> Signal<bool> {
        kit::when(move || self.read(holds))
    }

    /// A view of one part of the game, which is made again only when that part changes.
    pub(super) fn show<Part: PartialEq + Send + 'static>(
        self,
        select: fn(&Game) -> Part,
        view: fn(Self, Part) -> AnyView,
    ) -> AnyView {
        kit::keyed(move || self.read(select), move |part| view(self, part))
    }

    /// A view that is there while a condition holds.
    pub(super) fn show_if(self, holds: Condition, view: fn(Self) -> AnyView) -> AnyView {
        kit::keyed(move || self.read(holds), move |holds| holds.then(|| view(self)).into_any())
    }

    pub(super) fn button(
        self,
        class: &'static str,
        label: impl IntoAny,
        is_enabled: Condition,
        action: Action,
    ) -> AnyView {
        self.any_button(class, label.into_any(), is_enabled, action)
    }

    fn any_button(
        self,
        class: &'static str,
        label: AnyView,
        is_enabled: Condition,
        action: Action,
    ) -> AnyView {
        kit::action(class, label, move || self.read(is_enabled), self.press(action))
    }

    pub(super) fn icon_button(self, label: &str, outline: &'static str, action: Action) -> AnyView {
        icons::button(label, outline, self.press(action))
    }

    pub(super) fn square_button(
        self,
        label: &str,
        outline: &'static str,
        action: Action,
    ) -> AnyView {
        icons::square(label, outline, self.press(action))
    }

    pub(super) fn press(self, action: Action) -> impl Fn() + 'static {
        move || self.act(action.clone())
    }
}

pub(super) fn nothing() -> AnyView {
    ().into_any()
}

pub(super) fn paragraph(class: &'static str, words: String) -> AnyView {
    view! { <p class=class>{words}</p> }.into_any()
}

/// Nothing, if it has no parts.
pub(super) fn section(title: impl Into<String>, parts: Vec<AnyView>) -> AnyView {
    if parts.is_empty() {
        return nothing();
    }
    view! { <section><h3 class="eyebrow">{title.into()}</h3>{parts}</section> }.into_any()
}

pub(super) fn group(class: &'static str, parts: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{parts}</div> }.into_any()
}

/// One of a `dl`.
pub(super) fn figure(label: String, value: String, aside: Option<String>) -> AnyView {
    view! {
        <div><dt class="eyebrow">{label}</dt><dd class="figure">{value}<small>{aside}</small></dd></div>
    }
    .into_any()
}
