//! Whatever a phone's screen shows can be tapped.

use super::support::{SECOND, Server, Terminal};

async fn on_a_phone(server: &Server) -> Terminal {
    let mut ada = server.player("Ada").await;
    ada.resize((44, 38), (44, 38)).await;
    ada
}

#[tokio::test(start_paused = true)]
async fn menus_tabs_cards_and_the_names_of_keys_answer_a_tap() {
    let server = Server::start().await;
    let mut ada = on_a_phone(&server).await;
    ada.tap("Leaderboard").await.tap("Dungeon of the day").await.shows("► Dungeon of the day");
    ada.tap("Enter Back").await.tap("Host a room").await.tap("Rogue").await.shows("►Rogue◄");
    ada.tap("empty seat").await.shows("Isolde").tap("Brisk").await.shows("Relaxed");
    ada.tap("Room ").await.shows("Invite friends").tap("Room ").await.lacks("Invite friends");
    ada.tap("Enter Start").await.shows("Floor 1/20").tap("Isolde").await.shows("Give to Isolde");
}

#[tokio::test(start_paused = true)]
async fn a_tap_on_the_map_walks_there() {
    let server = Server::start().await;
    let mut ada = on_a_phone(&server).await;
    let party = || server.hub.rooms()[0].table().play.as_ref().unwrap().run().floor().party();
    let (column, row) = ada.press("s\r").await.find("@");
    let start = party();
    ada.tap_at(column + 2, row).await.wait(SECOND).await;
    assert_eq!((party().x, party().y), (start.x + 2, start.y));
}

#[tokio::test(start_paused = true)]
async fn a_fight_has_help_and_leave_and_a_tap_picks_an_ally_or_a_skill() {
    let server = Server::start().await;
    let mut ada = on_a_phone(&server).await;
    ada.press("b\r").await.play_until("Your move", &mut []).await.shows("Q Leave");
    ada.tap("? Help").await.shows("How to play").tap("How to play").await;
    ada.tap("Odile        bot").await.shows("►Odile").shows("P Toss");
    ada.tap("Bash").await.wait(10 * SECOND).await.shows("Skills ×2").lacks("►Odile");
}

#[tokio::test(start_paused = true)]
async fn one_tap_picks_an_offer_a_double_tap_no_more_and_a_second_takes_it() {
    let server = Server::start().await;
    let mut ada = on_a_phone(&server).await;
    let (column, row) =
        ada.press("b\r").await.play_until("Learn a talent", &mut []).await.find("Learn");
    ada.wait(SECOND).await.tap_at(column, row + 7).await.tap_at(column, row + 7).await.shows("►");
    ada.wait(SECOND).await.tap_at(column, row + 7).await.shows("Ada learns");
}
