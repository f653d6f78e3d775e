//! The card that says how a run ended, and who is to blame.

use grudgeball_core::grudgeball::{Outcome, rules};
use leptos::prelude::*;

use super::bind::{WHEN_READY, nothing, paragraph};
use super::tag;
use crate::app::App;
use crate::game::{Action, Ending, Game, Practice, Progress};
use crate::look;

fn ending(game: &Game) -> Option<Ending> {
    let Progress::Ended(ending) = &game.play()?.progress else { return None };
    Some(ending.clone())
}

pub(super) fn card(app: App) -> AnyView {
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
            {app.show(remarks, |_, remarks| remarks.into_iter().map(|(class, words)| paragraph(class, words)).collect_view().into_any())}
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

/// A line on the feud with the killer, and one on what the points are worth. Each has its class.
fn remarks(game: &Game) -> Vec<(&'static str, String)> {
    let Some(ending) = ending(game).filter(|_| game.watched().is_none()) else { return Vec::new() };
    let killer = ending.killer.as_ref().filter(|_| ending.floor == 1 && !game.is_practice());
    let feud = killer.and_then(|killer| game.feud_with(killer)).map(|feud| {
        (
            "nemesis",
            format!("{}{}", if feud.nemesis { "Your nemesis: " } else { "" }, look::feud(feud)),
        )
    });
    feud.into_iter().chain(worth(game, &ending).map(|words| ("hint", words))).collect()
}

fn worth(game: &Game, ending: &Ending) -> Option<String> {
    let board = game.board_in_view()?;
    let is_first = game.is_new() && game.me.as_ref().is_none_or(|me| me.runs.len() <= 1);
    Some(match (game.ghost(), game.practice()) {
        (Some(ghost), _) if ending.score > ghost.score => {
            format!("You beat the ghost's {}!", ghost.score)
        }
        (Some(ghost), _) => format!("The ghost scored {}.", ghost.score),
        (_, Some(Practice::WarmUp)) => {
            "Each drop gets its own spin, so one lane can end many ways.".into()
        }
        (_, Some(_)) => {
            format!("Par is {}, and your best {}.", board.par, game.practice_best(board.day)?)
        }
        _ if is_first && ending.floor == 1 => {
            "Cruelty multiplies your points. It climbs as traps go live.".into()
        }
        _ => look::medal_progress(game.me.as_ref()?.best_score.max(ending.total), game.par()?),
    })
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
        _ if game.is_challenged() && game.can_race() => "Race its ghost",
        _ if game.watched().is_some() => "Back",
        _ if game.practice() == Some(Practice::WarmUp) => "Play for real",
        _ if game.is_practice() => "Go again",
        _ if game.is_waiting() => "One moment",
        0 if game.can_stake() => "Get revenge",
        0 => "Finish",
        1 => "Last marble",
        _ => "Next marble",
    }
}
