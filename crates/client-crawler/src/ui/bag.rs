//! What the hero carries, and what the merchant sells.

use grudgeball_client::kit::{action, icons};
use grudgeball_core::crawler::wire::Quote;
use grudgeball_core::crawler::{self, Action, Item, Stats, Synergy};
use leptos::prelude::*;

use super::boons;
use super::parts::{Listing, figures, group, labelled, listings, text};
use crate::app::App;
use crate::art::Art;
use crate::look::{self, Tone};
use crate::play::{Play, credit, item_name};

fn describe(item: Item, quotes: &[Quote]) -> Listing {
    let line = match item {
        Item::Weapon(weapon) => format!("+{} ATK · {}", weapon.attack(), item.blurb()),
        _ => item.blurb().into(),
    };
    let mut listing = Listing::new(look::item(item), item_name(item, quotes), line);
    listing.lines.extend(credit(item, quotes));
    Listing { tone: Tone::of_item(item), ..listing }
}

pub(super) fn bag(app: App) -> AnyView {
    app.with_play(|play| {
        let game = &play.game;
        let quotes = play.quotes();
        let (hero, Stats { max_hp, attack, defense, crit_pct, .. }) = (game.hero(), game.stats());
        let worn = [hero.boots.then_some(Item::SpeedBoots), hero.compass.then_some(Item::Compass)];
        let worn = hero.weapon.map(Item::Weapon).into_iter().chain(worn.into_iter().flatten());
        let worn: Vec<_> = worn.map(|item| describe(item, quotes)).collect();
        let carried = (0..).zip(&hero.bag).map(|(slot, &item)| {
            let verb = if matches!(item, Item::Weapon(_)) { "Wield" } else { "Use" };
            let drop = format!("Drop {}", item.name());
            let buttons = vec![
                action("button", verb, || true, move || app.act_at_once(Action::Use(slot))),
                icons::button(&drop, icons::CLOSE, move || app.act_at_once(Action::Drop(slot))),
            ];
            Listing { buttons, ..describe(item, quotes) }
        });
        let synergies = Synergy::ALL.map(|synergy| {
            let (weapon, item) = synergy.needs();
            let line = format!("{} + {}: {}", weapon.name(), item.name(), synergy.blurb());
            let listing = Listing::new(look::item(item), synergy.name(), line);
            Listing { tone: Tone::Eerie, is_faded: !hero.has(synergy), ..listing }
        });
        vec![
            figures(vec![
                ("HP", format!("{}/{max_hp}", hero.hp)),
                ("ATK", attack.to_string()),
                ("DEF", defense.to_string()),
                ("Crit", format!("{crit_pct}%")),
            ]),
            text("eyebrow", format!("Carried: {} of {}", hero.bag.len(), hero.slots)),
            list(carried.collect(), "Nothing yet. Chests and monsters drop things."),
            text("eyebrow", "In use"),
            list(worn, "A blunt old sword."),
            text("eyebrow", "Boons"),
            list(boons::listed(hero), "Each level lets you choose one."),
            text("eyebrow", "Synergies"),
            listings(synergies.into()),
        ]
    })
    .into_any()
}

fn list(rows: Vec<Listing>, when_empty: &'static str) -> AnyView {
    if rows.is_empty() { text("hint", when_empty) } else { listings(rows) }
}

pub(super) fn shop(app: App) -> AnyView {
    app.with_play(|Play { game, .. }| {
        let gold = game.hero().gold;
        let stock = crawler::Ware::ALL.map(|ware| {
            let price = if game.is_for_sale(ware) { Ok(ware.price()) } else { Err("Sold") };
            let buy = move || app.act_at_once(Action::Buy(ware));
            Listing::new(look::ware(ware), ware.name(), ware.blurb()).priced(
                price,
                move |it| it <= gold,
                buy,
            )
        });
        let purse = group("purse figure", vec![labelled(Art::Coin, gold.to_string())]);
        let health = text("dim", format!("{} / {} HP", game.hero().hp, game.stats().max_hp));
        vec![group("row", vec![purse, health]), listings(stock.into())]
    })
    .into_any()
}
