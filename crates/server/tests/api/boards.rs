//! The board, the night and the hours.

use std::io::Read;

use axum::http::Request;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING};
use grudgeball_core::grudgeball::Kind;
use grudgeball_core::grudgeball::wire::Object;
use serde_json::json;

use crate::support::{App, HOUR_MS};

#[tokio::test]
async fn a_new_community_has_the_houses_board_at_once() {
    let app = App::new().await;
    let board = app.board().await;
    assert_eq!((board.day, board.day_number, board.demo), (app.today(), 1, false));
    assert!(board.objects.len() >= 10 && board.objects.iter().all(|object| object.house));
    app.sleep_until(3, 0);
    assert_eq!(app.board().await.day_number, 4);
}

#[tokio::test]
async fn the_demo_is_stored_as_the_offline_client_shows_it() {
    let app = App::demo().await;
    let mut expected = grudgeball_core::grudgeball::demo::board(app.today(), 1);
    expected.active_hour = 10;
    assert_eq!(app.board().await, expected);
    assert_eq!(app.get("/api/board").await["board"]["cruelty"], 2.7);
}

#[tokio::test]
async fn the_demo_is_seeded_only_in_a_store_that_never_held_a_board() {
    let app = App::demo().await;
    app.player("ada").await.drop(4).await.ok();
    let before = app.stored();
    app.sibling().await.seed_demo_if_new().await;
    assert_eq!(app.stored(), before);
    app.sleep_until(60, 0);
    app.seed_demo_if_new().await;
    assert!(!app.board().await.demo);
}

#[tokio::test]
async fn later_plantings_wait_for_their_hour_and_no_later_board_can_be_seen() {
    let app = App::new().await;
    app.crowd(31).await;
    assert_eq!(app.get("/api/board?day=2026-12-26").await.code(), "UNKNOWN_BOARD");
    let names = |objects: Vec<Object>| {
        Vec::from_iter(objects.into_iter().filter(|it| !it.house).map(|it| it.name))
    };

    app.sleep_until(1, 0);
    let first = app.get("/api/board").await["board"]["revision"].as_u64().unwrap();
    let at = async |revision| app.get(&format!("/api/board?revision={revision}")).await;
    assert_eq!(names(app.board().await.objects).len(), 30);
    assert_eq!(names(app.board().await.waiting), ["Thing 30"]);
    assert_eq!(at(first + 1).await.code(), "UNKNOWN_BOARD");

    app.sleep_until(0, HOUR_MS);
    let later = app.board().await;
    assert_eq!((names(later.objects).len(), later.waiting), (31, Vec::new()));
    assert_eq!(
        app.get(&format!("/api/board?revision={}", later.revision)).await["board"]["activeHour"],
        1
    );
    assert_eq!(at(first).await["board"]["activeHour"], 0);
}

#[tokio::test]
async fn a_board_is_the_same_whether_its_job_ran_never_once_or_twice() {
    let mut sheets = Vec::new();
    for jobs in 0..3 {
        let app = App::new().await;
        app.player("ada").await.plant(Kind::Spike, "Thorn").await;
        app.sleep_until(1, 0);
        for _ in 0..jobs {
            app.sibling().await.moderate("/internal/cron/compile", json!({})).await.ok();
        }
        app.next_morning();
        let yesterday = app.get("/api/board?day=2026-12-26").await;
        assert_eq!(yesterday["board"]["activeHour"], 23);
        sheets.push((yesterday.bytes, app.stored()["gb:2026-12-26:sheet"].clone()));
    }
    assert!(sheets[0] == sheets[1] && sheets[1] == sheets[2]);
}

#[tokio::test]
async fn a_board_is_kept_30_days_and_a_day_that_nobody_touched_has_none() {
    let app = App::new().await;
    app.board().await;
    app.sleep_until(30, 0);
    assert_eq!(app.get("/api/board?day=2026-12-25").await.code(), "ok");
    assert_eq!(app.get("/api/board?day=2026-12-27").await.code(), "UNKNOWN_BOARD");
    app.sleep_until(1, 0);
    assert_eq!(app.get("/api/board?day=2026-12-25").await.code(), "UNKNOWN_BOARD");
}

#[tokio::test]
async fn the_last_40_runs_leave_trails() {
    let app = App::new().await;
    let mut paths = Vec::new();
    for number in 0..45 {
        let (player, column) = (app.player(&format!("p{number}")).await, number % 9);
        let opened = player.open("a", column).await;
        paths.push(player.simulate(&opened, column, &json!([])).await.polyline);
        player.finish("a").await.ok();
    }
    let board = app.board().await;
    assert_eq!(board.drops, 45);
    assert_eq!(Vec::from_iter(board.trails.into_iter().map(|trail| trail.points)), paths[5..]);
}

#[tokio::test]
async fn the_board_is_compressed_for_those_who_accept_it() {
    let app = App::demo().await;
    let get =
        async |offer| app.send(Request::get("/api/board").header(ACCEPT_ENCODING, offer), "").await;
    let (gzipped, plain) = (get("br, gzip;q=0.5").await, get("gzip;q=0, identity").await);
    assert_eq!(gzipped.headers[CONTENT_ENCODING], "gzip");
    assert_eq!(plain.code(), "ok");
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&gzipped.bytes[..]).read_to_end(&mut unpacked).unwrap();
    assert_eq!(unpacked, plain.bytes);
}
