//! The digest as a page, a feed and a webhook. The demo has a yesterday to tell of.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use grudgeball_testkit::RedisServer;
use serde_json::{Value, json};

use crate::support::{
    Launch, PATIENCE, Player, Server, Visit, eventually, launch, launch_demo, spend_marbles,
};

const SECRET: &str = "a-secret-of-the-webhook";

/// Stands in for Discord or Slack.
struct Service(TcpListener);

/// A request that has yet to be answered.
struct Post {
    body: Value,
    stream: TcpStream,
}

impl Service {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self(listener)
    }

    fn launch(&self) -> Launch {
        let url = format!("http://{}/api/webhooks/1/{SECRET}", self.0.local_addr().unwrap());
        launch_demo().variable("WEBHOOK_URL", &url).variable("LOG", "debug")
    }

    fn accept(&self) -> TcpStream {
        let (stream, _) = eventually("a post", || self.0.accept().ok());
        stream.set_nonblocking(false).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn next(&self) -> Post {
        let stream = self.accept();
        let mut reader = BufReader::new(&stream);
        let head = (&mut reader).lines().map(|it| it.unwrap().to_lowercase());
        let head = Vec::from_iter(head.take_while(|line| !line.is_empty()));
        assert!(head.contains(&"content-type: application/json".to_owned()), "{head:?}");
        let length = head.iter().find_map(|it| it.strip_prefix("content-length: ")?.parse().ok());
        Post { body: serde_json::from_reader(reader.take(length.unwrap())).unwrap(), stream }
    }
}

impl Post {
    fn answer(mut self, head: &str) -> Value {
        write!(self.stream, "HTTP/1.1 {head}\r\ncontent-length: 0\r\n\r\n").unwrap();
        self.body
    }
}

fn wait_for_log(servers: &[Server], words: &str) {
    eventually(words, || servers.iter().any(|it| it.output().contains(words)).then_some(()));
    assert!(servers.iter().all(|server| !server.output().contains(SECRET)));
}

#[test]
fn two_servers_post_it_once_and_wait_out_a_limit() {
    let (service, redis) = (Service::start(), RedisServer::start());
    let launch = service.launch().variable("REDIS_URL", &redis.url());
    let servers = [launch.start(), launch.start()];
    let limited = service.next().answer("429 Too Many Requests\r\nretry-after: 0.3");
    let posted = service.next().answer("204 No Content");
    assert_eq!(posted, limited);
    assert!(posted["content"].as_str().unwrap().contains("“Greg's Regret”"), "{posted}");
    assert_eq!(posted["allowed_mentions"], json!({ "parse": [] }));
    wait_for_log(&servers, "the digest is posted");
    let player = servers[1].player();
    player.release("a").ok();
    Player::watch_the_fall();
    player.finish("a").ok();
    drop(servers);

    // The next post is the next day's.
    let _server = launch.variable("CLOCK_START", "2026-12-26T00:00:00Z").start();
    let text = service.next().answer("200 OK")["text"].take();
    assert!(text.as_str().unwrap().contains("(2026-12-25)"), "{text}");
}

#[test]
fn a_webhook_that_hangs_or_refuses_costs_the_game_nothing() {
    let service = Service::start();
    let server = [service.launch().start()];
    let hanging = service.next();
    server[0].player().release("a").ok();
    drop(hanging);
    wait_for_log(&server, "the webhook gave no answer");

    let server = [service.launch().start()];
    service.next().answer("404 Not Found");
    wait_for_log(&server, "the webhook refused the digest");
}

#[test]
fn an_https_webhook_begins_with_a_handshake_and_is_tried_again_if_that_fails() {
    const HANDSHAKE: u8 = 22;
    let service = Service::start();
    let url = format!("https://{}/{SECRET}", service.0.local_addr().unwrap());
    let server = [service.launch().variable("WEBHOOK_URL", &url).start()];
    let mut stream = service.accept();
    let mut record = [0];
    stream.read_exact(&mut record).unwrap();
    assert_eq!(record, [HANDSHAKE]);
    stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
    wait_for_log(&server, "the webhook will be tried again");
}

#[test]
fn a_bad_address_stops_the_start_and_is_not_repeated() {
    let error = launch().variable("WEBHOOK_URL", &format!("discord.test/{SECRET}")).error();
    assert!(error.contains("GRUDGEBALL_WEBHOOK_URL must be") && !error.contains(SECRET), "{error}");
}

#[test]
fn the_page_and_the_feed_show_a_name_as_text() {
    let launch = launch();
    let server = launch.start();
    let ada = server.player();
    ada.post("/api/session", json!({ "name": "<b>Ada & Co" })).ok();
    spend_marbles(&[ada]);
    drop(server);

    let server = launch.variable("CLOCK_START", "2026-12-26T08:00:00Z").start();
    for path in ["/digest", "/digest.atom"] {
        let body = String::from_utf8(server.visitor().get(path).bytes().to_vec()).unwrap();
        assert!(body.contains("&lt;b&gt;Ada &amp; Co, on floor 1"), "{body}");
    }
}
