//! Rest days, and the hour at which a day starts. Each test begins on a Friday at 10:00 UTC.

use grudgeball_core::Weekday;
use grudgeball_core::grudgeball::Kind;
use grudgeball_core::wire::{CommunityAnswer, CommunityInfo};
use grudgeball_store::clock::Clock;
use serde_json::json;

use crate::support::{App, DAY_MS, HOUR_MS, Player};

/// Its days start at 05:00 there, and rest at the weekend.
async fn tokyo() -> App {
    let app = App::new().await;
    app.set(json!({ "dayStart": -4, "restDays": ["saturday", "sunday"] })).await.ok();
    app
}

async fn info(app: &App) -> CommunityInfo {
    app.get("/api/community").await.parse::<CommunityAnswer>().community
}

fn advance_to(app: &App, unix_ms: i64) {
    app.clock.advance(unix_ms - app.clock.now_ms());
}

async fn streak(player: &Player) -> (u32, u8) {
    let me = player.me().await;
    (me.streak, me.freezes)
}

#[tokio::test]
async fn an_office_in_tokyo_keeps_its_streaks_by_playing_on_weekday_mornings() {
    let app = tokyo().await;
    let ada = app.player("ada").await;
    // 08:30 on Monday in Tokyo is still Sunday in UTC.
    app.sleep_until(2, 23 * HOUR_MS + HOUR_MS / 2);
    let monday_ms = app.clock.now_ms();
    for (date, weekday) in (0..).zip(Weekday::ALL).take(5) {
        advance_to(&app, monday_ms + date * DAY_MS);
        assert_eq!(Weekday::of(ada.me().await.day), weekday);
        assert_eq!(app.board().await.active_hour, 3);
        ada.spend_marbles().await;
        // Midnight UTC passes, and gives nothing.
        app.clock.advance(HOUR_MS);
        assert_eq!(ada.open("more", 4).await.code(), "NO_MARBLES");
    }
    assert_eq!(streak(&ada).await, (5, 1));

    advance_to(&app, monday_ms + 8 * DAY_MS);
    assert_eq!(streak(&ada).await, (5, 0));
    assert_eq!(ada.ladder("streak").await.top[0].value, 5);
    app.clock.advance(DAY_MS);
    assert_eq!(streak(&ada).await, (0, 0));
    assert_eq!(ada.ladder("streak").await.top, []);

    app.sleep_until(70, 0);
    assert!(!app.stored().keys().any(|key| key.starts_with("gb:20")));
}

#[tokio::test]
async fn a_new_start_gives_no_marble_and_loses_no_streak_or_object() {
    for (start, hours) in [(9, 33), (-4, 44)] {
        let app = App::new().await;
        let ada = app.player("ada").await;
        let thorn = ada.plant(Kind::Spike, "Thorn").await;
        let number = app.board().await.day_number;
        app.set(json!({ "dayStart": start })).await.ok();
        let today = info(&app).await;
        assert_eq!(today.day_ends_ms - today.day_starts_ms, hours * HOUR_MS);

        advance_to(&app, today.day_ends_ms - 1);
        assert_eq!(ada.open("more", 4).await.code(), "NO_MARBLES");
        app.clock.advance(1);
        ada.drop(4).await.ok();
        assert_eq!(streak(&ada).await, (2, 0));
        assert!(app.board().await.day_number > number);
        assert_eq!(app.object("Thorn").await.id, thorn.id);
    }
}

#[tokio::test]
async fn a_first_day_on_which_nobody_has_played_may_end_early() {
    let today = info(&tokyo().await).await;
    assert_eq!(today.day_ends_ms - today.day_starts_ms, 20 * HOUR_MS);
}

#[tokio::test]
async fn of_two_equal_runs_the_earlier_ranks_first_even_before_midnight_utc() {
    let app = tokyo().await;
    advance_to(&app, info(&app).await.day_ends_ms);
    let mut scores = Vec::new();
    for number in 0..12 {
        let player = app.player(&format!("p{number}")).await;
        scores.push((player.drop(4).await["score"].as_u64().unwrap(), player));
    }
    scores.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    let scores = &scores[..10];
    assert!(scores.windows(2).any(|pair| pair[0].0 == pair[1].0));
    let top = scores[0].1.ladder("depth").await.top;
    assert!(top.iter().map(|row| &row.player_id).eq(scores.iter().map(|it| &it.1.id)));
}

#[tokio::test]
async fn taking_rest_days_away_breaks_no_streak() {
    let app = App::new().await;
    app.set(json!({ "restDays": ["saturday", "sunday"] })).await.ok();
    let ada = app.player("ada").await;
    ada.drop(4).await.ok();
    app.next_morning();
    app.set(json!({ "restDays": [] })).await.ok();
    app.sleep_until(2, 0);
    assert_eq!(streak(&ada).await, (1, 0));
}

#[tokio::test]
async fn downtime_is_excused_by_the_communitys_own_days() {
    let app = App::new().await;
    app.set(json!({ "dayStart": 12 })).await.ok();
    let ada = app.player("ada").await;
    ada.drop(4).await.ok();
    // Ada misses Saturday, and the server is down for the two hours around its end.
    app.sleep_until(2, 11 * HOUR_MS);
    app.host.start_beating(app.clock.now_ms());
    app.host.beat().await.unwrap();
    app.clock.advance(2 * HOUR_MS);
    assert_eq!(streak(&ada).await, (1, 0));
}
