//! The host's settings in a subreddit.

use serde_json::json;

use super::stand_in::{MODERATOR, Site};
use crate::support::HOUR_MS;

const SETTINGS: &str = "/api/mod/settings";

async fn run_hourly_job(site: &Site) {
    site.app.post("/internal/cron/accrete", json!({})).await.ok();
}

#[tokio::test]
async fn an_instance_hears_of_a_change_within_five_seconds() {
    let site = Site::new().await;
    site.app.get("/api/community").await.ok();
    // The stand-in has one instance, so a self-hosted server on its store plays the other.
    site.app.sibling().await.set(json!({ "name": "Marbles" })).await.ok();
    site.app.clock.advance(5_000);
    assert_eq!(site.app.get("/api/community").await["community"]["name"], "Marbles");

    let invitation = json!({ "invitation": "open-sesame" });
    assert_eq!(site.member(MODERATOR).post(SETTINGS, invitation).await.code(), "WRONG_HOST");
}

#[tokio::test]
async fn the_daily_post_comes_at_the_days_start() {
    let site = Site::new().await;
    site.member(MODERATOR).post(SETTINGS, json!({ "dayStart": 3 })).await.ok();
    let mut posts = Vec::new();
    for hours in [0, 14, 3] {
        site.app.clock.advance(hours * HOUR_MS);
        run_hourly_job(&site).await;
        posts.push(site.subreddit().posts.len());
    }
    assert_eq!(posts, [1, 1, 2]);
}

#[tokio::test]
async fn a_game_that_is_off_makes_no_post_but_a_moderator_still_gets_to_their_page() {
    let site = Site::new().await;
    let only =
        |grudgeball: bool| json!({ "games": { "grudgeball": grudgeball, "crawler": !grudgeball } });
    site.member(MODERATOR).post(SETTINGS, only(true)).await.ok();
    let toast = &site.menu("ada", "dungeon").await["showToast"];
    assert_eq!(toast, "The host of this community has turned this game off.");

    site.member(MODERATOR).post(SETTINGS, only(false)).await.ok();
    run_hourly_job(&site).await;
    site.app.get("/api/reddit/post").await.ok();
    assert_eq!(site.app.get("/api/board").await.code(), "GAME_OFF");
    assert_eq!(site.subreddit().posts.len(), 0);
    assert!(site.menu(MODERATOR, "moderate").await["navigateTo"].is_string());
}
