//! The Grudge Report: what a player's stakes did.

use grudgeball_core::grudgeball::Side;
use grudgeball_core::grudgeball::wire::{Report, Reports};
use leptos::prelude::*;

use super::bind::ALWAYS;
use super::kit::empty;
use super::{privacy, tag};
use crate::app::App;
use crate::game::{Action, Game};
use crate::look::{self, Look};

const NOTHING_YET: &str =
    "Drop three marbles and plant a grudge. Tomorrow you read here what it did.";

const NOT_LIVE_YET: &str = "Your grudge goes live tomorrow. Come back to read what it did.";

pub(super) fn reports(app: App) -> AnyView {
    let leave = app.button("button primary", "To the board", ALWAYS, Action::CloseSheet);
    view! { {app.show(|game| game.reports.clone(), list)} {leave} }.into_any()
}

fn list(app: App, reports: Option<Reports>) -> AnyView {
    let Some(Reports { reports, purged, sample }) = reports else {
        return empty("Counting the bodies…");
    };
    if reports.is_empty() && purged.is_empty() {
        let sample = sample.map(|report| card(&report, "A sample".into(), None));
        let is_staked = app.read(|game| game.me.as_ref().is_some_and(|me| me.staked));
        return view! { {empty(if is_staked { NOT_LIVE_YET } else { NOTHING_YET })} {sample} }
            .into_any();
    }
    let purges =
        purged.iter().map(|it| view! { <p class="caution">{look::purged(it)}</p> }.into_any());
    let cards = reports.iter().map(|report| {
        card(report, app.read(|game| when(game, report)), privacy::name_link(app, &report.object))
    });
    purges.chain(cards).collect_view().into_any()
}

fn when(game: &Game, report: &Report) -> String {
    let day = match game.day().map(|today| today.since(report.day)) {
        _ if !report.is_final => "Live today".into(),
        Some(1) => "Yesterday, final".into(),
        _ => format!("{}, final", report.day),
    };
    if game.has_many_boards() { format!("{day} · {}", report.board_name) } else { day }
}

fn card(report: &Report, when: String, link: Option<AnyView>) -> AnyView {
    let object = &report.object;
    let counts = look::tallies(object).into_iter();
    let counts: Vec<_> =
        counts.map(|(count, unit)| figure(unit, count.to_string(), None)).collect();
    let others: Vec<_> = report.others.iter().map(|it| tag::tag(it, tag::count(it))).collect();
    let others = (!others.is_empty()).then(|| {
        view! { <section><h3 class="eyebrow">"Also yours on that board"</h3>{others}</section> }
            .into_any()
    });
    let honour = report.honoured.then(|| {
        let words = format!(
            "{} was the day's best board. It is now a floor of the descent.",
            report.board_name
        );
        view! { <p class="honour">{words}</p> }.into_any()
    });
    let rank = report.rank.map(|rank| {
        let ladder = match object.kind.side() {
            Side::Menace => "Menace rank",
            Side::Angel => "Angel rank",
            Side::Neutral => "rank",
        };
        let movement = report.rank_change.filter(|&places| places != 0).map(|places| {
            format!("{}{}", if places > 0 { '▲' } else { '▼' }, places.unsigned_abs())
        });
        figure(ladder, format!("#{rank}"), movement)
    });
    view! {
        <article class=format!("report {}", Look::of(object.kind).side_class())>
            <div class="row"><p class="eyebrow">{when}</p>{link}</div>
            <p class="headline">{report.headline.clone()}</p>
            {tag::tag(object, None)}
            <dl>{counts} {figure("per 100 drops", report.per_hundred.to_string(), None)} {rank}</dl>
            {honour} {others}
        </article>
    }
    .into_any()
}

fn figure(label: &'static str, value: String, aside: Option<String>) -> AnyView {
    view! {
        <div><dt class="eyebrow">{label}</dt><dd class="figure">{value}<small>{aside}</small></dd></div>
    }
    .into_any()
}
