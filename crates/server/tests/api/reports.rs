//! The Grudge Report.

use grudgeball_core::grudgeball::Kind;
use serde_json::{Value, json};

use crate::support::App;

#[tokio::test]
async fn a_report_is_news_once_while_live_and_once_when_final() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let thorn = ada.plant(Kind::Spike, "Thorn").await;
    assert_eq!(ada.reports().await, []);
    ada.post("/api/report/seen", json!({})).await.ok();

    app.next_morning();
    let drops = app.feed(&thorn, 2).await;
    let live = ada.reports().await.remove(0);
    assert_eq!(live.headline, "Your spike “Thorn” has taken 2 marbles so far.");
    assert_eq!((live.day, live.is_final, live.seen), (app.today(), false, false));
    assert_eq!((live.rank, live.rank_change, live.drops), (Some(1), None, drops));
    assert_eq!(f64::from(live.per_hundred), (200.0 / drops as f64).round());
    ada.post("/api/report/seen", json!({})).await.ok();
    assert!(ada.reports().await[0].seen);

    app.next_morning();
    let last = ada.reports().await.remove(0);
    assert_eq!(last.headline, "Your spike “Thorn” took 2 marbles.");
    assert_eq!((last.is_final, last.seen), (true, false));
    ada.post("/api/report/seen", json!({})).await.ok();
    assert!(ada.reports().await[0].seen);
}

#[tokio::test]
async fn reports_come_newest_first_with_the_movement_in_rank() {
    let app = App::new().await;
    let (ada, bob) = (app.player("ada").await, app.player("bob").await);
    let (thorn, barb) =
        (ada.plant(Kind::Spike, "Thorn").await, bob.plant(Kind::Spike, "Barb").await);
    app.next_morning();
    app.feed(&thorn, 1).await;
    app.feed(&barb, 20).await;
    let sting = ada.plant(Kind::Spike, "Sting").await;
    app.next_morning();
    app.moderate("/api/mod/purge", json!({ "target": barb.id })).await.ok();
    app.feed(&sting, 1).await;

    let reports = ada.reports().await;
    let ranks = reports.iter().map(|it| (it.object.name.as_str(), it.rank, it.rank_change));
    assert_eq!(Vec::from_iter(ranks), [("Sting", Some(1), Some(1)), ("Thorn", Some(2), None)]);
}

#[tokio::test]
async fn a_backer_gets_the_report_and_the_planter_the_credit() {
    let app = App::new().await;
    let thorn = app.player("ada").await.plant(Kind::Spike, "Thorn").await;
    let bob = app.builder("bob").await;
    bob.post("/api/back", json!({ "objectId": thorn.id })).await.ok();
    app.next_morning();
    app.feed(&thorn, 1).await;
    let report = bob.reports().await.remove(0);
    assert_eq!((report.backed, report.object.kills), (true, 1));
    let ladder = bob.ladder("menace").await;
    assert_eq!((ladder.top.len(), ladder.top[0].name.as_str(), ladder.me), (1, "ada", None));
}

#[tokio::test]
async fn a_day_on_which_nobody_came_still_reports_and_is_kept_30_days() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let ada_planted_for = ada.plant(Kind::Bumper, "Elbow").await.id.day();
    app.sleep_until(31, 0);
    ada.drop(4).await.ok();
    let report = ada.reports().await.remove(0);
    assert!(report.is_final && report.drops == 0 && report.day == ada_planted_for, "{report:?}");
    app.sleep_until(1, 0);
    assert_eq!(ada.reports().await, []);
}

#[tokio::test]
async fn only_the_demo_day_has_a_sample() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    assert_eq!(ada.get("/api/report").await["sample"]["object"]["name"], "Greg's Regret");
    app.next_morning();
    assert_eq!(ada.get("/api/report").await["sample"], Value::Null);
}
