//! A key that is pressed twice does one thing.

use super::support::{SECOND, Server};

const DOWN: &str = "\x1b[B";

#[tokio::test(start_paused = true)]
async fn only_another_key_confirms_deleting_a_record() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    for keys in ["xx", "\r\r"] {
        ada.press(keys).await.shows("Delete your record?");
        ada.press("\x1b").await.wait(SECOND).await.lacks("Delete your record?").shows("Ada");
    }
    ada.press("xyy").await.shows("What do they call you?").lacks("y█");
}

#[tokio::test(start_paused = true)]
async fn dropping_asks_first_and_drops_one_item() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("s\rbxx\r").await.shows("Drop the Potion?").press("n").await.shows("Bag, 2 of");
    ada.press("xyy").await.shows("Bag, 1 of");
    ada.press("xy").await.shows("Bag, 0 of").press("x").await.lacks("Drop the");
}

#[tokio::test(start_paused = true)]
async fn giving_twice_or_holding_the_key_hands_over_one_item() {
    let server = Server::start().await;
    let (mut ada, _bob) = server.pair().await;
    ada.press("bg").await;
    for _ in 0..10 {
        ada.wait(SECOND / 10).await.press("g").await.shows("Bag, 1 of");
    }
    ada.wait(SECOND).await.press("g").await.shows("Bag, 0 of");
}

#[tokio::test(start_paused = true)]
async fn enter_twice_in_a_shop_trades_one_item_and_after_chat_none() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("b\r").await.play_until("For sale", &mut []).await.wait(SECOND).await;
    let items = || server.hub.rooms()[0].table().play.as_ref().unwrap().run().heroes()[0].bag.len();
    let before = items();
    ada.press("\r").await.shows("Pick a row first").press("\x1b[A").await.shows("Enter Sell");

    ada.press("tHello\r\r").await;
    assert_eq!(items(), before);
    for sold in 1..=2 {
        ada.wait(SECOND).await.press("\r\r").await;
        assert_eq!(items(), before - sold);
    }
}

#[tokio::test(start_paused = true)]
async fn q_twice_leaves_one_screen_and_never_the_game() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    for keys in ["hqq", "lqq", "aqq"] {
        assert_eq!(ada.press(keys).await.shows("Lobby").farewell, None, "{keys}");
    }
    ada.press("s\rqq").await.shows("Leave the party?").shows("saved at each floor");
}

#[tokio::test(start_paused = true)]
async fn p_twice_drinks_one_potion() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("s2\r").await.play_until("Your move", &mut []).await;
    while ada.text().contains("70/70") {
        ada.press("d").await.wait(10 * SECOND).await;
    }
    for (pause, left) in [(SECOND / 10, "Potion ×1"), (SECOND / 2, "Potion ×0")] {
        ada.press("p").await.wait(pause).await.press("p").await;
        ada.wait(10 * SECOND).await.shows(left).shows("Your move").lacks("takes a potion");
    }
}

#[tokio::test(start_paused = true)]
async fn an_arrow_that_is_held_as_a_fight_opens_picks_no_ally() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut bob = server.player("Bob").await;
    let code = ada.press("b\r").await.code();
    bob.press(&format!("j{code}\rb")).await;
    // In the bag his arrow moves only a cursor, while she leads the party into a fight.
    while !bob.text().contains("Your move") {
        if !ada.look().await.text().contains("Fight") {
            ada.stand_by().await;
        }
        for _ in 0..10 {
            bob.wait(SECOND / 10).await.press(DOWN).await;
        }
    }
    bob.press(DOWN).await.lacks("P Toss").wait(SECOND).await.press(DOWN).await.shows("P Toss");
}

#[tokio::test(start_paused = true)]
async fn tapping_enter_takes_no_offer() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("b\r").await.play_until("Pick one", &mut []).await;
    for pause in [SECOND / 5, SECOND / 2, 2 * SECOND] {
        ada.wait(pause).await.press("\r").await.shows("Pick one");
    }
}

#[tokio::test(start_paused = true)]
async fn a_key_while_a_turn_is_told_hurries_it_and_chooses_nothing_unseen() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("s\r").await.play_until("Your move", &mut []).await.wait(SECOND).await;
    ada.press("a").await.lacks("Your move").press("a").await.shows("turn 2").shows("Your move");
    ada.lacks("nothing like that").wait(10 * SECOND).await.shows("turn 2");
}
