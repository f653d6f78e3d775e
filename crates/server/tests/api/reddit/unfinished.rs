//! Calls to Reddit that fail, hang or lose their answer.

use std::time::Duration;

use serde_json::json;
use tokio::time::timeout;

use super::stand_in::{MODERATOR, Mishap, Site};

const MINUTE_MS: i64 = 60_000;

/// Ends a request that hangs, as Reddit does.
async fn cut_off(request: impl Future) {
    assert!(timeout(Duration::from_secs(30), request).await.is_err());
}

#[tokio::test(start_paused = true)]
async fn a_comment_that_is_on_its_way_is_not_posted_again_for_a_minute() {
    let site = Site::new().await;
    let ada = site.member("ada");
    let share = || ada.post("/api/reddit/share", json!({}));
    ada.drop(4).await.ok();
    site.subreddit().mishaps.insert("comment", Mishap::Hangs);
    cut_off(share()).await;

    site.subreddit().mishaps.clear();
    assert_eq!(share().await.code(), "CONTESTED");
    site.app.clock.advance(MINUTE_MS);
    for _ in 0..2 {
        share().await.ok();
    }
    assert_eq!(site.subreddit().comments.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn while_todays_post_is_being_made_nobody_makes_another_or_comments() {
    let site = Site::new().await;
    let ada = site.member("ada");
    ada.drop(4).await.ok();
    site.subreddit().mishaps.insert("submit_post", Mishap::Hangs);
    cut_off(site.menu(MODERATOR, "create-post")).await;

    site.subreddit().mishaps.clear();
    assert!(site.menu(MODERATOR, "create-post").await.to_string().contains("being made"));
    assert!(ada.post("/api/reddit/share", json!({})).await.message().contains("no post"));
    site.app.clock.advance(MINUTE_MS);
    assert!(site.menu(MODERATOR, "create-post").await["navigateTo"].is_string());
    assert_eq!(site.subreddit().posts.len(), 1);
}

#[tokio::test]
async fn a_dungeon_post_whose_answer_was_lost_is_found_and_not_made_again() {
    let site = Site::new().await;
    site.subreddit().thread = Some("Is a marble a ball?");
    site.subreddit().mishaps.insert("submit_post", Mishap::LosesAnswer);
    assert!(site.menu("ada", "dungeon").await.to_string().contains("did not answer"));

    site.subreddit().mishaps.clear();
    assert!(site.menu("bob", "dungeon").await.to_string().contains("being dug"));
    site.app.clock.advance(MINUTE_MS);
    let found = site.menu("ada", "dungeon").await;
    assert!(found["navigateTo"].is_string());
    assert_eq!(site.menu("bob", "dungeon").await, found);
    assert_eq!(site.subreddit().posts.len(), 1);
}

#[tokio::test]
async fn a_dungeon_outlasts_an_outage_but_not_its_thread() {
    let site = Site::new().await;
    site.subreddit().thread = Some("Is a marble a ball?");
    site.menu("ada", "dungeon").await;
    site.subreddit().page = Some("t3_0".into());
    let thread = || site.app.get("/api/crawler/thread");

    site.subreddit().thread = None;
    site.subreddit().mishaps.insert("discussion", Mishap::Fails);
    site.app.clock.advance(11 * MINUTE_MS);
    assert_eq!(thread().await["thread"]["title"], "Is a marble a ball?");

    site.subreddit().mishaps.clear();
    assert_eq!(thread().await.code(), "UNKNOWN_THREAD");
    assert_eq!(site.subreddit().posts, []);
    assert_eq!(site.app.keys_holding("a ball"), [""; 0]);
}

#[tokio::test]
async fn while_reddit_cannot_say_who_is_banned_its_last_word_holds_and_strangers_wait() {
    let site = Site::new().await;
    let code = async |name| site.member(name).open("a", 4).await.code().to_owned();
    site.subreddit().banned.push("eve");
    assert_eq!([code("ada").await, code("eve").await], ["ok", "BANNED"]);
    site.subreddit().mishaps.insert("has_banned", Mishap::Fails);
    site.app.clock.advance(2 * MINUTE_MS);
    assert_eq!(
        [code("ada").await, code("eve").await, code("new").await],
        ["ok", "BANNED", "UNAVAILABLE"]
    );
}

#[tokio::test]
async fn the_days_post_is_made_though_its_picture_its_pin_and_its_reminders_fail() {
    let site = Site::new().await;
    let failing = ["upload_share_image", "pin_post", "audience"];
    site.subreddit().mishaps.extend(failing.map(|call| (call, Mishap::Fails)));
    site.app.post("/internal/cron/accrete", json!({})).await.ok();
    assert_eq!(site.subreddit().posts.len(), 1);
}
