//! Victims, graves, feuds and revenge, and who may see them.

use grudgeball_core::grudgeball::wire::{BoardAnswer, Feud, Feuds, Graves, Reports};
use grudgeball_core::grudgeball::{Kind, Run};
use grudgeball_store::{Call, Fault};
use serde_json::{Value, json};

use crate::support::{App, Player};

/// Ada and Greg on their second morning, and the id of the founder whose trap took their marbles.
async fn planters() -> (App, Player, Player, Value) {
    let app = App::demo().await;
    let (ada, greg) = (app.player("Ada").await, app.player("Greg").await);
    ada.plant(Kind::Spike, "Thorn").await;
    greg.plant(Kind::Spike, "Barb").await;
    app.next_morning();
    let founder = ada.get("/api/feuds").await["feuds"][0]["playerId"].clone();
    (app, ada, greg, founder)
}

/// On their second day, Ada has died twice on Greg's spike.
async fn rivals() -> (App, Player, Player) {
    let (app, ada, greg, founder) = planters().await;
    ada.post("/api/feuds/mute", json!({ "playerId": founder, "muted": true })).await.ok();
    ada.die_on("Barb").await;
    ada.die_on("Barb").await;
    (app, ada, greg)
}

/// Without the demo's founders, on whose traps the first day's marbles died.
async fn feuds(player: &Player) -> Vec<Feud> {
    let feuds = player.get("/api/feuds").await.parse::<Feuds>().feuds.into_iter();
    feuds.filter(|feud| !feud.name.starts_with("gb_founder")).collect()
}

async fn scores(player: &Player) -> Vec<(String, u32, u32)> {
    feuds(player).await.into_iter().map(|it| (it.name, it.killed, it.killed_by)).collect()
}

async fn notices(player: &Player) -> Vec<(String, bool)> {
    let notices = player.get("/api/report").await.parse::<Reports>().notices;
    notices.into_iter().map(|notice| (notice.name, notice.taken)).collect()
}

/// How many of Ada's deaths Greg sees: in his report, among the graves, and in his feuds.
async fn sightings(greg: &Player) -> [usize; 3] {
    let graves = greg.get("/api/graves").await.parse::<Graves>().graves;
    let killed = feuds(greg).await.into_iter().filter(|it| !it.muted).map(|it| it.killed as usize);
    [greg.reports().await[0].victims.len(), graves.len(), killed.sum()]
}

#[tokio::test]
async fn a_report_names_its_victims_and_each_can_be_watched() {
    let (app, ada, greg) = rivals().await;
    let report = greg.reports().await.remove(0);
    assert_eq!((report.victims.len(), report.rank, report.rank_of), (2, Some(1), 1));
    for victim in report.victims {
        assert_eq!((&victim.player_id, victim.name.as_str()), (&ada.id, "Ada"));
        let path =
            format!("/api/board?id={}&revision={}", victim.replay.board, victim.replay.revision);
        let layout = app.get(&path).await.parse::<BoardAnswer>().board.layout();
        assert_eq!(Run::replay(&layout, &victim.replay.inputs).killer, Some(report.object.cell));
    }
}

#[tokio::test]
async fn a_report_also_names_those_whom_a_survivor_killed() {
    let (app, ada, greg) = rivals().await;
    greg.plant(Kind::Coin, "Tip").await;
    app.next_morning();
    ada.die_on("Barb").await;
    let report = greg.reports().await.remove(0);
    assert_eq!([&report.object.name, &report.others[0].name], ["Tip", "Barb"]);
    assert_eq!(Vec::from_iter(report.other_victims.iter().map(|it| &it.name)), ["Ada"]);
}

#[tokio::test]
async fn getting_ones_nemesis_is_told_to_both_once() {
    let (app, ada, greg) = rivals().await;
    assert_eq!(scores(&greg).await, [("Ada".into(), 2, 0)]);
    let nemesis = feuds(&ada).await.remove(0);
    assert_eq!((nemesis.nemesis, nemesis.lanes), (true, vec![0, 0, 0, 0, 3, 0, 0, 0, 0]));

    greg.die_on("Thorn").await;
    greg.die_on("Barb").await;
    assert_eq!(scores(&ada).await, [("Greg".into(), 1, 2)]);
    assert_eq!(notices(&ada).await, [("Greg".into(), true)]);
    assert_eq!(notices(&greg).await, [("Ada".into(), false)]);
    ada.post("/api/report/seen", json!({})).await.ok();
    assert_eq!(notices(&ada).await, []);

    app.next_morning();
    let text = app.get("/api/digest").await["digest"]["text"].clone();
    let lines = Vec::from_iter(text.as_str().unwrap().lines());
    assert_eq!(lines[0], "Grudgeball, day 2 (2026-12-26): 2 players.");
    assert_eq!(lines[2], "Deadliest: “Barb”, a spike by Greg, took 2 marbles.");
    assert_eq!(lines.last(), Some(&"Hottest feud: Greg 2, Ada 1."));
}

#[tokio::test]
async fn a_revenge_is_on_the_nemesis_who_is_shown_and_not_on_a_hidden_one() {
    for (is_banned, is_folded_apart) in [(true, true), (true, false), (false, true), (false, false)]
    {
        let (app, ada, greg, founder) = planters().await;
        if is_banned {
            app.moderate("/api/mod/ban", json!({ "target": founder })).await.ok();
        }
        ada.die_on("Barb").await;
        if is_folded_apart {
            assert_eq!(feuds(&ada).await[0].nemesis, is_banned);
        }
        greg.die_on("Thorn").await;
        let told = Vec::from_iter(is_banned.then(|| ("Greg".to_owned(), true)));
        assert_eq!(notices(&ada).await, told, "{is_banned}, {is_folded_apart}");
    }
}

