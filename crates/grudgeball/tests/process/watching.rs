use serde_json::Value;

use crate::support::{Visit, eventually, launch};

#[test]
fn metrics_count_answers_and_need_the_token() {
    let server = launch().variable("MOD_TOKEN", "secret").start();
    let visitor = server.visitor();
    visitor.board();
    visitor.get("/api/made-up");
    assert_eq!(visitor.get("/metrics").refusal(), "403 FORBIDDEN");

    let scrape = visitor.with("authorization", "Bearer secret").get("/metrics");
    let scrape = str::from_utf8(scrape.bytes()).unwrap();
    for line in [
        r#"grudgeball_requests_total{route="/api/board",status="200"} 1"#,
        r#"grudgeball_requests_total{route="/api/",status="404"} 1"#,
        r#"grudgeball_request_seconds_count{route="/api/board"} 1"#,
        "grudgeball_connections 1",
    ] {
        assert!(scrape.lines().any(|it| it == line), "no {line} in {scrape}");
    }
}

#[test]
fn logs_are_json_on_request() {
    let server = launch().flags(&["--log-json", "--log", "grudgeball=debug"]).start();
    server.visitor().board();
    let line = eventually("the request's line", || {
        let output = server.output();
        let mut lines = output.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        lines.find(|line| line["path"] == "/api/board")
    });
    assert_eq!((&line["level"], &line["status"]), (&"DEBUG".into(), &200.into()));
}
