//! The dungeon of the day.

use std::collections::BTreeSet;

use grudgeball_core::crawler::wire::{Thread, ThreadAnswer};
use serde_json::json;

use super::ladders::standings;
use super::progress_in;
use crate::support::{App, DAY_MS};

async fn today(app: &App) -> Thread {
    app.get("/api/crawler/thread?id=daily").await.parse::<ThreadAnswer>().thread
}

#[tokio::test]
async fn each_day_has_ten_new_floors_and_a_week_has_seven_threads() {
    let app = App::new().await;
    let mut titles = BTreeSet::new();
    let mut seeds = BTreeSet::new();
    for _ in 0..8 {
        let thread = today(&app).await;
        let day = thread.day.unwrap();
        assert_eq!((thread.id, thread.floors), (format!("daily-{day}"), 10));
        assert_eq!(thread.quotes.len() as u32, thread.comments, "{}", thread.title);
        let early = app.get(&format!("/api/crawler/thread?id=daily-{}", day.next())).await;
        assert_eq!(early.code(), "UNKNOWN_THREAD");
        titles.insert(thread.title);
        seeds.insert(thread.dungeon.seed);
        app.clock.advance(DAY_MS);
    }
    assert_eq!((titles.len(), seeds.len()), (7, 8));
}

#[tokio::test]
async fn everyone_races_with_the_same_luck_on_a_ladder_of_that_day() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let bob = app.player("bob").await;
    let id = today(&app).await.id;
    let adas = progress_in(&ada.start("one", "daily", "ranked").await).save.unwrap();
    let bobs = progress_in(&bob.start("one", &id, "ranked").await).save.unwrap();
    assert_eq!((&adas.thread, adas.run), (&id, bobs.run));
    ada.clear_floor("one").await;

    app.clock.advance(DAY_MS);
    assert_eq!(standings(&ada, "daily").await, (vec![], None));
    assert_eq!(ada.start("two", &id, "ranked").await.code(), "MODE_LOCKED");
    bob.clear_floor("one").await;
    assert_eq!(standings(&ada, &id).await.0.len(), 2, "midnight does not void a run");

    app.clock.advance(DAY_MS);
    bob.clear_floor("one").await;
    assert!(standings(&ada, &id).await.0.iter().all(|&(_, floors)| floors == 1));
}

#[tokio::test]
async fn a_days_ladder_and_ghost_expire_and_no_unban_brings_them_back() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    ada.start("one", "daily", "ranked").await.ok();
    ada.clear_floor("one").await;
    let kept = || app.stored().into_keys().filter(|key| key.contains(":daily-")).count();
    assert_eq!(kept(), 2);
    app.clock.advance(33 * DAY_MS);
    for deed in ["ban", "unban"] {
        app.moderate(&format!("/api/mod/{deed}"), json!({ "target": ada.id })).await.ok();
    }
    assert_eq!(kept(), 0);
}
