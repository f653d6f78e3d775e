//! The ghost of a ladder's best run.

use grudgeball_core::crawler::Trail;
use grudgeball_core::crawler::wire::GhostAnswer;
use serde_json::json;

use crate::support::{App, Player};

async fn ghost(app: &App) -> Option<(String, Vec<Trail>)> {
    let answer: GhostAnswer = app.get("/api/crawler/ghost?thread=daily").await.parse();
    answer.ghost.map(|ghost| (ghost.name, ghost.trails))
}

async fn race(player: &Player, run_id: &str, floors: usize) -> Vec<Trail> {
    player.start(run_id, "daily", "ranked").await.ok();
    let mut trails = Vec::new();
    for _ in 0..floors {
        trails.push(player.clear_floor(run_id).await.trail().clone());
    }
    trails
}

#[tokio::test]
async fn the_ghost_is_the_best_run_and_follows_its_players_name_and_standing() {
    let app = App::new().await;
    assert_eq!(ghost(&app).await, None);
    let ada = app.player("ada").await;
    let bob = app.player("bob").await;
    let adas = Some(("ada".to_owned(), race(&ada, "one", 1).await));
    assert_eq!(ghost(&app).await, adas);

    let bobs = race(&bob, "one", 2).await;
    race(&bob, "worse", 1).await;
    bob.post("/api/session", json!({ "name": "Byron" })).await.ok();
    let bobs = Some(("Byron".to_owned(), bobs));
    for (deed, shown) in [("ban", &adas), ("unban", &bobs)] {
        app.moderate(&format!("/api/mod/{deed}"), json!({ "target": bob.id })).await.ok();
        assert_eq!(&ghost(&app).await, shown, "{deed}");
    }
    bob.post("/api/me/delete", json!({})).await.ok();
    assert_eq!(ghost(&app).await, adas);
}

#[tokio::test]
async fn a_run_that_is_not_among_the_best_three_leaves_no_ghost() {
    let app = App::new().await;
    for name in ["ada", "bob", "cleo", "dan"] {
        race(&app.player(name).await, "one", 1).await;
    }
    assert_eq!(app.stored().into_keys().filter(|key| key.contains(":ghost:")).count(), 3);
}
