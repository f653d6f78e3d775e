//! The dock once the day's marbles are spent: the stake, the share line, and tomorrow.

use grudgeball_core::grudgeball::wire::Object;
use grudgeball_core::grudgeball::words;
use leptos::prelude::*;

use super::bind::{WHEN_READY, nothing};
use super::{controls, descent, family, naming, perks, tag};
use crate::app::App;
use crate::game::{Action, Game, Host};
use crate::{countdown, look};

pub(super) fn panel(app: App) -> AnyView {
    let other_day =
        app.text(|game| if game.shows_tomorrow() { "See today" } else { "See tomorrow" }.into());
    let next = |app: App, has_marbles| match has_marbles {
        true => app.button("button primary", "Play today's marbles", WHEN_READY, Action::ShowToday),
        false => sign_off(app),
    };
    let purge = app.text(|game| game.purged_stakes().last().map(look::purged).unwrap_or_default());
    view! {
        <div class="panel done">
            <div class="row">
                <h2>{app.text(|game| heading(game).into())}</h2>
                {app.button("link", other_day, WHEN_READY, Action::ToggleTomorrow)}
            </div>
            <p class="caution">{purge}</p>
            {app.show(|game| game.stake().cloned(), stake)}
            <p class="debut">{app.text(debut)}{app.show_if(|game| game.loans_left() > 0, loan)}</p>
            {controls::scorecard(app)}
            {descent::waiting(app)}
            {app.show(|game| game.marbles_left > 0, next)}
            <div class="onward">
                {app.button("link", "Practise on past boards", WHEN_READY, Action::OpenYesterday)}
                {family::links(app)}
            </div>
        </div>
    }
    .into_any()
}

fn heading(game: &Game) -> &'static str {
    match game.stake() {
        Some(object) if game.has_planted(object) => "Grudge planted",
        Some(_) => "Grudge backed",
        None if game.marbles_left > 0 => "A new day",
        None if game.can_stake() => "Out of marbles",
        None if !game.descents().is_empty() => "Still falling",
        None => "Done for today",
    }
}

fn stake(app: App, object: Option<Object>) -> AnyView {
    let Some(object) = object else { return nothing() };
    let is_unnamed = app.read(naming::is_offered);
    tag::tag(
        &object,
        is_unnamed.then(|| app.button("link", "Name it", WHEN_READY, Action::OpenNaming)),
    )
}

fn debut(game: &Game) -> String {
    match game.stake() {
        Some(_) if game.is_stake_live() => "Live now, and tomorrow too.".into(),
        Some(object) => look::debut(object.release_hour, game.tomorrows_clock()),
        None => String::new(),
    }
}

fn loan(app: App) -> AnyView {
    app.button("link", "Place a lent trap", WHEN_READY, Action::BeginPlanting)
}

fn sign_off(app: App) -> AnyView {
    view! {
        <p class="share" tabindex="0">{app.text(result)}</p>
        <div class="row">{app.show(Game::can_stake, buttons)}</div>
        {app.show_if(|game| game.host == Host::Reddit, perks::offers)}
        <p class="hint centred">{app.text(medal)}<br />{app.text(outlook)}</p>
    }
    .into_any()
}

fn result(game: &Game) -> String {
    game.share_line().unwrap_or_else(|| match game.marbles_out() {
        0 => "Today's marbles are spent.".into(),
        out => format!(
            "{} still out. Your result is ready within five minutes.",
            words::marbles(out as u64)
        ),
    })
}

fn buttons(app: App, can_stake: bool) -> AnyView {
    let label = match app.read(|game| game.host) {
        Host::SelfHosted => "Share",
        Host::Reddit | Host::RedditVisitor => "Comment my score",
    };
    let can_share = |game: &Game| game.is_ready() && game.share_line().is_some();
    let share = |class| app.button(class, label, can_share, Action::Share);
    let standing = app.text(|game| match &game.standing {
        Some((row, size)) => format!("#{} of {size}", row.rank),
        None => "See ladders".into(),
    });
    if can_stake {
        let plant =
            app.button("button primary grow", "Get revenge", WHEN_READY, Action::BeginPlanting);
        [share("button"), plant].into_any()
    } else {
        let ladders = app.button("button", standing, WHEN_READY, Action::OpenLadders);
        [ladders, share("button primary grow")].into_any()
    }
}

fn medal(game: &Game) -> String {
    let best = game.me.as_ref().map_or(0, |me| me.best_score);
    game.par().map(|par| look::medal_progress(best, par)).unwrap_or_default()
}

fn outlook(game: &Game) -> String {
    if game.is_demo() {
        return "This demo has no server. Reload to play again.".into();
    }
    let left = countdown::long(game.to_next_board_s());
    match game.me.as_ref().map(|me| me.streak) {
        Some(days @ 2..) => format!("{days} days in a row. New board in {left}"),
        _ => format!("New board and marbles in {left}"),
    }
}
