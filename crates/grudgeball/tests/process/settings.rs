//! The host's settings, at the doors that only the binary has.

use serde_json::{Value, json};

use crate::support::{Player, Server, Visit, launch_demo};

const PAGES: [&str; 7] =
    ["/", "/index.html", "/game", "/crawler.html", "/catacombs", "/digest", "/absent"];

/// A server on its demo day, and a player who joined it before these settings were made.
fn start_with(settings: Value) -> (Server, Player) {
    let server = launch_demo().variable("MOD_TOKEN", "a-token").start();
    let player = server.player();
    server
        .visitor()
        .with("authorization", "Bearer a-token")
        .post("/api/mod/settings", settings)
        .ok();
    (server, player)
}

fn browser(server: &Server) -> Player {
    server.visitor().with("accept", "text/html")
}

fn text(player: &Player, path: &str) -> String {
    String::from_utf8_lossy(player.get(path).bytes()).into_owned()
}

#[test]
fn a_stranger_is_asked_for_the_code_on_every_page() {
    let (server, ada) = start_with(json!({ "invitation": "open-sesame" }));
    for path in PAGES {
        assert!(text(&browser(&server), path).contains("Invitation code"), "{path}");
        assert!(!text(&ada, path).contains("Invitation code"), "{path}");
    }
    for path in ["/preview.png", "/digest.atom", "/catacombs/socket", "/api/live", "/metrics"] {
        assert_eq!(server.visitor().get(path).refusal(), "403 NOT_INVITED", "{path}");
    }
    for path in ["/mod", "/invitation.js", "/moderation_bg.wasm", "/digest.atom?invite=open-sesame"]
    {
        assert_eq!(server.visitor().get(path).status(), 200, "{path}");
    }
    assert_eq!(ada.get("/preview.png").header("cache-control"), "private, no-cache");
}

#[test]
fn a_game_that_is_off_has_no_page_and_no_link() {
    let (server, _) = start_with(json!({ "games": { "catacombs": false } }));
    assert_eq!(server.visitor().get("/catacombs/socket").refusal(), "404 GAME_OFF");
    assert_eq!(browser(&server).get("/catacombs").status(), 404);
    let page = text(&browser(&server), "/catacombs.html");
    assert!(page.contains(r#"href="/crawler""#) && !page.contains(r#"href="/catacombs""#));
    assert_eq!(browser(&server).get("/crawler").status(), 200);
}
