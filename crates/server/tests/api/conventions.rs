//! What holds for every route.

use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, COOKIE};
use axum::http::{Request, StatusCode};
use grudgeball_core::grudgeball::Kind;
use serde_json::{Value, json};

use crate::support::{App, MOD_TOKEN};

/// Each described route, with a body if it is a POST.
pub(crate) async fn routes(app: &App) -> Vec<(String, Option<Value>)> {
    let description = app.get("/api/openapi.json").await.json;
    let paths = description["paths"].as_object().unwrap().iter();
    paths.map(|(path, item)| (path.clone(), item.get("post").map(|_| json!({})))).collect()
}

#[tokio::test]
async fn only_the_token_reaches_moderators_routes() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let mut guarded = routes(&app).await;
    guarded.retain(|(path, _)| path.starts_with("/api/mod/") || path.starts_with("/internal/"));
    assert!(guarded.len() >= 15);
    for (path, body) in guarded {
        let before = app.stored();
        let (head, text) = App::request(&path, body.as_ref());
        assert_eq!(app.send(head, text).await.code(), "FORBIDDEN", "{path}");
        for header in ["", "Bearer ", "Bearer wrong", MOD_TOKEN] {
            let (head, body) = App::request(&path, body.as_ref());
            let head = head.header(COOKIE, &ada.cookie).header("devvit-user", "t2_moderator");
            let reply = app.send(head.header(AUTHORIZATION, header), body).await;
            assert_eq!(reply.code(), "FORBIDDEN", "{path}");
        }
        assert_eq!(app.stored(), before, "{path}");
        assert_ne!(app.moderate(&path, body).await.status, StatusCode::FORBIDDEN, "{path}");
    }
}

#[tokio::test]
async fn a_visitor_can_look_but_not_act() {
    let app = App::new().await;
    for path in ["/api/board", "/api/placement", "/api/leaderboards", "/healthz", "/readyz"] {
        assert_eq!(app.get(path).await.code(), "ok", "{path}");
    }
    assert_eq!(app.get("/api/report").await.code(), "ANONYMOUS");
    for path in
        "drop drop-result place back flag unname report/seen session/link me/delete".split(' ')
    {
        assert_eq!(
            app.post(&format!("/api/{path}"), json!({})).await.code(),
            "ANONYMOUS",
            "{path}"
        );
    }
}

#[tokio::test]
async fn unknown_routes_and_methods_are_refused_in_json() {
    let app = App::new().await;
    for path in ["/api/", "/api/nothing", "/api/board/deeper", "/internal/nothing"] {
        assert_eq!(app.get(path).await.code(), "NOT_FOUND", "{path}");
    }
    assert_eq!(app.get("/api/drop").await.code(), "BAD_REQUEST");
    assert_eq!(app.post("/api/board", json!({})).await.status, 405);
}

#[tokio::test]
async fn a_bad_body_is_refused_with_its_cause_and_changes_nothing() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    let before = app.stored();
    let deep = format!(r#"{{"runId":"a","aimCol":{}}}"#, "[".repeat(20_000));
    let huge = format!(r#"{{"runId":"a","aimCol":4,"x":"{}"}}"#, "x".repeat(70_000));
    let json = "application/json";
    for (media_type, body, code, cause) in [
        ("text/plain", r#"{"runId":"a","aimCol":4}"#, "BAD_REQUEST", "Content-Type"),
        (json, "", "BAD_REQUEST", "JSON object"),
        (json, r#"["a",4,null,null]"#, "BAD_REQUEST", "JSON object"),
        (json, r#"{"runId":"a","#, "BAD_REQUEST", "EOF"),
        (json, r#"{"runId":"a"}"#, "BAD_REQUEST", "aimCol"),
        (json, r#"{"runId":"a","aimCol":9}"#, "BAD_REQUEST", "from 0 to 8"),
        (json, r#"{"runId":"a","aimCol":1.5}"#, "BAD_REQUEST", "aimCol"),
        (json, r#"{"runId":"a b","aimCol":4}"#, "BAD_REQUEST", "1 to 64"),
        (json, r#"{"runId":"a","aimCol":4,"day":"2026-02-30"}"#, "BAD_REQUEST", "2026-12-25"),
        (json, &deep, "BAD_REQUEST", "aimCol"),
        (json, &huge, "TOO_LARGE", "64 KB"),
    ] {
        let head = Request::post("/api/drop").header(CONTENT_TYPE, media_type);
        let reply = app.send(head.header(COOKIE, &ada.cookie), body.to_owned()).await;
        assert_eq!(reply.code(), code);
        assert!(reply.message().contains(cause), "{}", reply.message());
    }
    assert_eq!(app.stored(), before);
}

#[tokio::test]
async fn a_body_saved_on_windows_reads_like_a_clean_one() {
    let head =
        Request::post("/api/session").header(CONTENT_TYPE, "Application/JSON; charset=utf-8");
    let reply = App::new().await.send(head, "\u{feff}{\r\n\"name\": \"ada\"\r\n}\r\n").await;
    assert_eq!(reply["me"]["name"], "ada");
}

#[tokio::test]
async fn an_empty_parameter_is_absent_and_a_bad_one_is_refused() {
    let app = App::new().await;
    assert_eq!(app.get("/api/board?day=&revision=").await.code(), "ok");
    for path in ["/api/board?day=today", "/api/board?revision=-1", "/api/leaderboards?tab=luck"] {
        assert_eq!(app.get(path).await.code(), "BAD_REQUEST", "{path}");
    }
}

#[tokio::test]
async fn every_key_of_a_day_expires() {
    let app = App::demo().await;
    let (ada, bob) = (app.player("ada").await, app.player("bob").await);
    // Long enough to earn both freezes, which reach furthest ahead.
    for _ in 0..15 {
        let object = ada.plant(Kind::Coin, "Penny").await;
        for run_id in ["a", "b", "c"].map(|it| format!("{it}{}", app.today())) {
            bob.open(&run_id, 4).await.ok();
            bob.post("/api/drop-result", json!({ "runId": run_id, "nudges": [] })).await.ok();
        }
        bob.post("/api/back", json!({ "objectId": object.id })).await.ok();
        app.next_morning();
    }
    ada.get("/api/board?id=2027-01-08-floor").await.ok();
    app.sleep_until(62, 0);
    ada.post("/api/session", json!({ "name": "Countess" })).await.ok();
    let past = "gb:20".to_owned()..format!("gb:{}", app.today());
    let left: Vec<_> = app.stored().into_keys().filter(|key| past.contains(key)).collect();
    assert_eq!(left, [""; 0]);
}
