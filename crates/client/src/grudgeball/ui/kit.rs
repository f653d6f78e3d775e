//! The pieces that follow the game's state.
//!
//! Leptos compiles its machinery again for each closure in a view, about a kilobyte of download
//! apiece. These box the closure first, so that there is one copy.

use leptos::prelude::*;

type Reader<T> = Box<dyn Fn() -> T + Send + Sync>;

/// Text, for a node or an attribute.
pub(super) fn live(text: impl Fn() -> String + Send + Sync + 'static) -> Signal<String> {
    Signal::derive(Box::new(text) as Reader<String>)
}

/// A switch, for an attribute or a class.
pub(super) fn when(holds: impl Fn() -> bool + Send + Sync + 'static) -> Signal<bool> {
    Signal::derive(Box::new(holds) as Reader<bool>)
}

/// A view that is made again whenever what it read changes.
pub(super) fn dynamic(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    (Box::new(view) as Reader<AnyView>).into_any()
}

/// The same, for one that may be absent.
pub(super) fn maybe(view: impl Fn() -> Option<AnyView> + Send + Sync + 'static) -> AnyView {
    dynamic(move || view().into_any())
}

/// A button with words on it, which can be pressed while `is_enabled`.
pub(super) fn action(
    class: &'static str,
    label: impl IntoAny,
    is_enabled: impl Fn() -> bool + Send + Sync + 'static,
    press: impl Fn() + 'static,
) -> AnyView {
    button(class, label.into_any(), when(move || !is_enabled()), Box::new(press))
}

fn button(class: &'static str, label: AnyView, off: Signal<bool>, press: Box<dyn Fn()>) -> AnyView {
    view! { <button type="button" class=class disabled=off on:click=move |_| press()>{label}</button> }
        .into_any()
}
