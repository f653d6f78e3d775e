//! Bans, deletions, renames and removals, made elsewhere, reach the rooms.

use std::time::Duration;

use serde_json::json;
use tokio::time::sleep;

use super::moderator::Moderator;
use super::support::{SECOND, Server};
use crate::link::Farewell;
use crate::records::{Identity, Transcript};

/// Longer than the pause between two looks at the store.
const A_MOMENT: Duration = Duration::from_secs(3);
const NOTHING: [&str; 0] = [];

#[tokio::test(start_paused = true)]
async fn a_ban_takes_a_player_out_of_a_run_with_their_name_and_their_words() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    bob.press("tYou stink\r").await;
    ada.look().await.shows("<Bob> You stink");
    Moderator::beside(&server).await.ban("Bob").await;

    assert_eq!(bob.wait(A_MOMENT).await.farewell, Some(Farewell::Banned));
    ada.look().await.lacks("Bob").lacks("stink").shows("Isolde       bot");
    assert_eq!(server.connect(Some("Bob")).await.farewell, Some(Farewell::Banned));
    ada.play_until("Floor 2/20", &mut []).await;
}

#[tokio::test(start_paused = true)]
async fn a_ban_frees_the_seat_of_a_player_who_was_holding_up_the_start() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut bob = server.player("Bob").await;
    let code = ada.press("h").await.code();
    bob.press(&format!("j{code}\r")).await;
    ada.press("\r").await.shows("Bob is here");
    Moderator::beside(&server).await.ban("Bob").await;
    ada.wait(A_MOMENT).await.shows("Floor 1/20").lacks("Bob");
}

#[tokio::test(start_paused = true)]
async fn a_player_who_is_banned_in_the_lobby_gets_into_no_room() {
    for keys in ["b", "s", "h", "g", "jCODE\r"] {
        let server = Server::start().await;
        let mut ada = server.player("Ada").await;
        let mut eve = server.player("Eve").await;
        let code = ada.press("h").await.code();
        eve.press("s\r").await.press("qy").await.shows("Go on");
        Moderator::beside(&server).await.ban("Eve").await;
        eve.press(&keys.replace("CODE", &code)).await;
        assert_eq!(eve.farewell, Some(Farewell::Banned), "{keys}");
        ada.look().await.lacks("Eve");
    }
}

#[tokio::test(start_paused = true)]
async fn a_player_who_leaves_and_deletes_their_record_gets_nothing_back_under_a_new_name() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    bob.press("tGoodbye\r").await.wait(A_MOMENT).await;
    bob.press("qyxyNewman\r").await.shows("Lobby");
    ada.look().await.lacks("Bob").lacks("Newman").lacks("Goodbye");
    ada.play_until("Floor 2/20", &mut []).await;

    let records = &server.hub.records;
    let key = Identity::ssh_key("Bob");
    let profile = records.profile(&key).await.unwrap().unwrap();
    assert_eq!((profile.runs, profile.best, profile.achievements.len()), (0, None, 0));
    assert_eq!(records.rankings(&key).await.unwrap().you, None);
    assert!(records.saved_for(&key).await.unwrap().is_empty());
    assert_eq!(server.keys_holding("Goodbye"), NOTHING);
}

#[tokio::test(start_paused = true)]
async fn a_deletion_at_another_server_leaves_nothing_in_a_fight_or_in_the_store() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    bob.press("tCharge\r").await;
    ada.play_until("turn 2", &mut [&mut bob]).await.shows("Bob");
    Moderator::beside(&server).await.records().erase(&Identity::ssh_key("Bob")).await.unwrap();

    bob.wait(A_MOMENT).await.shows("What do they call you?");
    ada.look().await.lacks("Bob").lacks("Charge").play_until("Floor 2/20", &mut []).await;
    for trace in ["Bob", "Charge"] {
        assert_eq!(server.keys_holding(trace), NOTHING);
    }
}

