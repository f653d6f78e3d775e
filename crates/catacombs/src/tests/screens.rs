//! The screens. `INSTA_UPDATE=always` writes the snapshots again.

use super::support::{Server, Terminal};
use crate::rules::{Choice, Class, Species};

/// At 80 x 24, and as a phone shows it.
async fn snapshot(name: &str, terminal: &mut Terminal) {
    insta::assert_snapshot!(name, terminal.text());
    let phone = terminal.resize((44, 30), (44, 30)).await.text();
    insta::assert_snapshot!(format!("{name}_on_a_phone"), phone);
    terminal.resize((80, 24), (80, 24)).await;
}

#[tokio::test(start_paused = true)]
async fn a_newcomer_sees_every_screen() {
    let server = Server::start().await;
    let mut ada = server.connect(Some("a key")).await;
    snapshot("nickname", &mut ada).await;
    snapshot("lobby", ada.press("Ada\r").await).await;
    snapshot("class_select", ada.press("b\x1b[C").await).await;
    snapshot("game_fight", ada.press("\r").await.play_until("Your move", &mut []).await).await;
    snapshot("game_map", ada.play_until("Explore", &mut []).await).await;
    snapshot("talents", ada.play_until("Learn a talent", &mut []).await).await;
    snapshot("shop", ada.play_until("For sale", &mut []).await).await;
    snapshot("result", ada.press("qy").await.fall().await).await;
    snapshot("leaderboard", ada.press("ql").await).await;
    snapshot("achievements", ada.press("\ra").await).await;
}

#[tokio::test(start_paused = true)]
async fn the_help_fits_either_window_and_explains_the_map() {
    let server = Server::start().await;
    let mut ada = server.player("Ada").await;
    ada.press("b\r?").await.shows("anyone leads").shows("@ you");
    ada.resize((44, 30), (44, 30)).await.shows("anyone leads").shows("@ you");
}

#[test]
fn every_monster_class_and_event_has_a_picture() {
    let classes = Class::ALL.map(|class| class.name().to_owned());
    let events = Choice::event_titles().map(str::to_owned);
    for name in Species::all().map(|species| format!("{species:?}")).chain(classes).chain(events) {
        assert!(include_str!("../screens/sprites.txt").contains(&format!("# {name}\n")), "{name}");
    }
}
