//! Plots of who plays and who comes back.

use grudgeball_client::kit::{dynamic, empty, live};
use grudgeball_core::grudgeball::wire::DayFigures;
use js_sys::encode_uri_component;
use leptos::prelude::*;

use super::parts;
use crate::desk::Desk;
use crate::desk::figures::{self, Share};

/// In a plot's own units. Each day is as wide as [`DAY_WIDTH`].
const HEIGHT: u64 = 100;
const DAY_WIDTH: usize = 10;

/// A part of the players of some day, for each day.
struct Plot {
    title: &'static str,
    /// Completes "3 of 5 ...".
    words: &'static str,
    side: &'static str,
    lag_days: usize,
    part: fn(&DayFigures) -> u64,
}

const PLOTS: [Plot; 4] = [
    Plot {
        title: "Players",
        words: "were new",
        side: "card plot angel",
        lag_days: 0,
        part: |it| it.newcomers,
    },
    Plot {
        title: "Planted",
        words: "planted",
        side: "card plot menace",
        lag_days: 0,
        part: |it| it.planters,
    },
    Plot {
        title: "Back after a day",
        words: "from the day before",
        side: "card plot neutral",
        lag_days: 1,
        part: |it| it.back_after_one,
    },
    Plot {
        title: "Back after a week",
        words: "from a week before",
        side: "card plot neutral",
        lag_days: 7,
        part: |it| it.back_after_seven,
    },
];

pub(super) fn tab(desk: Desk) -> AnyView {
    dynamic(move || match desk.figures.get() {
        None => empty("Loading…"),
        Some(days) if days.iter().all(|day| day.players == 0) => {
            empty("Nobody has finished a run in the last 30 days.")
        }
        Some(days) => plots(desk, &days),
    })
}

fn plots(desk: Desk, days: &[DayFigures]) -> AnyView {
    let chosen = RwSignal::new(days.iter().rposition(|day| day.players > 0).unwrap_or(0));
    let dates = StoredValue::new(Vec::from_iter(days.iter().map(|it| it.day)));
    let date = live(move || parts::date(dates.read_value()[chosen.get()]));
    let slide = move |event| chosen.set(event_target_value(&event).parse().unwrap_or(0));
    let csv = figures::csv(days);
    let file = format!("data:text/csv,{}", encode_uri_component(&csv));
    view! {
        <label class="scrubber">
            <b>{date}</b>
            <input
                type="range"
                aria-label="Day"
                aria-valuetext=date
                max=(days.len() - 1).to_string()
                prop:value=live(move || chosen.get().to_string())
                on:input=slide
            />
        </label>
        <div class="cards">{PLOTS.map(|it| plot(&it, days, chosen))}</div>
        {depths(&figures::floors(days))}
        <div class="actions">
            <a class="button" href=file download="grudgeball-figures.csv">"Download CSV"</a>
            {parts::copy_button(desk, "Copy CSV", csv)}
        </div>
        <p class="hint">"These are counts, and follow nobody. A player is someone who finished a run that day."</p>
    }
    .into_any()
}

fn plot(plot: &Plot, days: &[DayFigures], chosen: RwSignal<usize>) -> AnyView {
    let &Plot { title, words, side, lag_days, part } = plot;
    let shares = figures::shares(days, lag_days, part);
    let most = days.iter().map(|day| day.players).max().unwrap_or(0).max(1);
    let wholes = bars(&shares, most, |share| share.whole);
    let portions = bars(&shares, most, |share| share.part);
    let reading = move || match shares[chosen.get()] {
        Some(Share { whole: 0, .. }) if lag_days == 0 => view! { "Nobody played" }.into_any(),
        Some(Share { part, whole: whole @ 1.. }) => {
            view! { <b>{part.to_string()}</b>{format!(" of {whole} {words}")} }.into_any()
        }
        _ => view! { "Nobody to come back" }.into_any(),
    };
    let column = |index: usize| {
        view! {
            <rect
                x=(index * DAY_WIDTH).to_string()
                width=DAY_WIDTH.to_string()
                height=HEIGHT.to_string()
                class=live(move || if chosen.get() == index { "chosen" } else { "" }.into())
                on:pointerenter=move |_| chosen.set(index)
            />
        }
    };
    let date = |day: Option<&DayFigures>| day.map(|it| parts::date(it.day));
    view! {
        <figure class=side>
            <figcaption class="row"><h2>{title}</h2><span class="hint">{most.to_string()}" at most"</span></figcaption>
            <p class="reading">{dynamic(reading)}</p>
            <svg viewBox=format!("0 0 {} {HEIGHT}", days.len() * DAY_WIDTH) preserveAspectRatio="none" aria-hidden="true">
                <path class="whole" d=wholes />
                <path class="part" d=portions />
                {(0..days.len()).map(column).collect_view()}
            </svg>
            <p class="row hint"><span>{date(days.first())}</span><span>{date(days.last())}</span></p>
        </figure>
    }
    .into_any()
}

/// An SVG path with a bar for each day.
fn bars(shares: &[Option<Share>], most: u64, count: fn(Share) -> u64) -> String {
    let bar = |(index, share): (usize, &Option<Share>)| {
        let height = (count((*share)?) * HEIGHT).div_ceil(most);
        let width = DAY_WIDTH - 2;
        Some(format!("M{} {HEIGHT}v-{height}h{width}v{height}z", index * DAY_WIDTH + 1))
    };
    shares.iter().enumerate().filter_map(bar).collect()
}

fn depths(floors: &[u64]) -> AnyView {
    let most = floors.iter().copied().max().unwrap_or(0).max(1);
    let row = |(floor, &marbles): (u32, &u64)| {
        view! {
            <li>
                <span class="hint">{format!("Floor {floor}")}</span>
                <span class="bar"><i style:width=format!("{}%", (marbles * 100).div_ceil(most))></i></span>
                <b>{marbles.to_string()}</b>
            </li>
        }
    };
    view! {
        <figure class="card plot neutral">
            <figcaption><h2>"How deep"</h2></figcaption>
            <p class="reading">"Marbles that played each floor, over all these days"</p>
            <ol class="depths">{(1..).zip(floors).map(row).collect_view()}</ol>
        </figure>
    }
    .into_any()
}
