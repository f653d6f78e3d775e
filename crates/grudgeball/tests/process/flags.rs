//! Flags, variables, and what a failed start says.

use std::fs;
use std::process::Command;

use grudgeball_testkit::RedisServer;
use serde_json::json;

use crate::support::{Server, Visit, eventually, launch, launch_demo};

#[test]
fn a_variable_stands_for_its_flag_and_the_flag_wins() {
    let demo = launch().variable("DEMO", "1");
    let board =
        demo.flags(&["--clock-start", "2027-03-01T23:30:00-02:00"]).start().visitor().board();
    assert_eq!((&board["demo"], &board["day"]), (&json!(true), &json!("2027-03-02")));

    let board = launch().variable("DEMO", "0").start().visitor().board();
    assert_eq!((&board["demo"], &board["day"]), (&json!(false), &json!("2026-12-25")));
}

#[test]
fn help_and_version_need_no_store() {
    let say = |words: &[&str]| {
        let output = Command::new(env!("CARGO_BIN_EXE_grudgeball")).args(words).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!(say(&["--version"]), format!("grudgeball {}\n", env!("CARGO_PKG_VERSION")));
    let help = say(&["--help"]);
    assert!(help.starts_with("A daily marble gauntlet") && help.contains("serve --demo"), "{help}");

    let manual = include_str!("../../../../docs/hosting.md");
    let serve = say(&["serve", "--help"]);
    let flags = serve.lines().filter_map(|line| line.trim_start().strip_prefix("--"));
    let flags: Vec<_> = flags.filter_map(|line| line.split(' ').next()).collect();
    let listed = manual.lines().filter_map(|line| line.strip_prefix("| `--"));
    assert_eq!(flags, listed.filter_map(|line| line.split([' ', '`']).next()).collect::<Vec<_>>());
}

#[test]
fn the_demo_never_replaces_a_real_board() {
    let launch = launch();
    let real = launch.start().visitor().board();
    assert_eq!(launch.flags(&["--demo"]).start().visitor().board(), real);
}

#[test]
fn a_failed_start_says_what_to_change() {
    let running = launch();
    let server = running.start();
    let file = running.data_dir().join("mod-token");
    let cases = [
        (launch().flags(&["--listen", server.address()]), "--listen"),
        (launch().flags(&["--listen", "8080"]), "--listen 127.0.0.1:"),
        (launch().flags(&["--clock-start", "tomorrow"]), "such as 2026-"),
        (launch().flags(&["--data-dir", file.to_str().unwrap()]), "--data-dir"),
        (launch().flags(&["--redis-url", "not a url"]), "redis://"),
        (launch().variable("DEMO", "perhaps"), "to 1 or 0"),
        (launch().flags(&["--log", "a=b=c"]), "grudgeball=debug"),
        (launch().variable("MOD_TOKEN", "two words"), "no spaces"),
        (running.clone(), "in use by another process"),
    ];
    for (launch, advice) in cases {
        let error = launch.error();
        assert!(error.contains(advice), "no `{advice}` in: {error}");
    }
}

#[test]
fn an_absent_redis_is_reported_without_its_password() {
    let mut redis = RedisServer::start();
    let url = redis.url().replace("://", "://:swordfish@");
    redis.kill();
    let error = launch().variable("REDIS_URL", &url).error();
    assert!(
        error.contains("Check that Redis is running") && !error.contains("swordfish"),
        "{error}"
    );
}

fn moderates(server: &Server, token: &str) -> bool {
    let moderator = server.visitor().with("authorization", &format!("Bearer {token}"));
    moderator.get("/api/mod/shadow").status() == 200
}

#[test]
fn the_server_makes_a_private_mod_token_unless_it_is_given_one() {
    let launch = launch();
    let path = launch.data_dir().join("mod-token");
    let server = launch.start();
    let token = fs::read_to_string(&path).unwrap().trim().to_owned();
    assert!(server.output().contains(path.to_str().unwrap()) && !server.output().contains(&token));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
    drop(server);

    assert!(moderates(&launch.start(), &token));
    let server = launch.variable("MOD_TOKEN", "the-operators-own-token").start();
    assert!(moderates(&server, "the-operators-own-token") && !moderates(&server, &token));
}

#[test]
fn the_jobs_run_at_midnight_with_no_request() {
    let server = launch_demo().variable("CLOCK_START", "2026-12-25T23:59:59Z").start();
    eventually("the jobs", || server.output().contains("the hourly jobs ran").then_some(()));
    assert_eq!(server.visitor().board()["day"], "2026-12-26");
}

#[test]
fn only_a_trusted_proxy_makes_the_cookie_secure() {
    let is_secure = |server: &Server, scheme| {
        let visitor = server.visitor().with("x-forwarded-proto", scheme);
        visitor.post("/api/session", json!({})).header("set-cookie").contains("; Secure")
    };
    let trusting = launch().flags(&["--trust-proxy"]).start();
    assert!(is_secure(&trusting, "https"));
    assert!(!is_secure(&trusting, "http"));
    assert!(!is_secure(&launch().start(), "https"));
}
