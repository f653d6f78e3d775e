//! An object's label: its picture, name, author and count.

use grudgeball_core::grudgeball::wire::Object;
use leptos::prelude::*;

use super::icons::sprite;
use crate::look::{self, Look};

pub(super) fn tag(object: &Object, aside: Option<AnyView>) -> AnyView {
    let look = Look::of(object.kind);
    let fans = [(object.backers, "backer"), (object.applause.into(), "clap")].into_iter();
    let fans = fans.filter(|&(count, _)| count > 0).map(|(count, unit)| look::counted(count, unit));
    let backers = Vec::from_iter(fans).join(", ");
    view! {
        <div class=format!("tag {}", look.side_class())>
            {sprite(look.sprite_class())}
            <div>
                <strong><bdi>{look::name(object).to_owned()}</bdi></strong>
                <p class="dim">"by "<bdi>{object.author.clone()}</bdi>" "<span class="backers">{backers}</span></p>
            </div>
            {aside}
        </div>
    }
    .into_any()
}

pub(super) fn count(object: &Object) -> Option<AnyView> {
    let shown = |(count, unit): (u64, _)| tally(count.to_string().into_any(), unit);
    Some(look::tallies(object).into_iter().map(shown).collect_view().into_any())
}

/// The count, turning over from one less.
pub(super) fn rising_count(object: &Object) -> Option<AnyView> {
    let (count, unit) = look::tallies(object).pop()?;
    let odometer = view! {
        <span class="odometer">
            <span class="was" aria-hidden="true">{count.saturating_sub(1).to_string()}</span>
            <span class="is">{count.to_string()}</span>
        </span>
    };
    Some(tally(odometer.into_any(), unit))
}

fn tally(figure: AnyView, unit: &'static str) -> AnyView {
    view! {
        <span class="tally">
            <span class="figure">{figure}</span>" "<span class="eyebrow">{unit}</span>
        </span>
    }
    .into_any()
}
