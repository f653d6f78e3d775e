//! The study as a page.

use std::path::Path;

use anyhow::Result;
use grudgeball_core::grudgeball::{Kind, Side};
use maud::{Markup, html};

use super::bounds::{self, BLIND_GOALS, BOUNDS, STEERED_GOALS};
use super::figures::{Balance, Figures, Promises};
use super::share::Share;
use crate::report::plots::{self, Bar, Line};
use crate::report::{self, count};

pub(super) fn write(path: &Path, studies: &[Figures], days: u16, seed: u64) -> Result<()> {
    let total =
        |part: fn(&Promises) -> u64| count(studies.iter().map(|it| part(&it.promises)).sum());
    let broken = bounds::broken(studies);
    let page = html! {
        @if broken.is_empty() {
            p.verdict.green { "Yes. Every bound holds." }
        } @else {
            p.verdict.red { "No." @for sentence in broken { br; (sentence) } }
        }
        p {
            "Each crowd of bots played " (days) " days through the real server, from seed " (seed)
            ", after a first day to fill the boards. A bot dropped three marbles, followed each as "
            "far down as it got, and planted."
        }
        .tiles {
            div { b { (total(|it| it.marbles)) } "marbles dropped" }
            div { b { (total(|it| it.planted.part)) } "objects planted" }
            div { b { (total(|it| it.boards)) } "boards played" }
        }
        h2 { "The bounds" }
        p { "A grey figure has no bound for that crowd. docs/simulation.md says how each is counted." }
        .scroll { table {
            thead { tr { th { "Figure" } th { "Bound" } @for it in studies { th { (it.crowd) } } } }
            tbody { @for bound in BOUNDS { tr {
                th { (bound.name) }
                td.aside { (bound.limits()) }
                @for figures in studies {
                    @let verdict = bound.judge(figures);
                    td class=(format!("{verdict:?}").to_lowercase()) {
                        (verdict.mark()) " " (bound.show(figures))
                    }
                }
            } } }
        } }
        h2 { "Crowd by crowd" }
        p {
            "The plots are of first floors, and shaded bands are the bounds. Credit is the kills "
            "and saves that one planted object earns for each 100 drops of its first day."
        }
        @for (index, group) in studies.chunk_by(|a, b| a.crowd.mix == b.crowd.mix).enumerate() {
            @let mix = group[0].crowd.mix;
            details open[index == 0] {
                summary { b { (format!("{mix:?}")) } (mix.habits()) }
                @for figures in group { (card(figures)) }
            }
        }
    };
    report::write(path, "Is Grudgeball fair?", &page)
}

/// What stands behind a crowd's figures.
pub(super) fn summary(Figures { promises, balance, ladders, .. }: &Figures) -> String {
    let (marbles, boards) = (count(promises.marbles), count(promises.boards));
    let mut summary = format!(
        "{marbles} marbles on {boards} boards. The search got to floor {}.",
        balance.deepest
    );
    let hours = ladders.pooled_hours();
    if let Some(skill) = ladders.skill(1).filter(|_| hours > 1) {
        summary += &format!(
            " Best totals are compared {hours} hours at a time; by single hours the ratio is {skill:.2}."
        );
    }
    summary
}

fn card(figures: &Figures) -> Markup {
    let balance = &figures.balance;
    let percents = |hours: &[Share]| hours.iter().filter_map(|hour| hour.percent()).collect();
    let goals = [
        Line {
            name: "nudged",
            tone: "brass",
            percents: percents(&balance.steered),
            band: STEERED_GOALS,
        },
        Line { name: "blind", tone: "blue", percents: percents(&balance.blind), band: BLIND_GOALS },
    ];
    let credit: Vec<_> = Kind::all().filter_map(|kind| bar(kind, balance)).collect();
    html! { section.card {
        h3 { (figures.crowd) " players" }
        p { (summary(figures)) }
        .figures {
            figure { figcaption { "Where marbles die" } (plots::heat(&balance.deaths, "deaths")) }
            figure {
                figcaption { "Goal rate by hour" }
                (plots::lines(&goals, |hour| (hour % 6 == 0).then(|| format!("{hour:02}:00"))))
            }
            figure { figcaption { "Credit by type" } (plots::bars(&credit, "earn nothing")) }
        }
    } }
}

/// `None` for a type that nobody planted.
fn bar(kind: Kind, balance: &Balance) -> Option<Bar> {
    let tone = match kind.side() {
        Side::Menace => "red",
        Side::Angel => "green",
        Side::Neutral => "blue",
    };
    let note = format!("{:.0}%", balance.idle.get(&kind)?.percent()?);
    Some(Bar { name: kind.into(), tone, value: balance.credit.get(&kind)?.percent()?, note })
}
