//! The Grudge Report: what a player's stakes did.

use grudgeball_core::grudgeball::Side;
use grudgeball_core::grudgeball::wire::{Report, Reports, Victim};
use leptos::prelude::*;

use super::bind::{ALWAYS, WHEN_FREE, figure, group, paragraph, section};
use super::kit::empty;
use super::{feuds, privacy, tag};
use crate::app::App;
use crate::game::{Action, Game};
use crate::look::{self, Look};

const NOTHING_YET: &str =
    "Drop three marbles and plant a grudge. Tomorrow you read here what it did.";

const NOT_LIVE_YET: &str = "Your grudge goes live tomorrow. Come back to read what it did.";

pub(super) fn reports(app: App) -> AnyView {
    let leave = app.button("button primary", "To the board", ALWAYS, Action::CloseSheet);
    let digest =
        |_| view! { <a class="link centred" href="digest">"Read the digest"</a> }.into_any();
    let list = app.show(|game| game.reports.clone(), list);
    [feuds::nemesis(app), list, leave, app.show_if(Game::is_self_hosted, digest)].into_any()
}

fn list(app: App, reports: Option<Reports>) -> AnyView {
    let Some(Reports { reports, purged, notices, sample }) = reports else {
        return empty("Counting the bodies…");
    };
    let notices = notices.iter().map(|notice| feuds::notice(app, notice));
    let purges = purged.iter().map(|it| paragraph("caution", look::purged(it)));
    let mut parts = Vec::from_iter(notices.chain(purges));
    parts.extend(
        reports.iter().map(|report| {
            card(app, report, app.read(|game| when(game, report)), links(app, report))
        }),
    );
    if reports.is_empty() && purged.is_empty() {
        let is_staked = app.read(|game| game.me.as_ref().is_some_and(|me| me.staked));
        parts.push(empty(if is_staked { NOT_LIVE_YET } else { NOTHING_YET }));
        parts.extend(sample.map(|report| card(app, &report, "A sample".into(), Vec::new())));
    }
    parts.into_any()
}

fn links(app: App, report: &Report) -> Vec<AnyView> {
    let is_worth_telling = report.excuse.is_none() && !app.read(Game::is_demo);
    let share = is_worth_telling.then(|| {
        let told = report.headline.replacen("Your ", "My ", 1).replace("you backed,", "I backed,");
        app.button("link", "Share", WHEN_FREE, Action::ShareReport(format!("Grudgeball: {told}")))
    });
    privacy::name_link(app, &report.object).into_iter().chain(share).collect()
}

fn when(game: &Game, report: &Report) -> String {
    let day = match game.day().map(|today| today.since(report.day)) {
        _ if !report.is_final => "Live today".into(),
        Some(1) => "Yesterday, final".into(),
        _ => format!("{}, final", report.day),
    };
    if game.has_many_boards() { format!("{day} · {}", report.board_name) } else { day }
}

fn card(app: App, report: &Report, when: String, links: Vec<AnyView>) -> AnyView {
    let object = &report.object;
    let counts = look::tallies(object).into_iter();
    let counts: Vec<_> =
        counts.map(|(count, unit)| figure(unit.into(), count.to_string(), None)).collect();
    let mut others: Vec<_> = report.others.iter().map(|it| tag::tag(it, tag::count(it))).collect();
    others.extend(watch_buttons(app, &report.other_victims, |_| true));
    let others = section("Also yours on that board", others);
    let victims = [
        section("Victims", Vec::from_iter(watch_buttons(app, &report.victims, |it| !it.saved))),
        section("Saved", Vec::from_iter(watch_buttons(app, &report.victims, |it| it.saved))),
    ];
    let honour = report.honoured.then(|| {
        let name = &report.board_name;
        paragraph(
            "honour",
            format!("{name} was the day's best board. It is now a floor of the descent."),
        )
    });
    let rank = report.rank.map(|rank| {
        let ladder = match object.kind.side() {
            Side::Menace => "in Menace",
            Side::Angel => "in Angel",
            Side::Neutral => "builders",
        };
        let movement = report.rank_change.filter(|&places| places != 0).map(|places| {
            format!("{}{}", if places > 0 { '▲' } else { '▼' }, places.unsigned_abs())
        });
        figure(format!("of {} {ladder}", report.rank_of), format!("#{rank}"), movement)
    });
    let rate = figure("per 100 drops".into(), report.per_hundred.to_string(), None);
    let figures = match &report.excuse {
        Some(excuse) => paragraph("hint", excuse.clone()),
        None => view! { <dl>{counts} {rate} {rank}</dl> }.into_any(),
    };
    view! {
        <article class=format!("report {}", Look::of(object.kind).side_class())>
            <div class="row"><p class="eyebrow grow">{when}</p>{links}</div>
            <p class="headline">{report.headline.clone()}</p>
            {tag::tag(object, None)} {figures} {victims.into_any()} {honour} {others}
        </article>
    }
    .into_any()
}

fn watch_buttons(app: App, victims: &[Victim], is_wanted: fn(&&Victim) -> bool) -> Option<AnyView> {
    let runs = victims.iter().filter(is_wanted).map(|it| (it.name.as_str(), &it.replay));
    let buttons = feuds::watch_buttons(app, runs);
    (!buttons.is_empty()).then(|| group("chips", buttons))
}
