//! Flags, purges and seeding.

use grudgeball_core::grudgeball::Kind;
use serde_json::json;

use crate::support::App;

#[tokio::test]
async fn three_players_who_have_dropped_today_hide_a_name() {
    let app = App::demo().await;
    let regret = app.object("Greg's Regret").await;
    let shown =
        async || app.board().await.objects.into_iter().find(|it| it.id == regret.id).unwrap();
    for (name, drops) in [("ada", true), ("bob", true), ("idle", false), ("cyd", true)] {
        assert_eq!(shown().await.name, "Greg's Regret");
        let player = app.player(name).await;
        if drops {
            player.drop(0).await.ok();
        }
        for _ in 0..2 {
            player.post("/api/flag", json!({ "objectId": regret.id })).await.ok();
        }
    }
    let hidden = shown().await;
    assert!(!hidden.name.is_empty() && hidden.name != regret.name);
    assert_eq!(app.player("dee").await.drop(4).await["killer"]["name"], hidden.name);
    let purged = app.moderate("/api/mod/purge", json!({ "target": "Greg's Regret" })).await;
    assert_eq!(purged["purged"][0]["id"], json!(regret.id));
}

#[tokio::test]
async fn an_unknown_object_can_be_neither_flagged_nor_purged() {
    let app = App::demo().await;
    let ada = app.builder("ada").await;
    for id in ["", "nonsense", "2026-12-25.499", "2030-01-01.1"] {
        assert_eq!(ada.post("/api/flag", json!({ "objectId": id })).await.code(), "UNKNOWN_OBJECT");
        let purge = app.moderate("/api/mod/purge", json!({ "target": id })).await;
        assert_eq!(purge.code(), "UNKNOWN_OBJECT");
    }
}

#[tokio::test]
async fn a_name_purges_every_match_of_today_and_tomorrow_however_it_is_typed() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    let copy = ada.plant(Kind::Coin, "GREG'S REGRET").await;
    let reply = app.moderate("/api/mod/purge", json!({ "target": " greg\u{2019}s regret" })).await;
    let purged = reply["purged"].as_array().unwrap().iter().map(|object| &object["author"]);
    assert_eq!(Vec::from_iter(purged), ["gb_founder_greg", "ada"]);
    assert!(app.board().await.objects.iter().all(|object| object.name != "Greg's Regret"));
    assert!(app.placement().await.objects.iter().all(|object| object.id != copy.id));
    app.next_morning();
    assert_eq!(ada.reports().await, []);
}

#[tokio::test]
async fn an_id_wins_over_a_name_that_looks_like_it() {
    let app = App::demo().await;
    let regret = app.object("Greg's Regret").await.id;
    app.player("ada").await.plant(Kind::Coin, &regret.to_string()).await;
    let reply = app.moderate("/api/mod/purge", json!({ "target": regret })).await;
    let purged = reply["purged"].as_array().unwrap().iter().map(|object| &object["name"]);
    assert_eq!(Vec::from_iter(purged), ["Greg's Regret"]);
}

#[tokio::test]
async fn seeding_asks_before_it_replaces_a_real_board_and_gives_the_same_bytes_twice() {
    let app = App::new().await;
    app.player("ada").await.drop(4).await.ok();
    assert_eq!(app.moderate("/api/mod/seed-demo", json!({})).await.code(), "REAL_BOARD");
    assert!(!app.board().await.demo);
    app.moderate("/api/mod/seed-demo", json!({ "replace": true })).await.ok();
    let unlogged = || {
        let mut stored = app.stored();
        stored.retain(|key, _| !key.ends_with(":log") && key != "gb:edit");
        stored
    };
    let seeded = unlogged();
    assert!(app.board().await.demo);
    app.moderate("/api/mod/seed-demo", json!({})).await.ok();
    assert_eq!(unlogged(), seeded);
}

#[tokio::test]
async fn seeding_asks_before_it_replaces_a_demo_that_has_been_played() {
    let app = App::demo().await;
    app.player("ada").await.drop(4).await.ok();
    let played = app.stored();
    assert_eq!(app.moderate("/api/mod/seed-demo", json!({})).await.code(), "REAL_BOARD");
    assert_eq!(app.stored(), played);
}

#[tokio::test]
async fn seeding_leaves_a_real_yesterday_alone() {
    let app = App::new().await;
    app.player("ada").await.drop(4).await.ok();
    app.next_morning();
    app.moderate("/api/mod/seed-demo", json!({})).await.ok();
    assert_eq!(app.get("/api/board?day=2026-12-25").await["board"]["demo"], false);
    assert_eq!(app.board().await.day_number, 2);
}
