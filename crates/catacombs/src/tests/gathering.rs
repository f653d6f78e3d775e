//! Getting together: invitations, the list of open rooms, the pace, and the dungeon of the day.

use tokio::time::sleep;

use super::moderator::Moderator;
use super::support::{SECOND, Server, Terminal};
use crate::records::{Identity, Pace};

const MINUTE: std::time::Duration = std::time::Duration::from_secs(60);
const DAY: std::time::Duration = std::time::Duration::from_secs(24 * 60 * 60);

#[tokio::test(start_paused = true)]
async fn an_invitation_leads_a_player_straight_in_and_a_newcomer_by_way_of_a_name() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    drop(server.player("Bob").await);
    let code = ada.press("h").await.code();
    ada.press("i").await.shows(&format!("https://games.test/catacombs?room={code}"));
    ada.shows(&format!("ssh -p 2222 room-{code}@games.test")).press("\r").await;

    server.invited(&code, Some("Bob")).await.shows("Bob (you)");
    let mut guest = server.invited(&code, None).await;
    guest.shows("What do they call you?").press("Gus\r").await.shows("Gus (you)");
    guest.press("q").await.shows("Lobby");
}

#[tokio::test(start_paused = true)]
async fn an_invitation_is_a_guess_like_any_other() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let code = ada.press("h").await.code();
    drop(server.player("Eve").await);
    for _ in 0..22 {
        server.invited("AAAA", Some("Eve")).await.shows("Lobby").wait(SECOND / 4).await;
    }
    server.invited(&code, Some("Eve")).await.shows("too many wrong codes");
    sleep(MINUTE).await;
    server.invited("AAAA", Some("Eve")).await.shows("The room of that invitation has closed");
}

#[tokio::test(start_paused = true)]
async fn a_room_is_listed_only_while_its_host_asks_and_never_by_its_code() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut bob = server.player("Bob").await;
    let code = ada.press("h").await.shows("Private").code();
    bob.press("o").await.shows("No room is listed");

    ada.press("o").await.shows("Listed");
    bob.wait(2 * SECOND).await.shows("Ada").shows("Gathering").lacks(&code);
    ada.press("o").await;
    bob.press("\x1b[B\r").await.shows("no longer open");

    ada.press("o").await;
    bob.wait(2 * SECOND).await.press("\x1b[B\r").await.shows("Bob (you)");
    bob.press("o").await.shows("Only the host");
    ada.press("q").await.press("o").await.shows("No room is listed");
    bob.look().await.shows("Private");
}

#[tokio::test(start_paused = true)]
async fn a_room_that_its_host_left_stays_private_when_they_come_back() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut bob = server.player("Bob").await;
    let mut eve = server.player("Eve").await;
    let code = ada.press("hobb").await.shows("Listed").code();
    ada.press("\r").await;
    bob.press(&format!("j{code}\r")).await.shows("Floor 1/20");
    eve.press("o").await.wait(2 * SECOND).await.shows("On floor 1");

    ada.press("qy").await.shows("Lobby").press(&format!("j{code}\r")).await.shows("Floor 1/20");
    eve.wait(3 * SECOND).await.shows("No room is listed");
}

#[tokio::test(start_paused = true)]
async fn a_rename_and_a_ban_reach_the_list_of_rooms() {
    let server = Server::start().await;
    let mut eve = server.player("Eve").await;
    let mut bob = server.player("Bob").await;
    eve.press("bo\r").await;
    bob.press("o").await.shows("Eve").shows("On floor 1");
    let moderator = Moderator::beside(&server).await;
    moderator.records().set_name(&Identity::ssh_key("Eve"), "Thornfield", None).await.unwrap();
    bob.wait(3 * SECOND).await.wait(3 * SECOND).await.shows("Thornfield");
    moderator.ban("Thornfield").await;
    bob.wait(3 * SECOND).await.wait(3 * SECOND).await.shows("No room is listed");
}

#[tokio::test(start_paused = true)]
async fn a_room_waits_ten_minutes_for_a_host_who_is_sending_its_code() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let mut bob = server.player("Bob").await;
    let code = ada.press("h").await.code();
    drop(ada);
    bob.wait(9 * MINUTE).await.press(&format!("j{code}\r")).await.shows("away").press("q").await;
    let ada = server.connect(Some("Ada")).await;
    assert_eq!(ada.code(), code);

    drop(ada);
    bob.wait(10 * MINUTE + SECOND).await.press(&format!("j{code}\r")).await.shows("No room has");
}

