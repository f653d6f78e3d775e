//! Stakes: planting and backing.

use grudgeball_core::grudgeball::wire::Placement;
use grudgeball_core::grudgeball::{Cell, Kind, Side};
use grudgeball_store::clock::Clock;
use serde_json::{Value, json};

use crate::support::App;

fn lit(placement: &Placement, kind: Kind) -> Vec<Cell> {
    let spots = placement.legal[&kind].iter().filter(|spot| spot.rot == 0);
    spots.map(|spot| Cell::new(spot.c, spot.r).unwrap()).collect()
}

#[tokio::test]
async fn a_planted_object_is_in_tomorrows_board_under_its_name() {
    let app = App::new().await;
    let ada = app.builder("ada").await;
    let cell = lit(&app.placement().await, Kind::Spike)[0];
    let planted = ada.place("spike", cell, " Two   Spaces ").await;
    assert_eq!(planted["queuePosition"], 1);
    assert_eq!([&planted["object"]["name"], &planted["object"]["author"]], ["Two Spaces", "ada"]);
    assert!(ada.me().await.staked);
    assert_eq!(json!(app.placement().await.objects.last()), planted["object"]);
    app.next_morning();
    assert_eq!(json!(app.object("Two Spaces").await), planted["object"]);
}

#[tokio::test]
async fn an_object_without_a_name_gets_one_and_a_fan_can_blow_left() {
    let app = App::new().await;
    let spots = app.placement().await.legal.remove(&Kind::Fan).unwrap();
    let spot = spots.into_iter().find(|spot| spot.rot == 1).unwrap();
    let body = json!({ "type": "fan", "cell": { "c": spot.c, "r": spot.r }, "rot": 1 });
    let planted = app.builder("ada").await.post("/api/place", body).await;
    app.next_morning();
    assert_eq!(app.object(planted["object"]["name"].as_str().unwrap()).await.rot, 1);
}

#[tokio::test]
async fn refusals_come_in_order_and_change_nothing() {
    let app = App::new().await;
    let (ada, bob, cyd) =
        (app.player("ada").await, app.player("bob").await, app.builder("cyd").await);
    let taken = ada.plant(Kind::Coin, "Penny").await.cell;
    let placement = app.placement().await;
    let before = app.stored();

    let off_board = json!({ "c": -1, "r": 99 });
    let mut body =
        json!({ "day": "2026-12-24", "type": "mine", "name": "fvck", "cell": off_board });
    let mut check = async |player: &crate::support::Player, change: (&str, Value), code| {
        body[change.0] = change.1;
        assert_eq!(player.post("/api/place", body.clone()).await.code(), code, "{body}");
    };
    check(&ada, ("rot", json!(1)), "DAY_OVER").await;
    check(&ada, ("day", json!("2026-12-25")), "ALREADY_PLACED").await;
    check(&bob, ("rot", json!(1)), "MARBLES_REMAIN").await;
    check(&cyd, ("rot", json!(1)), "BAD_TYPE").await;
    check(&cyd, ("type", json!("spike")), "BAD_TYPE").await;
    check(&cyd, ("rot", json!(0)), "BAD_NAME").await;
    check(&cyd, ("name", json!("Thorn")), "ILLEGAL_CELL").await;
    check(&cyd, ("cell", json!({ "c": 4, "r": 1 })), "ILLEGAL_CELL").await;
    check(&cyd, ("cell", json!(placement.gates[0])), "ILLEGAL_CELL").await;
    check(&cyd, ("cell", json!(placement.terrain[0])), "ILLEGAL_CELL").await;
    check(&cyd, ("cell", json!(taken)), "CELL_TAKEN").await;
    assert_eq!(app.stored(), before);
}

#[tokio::test]
async fn a_spiteful_crowd_is_stopped_before_the_board_is_a_wall() {
    let app = App::new().await;
    for number in 0..40 {
        let (placement, player) = (app.placement().await, app.builder(&format!("p{number}")).await);
        let spikes = lit(&placement, Kind::Spike);
        let traps_near = |cell: &Cell| {
            let traps = placement.objects.iter().filter(|it| it.kind.side() == Side::Menace);
            traps.filter(|trap| trap.cell.row() / 6 == cell.row() / 6).count()
        };
        let mut unlit = lit(&placement, Kind::Coin).into_iter().filter(|it| !spikes.contains(it));
        if let Some(cell) = unlit.find(|cell| traps_near(cell) < 14) {
            assert_eq!(player.place("spike", cell, "Wall").await.code(), "UNSOLVABLE");
            return;
        }
        player.plant(Kind::Spike, "Brick").await;
    }
    panic!("40 spikes in the busiest cells left every cell lit");
}

