//! The host's settings, made elsewhere, decide who may play.

use std::net::IpAddr;

use grudgeball_platform::limits::Network;
use serde_json::json;

use super::moderator::Moderator;
use super::support::Server;
use crate::link::Farewell;

const CODE: &str = "open-sesame";

fn home() -> Network {
    IpAddr::from([192, 0, 2, 77]).into()
}

async fn set_code(server: &Server) {
    Moderator::beside(server).await.call("settings", Some(json!({ "invitation": CODE }))).await;
    server.host.beat().await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_code_puts_strangers_out_and_keeps_players_in() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut guest = server.guest("Gus").await;
    set_code(&server).await;
    assert_eq!(guest.look().await.farewell, Some(Farewell::NotInvited));
    assert_eq!(ada.look().await.farewell, None);
    server.connect(Some("Ada")).await.shows("Lobby");

    for key in [None, Some("Bob")] {
        let stranger = server.connect(key).await;
        assert_eq!((stranger.farewell, &*stranger.received), (Some(Farewell::NotInvited), ""));
    }
    server.connect_as(CODE, home(), Some("Bob")).await.press("Bob\r").await.shows("Lobby");
    server.connect(Some("Bob")).await.shows("Lobby");
}

#[tokio::test(start_paused = true)]
async fn an_invitation_to_a_room_is_none_to_the_community() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let room = ada.press("h").await.code();
    set_code(&server).await;
    ada.press("i").await.lacks(CODE);
    assert_eq!(server.invited(&room, None).await.farewell, Some(Farewell::NotInvited));
    let mut gus = server.invited(&format!("{room}+{CODE}"), None).await;
    gus.press("Gus\r").await.shows("Gus (you)");
}

#[tokio::test(start_paused = true)]
async fn guesses_share_the_sites_limit() {
    let server = Server::start().await;
    set_code(&server).await;
    for _ in 0..30 {
        server.host.check_invitation("wrong", Some(home())).unwrap_err();
    }
    let late = server.connect_as(CODE, home(), None).await;
    assert_eq!(late.farewell, Some(Farewell::TooManyGuesses));
}
