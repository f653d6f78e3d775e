use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::{Request, Response};

use super::{PATIENCE, Server};

/// The least that an honest run takes, at 45 ms for each of 24 rows.
const FALL: Duration = Duration::from_millis(45 * 24);

/// An HTTP client, with or without a cookie.
#[derive(Clone)]
pub(crate) struct Player {
    agent: Agent,
    url: String,
    headers: Vec<(&'static str, String)>,
}

impl Player {
    pub(super) fn visiting(server: &Server) -> Self {
        let config = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE));
        Self { agent: config.build().into(), url: server.url.clone(), headers: Vec::new() }
    }

    pub(super) fn signed_up(&self) -> Self {
        let answer = self.post("/api/session", json!({}));
        answer.ok();
        self.with("cookie", answer.header("set-cookie").split(';').next().unwrap())
    }

    /// The same player, on connections of their own to this server.
    pub(crate) fn at(&self, server: &Server) -> Self {
        Self { headers: self.headers.clone(), ..Self::visiting(server) }
    }

    pub(crate) fn with(&self, header: &'static str, value: &str) -> Self {
        let mut player = self.clone();
        player.headers.push((header, value.to_owned()));
        player
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Answer {
        self.with("content-type", "application/json").send("POST", path, &body.to_string())
    }

    pub(crate) fn send(&self, method: &str, path: &str, body: &str) -> Answer {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let response = self.agent.run(request.body(body).unwrap()).unwrap();
        Answer(response.map(|mut body| body.with_config().read_to_vec().unwrap()))
    }

    pub(crate) fn me(&self) -> Value {
        self.get("/api/me").ok()["me"].take()
    }

    pub(crate) fn board(&self) -> Value {
        self.get("/api/board").ok()["board"].take()
    }

    /// Drops down the centre, which on the demo day ends on Greg's Regret.
    pub(crate) fn release(&self, run_id: &str) -> Answer {
        self.post("/api/drop", json!({"runId": run_id, "aimCol": 4}))
    }

    pub(crate) fn finish(&self, run_id: &str) -> Answer {
        self.post("/api/drop-result", json!({"runId": run_id, "nudges": []}))
    }

    /// Waits as long as a run must take to count.
    pub(crate) fn watch_the_fall() {
        thread::sleep(FALL);
    }

    /// The bodies of the plantings of a coin that would be accepted now.
    pub(crate) fn legal_coins(&self) -> Vec<Value> {
        let placement = self.get("/api/placement").ok();
        let body =
            |at: &Value| json!({"type": "coin", "cell": {"c": at["c"], "r": at["r"]}, "rot": 0});
        placement["legal"]["coin"].as_array().unwrap().iter().map(body).collect()
    }

    /// The objects that players have planted for tomorrow.
    pub(crate) fn planted(&self) -> Vec<Value> {
        let placement = self.get("/api/placement").ok();
        let objects = placement["objects"].as_array().unwrap();
        objects.iter().filter(|object| object["house"] == false).cloned().collect()
    }
}

/// Plays three honest runs each, which earns each player a stake.
pub(crate) fn spend_marbles(players: &[Player]) {
    let runs = || players.iter().flat_map(|player| ["a", "b", "c"].map(|run| (player, run)));
    for (player, run) in runs() {
        player.release(run).ok();
    }
    Player::watch_the_fall();
    for (player, run) in runs() {
        player.finish(run).ok();
    }
}

pub(crate) struct Answer(Response<Vec<u8>>);

impl Answer {
    pub(crate) fn status(&self) -> u16 {
        self.0.status().as_u16()
    }

    /// Empty if there is no such header.
    pub(crate) fn header(&self, name: &str) -> &str {
        self.0.headers().get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.0.body()
    }

    /// The body of a success.
    #[track_caller]
    pub(crate) fn ok(&self) -> Value {
        let body = self.json();
        assert_eq!((self.status(), &body["status"]), (200, &json!("ok")), "{body}");
        body
    }

    /// The status and the code, such as `429 RATE_LIMITED`.
    #[track_caller]
    pub(crate) fn refusal(&self) -> String {
        format!("{} {}", self.status(), self.code())
    }

    /// `ok`, or the code of the refusal.
    #[track_caller]
    pub(crate) fn code(&self) -> String {
        let body = self.json();
        body.get("code").unwrap_or(&body["status"]).as_str().unwrap().to_owned()
    }

    #[track_caller]
    fn json(&self) -> Value {
        let text = String::from_utf8_lossy(self.bytes());
        serde_json::from_str(&text).unwrap_or_else(|_| panic!("{} {text}", self.status()))
    }
}