#[tokio::test]
async fn a_band_has_only_so_much_room() {
    let app = App::new().await;
    for number in 0..14 {
        let cell = lit(&app.placement().await, Kind::Coin)[0];
        app.builder(&format!("p{number}")).await.place("coin", cell, "Penny").await.ok();
    }
    let in_first_band = lit(&app.placement().await, Kind::Bumper)[0];
    let late = app.builder("late").await;
    assert_eq!(late.place("coin", in_first_band, "Dime").await.code(), "BAND_FULL");
}

#[tokio::test]
async fn backing_uses_the_stake_and_takes_only_a_players_object_of_tomorrow() {
    let app = App::demo().await;
    let thorn = app.player("ada").await.plant(Kind::Spike, "Thorn").await;
    let bob = app.player("bob").await;
    let back = async |id: Value| bob.post("/api/back", json!({ "objectId": id })).await;
    assert_eq!(back(json!(thorn.id)).await.code(), "MARBLES_REMAIN");
    bob.spend_marbles().await;
    let todays = app.board().await.objects[0].id;
    for id in [json!("2026-12-26.9"), json!(todays), json!("nonsense")] {
        assert_eq!(back(id).await.code(), "UNKNOWN_OBJECT");
    }
    assert_eq!(back(json!(thorn.id)).await["object"]["name"], "Thorn");
    assert_eq!(back(json!(thorn.id)).await.code(), "ALREADY_PLACED");
    assert_eq!(bob.place("coin", thorn.cell, "Penny").await.code(), "ALREADY_PLACED");
    app.next_morning();
    assert_eq!(app.object("Thorn").await.backers, 1);
}

#[tokio::test]
async fn an_unused_stake_lasts_one_more_day_as_that_days_one_stake() {
    let app = App::new().await;
    let (ada, bob) = (app.builder("ada").await, app.builder("bob").await);
    app.next_morning();
    let cells = lit(&app.placement().await, Kind::Coin);
    assert!(ada.me().await.can_stake);
    assert_eq!(ada.place("coin", cells[0], "Penny").await.code(), "ok");
    ada.spend_marbles().await;
    assert_eq!(ada.place("coin", cells[1], "Dime").await.code(), "ALREADY_PLACED");
    app.next_morning();
    assert!(!ada.me().await.can_stake && !bob.me().await.can_stake);
}

#[tokio::test]
async fn a_server_whose_clock_is_behind_cannot_plant_in_a_compiled_board() {
    let app = App::new().await;
    let (ada, then_ms) = (app.builder("ada").await, app.clock.now_ms());
    let cell = lit(&app.placement().await, Kind::Coin)[0];
    app.sleep_until(1, 0);
    app.board().await;
    app.clock.step_to(then_ms);
    assert_eq!(ada.place("coin", cell, "Penny").await.code(), "DAY_OVER");
    assert!(ada.me().await.can_stake);
}

#[tokio::test]
async fn a_clock_that_steps_back_over_midnight_does_not_pay_a_carried_stake_twice() {
    let app = App::new().await;
    let (ada, evening_ms) = (app.builder("ada").await, app.today().next().start_ms() - 1);
    let bobs = app.player("bob").await.plant(Kind::Coin, "Penny").await;
    let free = app.placement().await.legal[&Kind::Coin][0];

    app.sleep_until(1, 0);
    let spot = app.placement().await.legal[&Kind::Coin][0];
    ada.place("coin", Cell::new(spot.c, spot.r).unwrap(), "Carried").await.ok();

    app.clock.step_to(evening_ms);
    assert!(!ada.me().await.can_stake);
    assert_eq!(ada.post("/api/back", json!({ "objectId": bobs.id })).await.code(), "DAY_OVER");
    let again = ada.place("coin", Cell::new(free.c, free.r).unwrap(), "Again").await;
    assert_eq!(again.code(), "DAY_OVER");
}
