//! `board_live` between processes.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::Duration;

use grudgeball_testkit::RedisServer;
use serde_json::Value;

use crate::support::{Player, Server, Visit, launch_demo};

/// The data of each event. In HTTP/1.0 the body comes with no chunk lengths in it.
fn listen(server: &Server) -> impl Iterator<Item = Value> {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(b"GET /api/live HTTP/1.0\r\n\r\n").unwrap();
    // An idle stream is kept alive for ever, so a missing event has to run out of lines.
    let lines = BufReader::new(stream).lines().take(30).map(Result::unwrap);
    lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok())
}

#[test]
fn a_landing_on_either_server_of_one_redis_reaches_the_others_listeners() {
    let redis = RedisServer::start();
    let servers = [(); 2].map(|()| launch_demo().flags(&["--redis-url", &redis.url()]).start());
    for (playing, listening, kills) in [(0, 1, 313), (1, 0, 314)] {
        let mut events = listen(&servers[listening]);
        assert_eq!(events.next().unwrap()["landings"].as_array().unwrap().len(), 0);

        let player = servers[playing].player();
        player.release("a").ok();
        Player::watch_the_fall();
        player.finish("a").ok();

        let event = events.next().unwrap();
        assert_eq!(event["landings"][0]["outcome"], "killed");
        let objects = event["objects"].as_array().unwrap();
        let regret = objects.iter().find(|object| object["name"] == "Greg's Regret").unwrap();
        assert_eq!(regret["kills"], kills);
    }
}
