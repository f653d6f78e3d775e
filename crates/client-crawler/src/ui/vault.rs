//! The Vault: gold, upgrades and achievements.

use grudgeball_core::crawler::{Achievement, Mode, Upgrade};
use leptos::prelude::*;

use super::parts::{Listing, group, labelled, listings, start_button, text};
use crate::app::App;
use crate::art::Art;
use crate::look::{self, Tone};

pub(super) fn vault(app: App) -> AnyView {
    let progress = app.progress.read();
    let (vault, gold) = (&progress.vault, progress.vault.gold);
    let upgrades = Upgrade::ALL.map(|upgrade| {
        let (level, top) = (vault.level(upgrade), upgrade.max_level());
        let line = format!("{} · Level {level} of {top}", upgrade.blurb());
        let price = vault.price(upgrade).ok_or("Max");
        let listing = Listing::new(look::upgrade(upgrade), upgrade.name(), line);
        listing.priced(price, move |price| price <= gold, move || app.buy(upgrade))
    });
    let achievements = Achievement::ALL.map(|achievement| Listing {
        tone: Tone::Rich,
        is_faded: !vault.achievements.contains(&achievement),
        ..Listing::new(Art::Trophy, achievement.name(), achievement.blurb())
    });
    let best = match vault.best_floor {
        0 => "Gold that you carry when a run ends comes here.".into(),
        floor => format!("Best run: floor {floor}"),
    };
    let way_in = match (&progress.save, app.subject()) {
        (None, Some(thread)) => {
            start_button(app, "button primary", "Enter the dungeon", Mode::Normal, thread)
        }
        _ => text("hint", "Upgrades count from your next new run."),
    };
    let purse = group("purse figure", vec![labelled(Art::Coin, gold.to_string())]);
    let (earned, all) = (vault.achievements.len(), Achievement::ALL.len());
    vec![
        group("row", vec![purse, text("hint", best)]),
        listings(upgrades.into()),
        way_in,
        text("eyebrow", format!("Achievements: {earned} of {all}")),
        listings(achievements.into()),
    ]
    .into_any()
}
