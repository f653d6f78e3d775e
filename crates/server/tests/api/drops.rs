//! Spending marbles and settling runs.

use grudgeball_core::grudgeball::{Claim, Credit, Kind};
use serde_json::json;

use crate::support::{App, DAY_MS, HOUR_MS};

const FIVE_MINUTES_MS: i64 = 300_000;

#[tokio::test]
async fn a_newcomer_down_the_centre_is_victim_313_of_gregs_regret() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    let result = ada.drop(4).await;
    assert_eq!([&result["outcome"], &result["score"]], [&json!("killed"), &json!(3510)]);
    assert_eq!([&result["depth"], &result["coins"], &result["marblesLeft"]], [13, 0, 2]);
    let killer = &result["killer"];
    assert_eq!([&killer["name"], &killer["author"]], ["Greg's Regret", "gb_founder_greg"]);
    assert_eq!(killer["kills"], 313);
    assert_eq!(app.object("Greg's Regret").await.kills, 313);
    assert_eq!(ada.me().await.best_score, 3510);
}

#[tokio::test]
async fn there_are_three_marbles_a_day() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    for (run_id, left) in [("a", 2), ("b", 1), ("c", 0)] {
        assert_eq!(ada.open(run_id, 4).await["marblesLeft"], left);
    }
    assert_eq!(ada.open("d", 4).await.code(), "NO_MARBLES");
    app.sleep_until(1, 0);
    assert_eq!(ada.open("d", 4).await["marblesLeft"], 2);
}

#[tokio::test]
async fn a_repeated_call_gives_its_first_answer_and_changes_nothing() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    let (opened, result) = (ada.open("a", 4).await, ada.finish("a").await);
    ada.open("b", 0).await.ok();
    ada.finish("b").await.ok();
    app.next_morning();
    app.board().await;
    let before = app.stored();

    let other_aim = json!({ "runId": "a", "aimCol": 0, "day": "2026-12-25" });
    assert_eq!(ada.post("/api/drop", other_aim).await.ok(), opened.ok());
    let other_nudges = json!({ "runId": "a", "nudges": [{ "tick": 9, "dir": "left" }] });
    assert_eq!(ada.post("/api/drop-result", other_nudges).await.ok(), result.ok());
    assert_eq!(app.stored(), before);
}

#[tokio::test]
async fn a_run_belongs_to_the_player_who_opened_it() {
    let app = App::new().await;
    let (ada, bob) = (app.player("ada").await, app.player("bob").await);
    ada.open("a", 4).await.ok();
    assert_eq!(bob.finish("a").await.code(), "UNKNOWN_RUN");
    assert_eq!(bob.open("a", 4).await["marblesLeft"], 2);
}

#[tokio::test]
async fn the_replay_follows_the_nudges_and_credits_whom_the_run_met() {
    let app = App::demo().await;
    let mut expected = app.board().await.objects;
    for number in 0..60 {
        let (player, column) = (app.player(&format!("p{number}")).await, number % 9);
        let nudges = json!([{ "tick": 90, "dir": "left" }, { "tick": number, "dir": "right" }]);
        let run = player.simulate(&player.open("a", column).await, column, &nudges).await;
        app.clock.advance(i64::from(run.ticks) * 1_000 / 60);
        let body = json!({ "runId": "a", "nudges": nudges, "claim": Claim::from(&run) });
        let result = player.post("/api/drop-result", body).await;
        assert_eq!(result["score"], run.score(2.7.into()));
        for object in &mut expected {
            object.kills += u64::from(run.credits.contains(&(object.cell, Credit::Kill)));
            object.saves += u64::from(run.credits.contains(&(object.cell, Credit::Save)));
        }
    }
    assert_eq!(app.board().await.objects, expected);
}

#[tokio::test]
async fn a_stale_client_spends_nothing() {
    let ada = App::new().await.player("ada").await;
    let overnight = json!({ "runId": "a", "aimCol": 4, "day": "2026-12-24" });
    assert_eq!(ada.post("/api/drop", overnight).await.code(), "DAY_OVER");
    let old_rules = json!({ "runId": "a", "aimCol": 4, "rulesVersion": 0 });
    assert_eq!(ada.post("/api/drop", old_rules).await.code(), "STALE_RULES");
    assert_eq!(ada.me().await.marbles_left, 3);
}

