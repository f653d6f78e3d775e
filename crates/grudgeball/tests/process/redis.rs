//! A Redis that speaks TLS, fails over, comes back empty, takes no writes, or is backed up while it is written to.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use grudgeball_testkit::RedisServer;
use serde_json::json;

use crate::support::{Launch, Player, Visit, command, eventually, launch};

fn on(redis: &RedisServer) -> Launch {
    launch().variable("REDIS_URL", &redis.url())
}

/// Redis restarts empty under a running game, Ada signs up, and the game restarts after
/// `meanwhile`. Gives whether she is still signed in, and whether the host key is the same.
fn after_an_empty_restart(meanwhile: impl Fn(&RedisServer)) -> (bool, bool) {
    let mut redis = RedisServer::start_with(&["--appendonly", "no"]);
    let launch = on(&redis);
    let server = launch.start();
    let host_key =
        |redis: &RedisServer| redis.command(&["--no-raw", "GET", "gb:catacombs:host-key"]);
    let first_key = host_key(&redis);

    redis.restart();
    let visitor = server.visitor();
    eventually("Redis", || (visitor.get("/api/placement").status() == 200).then_some(()));
    let ada = server.player();
    assert!(server.output().contains("the store came back empty"));
    let report = visitor.get("/readyz");
    assert_eq!(report.refusal(), "503 UNAVAILABLE");
    assert!(String::from_utf8_lossy(report.bytes()).contains("came back empty"));
    visitor.get("/readyz").ok();
    drop(server);

    meanwhile(&redis);
    let server = launch.start();
    (!ada.at(&server).me().is_null(), host_key(&redis) == first_key)
}

#[test]
fn a_redis_that_comes_back_empty_is_reported_and_what_follows_lasts() {
    assert_eq!(after_an_empty_restart(|_| ()), (true, true));
}

#[test]
fn tls_works_with_a_certificate_that_is_trusted_and_no_other() {
    let redis = RedisServer::start();
    let (url, certificate) = redis.add_tls();
    let trusting = |url: &str, file: &Path| {
        launch().variable("REDIS_URL", url).system_variable("SSL_CERT_FILE", file.to_str().unwrap())
    };
    for refused in [
        launch().variable("REDIS_URL", &url),
        trusting(&url.replace("127.0.0.1", "localhost"), &certificate),
        trusting(&url, &certificate.with_file_name("missing.pem")),
    ] {
        let error = refused.error();
        assert!(
            error.contains("Redis cannot be trusted") && error.contains("SSL_CERT_FILE"),
            "{error}"
        );
    }
    assert_eq!(redis.command(&["DBSIZE"]), "0");

    let server = trusting(&url, &certificate).start();
    let id = server.player().me()["playerId"].clone();
    assert_eq!(redis.command(&["EXISTS", &format!("gb:player:{}", id.as_str().unwrap())]), "1");
}

#[test]
fn a_failover_heals_with_no_restart() {
    let (mut old, mut new) = (RedisServer::start(), RedisServer::start());
    let server = on(&old).start();
    let ada = server.player();
    let port = old.url().rsplit(':').next().unwrap().to_owned();
    old.command(&["CONFIG", "SET", "repl-diskless-sync-delay", "0"]);
    new.command(&["REPLICAOF", "127.0.0.1", &port]);
    let is_copied = || new.command(&["INFO", "replication"]).contains("master_link_status:up");
    eventually("the replica", || is_copied().then_some(()));
    new.command(&["REPLICAOF", "NO", "ONE"]);
    old.fail_over_to(&mut new);

    eventually("a write", || (server.visitor().get("/readyz").status() == 200).then_some(()));
    ada.release("first").ok();
    assert_eq!(new.command(&["ZCARD", "gb:open-runs"]), "1");
}

#[test]
fn secrets_that_were_not_put_back_are_noticed() {
    let lose =
        |redis: &RedisServer| drop(redis.command(&["DEL", "gb:secrets", "gb:catacombs:host-key"]));
    assert_eq!(after_an_empty_restart(lose), (false, false));
}

