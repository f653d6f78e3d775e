//! The four ladders.

use grudgeball_core::grudgeball::wire::{BoardAnswer, Ladder, Replay, Row, Tab};
use grudgeball_core::grudgeball::{Kind, Run, demo};
use serde_json::json;

use crate::support::{App, Player};

fn names(rows: &[Row]) -> String {
    Vec::from_iter(rows.iter().map(|row| format!("{}:{}", row.rank, row.name))).join(" ")
}

/// Twenty players with the same score.
async fn crowd(app: &App) -> Vec<Player> {
    let mut players = Vec::new();
    for number in 1..=20 {
        players.push(app.player(&format!("p{number}")).await);
        players[number - 1].drop(4).await.ok();
    }
    players
}

#[tokio::test]
async fn a_ladder_has_ten_rows_and_the_players_own_among_neighbours_earliest_first() {
    let app = App::demo().await;
    let players = crowd(&app).await;
    players[0].drop(4).await.ok();
    let Ladder { top, around, me, .. } = players[14].ladder("depth").await;
    assert_eq!(names(&top), "1:p1 2:p2 3:p3 4:p4 5:p5 6:p6 7:p7 8:p8 9:p9 10:p10");
    assert_eq!(names(&around), "12:p12 13:p13 14:p14 15:p15 16:p16 17:p17 18:p18");
    assert_eq!(me.as_ref(), Some(&around[3]));
    assert_eq!(names(&players[0].ladder("depth").await.around), "1:p1 2:p2 3:p3 4:p4");
    assert_eq!(names(&players[19].ladder("depth").await.around), "17:p17 18:p18 19:p19 20:p20");
    assert_eq!(
        app.get("/api/leaderboards").await.parse::<Ladder>(),
        Ladder { top, size: 20, ..Ladder::default() }
    );
}

#[tokio::test]
async fn a_shadowed_score_takes_its_place_on_its_own_players_ladder_alone() {
    let app = App::demo().await;
    let (eve, first) = (app.player("eve").await, app.player("first").await);
    first.drop(4).await.ok();
    eve.open("a", 4).await.ok();
    eve.post("/api/drop-result", json!({ "runId": "a", "nudges": [] })).await.ok();
    crowd(&app).await;
    let own = eve.ladder("depth").await;
    assert_eq!(names(&own.around), "1:first 2:eve 3:p1 4:p2 5:p3");
    assert_eq!((own.top.len(), &own.top[..5]), (10, &own.around[..]));
    assert_eq!(names(&first.ladder("depth").await.around), "1:first 2:p1 3:p2 4:p3");
}

#[tokio::test]
async fn depth_holds_the_best_score_and_its_run_can_be_watched() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let mut scores = Vec::new();
    for column in [0, 4, 8] {
        scores.push(ada.drop(column).await["score"].as_u64().unwrap());
    }
    let row = app.get("/api/leaderboards").await.parse::<Ladder>().top.remove(0);
    assert_eq!(Some(row.value), scores.into_iter().max());
    let Replay { day, revision, inputs, .. } = row.replay.unwrap();
    let board = app.get(&format!("/api/board?day={day}&revision={revision}")).await;
    let board = board.parse::<BoardAnswer>().board;
    assert_eq!(u64::from(Run::replay(&board.layout(), &inputs).score(board.cruelty)), row.value);
}

#[tokio::test]
async fn menace_ranks_planters_by_kills_and_leaves_out_the_house() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let thorn = ada.plant(Kind::Spike, "Thorn").await;
    app.next_morning();
    app.feed(&app.board().await.objects.into_iter().find(|it| it.kind.is_deadly()).unwrap(), 1)
        .await;
    app.feed(&thorn, 1).await;
    let ladder = ada.ladder("menace").await;
    assert_eq!(names(&ladder.top), "1:ada");
    assert_eq!(ladder.me.unwrap().value, app.object("Thorn").await.kills);
    assert_eq!(ada.ladder("angel").await, Ladder::default());
}

#[tokio::test]
async fn the_demo_comes_with_yesterdays_ladders() {
    let app = App::demo().await;
    let yesterday = app.today().previous();
    for tab in [Tab::Depth, Tab::Menace, Tab::Angel, Tab::Streak] {
        let name = json!(tab);
        let path = format!("/api/leaderboards?day={yesterday}&tab={}", name.as_str().unwrap());
        assert_eq!(app.get(&path).await.parse::<Ladder>().top, demo::ladder(yesterday, tab)[..10]);
    }
}

#[tokio::test]
async fn a_streak_survives_a_missed_day_only_with_a_freeze_and_then_leaves_the_ladder() {
    let app = App::new().await;
    let (ada, bob) = (app.player("ada").await, app.player("bob").await);
    for day in 1..=7 {
        ada.drop(4).await.ok();
        if day > 1 {
            bob.drop(4).await.ok();
        }
        app.next_morning();
    }
    let streaks = async || {
        let rows = ada.ladder("streak").await.top.into_iter();
        Vec::from_iter(rows.map(|row| format!("{} {}", row.name, row.value))).join(", ")
    };
    assert_eq!(streaks().await, "ada 7, bob 6");
    app.next_morning();
    assert_eq!((streaks().await.as_str(), bob.me().await.streak), ("ada 7", 0));
    ada.drop(4).await.ok();
    bob.drop(4).await.ok();
    assert_eq!(streaks().await, "ada 8, bob 1");
    assert_eq!(ada.ladder("streak&day=2026-12-27").await.me.unwrap().value, 3);
    app.sleep_until(2, 0);
    assert_eq!(streaks().await, "");
}

#[tokio::test]
async fn there_is_no_ladder_of_a_day_to_come() {
    let reply = App::new().await.get("/api/leaderboards?day=2026-12-26").await;
    assert_eq!(reply.code(), "UNKNOWN_BOARD");
}
