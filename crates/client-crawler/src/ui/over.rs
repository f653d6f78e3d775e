//! The end of a run.

use std::sync::Arc;

use grudgeball_client::browser::reddit::reddit;
use grudgeball_client::kit::icons::icon;
use grudgeball_client::kit::{action, live, notice};
use grudgeball_core::crawler::wire::Thread;
use grudgeball_core::crawler::{Cause, Ending, Mode, Run};
use leptos::prelude::*;

use super::boons::build;
use super::parts::{
    SHARE, clock_time, comment, figures, group, labelled, pixel, sheet_button, start_button, text,
};
use crate::app::{App, Identity, Sheet};
use crate::art::Art;
use crate::look;
use crate::play::Card;

pub(super) fn over(app: App, run: &Run) -> AnyView {
    let thread = app.run_thread.get_untracked();
    let floor = run.floor();
    let (class, art, heading, story) = match run.ending {
        Some(Ending::Won) if run.mode == Mode::BossRush => (
            "screen over won neutral",
            Art::Trophy,
            "Victory",
            "All three bosses have fallen.".into(),
        ),
        Some(Ending::Won) => {
            let story = format!("You read all {floor} floors. Boss Rush is open.");
            ("screen over won neutral", Art::Trophy, "Thread cleared", story)
        }
        Some(Ending::Died(cause)) => {
            let art = match cause {
                Cause::Monster(species) | Cause::Comment(species, _) => look::species(species).0[0],
                _ => Art::Skull,
            };
            let story = format!("Killed by {} on floor {floor}.", killer(cause, thread.as_deref()));
            ("screen over bad", art, "You died", story)
        }
        None => (
            "screen over plain",
            Art::Hero,
            "Run over",
            format!("You turned back on floor {floor}."),
        ),
    };
    let last_word = match run.ending {
        Some(Ending::Died(Cause::Comment(_, speaker))) => {
            Some(group("last-word", vec![comment(Card::of(speaker, thread.as_deref()))]))
        }
        _ => None,
    };
    let gold = run.hero.gold;
    let haul = match run.keys() {
        0 => format!("+{gold} gold"),
        1 => format!("+{gold} gold and a key"),
        keys => format!("+{gold} gold and {keys} keys"),
    };
    let is_empty_handed = gold == 0 && run.keys() == 0;
    let kept = live(move || match (app.identity.get(), app.is_behind.get()) {
        (Identity::Guest, _) => format!("{haul}. Log in to keep your Vault."),
        _ if is_empty_handed => "No gold this time".into(),
        (_, true) => format!("{haul}, saved once the server is back"),
        (_, false) => format!("{haul} in the Vault"),
    });
    let tally = figures(vec![
        ("Kills", run.tally.kills.to_string()),
        ("Level", run.hero.level.to_string()),
        ("Combo", run.tally.best_combo.to_string()),
        ("Time", clock_time(run.tally.ticks)),
    ]);
    view! {
        <section class=class>
            {pixel(art)}
            <header role="alert"><h1 class="wordmark masthead">{heading}</h1>{text("pitch", story)}</header>
            <div class="menu">
                {last_word} {tally} {build(&run.hero)}
                <p class="winnings">{pixel(Art::Coin)}{kept}</p>
                {ways_on(app, run, thread)} {notice(app.notice)}
            </div>
        </section>
    }
    .into_any()
}

/// A thread that is gone cannot be played again, or passed on.
fn ways_on(app: App, run: &Run, thread: Option<Arc<Thread>>) -> AnyView {
    let is_won = run.ending == Some(Ending::Won);
    let mut others =
        vec![sheet_button(app, "button gilded", labelled(Art::Chest, "Vault"), Sheet::Vault)];
    match (&thread, run.mode) {
        (Some(thread), Mode::Normal) if is_won => {
            others.push(start_button(
                app,
                "button grim",
                "Boss Rush",
                Mode::BossRush,
                thread.clone(),
            ));
        }
        (Some(_), Mode::Ranked) => {
            others.push(sheet_button(
                app,
                "button",
                labelled(Art::Trophy, "Ladder"),
                Sheet::Ladder,
            ));
        }
        _ => {}
    }
    if reddit().is_some_and(|reddit| reddit.is_visitor()) {
        others.push(action(
            "button",
            "Log in",
            || true,
            || reddit().iter().for_each(|it| it.log_in()),
        ));
    }
    others.push(action("button", "Title", || true, move || app.go_to_title()));
    let others = group("buttons", others);
    let Some(thread) = thread else { return others };

    let again = if is_won { "Play again" } else { "Retry" };
    let again = start_button(app, "button primary", again, run.mode, thread.clone());
    let line = share_line(run, &thread);
    let label = view! { <small>{line.clone()}</small><b>{icon(SHARE)}"Share"</b> }.into_any();
    let share = action("share", label, || true, move || app.share(line.clone(), &thread));
    vec![again, others, share].into_any()
}

fn killer(cause: Cause, thread: Option<&Thread>) -> String {
    match cause {
        Cause::Comment(_, speaker) => Card::of(speaker, thread).name,
        _ => cause.name().into(),
    }
}

fn share_line(run: &Run, thread: &Thread) -> String {
    let floors = run.floors();
    let marks: String =
        (0..floors).map(|it| if it < run.floors_cleared() { '▰' } else { '▱' }).collect();
    let time = clock_time(run.tally.ticks);
    let floor = run.floor();
    let outcome = match run.ending {
        Some(Ending::Won) => format!("All {floors} floors in {time}"),
        Some(Ending::Died(cause)) => {
            format!("Killed by {} on floor {floor}", killer(cause, Some(thread)))
        }
        None => format!("Turned back on floor {floor}"),
    };
    let dungeon = match (run.mode, thread.day) {
        (Mode::BossRush, _) => "Boss Rush".into(),
        (Mode::Ranked, Some(day)) => format!("daily {day}"),
        (Mode::Ranked, None) => format!("ranked in “{}”", thread.title),
        (Mode::Normal, _) => format!("“{}”", thread.title),
    };
    format!("{marks} {outcome}\nThread Crawler, {dungeon}")
}
