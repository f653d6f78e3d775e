//! A community with an invitation code.

use std::net::IpAddr;

use axum::body::Body;
use axum::http::Request;
use axum::http::header::{CACHE_CONTROL, COOKIE, SET_COOKIE};
use futures_util::StreamExt;
use grudgeball_platform::limits::Network;
use serde_json::json;
use tower::ServiceExt;

use crate::conventions::routes;
use crate::support::{App, Player, Reply};

const CODE: &str = "Open-Sesame";

async fn set_code(app: &App, code: &str) {
    app.set(json!({ "invitation": code })).await.ok();
}

/// The browser that got this answer.
fn holder(app: &App, reply: &Reply) -> Player {
    let cookie = reply.headers[SET_COOKIE].to_str().unwrap();
    Player::new(app, cookie.split(';').next().unwrap(), "")
}

#[tokio::test]
async fn a_stranger_reaches_no_route_but_the_listed_ones_and_players_stay_in() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    let mut routes = routes(&app).await;
    routes.push(("/a/route/of/tomorrow".into(), None));
    set_code(&app, CODE).await;

    let before = app.stored();
    let mut open = Vec::new();
    for (path, body) in routes {
        let (head, body) = App::request(&path, body.as_ref());
        let head = head.header(COOKIE, "grudgeball=ada; grudgeball-invitation=");
        if app.send(head, body).await.code() != "NOT_INVITED" {
            open.push(path);
        }
    }
    open.sort();
    assert_eq!(open, ["/api/invitation", "/api/mod/me", "/healthz", "/readyz"]);
    assert!(app.stored().keys().all(|key| before.contains_key(key) || key == "gb:probe"));

    ada.drop(4).await.ok();
    assert_eq!(ada.get("/api/board").await.headers[CACHE_CONTROL], "private, no-cache");
    app.moderate("/api/board", None).await.ok();
    set_code(&app, "").await;
    app.get("/api/board").await.ok();
}

#[tokio::test]
async fn the_code_lets_a_browser_in_until_it_changes_or_for_good_once_it_has_joined() {
    let app = App::new().await;
    set_code(&app, CODE).await;
    let typed =
        holder(&app, &app.post("/api/invitation", json!({ "code": " open-sesame\n" })).await);
    let linked = holder(&app, &app.get("/api/board?invite=Open-Sesame").await);
    assert!(!typed.cookie.to_lowercase().contains("sesame"));
    linked.get("/api/leaderboards").await.ok();
    let ada = Player::from_session(&app, &typed.post("/api/session", json!({})).await);

    set_code(&app, "another-code").await;
    assert_eq!(linked.get("/api/board").await.code(), "NOT_INVITED");
    assert_eq!(app.get("/api/board?invite=Open-Sesame").await.code(), "NOT_INVITED");
    ada.get("/api/board").await.ok();
}

#[tokio::test]
async fn a_players_link_lets_their_other_device_in() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    set_code(&app, CODE).await;
    let link = json!({ "code": ada.post("/api/session/link", json!({})).await["code"] });
    let phone = holder(&app, &app.post("/api/invitation", link.clone()).await);
    assert_eq!(phone.post("/api/session/adopt", link.clone()).await["me"]["name"], "ada");
    assert_eq!(app.post("/api/invitation", link).await.code(), "NOT_INVITED");
}

#[tokio::test]
async fn past_thirty_wrong_guesses_an_address_learns_nothing() {
    let app = App::new().await;
    set_code(&app, CODE).await;
    let guess = async |host: u8, code: &str| {
        let sender = Network::from(IpAddr::from([192, 0, 2, host]));
        let head = Request::get(format!("/api/community?invite={code}")).extension(sender);
        app.send(head, "").await.code().to_owned()
    };
    for _ in 0..30 {
        assert_eq!([guess(1, CODE).await, guess(1, "wrong").await], ["ok", "NOT_INVITED"]);
    }
    assert_eq!([guess(1, CODE).await, guess(2, CODE).await], ["RATE_LIMITED", "ok"]);
}

#[tokio::test(start_paused = true)]
async fn a_new_code_ends_the_live_events_of_whoever_was_listening() {
    let app = App::demo().await;
    let request = Request::get("/api/live").body(Body::empty()).unwrap();
    let response = app.router.clone().oneshot(request).await.unwrap();
    let mut frames = response.into_body().into_data_stream();
    assert!(frames.next().await.is_some());
    set_code(&app, CODE).await;
    assert!(frames.next().await.is_none());
}
