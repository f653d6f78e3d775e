//! The dock over a past board's time-lapse.

use grudgeball_core::grudgeball::wire::Board;
use leptos::prelude::*;

use super::bind::{ALWAYS, WHEN_READY};
use super::icons::{self, icon};
use super::kit::{empty, live};
use crate::app::App;
use crate::game::{Action, Game, LAST_HOUR};
use crate::look;
use crate::wall_clock::WallClock;

pub(super) fn time_lapse(app: App) -> AnyView {
    let about = move |tell: fn(&Board, WallClock) -> String| {
        live(move || {
            app.read(|game| game.time_lapse().map(|it| tell(&it.shown, game.todays_clock())))
                .unwrap_or_default()
        })
    };
    let is_playing = |game: &Game| game.time_lapse().is_some_and(|it| it.playing_s.is_some());
    let toggle = app.show(is_playing, |_, is_playing| {
        let (outline, words) =
            if is_playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
        view! { {icon(outline)}<span class="unseen">{words}</span> }.into_any()
    });
    view! {
        <div class="panel lapse">
            <div class="row"><h2 class="clip">{about(|board, _| title(board))}</h2>{way_back(app)}</div>
            <div class="row">
                {app.button("button square", toggle, ALWAYS, Action::ToggleTimeLapse)}
                <input
                    type="range"
                    class="grow"
                    max=LAST_HOUR.to_string()
                    aria-label="Hour"
                    aria-valuetext=about(look::hour)
                    prop:value=about(|board, _| board.active_hour.to_string())
                    on:input=move |event| app.act(Action::Seek(event_target_value(&event).parse().unwrap_or(0)))
                />
                <span class="figure" id="hour">{about(|board, clock| clock.at(board.active_hour))}</span>
            </div>
            <p class="hint clip" id="hour-news">{about(|board, _| look::news(board))}</p>
            {app.button("button primary", "Practise for free", WHEN_READY, Action::Practise)}
        </div>
    }
    .into_any()
}

fn title(board: &Board) -> String {
    if board.boards > 1 { board.name.clone() } else { format!("Day {}", board.day_number) }
}

pub(super) fn way_back(app: App) -> AnyView {
    app.button("link", "Back to today", WHEN_READY, Action::ShowToday)
}

pub(super) fn none(app: App) -> AnyView {
    let words = "There was no board here yesterday. Come back tomorrow to watch today's grow hour \
                 by hour, and to practise on it for free.";
    let leave = app.button("button primary", "To the board", ALWAYS, Action::CloseSheet);
    view! { {empty(words)} {leave} }.into_any()
}
