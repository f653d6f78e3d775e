//! Limits of rate and size.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::support::{Answer, Player, Visit, launch};

/// How many requests pass before one is limited. The allowance refills, so a slow run passes more.
fn passed_before_limit(most: usize, request: impl Fn(usize) -> Answer) -> usize {
    let mut answers = (0..most).map(request).enumerate();
    let (passed, refused) = answers.find(|(_, answer)| answer.status() != 200).expect("no limit");
    assert_eq!(refused.refusal(), "429 RATE_LIMITED");
    assert!((1..=31).contains(&refused.header("retry-after").parse::<u32>().unwrap()));
    passed
}

fn sign_up(visitor: &Player) -> Answer {
    visitor.post("/api/session", json!({}))
}

#[test]
fn a_flood_is_refused_and_the_pages_and_health_still_answer() {
    let server = launch().start();
    let visitor = server.visitor();
    // Spaces make each request dear, so that a slow machine too outruns the refill.
    let player = server.player().with("content-type", "application/json");
    let body = "{}".to_owned() + &" ".repeat(60 * 1024);
    assert!(passed_before_limit(20_000, |_| player.send("POST", "/api/me/delete", &body)) >= 200);
    for path in ["/healthz", "/"].repeat(50) {
        assert_eq!(visitor.get(path).status(), 200);
    }
}

#[test]
fn a_school_signs_up_and_those_inside_play_on_past_the_limit() {
    let server = launch().start();
    let early = server.player();
    // Neither a made-up cookie nor a made-up address earns a new allowance.
    let visitor = server.visitor().with("cookie", "grudgeball=made-up");
    let from = |host| visitor.with("x-forwarded-for", &format!("192.0.2.{host}"));
    assert!(passed_before_limit(1_000, |nth| sign_up(&from(nth % 250))) >= 599);
    early.post("/api/session", json!({"name": "Ada"})).ok();
    early.release("a").ok();
}

#[test]
fn behind_a_proxy_each_client_has_an_allowance() {
    let server = launch().variable("TRUST_PROXY", "true").start();
    let from = |chain: &str| server.visitor().with("x-forwarded-for", chain);
    let forged = |nth| format!("198.51.100.{}, 192.0.2.1", nth % 250);
    passed_before_limit(1_000, |nth| sign_up(&from(&forged(nth))));
    sign_up(&from("192.0.2.2")).ok();
}

#[test]
fn a_load_test_can_turn_the_limits_off() {
    let server = launch().flags(&["--no-rate-limit"]).start();
    let visitor = server.visitor();
    for _ in 0..700 {
        sign_up(&visitor).ok();
    }
}

#[test]
fn a_body_may_have_64_kib() {
    let server = launch().start();
    let visitor = server.visitor().with("content-type", "application/json");
    let send = |size_bytes: usize| {
        visitor.send("POST", "/api/session", &("{}".to_owned() + &" ".repeat(size_bytes - 2)))
    };
    send(64 * 1024).ok();
    assert_eq!(send(64 * 1024 + 1).refusal(), "413 TOO_LARGE");
}

/// The server may hang up before a large request is all written, so this reads whatever came.
fn answer_to(request: &str) -> String {
    let server = launch().start();
    let mut stream = TcpStream::connect(server.address()).unwrap();
    let mut answer = Vec::new();
    let _ = stream.write_all(request.as_bytes());
    let _ = stream.read_to_end(&mut answer);
    String::from_utf8(answer).unwrap()
}

#[test]
fn a_large_body_is_refused_without_waiting_for_the_rest() {
    let start = " ".repeat(200_000);
    let answer = answer_to(&format!(
        "POST /api/session HTTP/1.1\r\nconnection: close\r\ncontent-type: application/json\r\n\
         content-length: 1000000000\r\n\r\n{start}"
    ));
    assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("TOO_LARGE"), "{answer}");
}

#[test]
fn a_large_head_is_refused() {
    for (bytes, status) in [(65_000, 200), (66_000, 431), (200_000, 431)] {
        let padding = "a".repeat(bytes);
        let answer = answer_to(&format!(
            "GET /healthz HTTP/1.1\r\nconnection: close\r\nx: {padding}\r\n\r\n"
        ));
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{bytes}: {answer}");
    }
}