#[tokio::test(start_paused = true)]
async fn a_rename_and_a_moderators_reset_reach_the_hero_and_the_chat() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    let moderator = Moderator::beside(&server).await;
    bob.press("tHello\r").await;
    let key = Identity::ssh_key("Bob");
    moderator.records().set_name(&key, "Rudeness", None).await.unwrap();
    ada.wait(A_MOMENT).await.shows("│ Rudeness").shows("<Rudeness> Hello").lacks("Bob");

    moderator.remove("Rudeness").await;
    let generated = moderator.records().profile(&key).await.unwrap().unwrap().name;
    ada.wait(A_MOMENT).await.lacks("Rudeness").shows(&format!("<{generated}> Hello"));
    bob.look().await.shows("Floor 1/20");
}

#[tokio::test(start_paused = true)]
async fn a_moderator_finds_a_line_of_chat_and_removes_it_alone() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    let moderator = Moderator::beside(&server).await;
    bob.press("tHello\rtThornfield\r").await.wait(5 * Transcript::LIFETIME).await;

    let removed = moderator.remove("Thornfield").await;
    assert_eq!((&removed["author"], &removed["authorId"]), (&json!("Bob"), &json!("ssh:Bob")));
    assert!(moderator.search("Thornfield").await.is_empty());
    assert_eq!(moderator.call("log", None).await["entries"][0]["subjectId"], removed["id"]);
    ada.wait(A_MOMENT).await.lacks("Thornfield").shows("<Bob> Hello");
    assert_eq!(server.keys_holding("Thornfield"), NOTHING);
}

#[tokio::test(start_paused = true)]
async fn a_guests_name_is_removed_from_the_room_and_its_save_and_cannot_be_taken_again() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut guest = server.guest("Thornfield").await;
    let code = ada.press("b\r").await.code();
    guest.press(&format!("j{code}\rtHello\r")).await;
    ada.wait(A_MOMENT).await.shows("<Thornfield> Hello");

    Moderator::beside(&server).await.remove("Thornfield").await;
    ada.wait(A_MOMENT).await.lacks("Thornfield").shows("> Hello");
    assert_eq!(server.keys_holding("Thornfield"), NOTHING);
    guest.look().await.shows("Floor 1/20").press("qy").await.shows("What do they call you?");
    guest.press("thornfield\r").await.shows("already has that name");
}

#[tokio::test(start_paused = true)]
async fn a_guests_name_is_found_and_removed_in_a_party_that_is_only_saved() {
    let mut server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut guest = server.guest("Thornfield").await;
    let code = ada.press("b\r").await.code();
    guest.press(&format!("j{code}\r")).await.wait(A_MOMENT).await;
    server.restart().await;
    server.connect(Some("Ada")).await.shows("Thornfield");

    Moderator::beside(&server).await.remove("Thornfield").await;
    let mut ada = server.connect(Some("Ada")).await;
    ada.lacks("Thornfield").press("g").await.shows("Floor 1/20").lacks("Thornfield");
}

#[tokio::test(start_paused = true)]
async fn a_ban_made_while_a_server_cannot_reach_the_store_holds_once_it_can() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    server.set_store_down(true);
    Moderator::beside(&server).await.ban("Bob").await;
    ada.wait(3 * A_MOMENT).await.shows("Floor 1/20").shows("Bob");
    server.set_store_down(false);
    assert_eq!(bob.wait(A_MOMENT).await.farewell, Some(Farewell::Banned));
}

#[tokio::test(start_paused = true)]
async fn a_rooms_transcript_is_bounded_and_goes_when_the_room_closes() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let code = ada.press("h").await.code();
    let before = server.stored_bytes();
    // The characters that take the most bytes.
    let family = "👨\u{200d}👩\u{200d}👧\u{200d}👦";
    let paste = |count| format!("\x1b[200~{}\x1b[201~", family.repeat(count));
    for number in 10..40 {
        let mut guest = server.guest(&format!("{number}{}", paste(22))).await;
        let line = paste(40).repeat(3);
        guest.press(&format!("j{code}\rt{line}\r")).await.wait(SECOND).await.press("q").await;
    }
    sleep(A_MOMENT).await;
    let added = server.stored_bytes() - before;
    assert!((5_000..13_000).contains(&added), "{added}");

    ada.press("q").await.wait(A_MOMENT).await;
    assert_eq!(server.stored_bytes(), before);
}
