//! A marble that gets home falls on.

use grudgeball_core::grudgeball::wire::{BoardAnswer, ResultAnswer};
use grudgeball_core::grudgeball::{BoardId, Kind, Outcome, Run};
use grudgeball_platform::accounts::FORMER_PLAYER;
use serde_json::json;

use crate::support::{App, HOUR_MS, Player, Reply};

fn is_home(run: &Run) -> bool {
    run.outcome == Outcome::Goal
}

/// Takes a marble home through so many floors, as the runs `a1`, `a2` and on.
async fn descend(app: &App, player: &Player, marble: char, floors: u8) -> Vec<ResultAnswer> {
    let mut results = Vec::<ResultAnswer>::new();
    for floor in 1..=floors {
        let id = results.last().map_or(BoardId::first(app.today()), |it| it.next.unwrap().board);
        let after = (floor > 1).then(|| format!("{marble}{}", floor - 1));
        let request = json!({ "runId": format!("{marble}{floor}"), "after": after });
        results.push(player.steer(&app.board_by_id(id).await, request, is_home).await.parse());
    }
    results
}

async fn fall_on(player: &Player, run_id: &str, after: &str) -> Reply {
    player.post("/api/drop", json!({ "runId": run_id, "aimCol": 4, "after": after })).await
}

#[tokio::test]
async fn a_total_is_the_sum_of_its_floors_and_can_be_watched_whole() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let results = descend(&app, &ada, 'a', 3).await;
    let total: u32 = results.iter().map(|result| result.score).sum();
    assert_eq!((results[2].total, results[2].marbles_left), (total, 2));
    assert_eq!(results[2].next.map(|next| next.floor), Some(4));

    let me = ada.me().await;
    assert_eq!((me.best_score, me.runs.len(), me.runs[0].floor), (total, 1, 3));
    let row = ada.ladder("depth").await.me.unwrap();
    let mut watched = 0;
    for leg in row.replay.into_iter().chain(row.below) {
        let board = app.get(&format!("/api/board?day={}&revision={}", leg.day, leg.revision)).await;
        let board = board.parse::<BoardAnswer>().board;
        assert_eq!(board.id, leg.board);
        watched += Run::replay(&board.layout(), &leg.inputs).score(board.cruelty);
    }
    assert_eq!((row.value, watched), (total.into(), total));
}

#[tokio::test]
async fn a_goal_pays_for_one_floor() {
    let app = App::demo().await;
    let (ada, bob) = (app.player("ada").await, app.player("bob").await);
    descend(&app, &ada, 'a', 1).await;
    assert_eq!(fall_on(&bob, "a2", "a1").await.code(), "UNKNOWN_RUN");

    let other_server = ada.on(&app.sibling().await);
    let (first, second) = tokio::join!(fall_on(&ada, "x", "a1"), fall_on(&other_server, "y", "a1"));
    assert_eq!([first.code(), second.code()], ["ok", "NO_DESCENT"]);
    assert_eq!(fall_on(&other_server, "x", "a1").await.json, first.json);
    assert_eq!(fall_on(&ada, "z", "x").await.code(), "NO_DESCENT", "it is still falling");

    ada.open("dead", 4).await.ok();
    assert_eq!(ada.finish("dead").await["next"], json!(null));
    assert_eq!(fall_on(&ada, "z", "dead").await.code(), "NO_DESCENT");
}

#[tokio::test]
async fn all_three_can_wait_while_their_player_plants_and_midnight_ends_them() {
    let app = App::demo().await;
    let ada = app.player("ada").await;
    for marble in ['a', 'b', 'c'] {
        descend(&app, &ada, marble, 1).await;
    }
    ada.plant(Kind::Coin, "Penny").await;
    assert_eq!(fall_on(&ada, "b2", "b1").await["floor"], 2);
    let waiting = ada.me().await.descents;
    assert_eq!(Vec::from_iter(waiting.iter().map(|it| it.after.as_str())), ["a1", "c1"]);

    app.sleep_until(1, 0);
    assert_eq!(fall_on(&ada, "a2", "a1").await.code(), "DAY_OVER");
    assert_eq!(ada.finish("a1").await["next"], json!(null));
    assert_eq!((ada.me().await.descents, ada.me().await.marbles_left), (Vec::new(), 3));
    let late = ada.finish("b2").await.parse::<ResultAnswer>();
    assert!(ada.ladder("depth&day=2026-12-25").await.me.unwrap().value >= late.total.into());
    assert_eq!(ada.ladder("depth").await.me, None);
}

