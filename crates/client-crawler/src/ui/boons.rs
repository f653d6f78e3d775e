//! Boons: the choice that a level brings, and those that the hero has.

use grudgeball_core::crawler::{Boon, Duo, Hero};
use leptos::prelude::*;

use super::pad::tap;
use super::parts::{Listing, pixel, text};
use crate::app::App;
use crate::look::{self, Tone};
use crate::play::Offer;

/// It is no dialog, so the keys and thumbs that were down stay down, and the fight goes straight on.
pub(super) fn offer(app: App, Offer { level, boons, is_ready }: Offer) -> Option<AnyView> {
    let cards = app.with_play(|play| {
        let cards = (0..).zip(boons).map(|(index, boon)| card(app, play.game.hero(), index, boon));
        cards.collect::<Vec<_>>()
    })?;
    let class = if is_ready { "offer ready" } else { "offer" };
    let offer = view! {
        <section class=class aria-label="Choose a boon">
            <header role="alert"><h2 class="wordmark">{format!("Level {level}")}</h2>{text("dim", "Choose a boon")}</header>
            <div class="cards">{cards}</div>
        </section>
    };
    Some(offer.into_any())
}

fn card(app: App, hero: &Hero, index: u8, boon: Boon) -> AnyView {
    let rank = hero.rank(boon) + 1;
    let (duo, partner) = boon.partner();
    let (class, pairing) = match (hero.rank(partner) > 0, rank) {
        (true, 1) => ("boon eerie", format!("Makes {}! {}", duo.name(), duo.blurb())),
        (true, _) => ("boon neutral", format!("Half of your {}", duo.name())),
        (false, _) => ("boon neutral", format!("With {}: {}", partner.name(), duo.blurb())),
    };
    let content = view! {
        {pixel(look::boon(boon))}
        <b>{ranked_name(boon, rank)}</b><span>{boon.blurb(rank)}</span><small>{pairing}</small>
        <kbd>{(index + 1).to_string()}</kbd>
    };
    tap(class, None, content.into_any(), Box::new(move || app.choose_boon(index)))
}

fn ranked_name(boon: Boon, rank: u8) -> String {
    let numerals = if rank > 1 { "I".repeat(rank.into()) } else { String::new() };
    format!("{} {numerals}", boon.name()).trim_end().into()
}

fn held(hero: &Hero) -> impl Iterator<Item = (Boon, u8)> {
    Boon::ALL.into_iter().map(|boon| (boon, hero.rank(boon))).filter(|&(_, rank)| rank > 0)
}

/// The hero's duos and boons, for the bag.
pub(super) fn listed(hero: &Hero) -> Vec<Listing> {
    let duos = Duo::ALL.into_iter().filter(|&duo| hero.has_duo(duo)).map(|duo| Listing {
        tone: Tone::Eerie,
        ..Listing::new(look::boon(duo.halves()[0]), duo.name(), duo.blurb())
    });
    let boons = held(hero).map(|(boon, rank)| Listing {
        tone: Tone::Rich,
        ..Listing::new(look::boon(boon), ranked_name(boon, rank), boon.blurb(rank))
    });
    duos.chain(boons).collect()
}

/// The hero's boons as a row of pictures.
pub(super) fn build(hero: &Hero) -> Option<AnyView> {
    let picture = |(boon, rank)| {
        let name = ranked_name(boon, rank);
        let title = name.clone();
        view! { <li title=title>{pixel(look::boon(boon))}<span class="unseen">{name}</span></li> }
            .into_any()
    };
    let pictures: Vec<_> = held(hero).map(picture).collect();
    (!pictures.is_empty())
        .then(|| view! { <ul class="build" aria-label="Boons">{pictures}</ul> }.into_any())
}
