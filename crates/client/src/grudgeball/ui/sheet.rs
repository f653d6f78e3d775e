//! The one dialog, and whichever sheet is in it.

use leptos::html::Dialog;
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::kit::maybe;
use super::{alerts, icons, ladders, naming, player, privacy, report};
use crate::grudgeball::game::{Game, Sheet};

pub(super) fn sheet(game: Game) -> AnyView {
    let dialog = NodeRef::<Dialog>::new();
    let sheet = Memo::new(move |_| game.shown.sheet.get());
    let choice = ladders::Choice::default();
    Effect::new(move || match (dialog.get(), sheet.get()) {
        (Some(dialog), Some(_)) if !dialog.open() => drop(dialog.show_modal()),
        (Some(dialog), None) => dialog.close(),
        _ => {}
    });
    // The event comes late, by when another sheet may have opened.
    let closed = move |_| {
        if dialog.get().is_some_and(|dialog| !dialog.open()) {
            game.close_sheet();
        }
    };
    let click_outside = move |event: MouseEvent| {
        if event.target() == dialog.get().map(Into::into) {
            game.close_sheet();
        }
    };
    let content = move || {
        let (title, body) = match sheet.get()? {
            Sheet::Report => ("Grudge Report", report::reports(game)),
            Sheet::Ladders => ("Ladders", ladders::ladders(game, choice)),
            Sheet::Player => ("You", player::player(game)),
            Sheet::Erase => ("Delete your data?", privacy::erasing(game)),
            Sheet::Adopt => ("Switch player?", player::adopt(game)),
            Sheet::Name => ("Name your grudge", naming::sheet(game)),
        };
        Some(
            view! {
                // Focus starts here, so that the sheet is read from its top and arrows scroll it.
                <div tabindex="-1" autofocus>
                    <header class="row">
                        <h2 id="sheet-title">{title}</h2>
                        {icons::button("Close", icons::CLOSE, move || game.close_sheet())}
                    </header>
                    {alerts(game)}
                    {body}
                </div>
            }
            .into_any(),
        )
    };
    view! {
        <dialog
            node_ref=dialog
            class="sheet"
            aria-labelledby="sheet-title"
            on:close=closed
            on:click=click_outside
        >
            {maybe(content)}
        </dialog>
    }
    .into_any()
}

pub(super) fn empty(words: &'static str) -> AnyView {
    view! { <p class="empty">{words}</p> }.into_any()
}
