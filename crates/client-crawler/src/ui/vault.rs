//! The Vault: gold, keys, upgrades and achievements.

use grudgeball_core::crawler::{Achievement, Mode, Upgrade};
use leptos::prelude::*;

use super::parts::{Listing, group, labelled, listings, start_button, text};
use crate::app::App;
use crate::art::Art;
use crate::look::{self, Tone};

pub(super) fn vault(app: App) -> AnyView {
    let progress = app.progress.read();
    let vault = &progress.vault;
    let upgrades = Upgrade::ALL.map(|upgrade| {
        let (level, top) = (vault.level(upgrade), upgrade.max_level());
        let line = format!("{} · Level {level} of {top}", upgrade.blurb());
        let price = vault.price(upgrade).ok_or("Max");
        let mut listing = Listing::new(look::upgrade(upgrade), upgrade.name(), line);
        listing.lines.extend(vault.takes_key(upgrade).then(|| "The next also takes a key".into()));
        let can_pay = vault.clone().buy(upgrade).is_ok();
        listing.priced(price, move |_| can_pay, move || app.buy(upgrade))
    });
    let achievements = Achievement::ALL.map(|achievement| Listing {
        tone: Tone::Rich,
        is_faded: !vault.achievements.contains(&achievement),
        ..Listing::new(Art::Trophy, achievement.name(), achievement.blurb())
    });
    let best = match vault.best_floor {
        0 => "Gold that you carry when a run ends comes here.".into(),
        floor => format!("Best run: floor {floor}."),
    };
    let way_in = match (&progress.save, app.subject()) {
        (None, Some(thread)) => {
            start_button(app, "button primary", "Enter the dungeon", Mode::Normal, thread)
        }
        _ => text("hint", "Upgrades count from your next new run."),
    };
    let purse = |art, count: u32, noun: &str| {
        group("purse figure", vec![labelled(art, count.to_string()), text("unseen", noun)])
    };
    let purses = [purse(Art::Coin, vault.gold, "gold"), purse(Art::Key, vault.keys, "keys")];
    let (earned, all) = (vault.achievements.len(), Achievement::ALL.len());
    vec![
        group("row", purses.into()),
        text("hint", format!("{best} Floors 2, 4, 6 and 8 each hold a key.")),
        listings(upgrades.into()),
        way_in,
        text("eyebrow", format!("Achievements: {earned} of {all}")),
        listings(achievements.into()),
    ]
    .into_any()
}
