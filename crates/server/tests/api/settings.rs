//! The host's settings: storing them, the name, and which games are on.

use grudgeball_core::wire::{Action, Log};
use grudgeball_store::Fault;
use serde_json::json;

use crate::conventions::routes;
use crate::support::App;

#[tokio::test]
async fn a_change_names_only_what_it_changes_and_is_logged_without_its_value() {
    let app = App::new().await;
    let games = json!({ "grudgeball": true, "crawler": true, "catacombs": true });
    let mut expected =
        json!({ "name": null, "dayStart": 0, "restDays": [], "invitation": null, "games": games });
    assert_eq!(app.moderate("/api/mod/settings", None).await["settings"], expected);

    app.set(json!({ "name": " <b>Tokyo</b>  office ", "invitation": "open-sesame" })).await.ok();
    app.clock.advance(1);
    let reply = app.set(json!({ "invitation": null, "restDays": ["sunday", "monday"] })).await;
    expected["name"] = json!("<b>Tokyo</b> office");
    expected["restDays"] = json!(["monday", "sunday"]);
    assert_eq!(reply["settings"], expected);
    assert_eq!(app.get("/api/me").await["community"]["name"], expected["name"]);

    app.board().await;
    let before = app.stored();
    assert_eq!(app.set(expected.clone()).await["settings"], expected);
    assert_eq!(app.stored(), before);

    let Log { entries } = app.moderate("/api/mod/log", None).await.parse();
    assert!(entries.iter().all(|entry| entry.action == Action::ChangeSetting));
    let mut subjects = Vec::from_iter(entries.iter().map(|entry| &*entry.subject));
    subjects.sort_unstable();
    let code = "the invitation code";
    assert_eq!(subjects, ["the community's name", code, code, "the rest days"]);
    assert_eq!(app.keys_holding("sesame"), [""; 0]);
}

#[tokio::test]
async fn a_bad_setting_is_refused_with_its_cause_and_changes_none() {
    let app = App::new().await;
    let before = app.stored();
    let week = "monday tuesday wednesday thursday friday saturday sunday".split(' ');
    for (setting, value, cause) in [
        ("name", json!("x".repeat(25)), "24 characters"),
        ("name", json!("up\u{202e}down"), "control character"),
        ("name", json!("fuck"), "word filter"),
        ("dayStart", json!(25), "-24 to 24"),
        ("dayStart", json!("05:00"), "dayStart"),
        ("restDays", json!(["someday"]), "monday"),
        ("restDays", week.collect(), "at least one day"),
        ("invitation", json!("short"), "8 to 64"),
        ("invitation", json!("two words here"), "8 to 64"),
        ("games", json!({ "chess": false }), "grudgeball, crawler, catacombs"),
        ("games", json!({ "grudgeball": false, "crawler": false, "catacombs": false }), "one game"),
        ("colour", json!("red"), "unknown field `colour`"),
    ] {
        let mut request = json!({ "name": "Fine" });
        request[setting] = value;
        let reply = app.set(request).await;
        assert!(reply.status == 400 && reply.message().contains(cause), "{}", reply.json);
    }
    assert_eq!(app.stored(), before);
}

#[tokio::test]
async fn other_servers_follow_at_their_start_or_next_heartbeat_and_no_request_asks_the_store() {
    let app = App::new().await;
    let running = app.sibling().await;
    app.set(json!({ "name": "Tokyo" })).await.ok();
    running.host.beat().await.unwrap();
    for server in [running, app.sibling().await] {
        server.inject(|_| Fault::FailBefore);
        server.clock.advance(60_000);
        assert!(server.host.beat().await.is_err());
        assert_eq!(server.get("/api/community").await["community"]["name"], "Tokyo");
    }
}

#[tokio::test]
async fn a_game_that_is_off_closes_its_own_routes_and_no_others() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    ada.drop(4).await.ok();
    let closed = async |game: &str| {
        app.set(json!({ "games": { game: false } })).await.ok();
        let mut closed = Vec::new();
        for (path, body) in routes(&app).await.into_iter().filter(|it| it.0 != "/api/live") {
            let (head, body) = App::request(&path, body.as_ref());
            if app.send(head, body).await.json["code"] == "GAME_OFF" {
                closed.push(path);
            }
        }
        app.set(json!({ "games": { game: true } })).await.ok();
        closed
    };

    let crawler = closed("crawler").await;
    assert!(crawler.len() >= 8 && crawler.iter().all(|path| path.starts_with("/api/crawler/")));
    let grudgeball = closed("grudgeball").await;
    let is_closed = |path: &str| grudgeball.iter().any(|it| it.starts_with(path));
    assert!(
        ["/api/board", "/api/drop", "/api/place", "/api/leaderboards"].into_iter().all(is_closed)
    );
    assert!(!["/api/me", "/api/session", "/api/mod/", "/api/crawler/"].into_iter().any(is_closed));
    assert_eq!(ada.me().await.runs.len(), 1);
}
