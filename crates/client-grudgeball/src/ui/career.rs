//! What the player's days add up to.

use grudgeball_core::Day;
use grudgeball_core::grudgeball::Medal;
use grudgeball_core::grudgeball::wire::{Career, Season, Title};
use leptos::prelude::*;

use super::bind::{WHEN_FREE, figure, group, nothing, paragraph, section};
use super::kit::Rung;
use super::{feuds, tag};
use crate::app::App;
use crate::game::{Action, Game};
use crate::look;

const WEEKS: i32 = 5;

pub(super) fn career(app: App) -> AnyView {
    let shown = |game: &Game| game.career.clone().filter(|career| career.days_played > 0);
    app.show(shown, |app, career| career.map_or_else(nothing, |career| parts(app, &career)))
}

fn parts(app: App, career: &Career) -> AnyView {
    let totals = [
        ("days played", career.days_played.into()),
        ("kills", career.kills),
        ("saves", career.saves),
        ("best floor", career.deepest.map_or(0, |it| it.floor.into())),
    ];
    let totals = totals.map(|(label, count)| figure(label.into(), count.to_string(), None));
    let best = career.deepest.map(|it| format!("Your best total is {}, of {}.", it.total, it.day));
    let objects = career.best_objects.iter().map(|it| tag::tag(it, tag::count(it)));
    [
        view! { <div class="report neutral"><dl>{Vec::from(totals)}</dl></div> }.into_any(),
        best.map_or_else(nothing, |best| paragraph("hint", best)),
        career.season.as_ref().map_or_else(nothing, |it| season(app, it)),
        section("Titles", career.titles.iter().map(title).collect()),
        medals(app, career),
        section("Your best objects", objects.collect()),
        app.show(|game| game.feuds.clone(), feuds::list),
    ]
    .into_any()
}

fn season(app: App, season: &Season) -> AnyView {
    let own_id = app.read(|game| game.me.as_ref().map(|me| me.player_id.clone()));
    let mut above = 0;
    let rungs = season.rows.iter().map(|row| {
        let (rank, name, value) = (row.rank, row.name.clone(), row.points.to_string());
        let is_mine = own_id.as_ref() == Some(&row.player_id);
        let rank_above = std::mem::replace(&mut above, rank);
        Rung { rank, name, value, is_mine, rank_above, extra: nothing() }.view()
    });
    let rungs = view! { <ol class="season">{Vec::from_iter(rungs)}</ol> }.into_any();
    let rule = paragraph(
        "hint",
        "Each day's best total counts. The first three on Sunday earn a title.".into(),
    );
    section(format!("This week, among {}", season.size), vec![rungs, rule])
}

fn title(&Title { monday, rank, size }: &Title) -> AnyView {
    let place = match rank {
        1 => "Champion",
        2 => "Runner-up",
        _ => "Third",
    };
    paragraph("honour", format!("{place} of {size}, in the week of {monday}"))
}

fn medals(app: App, career: &Career) -> AnyView {
    let Some(today) = app.read(Game::day) else { return nothing() };
    let is_in_reach = |monday: &Day| app.read(|game| game.can_practise_on(monday.plus(6)));
    let mondays = (1..WEEKS).map(|weeks| today.monday().plus(-7 * weeks));
    let first = mondays.take_while(is_in_reach).last().unwrap_or(today.monday());
    let weekdays = "MTWTFSS".chars().map(|letter| paragraph("eyebrow", letter.into()));
    let days = (0..=today.since(first)).map(|nth| day(app, career, first.plus(nth)));
    let counts = Medal::ALL.map(|it| format!("{} {}", career.medals[it as usize], look::medal(it)));
    let hint = paragraph(
        "hint",
        "Silver is par, and gold twice that. Pick a day to practise on it.".into(),
    );
    section(
        format!("Medals: {}", counts.join(", ")),
        vec![group("calendar", weekdays.chain(days).collect()), hint],
    )
}

fn day(app: App, career: &Career, day: Day) -> AnyView {
    let played = career.calendar.iter().find(|played| played.day == day);
    let class = played.map_or("", |played| played.medal.map_or("played", look::medal));
    let date = day.to_string();
    let label = view! {
        <span aria-hidden="true">{date[8..].to_owned()}</span>
        <span class="unseen">{format!("{date} {class}")}</span>
    };
    let is_enabled =
        if app.read(|game| game.can_practise_on(day)) { WHEN_FREE } else { |_: &Game| false };
    app.button(class, label, is_enabled, Action::PractiseOn(day))
}
