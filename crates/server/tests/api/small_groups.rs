//! What makes five players a crowd: lent traps, survivors, and a first day on which plantings count.

use grudgeball_core::grudgeball::Kind;
use grudgeball_core::grudgeball::wire::PlaceAnswer;
use serde_json::json;

use crate::support::{App, Player, Reply};

async fn lend(player: &Player, kind: Kind) -> Reply {
    let spot = player.placement().await.legal[&kind][0];
    let cell = json!({ "c": spot.c, "r": spot.r });
    player.post("/api/place", json!({ "type": kind, "cell": cell, "rot": 0, "lent": true })).await
}

#[tokio::test]
async fn the_house_lends_a_planter_two_traps_that_bear_their_name() {
    let app = App::new().await;
    let (ada, bob) = (app.builder("ada").await, app.builder("bob").await);
    assert_eq!(lend(&ada, Kind::Spike).await.code(), "NO_LOAN");
    let penny = ada.plant(Kind::Coin, "Penny").await;
    assert_eq!(ada.me().await.lent, 2);
    assert_eq!(lend(&ada, Kind::Fan).await.code(), "BAD_TYPE");
    for kind in [Kind::Spike, Kind::Crusher] {
        let trap = lend(&ada, kind).await.parse::<PlaceAnswer>().object;
        assert_eq!((trap.author.as_str(), trap.lent, trap.house), ("ada", true, false));
    }
    assert_eq!(lend(&ada, Kind::Spike).await.code(), "NO_LOAN");
    assert_eq!((ada.me().await.lent, ada.me().await.stake), (0, Some(penny.id)));

    bob.post("/api/back", json!({ "objectId": penny.id })).await.ok();
    assert_eq!(lend(&bob, Kind::Spike).await.code(), "NO_LOAN");
}

#[tokio::test]
async fn only_on_a_day_that_began_empty_does_a_planting_go_live_at_once() {
    let app = App::new().await;
    let (ada, bob) = (app.player("ada").await, app.player("bob").await);
    let before = app.board().await.revision;
    bob.open("in-flight", 4).await.ok();
    let thorn = ada.plant(Kind::Spike, "Thorn").await;
    let other_server = app.sibling().await;
    assert_eq!(other_server.object("Thorn").await.id, thorn.id);
    assert_eq!(thorn.id.day(), app.today().next());
    bob.finish("in-flight").await.ok();
    assert_eq!(bob.ladder("depth").await.me.unwrap().replay.unwrap().revision, before);

    app.next_morning();
    ada.plant(Kind::Spike, "Sting").await;
    let planted = app.board().await.objects.into_iter().filter(|object| !object.house);
    assert_eq!(Vec::from_iter(planted.map(|object| object.name)), ["Thorn"]);
}

#[tokio::test]
async fn fridays_planting_meets_mondays_players_and_is_reported_then() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let thorn = ada.plant(Kind::Spike, "Thorn").await;
    app.sleep_until(3, 0);
    let survivor = app.object("Thorn").await;
    assert_eq!((survivor.id, survivor.author.as_str()), (thorn.id, "ada"));
    assert_eq!(app.placement().await.survivors[0].name, "Thorn");
    app.player("bob").await.die_on("Thorn").await;

    app.next_morning();
    let report = ada.reports().await.remove(0);
    assert_eq!((report.day, report.object.kills), (app.today().previous(), 1));
    assert_eq!(app.object("Thorn").await.kills, 0);
}

#[tokio::test]
async fn builders_rank_by_their_best_objects_rate() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    let thorn = ada.plant(Kind::Spike, "Thorn").await;
    app.next_morning();
    let drops = app.feed(&thorn, 3).await;
    let row = ada.ladder("menace").await.me.unwrap();
    assert_eq!((row.value, row.object.map(|it| it.name)), (3, Some("Thorn".into())));
    assert!(drops < 30, "so few count as 30");
    assert_eq!(row.per_hundred, Some(10));
}
