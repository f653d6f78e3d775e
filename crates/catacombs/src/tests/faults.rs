//! Bad input, bad clients and limits.

use grudgeball_store::{Store, Write};

use super::support::{SECOND, Server};
use crate::limits::{self, Capacity};
use crate::link::Farewell;

#[tokio::test(start_paused = true)]
async fn a_stalled_client_holds_nobody_up_and_skips_what_it_missed() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    let before = bob.look().await.received.len();
    ada.play_until("turn 2", &mut []).await;
    let missed_bytes = bob.look().await.shows("turn 2").received.len() - before;
    assert!(missed_bytes < 20_000, "{missed_bytes}");
}

#[tokio::test(start_paused = true)]
async fn nothing_typed_reaches_another_terminal_as_a_control() {
    let hostile = "\x1b]0;own\x07\x1b[6n\u{9b}5n\u{202e}\x00";
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut eve = server.connect(Some("Eve")).await;
    let code = ada.press("h").await.code();
    eve.press(&format!("E{hostile}ve\rj{code}\r")).await;
    eve.press(&format!("ta{hostile}b\rt\x1b[200~c{hostile}\r\nd\x1b[201~\r")).await;

    ada.look().await.shows("<E5nve> a5nb").shows("<E5nve> c]0;own[6n5n d");
    for sequence in ["\x1b]", "\x07", "\x1b[6n", "\u{9b}", "\u{202e}", "\0"] {
        assert!(!ada.received.contains(sequence), "{sequence:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_bad_nickname_is_refused_with_the_reason() {
    let server = Server::start().await;
    let _ada = server.player("Ada").await;
    let mut other = server.connect(Some("key")).await;
    other.press("ADA\r").await.shows("already has that name");
    other.press(&format!("\x15{}\r", "x".repeat(99))).await.shows("at most 24 characters");
    other.press("\x15復讐のトゲ💀\r").await.shows("Lobby").shows("復讐のトゲ💀");
}

#[tokio::test(start_paused = true)]
async fn a_paste_is_never_keys_and_an_endless_one_ends_the_session() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    let paste = format!("\x1b[200~{}\x1b[201~", "qy\r".repeat(100_000));
    bob.press(&paste).await.shows("Floor 1/20").press(&format!("t{paste}")).await.shows("qy qy");
    ada.look().await.lacks("has left");

    bob.press(&"x".repeat(limits::INPUT_BYTES)).await;
    assert_eq!(bob.farewell, Some(Farewell::Flood));
    ada.look().await.shows("away");
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_keys_is_dropped_and_the_keyboard_comes_back() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut bob = server.player("Bob").await;
    let code = ada.press("h").await.code();
    bob.press(&format!("j{code}\r{}", "tspam\r".repeat(20_000))).await;
    assert_eq!(ada.look().await.text().matches("<Bob>").count(), 5);
    bob.wait(2 * SECOND).await.press("\x15sorry\r").await;
    ada.look().await.shows("<Bob> sorry");
}

#[tokio::test(start_paused = true)]
async fn a_players_lobby_requests_are_counted_across_connections() {
    let server = Server::start().await;
    let mut eve = server.player("Eve").await;
    eve.press(&format!("jAAAA{}", "\r".repeat(25))).await.shows("too many tries");
    server.connect(Some("Eve")).await.press("l").await.shows("too many tries");
}

#[tokio::test(start_paused = true)]
async fn any_window_gets_a_message_or_a_whole_screen() {
    let server = Server::start().await;
    let (mut ada, _bob) = server.pair().await;
    for absurd in [(0, 0), (10_000, 10_000), (u32::MAX, 1)] {
        ada.resize(absurd, (80, 24)).await.shows("Floor 1/20").shows("Leave");
    }
    for small in [(79, 24), (80, 23), (40, 10)] {
        ada.resize(small, (80, 24)).await.shows("Make this window larger").press("qy").await;
    }
    ada.resize((1, 1), (80, 24)).await.resize((200, 60), (200, 60)).await.shows("Floor 1/20");
}

/// Any key on any screen at any size, by players with names of the widest kind.
#[tokio::test(start_paused = true)]
async fn no_mashing_of_keys_breaks_a_session() {
    let keys = "\r \r \r \r \r a a a s w p d d f e m b c i o g x r ? t\r 3 \x1b[<0;9;9M \x1b[<0;30;18M \x1b[A \x1b[B \x1b[C \x1b[D";
    let keys = Vec::from_iter(keys.split(' '));
    let sizes = [(80, 24), (44, 30), (79, 31), (90, 50)];
    let server = Server::start().await;
    let mut players = [server.player(&"復讐".repeat(12)).await, server.player("Bob").await];
    let code = players[0].press("b").await.code();
    players[1].press(&format!("j{code}\r")).await;
    for step in 0..600_u32 {
        let roll = step.wrapping_mul(step).wrapping_mul(2_654_435_761) as usize >> 8;
        let player = &mut players[step as usize % 2];
        if step % 25 == 0 {
            let (columns, rows) = sizes[roll % sizes.len()];
            player.resize((columns.into(), rows.into()), (columns, rows)).await;
        }
        player.wait(SECOND).await.press(keys[roll % keys.len()]).await;
        assert_eq!(player.farewell, None, "at step {step}:\n{}", player.text());
    }
}

#[tokio::test(start_paused = true)]
async fn past_a_limit_a_player_is_told_which() {
    let server = Server::with(Capacity { players: 2, rooms: 1, ..Capacity::default() }).await;
    let mut ada = server.player("Ada").await;
    let mut bob = server.player("Bob").await;
    assert_eq!(server.connect(None).await.farewell, Some(Farewell::ServerFull(2)));
    ada.press("s").await;
    bob.press("s").await.shows("All 1 rooms are in use");
    ada.press("q").await;
    bob.press("s").await.shows("Friends join with this code");

    assert_eq!(bob.wait(limits::IDLE - SECOND).await.farewell, None);
    assert_eq!(bob.wait(2 * SECOND).await.farewell, Some(Farewell::Idle));
}

#[tokio::test(start_paused = true)]
async fn a_party_plays_on_while_the_store_is_down_and_is_saved_after() {
    let mut server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("b").await;
    server.set_store_down(true);
    ada.press("\r").await.shows("cannot be saved").play_until("Floor 2/20", &mut []).await;
    assert_eq!(server.connect(Some("Bob")).await.farewell, Some(Farewell::Unavailable));

    server.set_store_down(false);
    ada.wait(3 * SECOND).await.shows("saved again");
    server.restart().await;
    server.connect(Some("Ada")).await.shows("Go on from floor 2");
}

#[tokio::test(start_paused = true)]
async fn a_player_can_delete_their_record() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("xn").await.shows("Lobby").press("xy").await.shows("What do they call you?");
    server.connect(Some("Ada")).await.shows("What do they call you?");
}

#[tokio::test(start_paused = true)]
async fn a_player_whose_record_is_damaged_is_not_told_that_they_are_banned() {
    let server = Server::start().await;
    server.player("Ada").await;
    let key = server.keys_holding("Ada").into_iter().find(|key| key.contains("player:")).unwrap();
    let (watch, _) = server.store.watch(std::slice::from_ref(&key), &[]).await.unwrap();
    watch.commit(vec![Write::Set { key, value: vec![1, 0xc1], ttl_s: None }]).await.unwrap();
    assert_eq!(server.connect(Some("Ada")).await.farewell, Some(Farewell::Damaged));
}

#[tokio::test(start_paused = true)]
async fn a_line_of_chat_that_is_too_long_is_refused_and_kept() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    bob.press(&format!("t\x1b[200~{}\x1b[201~", "x".repeat(200)))
        .await
        .shows("Too long: 200 of 120");
    bob.press("\r").await.shows("That is 200 characters, and a line takes 120");
    ada.look().await.lacks("<Bob>");
    bob.press(&format!("{}\r", "\x7f".repeat(80))).await;
    ada.look().await.shows("<Bob>");
}
