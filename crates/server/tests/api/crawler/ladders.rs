//! Each thread's ladder.

use grudgeball_core::crawler::wire::ThreadLadder;
use serde_json::json;

use super::upload;
use crate::support::{App, Player};

pub(super) async fn standings(viewer: &Player, thread: &str) -> (Vec<(String, u8)>, Option<u64>) {
    let reply = viewer.get(&format!("/api/crawler/ladder?thread={thread}")).await;
    let ThreadLadder { top, me, .. } = reply.parse();
    (top.into_iter().map(|it| (it.name, it.floors_cleared)).collect(), me.map(|me| me.rank))
}

/// On the dungeon of the day the luck is fixed, so the hero surely lives through a second floor.
#[tokio::test]
async fn the_deepest_ranked_run_leads_and_then_the_quickest() {
    let app = App::new().await;
    let mut times = Vec::new();
    for (name, idle_ticks) in [("ada", 600), ("bob", 0)] {
        let player = app.player(name).await;
        player.start("one", "daily", "ranked").await.ok();
        let game = player.play_floor(idle_ticks).await;
        player.send_floor(&upload("one", &game)).await.ok();
        times.push((game.tape().ticks(), name.to_owned()));
    }
    times.sort();
    let (cleo, dan) = (app.player("cleo").await, app.player("dan").await);
    cleo.start("one", "daily", "ranked").await.ok();
    cleo.clear_floor("one").await;
    cleo.clear_floor("one").await;
    // Neither a worse run nor one with the Vault changes anything.
    for (player, mode) in [(&cleo, "ranked"), (&dan, "normal")] {
        player.start("two", "daily", mode).await.ok();
        player.clear_floor("two").await;
    }

    let top = vec![("cleo".into(), 2), (times[0].1.clone(), 1), (times[1].1.clone(), 1)];
    assert_eq!(standings(&cleo, "daily").await, (top.clone(), Some(1)));
    assert_eq!(standings(&dan, "daily").await, (top, None));
    assert_eq!(app.get("/api/crawler/ladder?thread=daily").await["top"][1]["ticks"], times[0].0);
    for other in ["sourdough", "cellar~50", "daily&floors=11"] {
        assert_eq!(standings(&cleo, other).await, (vec![], None));
    }
}

#[tokio::test]
async fn deleting_a_player_deletes_their_vault_save_rungs_and_ghosts() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    ada.start("one", "cellar", "ranked").await.ok();
    ada.clear_floor("one").await;
    let kept = || app.stored().into_keys().filter(|key| key.starts_with("gb:crawler:")).count();
    assert_eq!(kept(), 3);
    ada.post("/api/me/delete", json!({})).await.ok();
    assert_eq!(kept(), 0);
}

#[tokio::test]
async fn a_player_stands_on_a_hundred_ladders_and_leaves_the_oldest() {
    let app = App::new().await;
    let ada = app.player("ada").await;
    for nth in 0..=100 {
        let run_id = format!("run{nth}");
        ada.start(&run_id, &format!("cellar~{nth}"), "ranked").await.ok();
        ada.clear_floor(&run_id).await;
    }
    assert_eq!(standings(&ada, "cellar~0").await, (vec![], None));
    assert_eq!(standings(&ada, "cellar~1").await.1, Some(1));
    assert_eq!(app.stored().into_keys().filter(|key| key.contains(":ghost:")).count(), 100);
}
