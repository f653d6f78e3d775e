//! An account that holds nothing but a name expires.

use grudgeball_store::{Call, Fault, Write};
use serde_json::{Value, json};

use crate::catacombs::{named, set_out, write};
use crate::support::{App, DAY_MS};

async fn expire_after(app: &App, days: i64) {
    app.clock.advance(days * DAY_MS);
    grudgeball_platform::accounts::expiry::run(app.host.community()).await.unwrap();
}

#[tokio::test]
async fn nothing_is_left_of_4_500_visitors_after_30_days() {
    let app = App::new().await;
    expire_after(&app, 0).await;
    app.get("/api/me").await.ok();
    let before = app.stored();
    for _ in 0..4_500 {
        app.post("/api/session", json!({})).await.ok();
    }
    named(&app.catacombs(), "Rosa").await;
    let signed_up = app.stored();
    expire_after(&app, 29).await;
    assert_eq!(app.stored(), signed_up);
    expire_after(&app, 1).await;
    assert_eq!(app.stored(), before);
}

#[tokio::test]
async fn a_cookie_whose_account_has_expired_starts_afresh() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    expire_after(&app, 30).await;
    assert_eq!(ada.get("/api/me").await["me"], Value::Null);
    assert_eq!(ada.post("/api/session", json!({ "name": "ada" })).await["me"]["name"], "ada");
    ada.open("first", 4).await.ok();
}

#[tokio::test]
async fn playing_any_game_makes_an_account_last_and_so_does_a_ban() {
    let app = App::new().await;
    let records = app.catacombs();
    app.player("dropper").await.open("first", 4).await.ok();
    let dungeon = json!({ "runId": "first", "thread": "cellar" });
    app.player("crawler").await.post("/api/crawler/runs", dungeon).await.ok();
    let (party, run) = set_out(&records, &[(&named(&records, "delver").await, "delver")]).await;
    records.save(&party, &run, || true).await.unwrap();
    app.player("outlaw").await;
    app.moderate("/api/mod/ban", json!({ "target": "outlaw" })).await.ok();

    expire_after(&app, 500).await;
    assert_eq!(app.stored().keys().filter(|key| key.starts_with("gb:player:")).count(), 4);
    for name in ["dropper", "crawler", "delver", "outlaw"] {
        assert_eq!(app.post("/api/session", json!({ "name": name })).await.code(), "NAME_TAKEN");
    }
    assert!(!app.stored().contains_key("gb:newcomers"));
}

#[tokio::test]
async fn a_first_run_at_the_last_moment_keeps_the_account() {
    let app = App::new().await;
    let (ada, sweeper) = (app.player("ada").await, app.sibling().await);
    sweeper.inject(|call| match call {
        Call::Commit(_) => Fault::Yield(50),
        _ => Fault::Proceed,
    });
    let dungeon = json!({ "runId": "first", "thread": "cellar" });
    let (_, started) =
        tokio::join!(biased; expire_after(&sweeper, 30), ada.post("/api/crawler/runs", dungeon));
    started.ok();
    assert_eq!(ada.me().await.name, "ada");
}

#[tokio::test]
async fn a_record_that_cannot_be_decoded_is_kept_and_passed_over() {
    let app = App::new().await;
    let key = format!("gb:player:{}", app.player("ada").await.id);
    write(&app, vec![Write::Set { key: key.clone(), value: vec![9], ttl_s: None }]).await;
    expire_after(&app, 30).await;
    assert!(app.stored().contains_key(&key) && !app.stored().contains_key("gb:newcomers"));
}