#[tokio::test]
async fn a_feud_can_be_muted_before_it_has_been_looked_at() {
    let (_app, ada, greg) = rivals().await;
    ada.post("/api/feuds/mute", json!({ "playerId": greg.id, "muted": true })).await.ok();
    assert!(feuds(&ada).await[0].muted);
}

#[tokio::test]
async fn a_feud_that_is_quiet_for_over_a_week_keeps_its_score_and_makes_no_nemesis() {
    let (app, ada, _) = rivals().await;
    (0..7).for_each(|_| app.next_morning());
    assert!(feuds(&ada).await[0].nemesis);
    app.next_morning();
    assert!(!feuds(&ada).await[0].nemesis);
    assert_eq!(scores(&ada).await, [("Greg".into(), 0, 2)]);
}

#[tokio::test]
async fn a_death_counts_once_whoever_folds_it_and_whatever_fails() {
    let (app, _, greg) = rivals().await;
    for fault in [Fault::FailBefore, Fault::FailAfter] {
        app.inject(
            move |call| if matches!(call, Call::Commit(_)) { fault } else { Fault::Proceed },
        );
        greg.get("/api/feuds").await.ok();
    }
    let other = greg.on(&app.sibling().await);
    let (here, there) = tokio::join!(scores(&greg), scores(&other));
    assert_eq!([here, there], [[("Ada".to_owned(), 2, 0)], [("Ada".to_owned(), 2, 0)]]);
}

#[tokio::test]
async fn a_death_shows_in_its_feud_however_many_others_wait_to_be_folded() {
    let (app, ada, _) = rivals().await;
    assert_eq!(scores(&ada).await, [("Greg".into(), 0, 2)]);
    for nth in 0..100 {
        app.player(&format!("Passer {nth}")).await.spend_marbles().await;
    }
    ada.die_on("Barb").await;
    assert_eq!(scores(&ada).await, [("Greg".into(), 0, 3)]);
    assert!(app.stored().contains_key("gb:unfolded"), "the others were all folded too");
    app.run_jobs().await;
    assert!(!app.stored().contains_key("gb:unfolded"));
}

#[tokio::test]
async fn a_player_can_go_unnamed_and_either_can_mute_a_feud() {
    let (app, ada, greg) = rivals().await;
    assert_eq!(sightings(&greg).await, [2; 3]);
    let switches = [
        (&ada, "/api/me/privacy", "unnamed", &greg),
        (&ada, "/api/feuds/mute", "muted", &greg),
        (&greg, "/api/feuds/mute", "muted", &ada),
    ];
    for (player, path, field, other) in switches {
        player.post(path, json!({ field: true, "playerId": other.id })).await.ok();
        assert_eq!(sightings(&greg).await, [0; 3], "{path}");
        assert_eq!(app.get("/api/digest?day=2026-12-26").await["digest"]["feud"], json!(null));
        player.post(path, json!({ field: false, "playerId": other.id })).await.ok();
        assert_eq!(sightings(&greg).await, [2; 3], "{path}");
    }
    let stranger = app.player("Cyd").await;
    let muting =
        stranger.post("/api/feuds/mute", json!({ "muted": true, "playerId": ada.id })).await;
    assert_eq!(muting.code(), "UNKNOWN_PLAYER");
}

#[tokio::test]
async fn a_rename_a_ban_and_a_deletion_reach_other_players_records() {
    let (app, ada, greg) = rivals().await;
    assert_eq!(sightings(&greg).await, [2; 3]);
    ada.post("/api/session", json!({ "name": "Countess" })).await.ok();
    assert_eq!(greg.reports().await[0].victims[0].name, "Countess");

    let season = async || greg.get("/api/career").await["career"]["season"]["size"].clone();
    app.moderate("/api/mod/ban", json!({ "target": ada.id })).await.ok();
    assert_eq!((sightings(&greg).await, season().await), ([0; 3], json!(1)));
    app.moderate("/api/mod/unban", json!({ "target": ada.id })).await.ok();
    assert_eq!((sightings(&greg).await, season().await), ([2; 3], json!(2)));

    // This death has yet to be folded.
    ada.die_on("Barb").await;
    ada.post("/api/me/delete", json!({})).await.ok();
    assert_eq!(app.keys_holding("Countess"), [""; 0]);
    let remains = app.keys_holding(&ada.id);
    assert!(
        remains.iter().all(|key| key.ends_with(":log") || key.starts_with("gb:player:")),
        "{remains:?}"
    );
    ada.post("/api/session", json!({ "name": "Ada" })).await.ok();
    assert_eq!((sightings(&greg).await, feuds(&ada).await), ([0; 3], Vec::new()));
}

#[tokio::test]
async fn a_name_is_applauded_once_by_each_who_has_dropped() {
    let (app, ada, greg) = rivals().await;
    let applaud = async |player: &Player, name| {
        player.post("/api/applaud", json!({ "objectId": app.object(name).await.id })).await
    };
    assert_eq!(applaud(&greg, "Thorn").await.code(), "MARBLES_REMAIN");
    assert_eq!(applaud(&ada, "Thorn").await.code(), "UNKNOWN_OBJECT");
    for _ in 0..2 {
        assert_eq!(applaud(&ada, "Barb").await["applause"], 1);
    }
    assert_eq!(app.object("Barb").await.applause, 1);
}
