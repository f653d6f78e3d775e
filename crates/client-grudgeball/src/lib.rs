//! Grudgeball in a browser.
//!
//! `game` is a state machine with no browser in it, and `app` runs it. `ui` shows it as HTML and
//! `stage` as a canvas. `desk` is the state of the moderators' page.

mod app;
mod countdown;
mod desk;
mod game;
mod host;
mod look;
mod roll;
mod sound;
mod stage;
mod ui;
mod wall_clock;

use grudgeball_client::browser::{random_bits, spawn};
use grudgeball_core::Day;

/// Puts the game in the page's body, for as long as the page lives.
pub fn mount() {
    mount_game(None);
}

/// The same with the demo day in place of a server. That takes the rules of planting and of the
/// house, which the game's own page is spared.
pub fn mount_demo() {
    let today = Day::at(js_sys::Date::now() as i64);
    mount_game(Some(game::Demo::new(today, random_bits()).into_stand_in()));
}

fn mount_game(stand_in: Option<game::StandIn>) {
    // Tasks run in order, so the first calls are on their way while the page is being made.
    let app = app::App::start(stand_in);
    spawn(async move { leptos::mount::mount_to_body(move || ui::page(app)) });
}

/// Does as much for the moderators' page.
pub fn mount_desk() {
    leptos::mount::mount_to_body(|| ui::desk::page(desk::Desk::open()));
}
