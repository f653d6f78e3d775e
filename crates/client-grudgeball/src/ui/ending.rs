//! The card that says how a run ended, and who is to blame.

use grudgeball_core::grudgeball::{Outcome, rules};
use leptos::prelude::*;

use super::bind::{WHEN_READY, nothing};
use super::tag;
use crate::app::App;
use crate::game::{Action, Ending, Game, Progress};

pub(super) fn card(app: App) -> AnyView {
    let ending = |game: &Game| match &game.play()?.progress {
        Progress::Ended(ending) => Some(ending.clone()),
        _ => None,
    };
    app.show(ending, |app, ending| ending.map_or_else(nothing, |ending| details(app, &ending)))
}

fn details(app: App, ending: &Ending) -> AnyView {
    let killer = ending.killer.as_ref();
    let (side, heading) = match (ending.outcome, killer.filter(|_| ending.counted)) {
        (_, Some(killer)) => ("menace", format!("You are victim #{}", killer.kills)),
        (Outcome::Killed, _) => ("menace", format!("Killed in row {}", ending.depth)),
        (Outcome::Goal, _) if ending.floor == rules::FLOORS => ("angel", "The very bottom!".into()),
        (Outcome::Goal, _) if ending.floor > 1 => {
            ("angel", format!("Floor {} cleared!", ending.floor))
        }
        (Outcome::Goal, _) => ("angel", "Out alive!".into()),
        (Outcome::Stuck, _) => ("neutral", format!("Stuck in row {}", ending.depth)),
    };
    let count = if ending.counted { tag::rising_count } else { tag::count };
    let next = app.text(|game| next_step(game).into());
    view! {
        <div class=format!("panel ending {side}")>
            <h2>{heading}</h2>
            {killer.map(|killer| tag::tag(killer, count(killer)))}
            <div class="row">
                <p class="points">
                    <span><span class="figure" id="score">{ending.total.to_string()}</span>" points"</span>
                    <small>{sum(ending)}</small>
                </p>
                {app.button("button primary", next, WHEN_READY, Action::CarryOn)}
            </div>
        </div>
    }
    .into_any()
}

/// What the points are made of.
fn sum(ending: &Ending) -> String {
    if ending.floor > 1 {
        let above = ending.total.saturating_sub(ending.score);
        return format!("{above} + {} on floor {}", ending.score, ending.floor);
    }
    let reach = match ending.outcome {
        Outcome::Goal => "goal".into(),
        _ => format!("row {}", ending.depth),
    };
    let coins = match ending.coins {
        0 => String::new(),
        1 => ", 1 coin".into(),
        coins => format!(", {coins} coins"),
    };
    format!("{reach}{coins} × {} cruelty", ending.cruelty)
}

fn next_step(game: &Game) -> &'static str {
    match game.marbles_left {
        _ if game.watched().is_some() => "Back",
        _ if game.is_practice() => "Go again",
        _ if game.is_waiting() => "One moment",
        0 if game.can_stake() => "Get revenge",
        0 => "Finish",
        1 => "Last marble",
        _ => "Next marble",
    }
}
