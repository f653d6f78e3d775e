//! The embedded client.

use std::io::read_to_string;

use flate2::read::GzDecoder;

use crate::support::{Visit, launch};

#[test]
fn pages_and_wasm_come_with_their_types_and_a_policy() {
    let server = launch().start();
    let browser = server.visitor();
    for (path, file) in [("/", "/index.html"), ("/game", "/game.html")] {
        let page = browser.get(path);
        assert_eq!(page.header("content-type"), "text/html; charset=utf-8", "{path}");
        assert_eq!(page.header("x-content-type-options"), "nosniff");
        let policy = page.header("content-security-policy");
        assert!(policy.contains("; script-src 'self' 'wasm-unsafe-eval';"), "{policy}");
        assert_eq!(page.bytes(), browser.get(file).bytes());
    }
    let wasm = browser.get("/game_bg.wasm");
    assert_eq!(wasm.header("content-type"), "application/wasm");
    assert!(wasm.bytes().starts_with(b"\0asm"));

    assert_eq!(browser.get("/absent.js").status(), 404);
    assert_eq!(browser.get("/api/absent").status(), 404);
    assert_eq!(browser.get("/api/absent").header("content-type"), "application/json");
}

#[test]
fn a_file_is_compressed_for_whoever_accepts_that() {
    let server = launch().start();
    let get = |codings| server.visitor().with("accept-encoding", codings).get("/game_glue.js");
    let (plain, packed) = (get("gzip;q=0, identity"), get("br;q=0, gzip"));
    assert_eq!((plain.header("content-encoding"), packed.header("content-encoding")), ("", "gzip"));
    assert_eq!(packed.header("vary"), "accept-encoding");
    assert_eq!(read_to_string(GzDecoder::new(packed.bytes())).unwrap().as_bytes(), plain.bytes());
}

#[test]
fn a_file_that_the_browser_holds_is_not_sent_again() {
    let server = launch().start();
    let browser = server.visitor().with("if-none-match", server.visitor().get("/").header("etag"));
    assert_eq!((browser.get("/").status(), browser.get("/").bytes()), (304, &[][..]));
    assert_eq!(browser.get("/game").status(), 200);
}
