//! What stands over the controls of a free marble, in place of the day's scorecard.

use grudgeball_core::grudgeball::Direction;
use leptos::prelude::*;

use super::bind::{WHEN_READY, group};
use super::icons;
use super::yesterday::way_back;
use crate::app::App;
use crate::game::{Action, Game, Practice};

pub(super) fn heading(app: App, practice: Practice) -> AnyView {
    let (title, links) = match practice {
        Practice::Past => {
            let again = app.button("link", "Time-lapse", WHEN_READY, Action::ShowTimeLapse);
            ("Practice", vec![again, way_back(app)])
        }
        Practice::WarmUp => {
            ("Warm-up", vec![app.button("link", "Skip", WHEN_READY, Action::ShowToday)])
        }
        Practice::Visit => {
            ("Try it", vec![app.button("button", "Log in to play", WHEN_READY, Action::LogIn)])
        }
    };
    let mut about = vec![view! { <p class="whereabouts grow">{app.text(about)}</p> }.into_any()];
    if practice == Practice::Past {
        about.insert(
            0,
            app.icon_button("An earlier day", icons::LEFT, Action::StepPractice(Direction::Left)),
        );
        about.push(app.icon_button(
            "A later day",
            icons::RIGHT,
            Action::StepPractice(Direction::Right),
        ));
    }
    let top = view! { <div class="row practice"><h2 class="grow">{title}</h2>{links}</div> };
    [top.into_any(), group("row days", about)].into_any()
}

fn about(game: &Game) -> String {
    let Some(board) = game.board_in_view() else { return String::new() };
    let best = game.practice_best(board.day).map(|best| format!(" · your best {best}"));
    match game.practice() {
        Some(Practice::Past) => {
            format!("Day {} · par {}{}", board.day_number, board.par, best.unwrap_or_default())
        }
        Some(Practice::Visit) => {
            format!("A visitor's marbles count for nothing{}", best.unwrap_or_default())
        }
        _ => "This marble is free. Then you get three.".into(),
    }
}
