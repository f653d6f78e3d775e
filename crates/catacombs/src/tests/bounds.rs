//! What one address can hold, store and try, and that others are left theirs.

use tokio::time::sleep;

use super::support::{SECOND, Server, elsewhere, school};
use crate::limits::Capacity;
use crate::link::Farewell;
use crate::records::{Identity, Member, Pace, Party};
use crate::rules::{Class, Recruit, Run};

#[tokio::test(start_paused = true)]
async fn a_guest_who_starts_and_leaves_holds_no_room_and_stores_nothing() {
    let server = Server::with(Capacity { rooms: 1, ..Capacity::default() }).await;
    let mut gus = server.guest("").await;
    let before = server.store.dump();
    for _ in 0..10 {
        gus.press("b\r").await.shows("Floor 1/20").press("q").await;
        gus.shows("Guests are saved from floor 2").press("y").await.shows("Lobby");
    }
    assert_eq!(server.store.dump(), before);
}

#[tokio::test(start_paused = true)]
async fn an_address_has_its_own_players_and_rooms_and_an_abandoned_room_closes() {
    let capacity = Capacity { players_for_address: 1, rooms_for_address: 1, ..Capacity::default() };
    let server = Server::with(capacity).await;
    let mut first = server.guest("").await;
    assert_eq!(server.connect(None).await.farewell, Some(Farewell::AddressFull(1)));
    first.press("b\r").await.play_until("Your move", &mut []).await;
    drop(first);
    sleep(SECOND).await;

    let mut second = server.guest("").await;
    second.press("s").await.shows("Your address already has 1 rooms");
    server.connect_from(elsewhere(), None).await.press("\rs\r").await.shows("Floor 1/20");
    second.wait(60 * SECOND).await.press("s\r").await.shows("Floor 1/20");
}

#[tokio::test(start_paused = true)]
async fn an_address_that_keeps_connecting_is_told_to_wait() {
    let server = Server::start().await;
    let admit = || server.hub.quotas.admit_player(Some(school())).ok().map(drop);
    assert_eq!(std::iter::from_fn(admit).take(9_999).count(), 1_200);
    assert_eq!(server.connect(None).await.farewell, Some(Farewell::TooOften));
    assert_eq!(server.connect_from(elsewhere(), None).await.farewell, None);
    sleep(SECOND).await;
    assert_eq!(server.connect(None).await.farewell, None);
}

#[tokio::test(start_paused = true)]
async fn a_players_wrong_codes_are_counted_across_connections_and_right_ones_are_free() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut eve = server.player("Eve").await;
    let code = ada.press("h").await.code();
    for _ in 0..25 {
        eve.wait(SECOND).await.press(&format!("j{code}\r")).await.shows("Ada").press("q").await;
    }
    eve.wait(20 * SECOND).await.press(&format!("jAAAA{}", "\r".repeat(20))).await.shows("No room");
    sleep(2 * SECOND).await;

    let mut eve = server.connect(Some("Eve")).await;
    eve.press(&format!("j{code}\r")).await.shows("too many wrong codes");
    eve.wait(10 * SECOND).await.press("\r").await.shows("Ada");
}

#[tokio::test(start_paused = true)]
async fn guests_who_connect_again_get_no_more_guesses_than_their_address() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let code = ada.press("h\r").await.code();
    ada.press("qy").await;
    for _ in 0..16 {
        server.guest("").await.press(&format!("jAAAA{}", "\r".repeat(19))).await;
    }
    server.guest("").await.press(&format!("j{code}\r")).await.shows("too many wrong codes");

    ada.press("g").await.shows("Floor 1/20");
    let mut far = server.connect_from(elsewhere(), None).await;
    far.press("\rjAAAA\r").await.shows("No room has that code");
}

