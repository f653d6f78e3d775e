//! Undoing a purge.

use grudgeball_core::grudgeball::wire::{Dossiers, Object, PlaceAnswer};
use grudgeball_core::grudgeball::{Cell, Kind};
use grudgeball_store::Fault;
use grudgeball_store::clock::Clock;
use serde_json::json;

use crate::support::{App, Reply};

async fn purge(app: &App, object: &Object) {
    app.moderate("/api/mod/purge", json!({ "target": object.id })).await.ok();
}

async fn undo(app: &App, object: &Object) -> Reply {
    app.moderate("/api/mod/undo-purge", json!({ "objectId": object.id })).await
}

async fn purged(app: &App) -> Vec<String> {
    let objects = app.moderate("/api/mod/objects", None).await.parse::<Dossiers>().objects;
    objects.into_iter().filter(|it| it.purged).map(|it| it.object.name).collect()
}

#[tokio::test]
async fn an_object_comes_back_with_its_name_and_its_count() {
    let app = App::demo().await;
    let regret = app.object("Greg's Regret").await;
    assert_eq!(undo(&app, &regret).await.code(), "UNKNOWN_OBJECT");
    purge(&app, &regret).await;
    assert_eq!(purged(&app).await, ["Greg's Regret"]);

    undo(&app, &regret).await.ok();
    assert_eq!(purged(&app).await, [""; 0]);
    assert_eq!(app.object("Greg's Regret").await, regret);
    assert_eq!(app.player("ada").await.drop(4).await["killer"]["kills"], 313);
}

#[tokio::test]
async fn a_purge_from_the_queue_can_be_undone_until_the_objects_day_ends() {
    let app = App::new().await;
    let penny = app.player("ada").await.plant(Kind::Coin, "Penny").await;
    purge(&app, &penny).await;
    undo(&app, &penny).await.ok();
    assert!(app.placement().await.objects.contains(&penny));

    purge(&app, &penny).await;
    app.next_morning();
    assert_eq!(purged(&app).await, ["Penny"]);
    undo(&app, &penny).await.ok();
    assert_eq!(app.object("Penny").await.id, penny.id);

    purge(&app, &penny).await;
    app.next_morning();
    assert_eq!(undo(&app, &penny).await.code(), "UNKNOWN_OBJECT");
}

#[tokio::test]
async fn an_object_whose_cell_was_taken_meanwhile_stays_out() {
    let app = App::new().await;
    let penny = app.player("ada").await.plant(Kind::Coin, "Penny").await;
    purge(&app, &penny).await;
    app.builder("bob").await.place("coin", penny.cell, "Nickel").await.ok();
    let before = app.stored();
    let refusal = undo(&app, &penny).await;
    assert_eq!(refusal.code(), "CELL_TAKEN");
    assert_eq!(refusal.message(), "That object no longer fits: its cell is taken.");
    assert_eq!(app.stored(), before);
}

#[tokio::test]
async fn an_object_whose_band_has_filled_meanwhile_stays_out() {
    let app = App::new().await;
    let top_band = async || {
        let spots = app.placement().await.legal.remove(&Kind::Coin).unwrap().into_iter();
        Vec::from_iter(spots.filter(|spot| spot.r < 6).filter_map(|it| Cell::new(it.c, it.r)))
    };
    let planted = app.builder("ada").await.place("coin", top_band().await[0], "Penny").await;
    let penny = planted.parse::<PlaceAnswer>().object;
    purge(&app, &penny).await;
    while let Some(cell) = top_band().await.pop() {
        let name = format!("Coin {} {}", cell.column(), cell.row());
        app.builder(&name).await.place("coin", cell, &name).await.ok();
    }
    assert_eq!(
        undo(&app, &penny).await.message(),
        "That object no longer fits: its rows are full."
    );
}

#[tokio::test]
async fn nothing_can_be_put_back_on_a_day_with_no_board_or_queue() {
    let app = App::new().await;
    let id = format!("{}.0", app.today().plus(5));
    let reply = app.moderate("/api/mod/undo-purge", json!({ "objectId": id })).await;
    assert_eq!(reply.code(), "UNKNOWN_OBJECT");
}

#[tokio::test]
async fn a_trap_that_would_now_close_the_way_down_stays_out() {
    let app = App::new().await;
    let first = app.player("ada").await.plant(Kind::Spike, "First").await;
    for nth in 0..56 {
        purge(&app, &first).await;
        let placement = app.placement().await;
        let cells = placement.legal[&Kind::Spike].iter().filter_map(|it| Cell::new(it.c, it.r));
        let heat = |it: &Cell| placement.heat[usize::from(it.row())][usize::from(it.column())];
        let hottest =
            cells.filter(|cell| cell.row() / 6 != first.cell.row() / 6).max_by_key(heat).unwrap();
        app.builder(&format!("Rival {nth}")).await.place("spike", hottest, "Next").await.ok();
        let reply = undo(&app, &first).await;
        if reply.code() != "ok" {
            return assert!(reply.message().contains("too few ways down"), "{}", reply.message());
        }
    }
    panic!("the board never got tight");
}

#[tokio::test]
async fn a_purge_reaches_a_survivor_that_a_server_with_a_fast_clock_has_carried_on() {
    let app = App::new().await;
    let penny = app.player("ada").await.plant(Kind::Coin, "Penny").await;
    app.sleep_until(2, 0);
    app.object("Penny").await;
    app.clock.step_to(app.clock.now_ms() - 60_000);
    purge(&app, &penny).await;
    app.next_morning();
    assert!(app.board().await.objects.iter().all(|object| object.id != penny.id));
}

#[tokio::test]
async fn a_purge_holds_whichever_of_its_store_calls_meets_midnight() {
    for late_call in 1..=8 {
        let app = App::new().await;
        let penny = app.player("ada").await.plant(Kind::Coin, "Penny").await;
        app.next_morning();
        app.object("Penny").await;
        app.sleep_until(1, -1_000);
        let (clock, mut calls) = (app.clock.clone(), 0);
        app.inject(move |_| {
            calls += 1;
            if calls == late_call {
                clock.advance(2_000);
            }
            Fault::Proceed
        });
        purge(&app, &penny).await;
        app.clock.advance(2_000);
        assert!(app.board().await.objects.iter().all(|it| it.id != penny.id), "call {late_call}");
    }
}