#[tokio::test(start_paused = true)]
async fn esc_asks_before_it_ends_a_room_and_again_takes_the_question_back() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("ht\x1b\x1b").await.wait(SECOND).await.shows("Leave the room?");
    ada.press("\x1b").await.wait(SECOND).await.lacks("Leave the room?").shows("Ada (you)");
}

#[tokio::test(start_paused = true)]
async fn no_clock_runs_for_one_person_whether_or_not_the_help_is_open() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    let before = ada.press("b\r").await.play_until("Your move", &mut []).await.text();
    ada.press("?").await.shows("smash").wait(10 * MINUTE).await.press("\r").await;
    assert_eq!(ada.text(), before);
}

#[tokio::test(start_paused = true)]
async fn a_host_can_relax_the_pace_and_a_saved_party_keeps_it() {
    let server = Server::start().await;
    let (mut ada, mut bob) = server.pair().await;
    bob.press("ip").await.shows("Only the host").press("\r").await;
    ada.press("ip").await.shows("Relaxed").press("\r").await;
    ada.play_until("Your move", &mut [&mut bob]).await.press("d").await;
    ada.wait(25 * SECOND).await.shows("Waiting for the others");
    ada.wait(9 * SECOND).await.shows("turn 2").press("qy").await;
    let saves = server.hub.records.saved_for(&Identity::ssh_key("Ada")).await.unwrap();
    assert_eq!(saves[0].party.pace, Pace::Relaxed);
}

/// The rows of the map, without the party beside it.
fn map(terminal: &Terminal) -> Vec<String> {
    terminal.text().lines().skip(1).take(20).map(|row| row.chars().take(60).collect()).collect()
}

#[tokio::test(start_paused = true)]
async fn the_dungeon_of_the_day_is_one_for_all_and_another_tomorrow() {
    let server = Server::start().await;
    let first_map =
        async |name| map(server.player(name).await.press("d\r").await.shows("Floor 1/20"));
    let today = first_map("Ada").await;
    assert_eq!(first_map("Bob").await, today);
    sleep(DAY).await;
    assert_ne!(first_map("Cyd").await, today);
}

#[tokio::test(start_paused = true)]
async fn the_days_ranking_has_only_that_days_dungeon_and_follows_its_players() {
    let server = Server::start().await;
    let records = &server.hub.records;
    for (name, keys) in [("Ada", "d\r"), ("Eve", "d\r"), ("Bob", "b\r")] {
        let mut player = server.player(name).await;
        player.press(keys).await.play_until("Floor 2/20", &mut []).await.press("qy").await;
    }
    let mut ada = server.connect(Some("Ada")).await;
    ada.press("l").await.shows("► Dungeon of the day").shows("Ada").shows("Eve").lacks("Bob");
    ada.press("d").await.shows("► All time").shows("Bob");

    let names = async || {
        let rows = records.daily_rankings(&records.guest()).await.unwrap().top;
        let mut names = Vec::from_iter(rows.into_iter().map(|row| row.name));
        names.sort();
        names
    };
    let moderator = Moderator::beside(&server).await;
    records.set_name(&Identity::ssh_key("Ada"), "Countess", None).await.unwrap();
    moderator.ban("Eve").await;
    assert_eq!(names().await, ["Countess"]);
    moderator.call("unban", Some(serde_json::json!({ "target": "Eve" }))).await;
    assert_eq!(names().await, ["Countess", "Eve"]);
    records.erase(&Identity::ssh_key("Eve")).await.unwrap();
    assert!(!server.keys_holding("ssh:Eve").iter().any(|key| key.starts_with("gb:catacombs:")));

    // A run that goes on the next day counts for neither.
    sleep(DAY).await;
    let mut ada = server.connect(Some("Ada")).await;
    ada.press("g").await.play_until("Floor 3/20", &mut []).await;
    assert_eq!(names().await, [""; 0]);
    sleep(DAY + SECOND).await;
    assert!(!server.store.dump().keys().any(|key| key.starts_with("gb:catacombs:ranking:")));
}
