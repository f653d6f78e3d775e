use serde_json::Value;

use crate::support::{Visit, eventually, launch, spend_marbles};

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
fn metrics_count_each_drop_and_planting_once_and_say_when_the_jobs_ran() {
    let launch = launch().variable("MOD_TOKEN", "secret");
    let server = launch.variable("CLOCK_START", "2026-12-25T12:59:58Z").start();
    let ada = server.player();
    spend_marbles(std::slice::from_ref(&ada));
    ada.finish("a").ok();
    ada.post("/api/place", ada.legal_coins().remove(0)).ok();

    let figure = |name: &str| {
        let scrape = server.visitor().with("authorization", "Bearer secret").get("/metrics");
        let mut lines = str::from_utf8(scrape.bytes()).unwrap().lines();
        let figure = lines.find_map(|it| it.strip_prefix("grudgeball_")?.strip_prefix(name));
        figure.expect(name).trim().parse::<i64>().unwrap()
    };
    assert_eq!([figure("drops_total"), figure("plantings_total")], [3, 1]);
    assert_eq!(figure("store_failures_total"), 0);
    assert!(figure(r#"store_seconds_count{call="commit"}"#) >= 8);
    let one_o_clock_s = 1_798_203_600;
    let ran_s =
        eventually("the jobs", || Some(figure("jobs_last_run_seconds")).filter(|&it| it > 0));
    assert!((one_o_clock_s..one_o_clock_s + 3_600).contains(&ran_s), "{ran_s}");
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
