//! Reloads, saved parties, and what a run earns those who come late or leave early.

use super::support::{SECOND, Server};
use crate::records::{Identity, Profile};

async fn profile(server: &Server, key: &str) -> Profile {
    server.hub.records.profile(&Identity::ssh_key(key)).await.unwrap().unwrap()
}

#[tokio::test(start_paused = true)]
async fn an_offer_waits_for_a_player_who_reloads() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    ada.play_until("Pick one", &mut [&mut bob]).await.wait(SECOND).await.press("\x1b[A\r").await;
    drop(bob);
    ada.wait(10 * SECOND).await.shows("Waiting for the others");
    server
        .connect(Some("Bob"))
        .await
        .shows("Pick one")
        .press("\x1b[A\r")
        .await
        .shows("Bag")
        .lacks("Pick one");
}

#[tokio::test(start_paused = true)]
async fn nobody_sets_out_as_a_class_that_they_have_not_confirmed() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut bob = server.player("Bob").await;
    let code = ada.press("h\x1b[C").await.code();
    bob.press(&format!("j{code}\r")).await;
    ada.press("\r").await;
    drop(bob);
    ada.wait(30 * SECOND).await.shows("away").lacks("Floor 1/20");
    let mut bob = server.connect(Some("Bob")).await;
    bob.shows("picking");

    // The party does not wait for ever, and he can still take over the bot.
    drop(bob);
    ada.wait(61 * SECOND).await.shows("Floor 1/20").lacks("Bob");
    server.invited(&code, Some("Bob")).await.shows("Bob takes over");
}

#[tokio::test(start_paused = true)]
async fn every_saved_party_is_offered_and_can_be_discarded() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("b\r").await.play_until("Floor 2/20", &mut []).await.press("qy").await;
    for _ in 0..2 {
        ada.press("s\r").await.press("qy").await;
    }
    ada.shows("Saved parties (3)").press("vx").await.shows("Discard floor 1?").press("n").await;
    ada.press("xy").await.press("xy").await.lacks("Floor 1").press("\r").await.shows("Floor 2/20");
    ada.press("qy").await.press("vxy").await.shows("Lobby").lacks("Go on");
    assert!(!server.store.dump().keys().any(|key| key.contains(":party:")));
    assert_eq!(profile(&server, "Ada").await.best.unwrap().depth, 2);
}

#[tokio::test(start_paused = true)]
async fn a_party_that_plays_on_does_not_give_a_discarded_seat_back() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    bob.press("qy").await.press("vxy").await.lacks("Go on");
    ada.play_until("Floor 2/20", &mut []).await;
    server.connect(Some("Bob")).await.shows("Lobby").lacks("Go on");
}

#[tokio::test(start_paused = true)]
async fn a_latecomer_takes_over_a_stand_in_and_its_owner_is_told_on_going_back() {
    let server = Server::start().await;
    let (ada, mut bob) = server.pair().await;
    bob.press("qy").await.shows("Go on");
    let mut cyd = server.player("Cyd").await;
    cyd.press(&format!("j{}\r", ada.code())).await.shows("Cyd takes over from Bob");
    bob.press("g").await.shows("someone else has your seat").lacks("Go on");
}

#[tokio::test(start_paused = true)]
async fn bots_keep_their_names_when_a_party_goes_on() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let before = ada.press("b3\r").await.text();
    ada.press("qy").await.press("g").await;
    let party = |screen: &str| {
        Vec::from_iter(
            screen.lines().skip(1).take(13).map(|row| String::from_iter(row.chars().skip(60))),
        )
    };
    assert_eq!(party(&ada.text()), party(&before));
}

#[tokio::test(start_paused = true)]
async fn a_player_earns_only_what_they_were_there_for() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut early = server.player("Early").await;
    let mut late = server.player("Late").await;
    let code = ada.press("b\r").await.code();
    early.press(&format!("j{code}\r")).await.press("qy").await;
    ada.play_until("Floor 3/20", &mut []).await;
    late.press(&format!("j{code}\r")).await.shows("Floor 3/20").press("qy").await;
    ada.play_until("Floor 4/20", &mut []).await;

    let played = profile(&server, "Ada").await;
    assert!(played.best.unwrap().score >= 1_500 && !played.achievements.is_empty());
    for key in ["Early", "Late"] {
        let Profile { best, achievements, .. } = profile(&server, key).await;
        assert_eq!((best, achievements.len()), (None, 0), "{key}");
    }
}

#[tokio::test(start_paused = true)]
async fn leaving_as_one_falls_does_not_undo_it() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("s2\r").await;
    let is_over = || server.hub.rooms()[0].table().play.as_ref().unwrap().run().is_over();
    while !is_over() {
        ada.wait(10 * SECOND).await.stand_by().await;
    }
    ada.lacks("Play again").press("qy").await.shows("Lobby").lacks("Go on");
}