#[tokio::test(start_paused = true)]
async fn connecting_again_earns_no_more_chat() {
    let server = Server::start().await;
    let (_ada, mut bob) = server.pair().await;
    bob.press(&"tspam\r".repeat(5)).await;
    server.connect(Some("Bob")).await.press("tmore\r").await.shows("Wait a second");
}

#[tokio::test(start_paused = true)]
async fn a_new_key_spends_the_sites_sign_ups_and_nothing_else_does() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut last = None;
    while let Ok(receipt) = server.host.community().limits().sign_up(school()) {
        last = Some(receipt);
    }
    last.unwrap().give_back();

    let mut bob = server.connect(Some("Bob")).await;
    bob.press("Ada\r").await.shows("already has that name");
    bob.press("\x15Bob\r").await.shows("Lobby");
    server.connect(Some("Cyd")).await.press("Cyd\r").await.shows("Too many sign-ups");
    ada.press("nCountess\r").await.shows("Lobby").shows("Countess");
    server.guest("").await;
}

#[tokio::test(start_paused = true)]
async fn ten_minutes_of_new_keys_and_new_parties_store_under_two_megabytes() {
    let server = Server::start().await;
    let records = &server.hub.records;
    let quotas = &server.hub.quotas;
    drop(server.player("Ada").await);
    let recruits = Class::ALL.map(|class| Recruit { name: "復".repeat(24), class, is_bot: false });
    let before = server.stored_bytes();
    sleep(600 * SECOND).await;

    // Each allowance is spent once now and once in ten minutes, which is all that it gives.
    let mut players = Vec::new();
    let mut parties = 0;
    for pause in [0, 600] {
        sleep(pause * SECOND).await;
        loop {
            let key = Identity::ssh_key(&format!("SHA256:{:043}", players.len()));
            let name = records.suggest_name().await.unwrap();
            if records.set_name(&key, &name, Some(school())).await.is_err() {
                break;
            }
            players.push(key);
        }
        loop {
            let mut members = vec![Member::Person(records.guest()); recruits.len()];
            members[0] = Member::Person(players[parties % players.len()].clone());
            let party =
                Party { code: records.new_code().await.unwrap(), members, pace: Pace::Brisk };
            let run = Run::new(records.new_seed(), &recruits).unwrap();
            let saved = records.save(&party, &run, || quotas.admit_party(Some(school()))).await;
            if saved.unwrap().is_party_refused {
                break;
            }
            parties += 1;
        }
    }
    assert_eq!((players.len(), parties), (640, 1_520));
    let added = server.stored_bytes() - before;
    assert!(added < 2_000_000, "{added}");

    let mut ada = server.connect(Some("Ada")).await;
    ada.press("s\r").await.shows("Too many parties").shows("Floor 1/20");
    let mut far = server.connect_from(elsewhere(), Some("Far")).await;
    far.press("\rs\rqy").await;
    server.connect_from(elsewhere(), Some("Far")).await.shows("Go on from floor 1");
}

#[tokio::test(start_paused = true)]
async fn a_key_whose_account_has_expired_starts_afresh() {
    let server = Server::start().await;
    drop(server.player("Ada").await);
    sleep(30 * 24 * 60 * 60 * SECOND).await;
    let mut ada = server.connect(Some("Ada")).await;
    grudgeball_platform::accounts::expiry::run(server.host.community()).await.unwrap();
    ada.press("a\r").await.shows("What do they call you?");
    server.player("Ada").await;
}

#[tokio::test(start_paused = true)]
async fn a_suggestion_that_is_taken_meanwhile_gives_way_to_another() {
    let server = Server::start().await;
    let mut slow = server.connect(Some("slow")).await;
    let screen = slow.text();
    let mut rows = screen.lines().skip_while(|row| !row.contains("What do they call you?"));
    server.player(rows.nth(1).unwrap().trim_matches(|c: char| !c.is_ascii_alphanumeric())).await;
    slow.press("\r").await.shows("already has that name").press("\r").await.shows("Lobby");
}