#[tokio::test]
async fn a_run_that_ends_after_midnight_counts_for_the_day_on_which_it_started() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    app.sleep_until(0, DAY_MS - 2_000);
    ada.open("a", 4).await.ok();
    let result = ada.finish("a").await;
    assert_eq!([&result["score"], &result["marblesLeft"]], [3510, 3]);
    assert_eq!(ada.ladder("depth&day=2026-12-25").await.me.unwrap().value, 3510);
    assert_eq!((ada.ladder("depth").await.me, ada.me().await.best_score), (None, 0));
}

#[tokio::test]
async fn a_run_is_replayed_on_the_board_on_which_it_started() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    ada.open("a", 4).await.ok();
    let moderators = app.sibling().await;
    moderators.moderate("/api/mod/purge", json!({ "target": "Greg's Regret" })).await.ok();
    let result = ada.on(&moderators).finish("a").await;
    assert_eq!(result["score"], 3510);
    assert_ne!(result["killer"]["name"], "Greg's Regret", "a purged name is gone for good");
}

#[tokio::test]
async fn a_server_with_an_older_snapshot_replays_a_newer_revision() {
    let app = App::demo().await;
    let (ada, other) = (app.player("ada").await, app.sibling().await);
    app.board().await;
    other.moderate("/api/mod/purge", json!({ "target": "Greg's Regret" })).await.ok();
    let run = ada.simulate(&ada.on(&other).open("a", 4).await, 4, &json!([])).await;
    assert_eq!(ada.finish("a").await["depth"], run.depth);
}

#[tokio::test]
async fn the_players_next_request_settles_an_overdue_run_without_nudges() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    ada.open("a", 4).await.ok();
    app.clock.advance(FIVE_MINUTES_MS - 1);
    assert_eq!(ada.me().await.best_score, 0);
    app.clock.advance(1);
    assert_eq!(ada.me().await.best_score, 3510);

    let late = json!({ "runId": "a", "nudges": [{ "tick": 9, "dir": "left" }] });
    let result = ada.post("/api/drop-result", late).await;
    assert_eq!([&result["score"], &result["killer"]["kills"]], [3510, 313]);
    assert_eq!(result["expired"], true);
}

#[tokio::test]
async fn even_a_refused_drop_settles_overdue_runs() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    app.board().await;
    for run_id in ["a", "b", "c"] {
        ada.open(run_id, 4).await.ok();
    }
    app.clock.advance(FIVE_MINUTES_MS);
    assert_eq!(ada.open("d", 4).await.code(), "NO_MARBLES");
    assert_eq!(app.object("Greg's Regret").await.kills, 315);
}

#[tokio::test]
async fn the_job_or_else_the_first_requests_of_an_hour_settle_overdue_runs() {
    for job_runs in [true, false] {
        let app = App::demo().await;
        for number in 0..20 {
            app.player(&format!("p{number}")).await.open("a", 4).await.ok();
        }
        app.clock.advance(HOUR_MS);
        if job_runs {
            app.run_jobs().await;
        } else {
            app.board().await;
            app.board().await;
        }
        assert_eq!(app.object("Greg's Regret").await.kills, 332);
    }
}

#[tokio::test]
async fn late_results_that_get_there_first_still_count() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    ada.open("a", 4).await.ok();
    ada.open("b", 4).await.ok();
    app.clock.advance(2 * FIVE_MINUTES_MS);
    assert_eq!(ada.finish("a").await["expired"], false);
    assert_eq!(ada.finish("b").await["expired"], false);
}

#[tokio::test]
async fn a_run_left_open_for_longer_than_its_day_is_kept_is_forgotten() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    ada.open("a", 4).await.ok();
    app.sleep_until(40, 0);
    assert_eq!(ada.me().await.marbles_left, 3);
    assert_eq!(ada.finish("a").await.code(), "UNKNOWN_RUN");
    assert!(!app.stored().contains_key("gb:open-runs"));
}

#[tokio::test]
async fn nobody_earns_credit_from_their_own_marble() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let thorn = ada.plant(Kind::Spike, "Thorn").await;
    app.next_morning();
    let killer = &ada.steer_onto(&thorn).await["killer"];
    assert_eq!((&killer["name"], &killer["kills"]), (&json!("Thorn"), &json!(0)));
    assert_eq!(app.object("Thorn").await.kills, 0);
}
