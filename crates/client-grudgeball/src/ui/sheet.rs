//! The sheets that can lie over the game.

use leptos::prelude::*;

use super::alerts::alerts;
use super::kit::dialog;
use super::{ladders, naming, player, report, yesterday};
use crate::app::App;
use crate::game::{Action, Sheet};

pub(super) fn sheet(app: App) -> AnyView {
    let kind = Memo::new(move |_| app.read(|game| game.sheet.as_ref().map(std::mem::discriminant)));
    let content = move || {
        kind.get()?;
        untrack(|| {
            let (title, body) = app.read(|game| game.sheet.as_ref().map(parts))?;
            Some((title, view! { {alerts(app)} {body(app)} }.into_any()))
        })
    };
    dialog(move || kind.get().is_some(), content, move || app.act(Action::CloseSheet))
}

fn parts(sheet: &Sheet) -> (&'static str, fn(App) -> AnyView) {
    match sheet {
        Sheet::Report => ("Grudge Report", report::reports),
        Sheet::Ladders { .. } => ("Ladders", ladders::ladders),
        Sheet::Player { .. } => ("You", player::player),
        Sheet::SwitchPlayer { .. } => ("Switch player?", player::switching),
        Sheet::NoYesterday => ("No yesterday yet", yesterday::none),
        Sheet::Blame => ("Who shall be blamed?", player::blame),
        Sheet::Name => ("Name your grudge", naming::sheet),
    }
}
