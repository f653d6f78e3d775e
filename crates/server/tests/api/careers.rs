//! What days add up to, for a player and for the host.

use grudgeball_core::grudgeball::wire::{Career, CareerAnswer, Figures};
use grudgeball_core::grudgeball::{Kind, Medal, Outcome};
use grudgeball_store::Content;
use serde_json::json;

use crate::support::{App, Player};

async fn career(player: &Player) -> Career {
    player.get("/api/career").await.parse::<CareerAnswer>().career
}

#[tokio::test]
async fn a_day_earns_its_best_medal_and_a_week_its_winner_a_title() {
    let app = App::demo().await;
    let (ada, bob) = (app.player("Ada").await, app.player("Bob").await);
    assert_eq!(career(&ada).await, Career::default());
    bob.drop(4).await.ok();
    ada.drop(4).await.ok();
    let board = app.board().await;
    let home =
        ada.steer(&board, json!({ "runId": "home" }), |it| it.outcome == Outcome::Goal).await;

    let friday = career(&ada).await;
    assert_eq!((friday.days_played, friday.medals), (1, [0, 1, 0]));
    assert_eq!(
        (friday.calendar[0].par, friday.calendar[0].medal),
        (board.par, Some(Medal::Silver))
    );
    assert_eq!(json!(friday.deepest.unwrap().total), home["total"]);
    let rows = friday.season.unwrap().rows.into_iter().map(|row| (row.name, json!(row.points)));
    assert_eq!(
        Vec::from_iter(rows),
        [("Ada".into(), home["total"].clone()), ("Bob".into(), json!(3_510))]
    );

    app.sleep_until(3, 0);
    let monday = career(&ada).await;
    assert_eq!((monday.season, monday.titles[0].rank, monday.titles[0].size), (None, 1, 2));
    for player in [&ada, &bob] {
        player.drop(4).await.ok();
    }
    assert_eq!((career(&ada).await.titles, career(&bob).await.titles), (monday.titles, Vec::new()));
    assert_eq!(career(&ada).await.season.unwrap().monday, app.today());
}

#[tokio::test]
async fn an_objects_kills_add_up_over_its_days_and_outlast_its_name() {
    let app = App::demo().await;
    let (ada, bob) = (app.player("Ada").await, app.player("Bob").await);
    ada.plant(Kind::Spike, "Thorn").await;
    for _ in 0..2 {
        app.next_morning();
        bob.die_on("Thorn").await;
    }
    let best = async || {
        let career = career(&ada).await;
        (career.kills, career.best_objects[0].kills, career.best_objects[0].name == "Thorn")
    };
    assert_eq!(best().await, (2, 2, true));
    app.sleep_until(40, 0);
    assert_eq!((best().await, app.keys_holding("Thorn")), ((2, 2, false), Vec::new()));
}

#[tokio::test]
async fn the_host_sees_who_came_and_who_came_back() {
    let app = App::demo().await;
    let (ada, bob) = (app.player("Ada").await, app.player("Bob").await);
    ada.plant(Kind::Coin, "Penny").await;
    app.next_morning();
    ada.drop(4).await.ok();
    bob.drop(4).await.ok();
    app.sleep_until(6, 0);
    ada.drop(4).await.ok();

    let days = app.moderate("/api/mod/figures", None).await.parse::<Figures>().days;
    let played = days.into_iter().filter(|day| day.players > 0).map(|it| {
        [
            it.players,
            it.newcomers,
            it.back_after_one,
            it.back_after_seven,
            it.planters,
            it.floors[0],
        ]
    });
    assert_eq!(
        Vec::from_iter(played),
        [[1, 1, 0, 0, 1, 3], [2, 1, 1, 0, 0, 2], [1, 0, 0, 1, 0, 1]]
    );
}

#[tokio::test]
async fn a_month_of_play_keeps_a_players_record_small() {
    let app = App::new().await;
    let (ada, bob) = (app.player("Ada").await, app.player("Bob").await);
    for kind in Kind::all().cycle().take(30) {
        ada.plant(kind, "A Name of Middling Size").await;
        bob.spend_marbles().await;
        app.next_morning();
    }
    assert_eq!(career(&ada).await.days_played, 30);
    let size = |kind| match &app.stored()[&format!("gb:{kind}:{}", ada.id)] {
        Content::String(bytes) => bytes.len(),
        other => panic!("{other:?}"),
    };
    assert!(
        size("player") < 4_000 && size("ledger") < 4_000,
        "{}, {}",
        size("player"),
        size("ledger")
    );
}