#[cfg(unix)]
#[test]
fn a_server_takes_up_the_secrets_of_one_that_found_redis_empty_first() {
    let redis = RedisServer::start();
    let first = on(&redis).start();
    first.signal(rustix::process::Signal::STOP);
    redis.command(&["FLUSHALL"]);
    let second = on(&redis).start();
    first.signal(rustix::process::Signal::CONT);
    eventually("the report", || first.output().contains("came back empty").then_some(()));
    assert!(!first.player().at(&second).me().is_null());
}

#[test]
fn a_redis_user_that_cannot_write_is_not_ready() {
    let redis = RedisServer::start();
    drop(on(&redis).start());
    redis.command(&["ACL", "SETUSER", "reader", "on", ">secret", "~gb:*", "+@all", "-@write"]);
    let url = redis.url().replace("://", "://reader:secret@");
    let server = launch().variable("REDIS_URL", &url).start();
    assert_eq!(server.visitor().get("/readyz").refusal(), "503 UNAVAILABLE");

    redis.command(&["ACL", "SETUSER", "reader", "+@write"]);
    server.visitor().get("/readyz").ok();
}

/// Counts the players, the keys of their names, the rows of today's streaks and the open runs.
/// Each sign-up and each drop writes two of those in one transaction.
fn mismatches(redis: &RedisServer) -> Vec<&'static str> {
    let lines =
        |words: &[&str]| BTreeSet::from_iter(redis.command(words).lines().map(str::to_owned));
    let players = lines(&["KEYS", "gb:player:*"]);
    let key = |id: String| format!("gb:player:{id}");
    let open_runs = lines(&["ZRANGE", "gb:open-runs", "0", "-1"]);
    let mut streaks = lines(&["ZRANGE", "gb:2026-12-25:streak", "0", "-1"]);
    // This member keeps an empty ladder in being.
    streaks.remove("~");
    let checks = [
        (lines(&["KEYS", "gb:name:*"]).len() == players.len(), "names and players differ"),
        (streaks == open_runs, "streaks and open runs differ"),
        (streaks.into_iter().all(|id| players.contains(&key(id))), "a row has no player"),
    ];
    checks.into_iter().filter_map(|(holds, finding)| (!holds).then_some(finding)).collect()
}

#[test]
fn a_backup_taken_under_load_is_of_one_instant() {
    let redis = RedisServer::start_with(&["--appendonly", "no"]);
    // Enough keys that many players come while they are read.
    redis.command(&[
        "EVAL",
        "for n = 1, 20000 do redis.call('SET', 'gb:filler:' .. n, n) end",
        "0",
    ]);
    let launch = on(&redis).variable("MOD_TOKEN", "secret").flags(&["--no-rate-limit"]);
    let server = launch.start();
    let join = |visitor: &Player| {
        let cookie = visitor.post("/api/session", json!({})).header("set-cookie").to_owned();
        visitor.with("cookie", cookie.split(';').next().unwrap()).release("a").ok();
    };
    join(&server.visitor());

    let is_done = AtomicBool::new(false);
    let backup = thread::scope(|scope| {
        for visitor in [server.visitor(), server.visitor()] {
            let is_done = &is_done;
            scope.spawn(move || {
                while !is_done.load(Ordering::Relaxed) {
                    join(&visitor);
                }
            });
        }
        let backup = server.visitor().with("authorization", "Bearer secret").get("/api/mod/backup");
        is_done.store(true, Ordering::Relaxed);
        backup
    });
    let file = launch.data_dir().with_file_name("game.backup");
    fs::write(&file, backup.bytes()).unwrap();
    let copy = RedisServer::start_with(&["--appendonly", "no"]);
    command(&["restore", file.to_str().unwrap(), "--redis-url", &copy.url()]).unwrap();
    assert_eq!(mismatches(&copy), [""; 0]);

    // The planted fault: a player whom the backup read too early.
    let id = copy.command(&["ZRANGE", "gb:open-runs", "0", "0"]);
    copy.command(&["DEL", &format!("gb:player:{id}")]);
    copy.command(&["ZREM", "gb:open-runs", &id]);
    assert_eq!(mismatches(&copy).len(), 3);
}
