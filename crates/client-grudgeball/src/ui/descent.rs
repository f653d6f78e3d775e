//! The dock's words about lower floors: where a marble is, and which marbles wait.

use grudgeball_core::grudgeball::rules;
use grudgeball_core::grudgeball::wire::Descent;
use leptos::prelude::*;

use super::bind::WHEN_READY;
use super::icons::sprite;
use crate::app::App;
use crate::game::{Action, Game, Mode};
use crate::look;

/// Stands over the controls on a lower floor. It is as tall in flight as in hand, so that the
/// board does not move at the release.
pub(super) fn heading(app: App) -> AnyView {
    let floor = app.text(|game| format!("Floor {}", game.level().floor));
    let nudges = app.text(|game| look::nudges(rules::nudges(game.level().floor)));
    let board =
        app.text(|game| game.board_in_view().map(|it| look::provenance(it)).unwrap_or_default());
    let builders = app.text(|game| {
        let viewer = game.me.as_ref().map_or("", |me| &me.name);
        game.board_in_view().map(|board| look::builders(board, viewer)).unwrap_or_default()
    });
    let later = |app: App| app.button("link", "Later", WHEN_READY, Action::ShowToday);
    view! {
        <div class="descent">
            <div class="row">
                <h2>{floor}</h2>
                <span class="allowance">{nudges}</span>
                <p class="total"><span class="figure" id="total">{app.text(|game| game.running_total().to_string())}</span>" points"</p>
            </div>
            <div class="row">
                <p class="grow"><b class="clip">{board}</b><span class="dim clip">{builders}</span></p>
                {app.show_if(|game| matches!(game.mode, Mode::Descending(_)), later)}
            </div>
        </div>
    }
    .into_any()
}

/// A button for each marble that waits above a lower floor.
pub(super) fn waiting(app: App) -> AnyView {
    let shown = |game: &Game| match game.mode {
        Mode::Aiming | Mode::Done { .. } => game.descents().to_vec(),
        _ => Vec::new(),
    };
    app.show(shown, |app, descents| {
        let buttons: Vec<_> = descents.into_iter().map(|descent| button(app, descent)).collect();
        view! { <div class="waiting">{buttons}</div> }.into_any()
    })
}

fn button(app: App, descent: Descent) -> AnyView {
    let label = view! {
        {sprite("sprite marble")}
        <span>
            <span class="verb">"Go down "</span>{format!("to floor {}", descent.next.floor)}" "
            <small>{format!("{} points", descent.total)}</small>
        </span>
    };
    app.button("button", label, WHEN_READY, Action::TakeUp(descent))
}