#[tokio::test]
async fn a_deep_floor_takes_fewer_nudges() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    descend(&app, &ada, 'a', 3).await;
    assert_eq!(fall_on(&ada, "a4", "a3").await["nudges"], 1);
    let nudges = json!([{ "tick": 30, "dir": "left" }, { "tick": 90, "dir": "left" }]);
    let greedy = ada.post("/api/drop-result", json!({ "runId": "a4", "nudges": nudges })).await;
    assert_eq!(greedy.code(), "BAD_REQUEST");
    ada.finish("a4").await.ok();
}

#[tokio::test]
async fn a_shadowed_floor_takes_those_below_it_off_the_ladder() {
    let app = App::new().await;
    let (ada, bob) = (app.player("ada").await, app.player("bob").await);
    let first = descend(&app, &ada, 'a', 1).await.remove(0);
    let floor = app.board_by_id(first.next.unwrap().board).await;
    let request = json!({ "runId": "a2", "after": "a1" });
    let mut result = ada.aim(&floor, request, is_home).await;
    result["claim"] = json!({ "coins": 9 });
    ada.post("/api/drop-result", result).await.ok();
    fall_on(&ada, "a3", "a2").await.ok();
    app.clock.advance(HOUR_MS);
    app.run_jobs().await;
    let ResultAnswer { total, expired, .. } = ada.finish("a3").await.parse();
    assert!(expired, "it is answered like any other overdue run");

    assert_eq!(ada.ladder("depth").await.top[0].value, u64::from(total));
    assert_eq!(bob.ladder("depth").await.top[0].value, u64::from(first.total));
    let listed = app.moderate("/api/mod/shadow", None).await;
    assert_eq!(listed["runs"][1]["replay"]["board"], json!(floor.id));
    app.moderate("/api/mod/restore", json!({ "playerId": ada.id, "runId": "a3" })).await.ok();
    let restored = bob.ladder("depth").await.top.remove(0);
    assert_eq!((restored.value, restored.below.len()), (total.into(), 2));
}

#[tokio::test]
async fn an_object_on_a_floor_goes_on_killing_under_its_name_until_that_is_taken_away() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let thorn = ada.plant(Kind::Spike, "Thorn").await;
    app.next_morning();
    app.feed(&thorn, 2).await;
    let id = BoardId::floor(app.today());
    assert_eq!(app.get(&format!("/api/board?id={id}")).await.code(), "UNKNOWN_BOARD");

    app.next_morning();
    let bob = app.player("bob").await;
    assert_eq!(descend(&app, &bob, 'a', 1).await[0].next.unwrap().board, id);
    let floor = app.board_by_id(id).await;
    assert_eq!(floor.source, Some(thorn.id.board));
    let request = json!({ "runId": "a2", "after": "a1" });
    let death = bob.steer(&floor, request, |run| run.killer == Some(thorn.cell)).await;
    assert_eq!([&death["killer"]["name"], &death["killer"]["kills"]], [&json!("Thorn"), &json!(3)]);
    assert_eq!(ada.reports().await[0].object.kills, 2);

    let shown = async || {
        let objects = app.board_by_id(id).await.objects;
        objects.into_iter().find(|it| it.id == thorn.id).map(|it| (it.name == "Thorn", it.author))
    };
    app.moderate("/api/mod/purge", json!({ "target": "thorn" })).await.ok();
    assert_eq!(shown().await, Some((false, "ada".into())));
    app.moderate("/api/mod/undo-purge", json!({ "objectId": thorn.id })).await.ok();
    assert_eq!(shown().await, Some((true, "ada".into())));
    ada.on(&app.sibling().await).post("/api/me/delete", json!({})).await.ok();
    assert_eq!(shown().await, Some((false, FORMER_PLAYER.into())));
    assert_eq!(app.keys_holding("Thorn").into_iter().find(|key| !key.ends_with(":log")), None);

    // A run of its last day as a floor can be watched for 30 more.
    app.sleep_until(59, 0);
    assert_eq!(app.board_by_id(id).await.layout(), floor.layout());
}
