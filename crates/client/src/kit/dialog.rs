//! Dialogs: a page's sheet, and the question before what cannot be undone.
//!
//! `web/shared/dialogs.ts` lets the browser's Back close them, and sends each a `shut` event as it
//! closes.

use std::sync::Arc;

use leptos::html::{Dialog, Div};
use leptos::prelude::*;
use web_sys::{Event, MouseEvent, PointerEvent};

use super::{Reader, action, icons, maybe};

/// Asked before something that cannot be undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub title: String,
    pub consequence: &'static str,
    /// The words on the button that does it.
    pub yes: &'static str,
}

/// `sheet` gives a title and a body while `is_open`. Escape, Back, the cross and a click outside
/// all call `close`.
pub fn dialog<Title: Into<String>>(
    is_open: impl Fn() -> bool + 'static,
    sheet: impl Fn() -> Option<(Title, AnyView)> + Send + Sync + 'static,
    close: impl Fn() + Send + Sync + 'static,
) -> AnyView {
    let content = move || sheet().map(|(title, body)| (title.into(), body));
    modal(SHEET, Box::new(is_open), Box::new(content), Arc::new(close))
}

/// Asks while there is a `question`, away from the press that raised it. `answer` must take the
/// question away. Every way of closing the dialog is a no.
///
/// It can lie over a sheet, if it comes after that in the page.
pub fn confirm(
    question: impl Fn() -> Option<Question> + Copy + Send + Sync + 'static,
    answer: impl Fn(bool) + Copy + Send + Sync + 'static,
) -> AnyView {
    let content = move || {
        let Question { title, consequence, yes } = question()?;
        let cancel = action("button", "Cancel", || true, move || answer(false));
        let agree = action("button primary grow", yes, || true, move || answer(true));
        Some((
            title,
            view! { <p>{consequence}</p> <div class="row">{cancel}{agree}</div> }.into_any(),
        ))
    };
    let is_open = move || question().is_some();
    // The dialog also closes after a yes, which must not be followed by a no.
    let dismiss = move || {
        if untrack(is_open) {
            answer(false);
        }
    };
    modal(QUESTION, Box::new(is_open), Box::new(content), Arc::new(dismiss))
}

struct Style {
    class: &'static str,
    role: &'static str,
    title_id: &'static str,
}

const SHEET: Style = Style { class: "sheet", role: "dialog", title_id: "sheet-title" };
const QUESTION: Style =
    Style { class: "sheet question", role: "alertdialog", title_id: "question-title" };

fn modal(
    Style { class, role, title_id }: Style,
    is_open: Box<dyn Fn() -> bool>,
    content: Reader<Option<(String, AnyView)>>,
    close: Arc<dyn Fn() + Send + Sync>,
) -> AnyView {
    let close = StoredValue::new(close);
    let close = move || close.get_value()();
    let dialog = NodeRef::<Dialog>::new();
    Effect::new(move || match (dialog.get(), is_open()) {
        (Some(dialog), true) if !dialog.open() => drop(dialog.show_modal()),
        (Some(dialog), false) => dialog.close(),
        _ => {}
    });
    let is_outside = move |event: &MouseEvent| event.target() == dialog.get().map(Into::into);
    // A drag from the inside to the outside, as when text is selected, also ends in a click there.
    let began_outside = StoredValue::new(false);
    let press = move |event: PointerEvent| began_outside.set_value(is_outside(&event));
    let click_outside = move |event: MouseEvent| {
        if began_outside.get_value() && is_outside(&event) {
            close();
        }
    };
    let content = move || {
        let (title, body) = content()?;
        // When one sheet gives way to another, the button that had the focus is gone.
        let top = NodeRef::<Div>::new();
        top.on_load(|top| drop(top.focus()));
        Some(
            view! {
                // Focus starts here, so that the sheet is read from its top and arrows scroll it.
                <div node_ref=top tabindex="-1" autofocus>
                    <header class="row">
                        <h2 id=title_id>{title}</h2>
                        {icons::button("Close", icons::CLOSE, close)}
                    </header>
                    {body}
                </div>
            }
            .into_any(),
        )
    };
    view! {
        <dialog
            node_ref=dialog
            class=class
            role=role
            aria-labelledby=title_id
            on:shut=move |_: Event| close()
            on:pointerdown=press
            on:click=click_outside
        >
            {maybe(content)}
        </dialog>
    }
    .into_any()
}
