//! What a shared link shows.

use serde_json::json;

use crate::support::{Player, Visit, command, launch, launch_demo};

fn picture_address(visitor: &Player) -> Option<String> {
    let page = String::from_utf8(visitor.get("/").bytes().to_vec()).unwrap();
    let (_, rest) = page.split_once(r#"property="og:image" content=""#)?;
    Some(rest.split_once("?v=")?.0.to_owned())
}

#[test]
fn the_picture_is_a_png_that_follows_the_board() {
    let server = launch_demo().variable("MOD_TOKEN", "a-token").start();
    let visitor = server.visitor();
    assert_eq!(picture_address(&visitor), Some(format!("{}/preview.png", server.url)));
    let first = visitor.get("/preview.png?v=any");
    assert_eq!(first.header("content-type"), "image/png");
    let picture = resvg::tiny_skia::Pixmap::decode_png(first.bytes()).unwrap();
    assert_eq!((picture.width(), picture.height()), (1200, 630));
    // Text whose font is not found is left out, with no error.
    let is_lit = |x| picture.pixel(x, 130).unwrap().red() > 200;
    assert!((50..450).any(is_lit), "the title is missing");
    assert!(visitor.get("/preview.png").bytes() == first.bytes());

    let moderator = visitor.with("authorization", "Bearer a-token");
    moderator.post("/api/mod/purge", json!({"target": "Greg's Regret"})).ok();
    assert!(visitor.get("/preview.png").bytes() != first.bytes());
}

#[test]
fn a_host_header_is_repeated_only_if_plain_and_only_to_its_sender() {
    let server = launch().flags(&["--trust-proxy"]).start();
    let proxied = server.visitor().with("x-forwarded-proto", "https");
    let plain = proxied.with("host", "marbles.example:8443");
    assert_eq!(picture_address(&plain).unwrap(), "https://marbles.example:8443/preview.png");
    assert_eq!(plain.get("/").header("cache-control"), "private, no-cache");
    for host in ["a.example'onload='x", "a.example&quot;", "me@a.example", &"a".repeat(260)] {
        let odd = proxied.with("host", host);
        assert_eq!((odd.get("/").status(), picture_address(&odd)), (200, None), "{host}");
    }
}

#[test]
fn the_public_address_outranks_the_host_header() {
    let server = launch().flags(&["--public-url", "https://marbles.example/"]).start();
    let visitor = server.visitor().with("host", "other.example");
    assert_eq!(picture_address(&visitor).unwrap(), "https://marbles.example/preview.png");
    for url in ["marbles.example", "https://marbles.example/game", "https://\"><b>"] {
        let error = command(&["serve", "--public-url", url]).unwrap_err();
        assert!(error.contains("a scheme and a host with no path"), "{error}");
    }
}

#[test]
fn a_shared_run_has_a_picture_of_its_own() {
    let server = launch_demo().start();
    let visitor = server.visitor();
    let run = format!("2026-12-25.{}.4.3.90l", visitor.board()["revision"]);
    let page = String::from_utf8(visitor.get(&format!("/?run={run}")).bytes().to_vec()).unwrap();
    assert!(page.contains(&format!("/preview.png?run={run}\"")), "{page}");

    let picture = visitor.get(&format!("/preview.png?run={run}"));
    assert_eq!(picture.header("content-type"), "image/png");
    assert_ne!(picture.bytes(), visitor.get("/preview.png").bytes());
    assert_eq!(visitor.get("/preview.png?run=2026-12-25.7.4.3").refusal(), "404 UNKNOWN_BOARD");
}
