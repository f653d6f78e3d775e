//! The embedded client.

use std::io::read_to_string;

use flate2::read::GzDecoder;
use ureq::Agent;

use crate::support::{Server, Visit, launch};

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
}

#[test]
fn styles_have_the_prefixes_that_safari_needs() {
    let server = launch().start();
    for sheet in ["/game.css", "/crawler.css", "/catacombs.css", "/mod.css"] {
        let answer = server.visitor().get(sheet);
        let css = str::from_utf8(answer.bytes()).unwrap();
        assert!(css.contains("-webkit-user-select:"), "{sheet}");
    }
}

#[test]
fn a_file_is_compressed_for_whoever_accepts_that() {
    let server = launch().start();
    let get = |codings| server.visitor().with("accept-encoding", codings).get("/game_glue.js");
    let plain = get("gzip;q=0, identity");
    let packed = get("br;q=0, gzip");
    assert_eq!((plain.header("content-encoding"), packed.header("content-encoding")), ("", "gzip"));
    assert_eq!(get("gzip;q=nonsense").bytes(), plain.bytes());
    assert_eq!(packed.header("content-type"), "text/javascript; charset=utf-8");
    assert_eq!(packed.header("vary"), "accept-encoding");
    assert_eq!(read_to_string(GzDecoder::new(packed.bytes())).unwrap().as_bytes(), plain.bytes());
}

#[test]
fn a_file_that_the_browser_holds_is_not_sent_again() {
    let server = launch().start();
    let browser = server.visitor().with("if-none-match", server.visitor().get("/").header("etag"));
    assert_eq!((browser.get("/").status(), browser.get("/").bytes()), (304, &[][..]));
    let other = browser.get("/game");
    assert_eq!(other.status(), 200);
    let browser = server.visitor().with("if-none-match", other.header("etag"));
    assert_eq!(browser.get("/game").status(), 304);
}

/// The limits put a router of their own around the API.
fn with_and_without_limits() -> [Server; 2] {
    [launch().start(), launch().flags(&["--no-rate-limit"]).start()]
}

#[test]
fn a_slash_after_a_page_leads_to_the_page_with_its_query() {
    for server in with_and_without_limits() {
        let config = Agent::config_builder().proxy(None).max_redirects(0);
        let browser = Agent::from(config.build());
        for page in ["/crawler", "/catacombs", "/mod", "/game"] {
            for query in ["", "?thread=a%20b&comments=50"] {
                let answer = browser.get(format!("{}{page}/{query}", server.url)).call().unwrap();
                assert_eq!(answer.status(), 308);
                assert_eq!(answer.headers()["location"], format!("{page}{query}"));
            }
            assert_eq!(server.visitor().get(&format!("{page}/")).status(), 200);
        }
    }
}

#[test]
fn an_unknown_address_gets_a_page_that_leads_home_unless_it_is_the_apis() {
    for server in with_and_without_limits() {
        let browser = server.visitor();
        for path in ["/absent", "/absent.js", "/game.js.gz", "/crawler/deeper/still", "/apiary"] {
            let page = browser.get(path);
            assert_eq!(page.status(), 404, "{path}");
            assert_eq!(page.header("content-type"), "text/html; charset=utf-8");
            assert!(page.header("content-security-policy").starts_with("default-src 'self';"));
            assert!(String::from_utf8_lossy(page.bytes()).contains(r#"href="/""#));
        }
        for path in ["/api/", "/api/absent", "/internal/absent"] {
            assert_eq!(browser.get(path).refusal(), "404 NOT_FOUND", "{path}");
        }
    }
}
