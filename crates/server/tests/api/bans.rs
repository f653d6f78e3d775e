//! Banning a player, and lifting the ban.

use grudgeball_core::grudgeball::Kind;
use grudgeball_core::grudgeball::wire::Ladder;
use grudgeball_core::wire::Bans;
use serde_json::json;

use crate::support::{App, Player};

async fn set(app: &App, route: &str, target: &str) -> String {
    app.moderate(&format!("/api/mod/{route}"), json!({ "target": target })).await.code().to_owned()
}

async fn banned(app: &App) -> Vec<String> {
    let bans = app.moderate("/api/mod/bans", None).await.parse::<Bans>().bans;
    bans.into_iter().map(|ban| ban.name).collect()
}

async fn ladders(viewer: &Player) -> Vec<Ladder> {
    let mut ladders = Vec::new();
    for query in ["depth", "depth&day=2026-12-25", "menace", "streak"] {
        ladders.push(viewer.ladder(query).await);
    }
    ladders
}

#[tokio::test]
async fn a_banned_player_can_watch_and_do_nothing_else() {
    let app = App::demo().await;
    let (eve, regret) = (app.builder("eve").await, app.object("Greg's Regret").await);
    assert_eq!(set(&app, "ban", " EVE").await, "ok");
    assert_eq!(banned(&app).await, ["eve"]);
    app.next_morning();
    app.board().await;

    let before = app.stored();
    let body = json!({
        "objectId": regret.id, "name": "Evelyn", "type": "coin", "cell": regret.cell
    });
    for path in ["place", "back", "flag", "session", "session/link"] {
        assert_eq!(
            eve.post(&format!("/api/{path}"), body.clone()).await.code(),
            "BANNED",
            "{path}"
        );
    }
    assert_eq!(app.stored(), before);
    assert_eq!(eve.open("a", 4).await.code(), "BANNED");
    assert_eq!(eve.get("/api/board").await.code(), "ok");

    set(&app, "unban", &eve.id).await;
    assert_eq!(banned(&app).await, [""; 0]);
    eve.drop(4).await.ok();
}

#[tokio::test]
async fn a_ban_takes_names_off_boards_and_ladders_and_lifting_it_puts_them_back() {
    let app = App::new().await;
    let (eve, ada) = (app.player("eve").await, app.player("ada").await);
    let thorn = eve.plant(Kind::Spike, "Thorn").await;
    app.next_morning();
    app.feed(&thorn, 1).await;
    eve.drop(0).await.ok();
    let has_eve = |ladder: &Ladder| ladder.top.iter().any(|row| row.player_id == eve.id);
    let (board, before) = (app.board().await, ladders(&ada).await);
    assert!(before.iter().all(has_eve));

    set(&app, "ban", &eve.id).await;
    assert!(!ladders(&ada).await.iter().any(has_eve));
    assert_eq!(ada.ladder("streak&day=2026-12-25").await.top[0].name, "A former player");
    let object = app.board().await.objects.into_iter().find(|it| it.id == thorn.id).unwrap();
    assert!(object.name != "Thorn" && object.author == "A former player");

    set(&app, "unban", "eve").await;
    assert_eq!((app.board().await, ladders(&ada).await), (board, before));
}

#[tokio::test]
async fn a_marble_in_flight_does_not_put_a_banned_player_back_on_the_ladder() {
    let app = App::demo().await;
    let eve = app.player("eve").await;
    eve.open("a", 4).await.ok();
    set(&app, "ban", "eve").await;
    assert_eq!(eve.finish("a").await.code(), "BANNED");
    app.clock.advance(600_000);
    app.run_jobs().await;
    assert_eq!(eve.me().await.runs.len(), 1);
    assert_eq!(eve.ladder("depth").await.top, []);
}

#[tokio::test]
async fn an_author_is_found_by_the_name_on_their_objects_and_a_stranger_is_not() {
    let app = App::demo().await;
    for target in ["", "nobody", "The House"] {
        assert_eq!(set(&app, "ban", target).await, "UNKNOWN_PLAYER");
    }
    assert_eq!(set(&app, "ban", "GB_founder_greg").await, "ok");
    assert!(app.board().await.objects.iter().all(|object| object.author != "gb_founder_greg"));
}
