//! A crowd that needs several boards.

use grudgeball_core::grudgeball::wire::{Dossiers, MeAnswer, Object, PlaceAnswer};
use grudgeball_core::grudgeball::{BoardId, Kind};
use serde_json::json;

use crate::support::{App, Player, Reply, next_event};

/// Enough for two boards. The last of them, on the second board, has planted a spike.
async fn town(app: &App) -> (Vec<(Player, Object)>, Player, Object) {
    let crowd = app.crowd(62).await;
    let ada = app.player("ada").await;
    let thorn = ada.plant(Kind::Spike, "Thorn").await;
    assert_eq!(thorn.id.board, BoardId::new(app.today().next(), 1));
    (crowd, ada, thorn)
}

async fn place_on(player: &Player, board: BoardId) -> Reply {
    let placement = player.get(&format!("/api/placement?board={board}")).await;
    let spot = &placement["legal"]["coin"][0];
    let cell = json!({ "c": spot["c"], "r": spot["r"] });
    player
        .post("/api/place", json!({ "type": "coin", "cell": cell, "rot": 0, "board": board }))
        .await
}

/// A new player, who is or is not dealt to `board`.
async fn newcomer(app: &App, board: BoardId, is_dealt: bool) -> Player {
    loop {
        let player = Player::from_session(app, &app.post("/api/session", json!({})).await);
        if (player.me().await.board == board) == is_dealt {
            return player;
        }
    }
}

async fn die_on(app: &App, player: &Player, trap: &Object) {
    let board = app.board_by_id(trap.id.board).await;
    let request = json!({ "runId": "victim", "board": board.id });
    player.steer(&board, request, |run| run.killer == Some(trap.cell)).await.ok();
}

#[tokio::test]
async fn a_board_closes_to_all_but_those_who_were_looking_and_neighbours_stay_neighbours() {
    let app = App::new().await;
    let (early, late) = (app.builder("early").await, app.builder("late").await);
    let first = early.placement().await.board;
    let (crowd, ada, thorn) = town(&app).await;

    assert_eq!(late.placement().await.board, thorn.id.board);
    assert_eq!(place_on(&late, first).await.code(), "UNKNOWN_BOARD");
    assert_eq!(place_on(&early, first).await.parse::<PlaceAnswer>().object.id.board, first);

    app.next_morning();
    for (player, object) in &crowd {
        assert_eq!(player.me().await.board, object.id.board);
    }
    let boards = [app.board().await, app.board_by_id(thorn.id.board).await];
    assert_eq!((boards[0].boards, &boards[0].terrain), (2, &boards[1].terrain));
    assert_ne!(boards[0].name, boards[1].name);
    assert_eq!(app.get("/api/board?id=2026-12-26-b2").await.code(), "UNKNOWN_BOARD");

    // She has an object, so no link moves her. A program that knows of no boards finds hers.
    let opened = ada.post("/api/drop", json!({ "runId": "a", "aimCol": 4, "board": first })).await;
    assert_eq!(opened["board"], json!(thorn.id.board));
    let run = ada.simulate(&opened, 4, &json!([])).await;
    assert_eq!(ada.finish("a").await["score"], run.score(boards[1].cruelty));
    assert_eq!(ada.plant(Kind::Coin, "Penny").await.id.board.index(), 1);

    // Only two plant again, so the boards merge.
    crowd[0].0.plant(Kind::Coin, "Dime").await;
    app.next_morning();
    assert_eq!(ada.placement().await.board, crowd[0].0.placement().await.board);
    app.next_morning();
    assert_eq!((app.board().await.boards, app.object("Penny").await.author), (1, "ada".into()));
}

#[tokio::test(start_paused = true)]
async fn one_ladder_spans_the_boards_and_a_link_feeds_no_rate() {
    let app = App::new().await;
    let (crowd, ada, thorn) = town(&app).await;
    app.next_morning();
    let mut stream = app.listen(&format!("board={}", thorn.id.board)).await;
    assert_eq!(next_event(&mut stream).await.unwrap().board, thorn.id.board);

    let friend = newcomer(&app, thorn.id.board, false).await;
    assert!(!friend.get("/api/me").await.parse::<MeAnswer>().board_is_fixed);
    die_on(&app, &friend, &thorn).await;
    assert_eq!(next_event(&mut stream).await.unwrap().landings.len(), 1);
    assert_eq!(friend.open("second", 4).await["board"], json!(thorn.id.board));
    app.run_jobs().await;
    assert_eq!(ada.ladder("menace").await.me, None);

    die_on(&app, &newcomer(&app, thorn.id.board, true).await, &thorn).await;
    for (player, _) in &crowd[..20] {
        player.spend_marbles().await;
    }
    app.clock.advance(60_000);
    let ladder = ada.on(&app.sibling().await).ladder("menace").await;
    let own = ladder.me.unwrap();
    assert_eq!((own.value, own.per_hundred), (2, Some(3)));
    assert!(ladder.top.is_sorted_by(|a, b| a.per_hundred >= b.per_hundred) && own.rank > 1);
    assert_eq!(ladder.top[0].object.as_ref().unwrap().id.board.index(), 0);
    assert_eq!(ada.reports().await[0].rank, Some(own.rank));

    app.moderate("/api/mod/ban", json!({ "target": ladder.top[0].player_id })).await.ok();
    assert_eq!(ada.ladder("menace").await.me.unwrap().rank, own.rank - 1);

    app.next_morning();
    app.run_jobs().await;
    let floor = app.board_by_id(BoardId::floor(thorn.id.day())).await;
    assert_eq!((floor.source, floor.boards), (Some(crowd[0].1.id.board), 2));
    assert!(crowd[0].0.reports().await[0].honoured && !ada.reports().await[0].honoured);
}

#[tokio::test]
async fn moderators_and_deletion_reach_every_board() {
    let app = App::new().await;
    let (crowd, ada, thorn) = town(&app).await;
    let flagger = &crowd[0].0;
    flagger.post("/api/flag", json!({ "objectId": thorn.id })).await.ok();
    let flagged = async || app.moderate("/api/mod/flags", None).await.parse::<Dossiers>().objects;
    assert_eq!((flagged().await[0].object.id, flagged().await[0].flags), (thorn.id, 1));
    flagger.post("/api/me/delete", json!({})).await.ok();
    assert_eq!(flagged().await, []);
    assert_eq!(app.keys_holding(&flagger.id), [format!("gb:player:{}", flagger.id)]);

    app.next_morning();
    assert_eq!(
        app.moderate("/api/mod/texts?q=thorn", None).await["texts"][0]["id"],
        json!(thorn.id)
    );
    let listed = app.moderate("/api/mod/objects", None).await.parse::<Dossiers>();
    assert_eq!(
        (listed.objects.iter().filter(|it| !it.object.house).count(), listed.more),
        (63, false)
    );
    assert_eq!(app.moderate("/api/mod/objects?page=1", None).await["objects"], json!([]));

    app.moderate("/api/mod/purge", json!({ "target": "THORN" })).await.ok();
    assert!(app.board_by_id(thorn.id.board).await.objects.iter().all(|it| it.id != thorn.id));
    ada.post("/api/me/delete", json!({})).await.ok();
    assert!(app.keys_holding("Thorn").iter().all(|key| key.ends_with(":log")));
}
