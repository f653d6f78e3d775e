use axum::http::header::{COOKIE, SET_COOKIE};
use grudgeball_core::grudgeball::wire::{
    Board, BoardAnswer, DropAnswer, Ladder, Me, MeAnswer, Object, PlaceAnswer, Placement, Report,
    Reports,
};
use grudgeball_core::grudgeball::{BoardId, Cell, Column, Inputs, Kind, Run};
use serde_json::{Value, json};

use super::{App, Reply};

/// Longer than any marble takes to fall.
pub(super) const FALL_MS: i64 = 10_000;

/// A browser with a cookie.
#[derive(Clone)]
pub(crate) struct Player {
    pub(super) app: App,
    pub(crate) cookie: String,
    pub(crate) id: String,
}

impl Player {
    pub(crate) fn new(app: &App, cookie: &str, id: &str) -> Self {
        Self { app: app.clone(), cookie: cookie.to_owned(), id: id.to_owned() }
    }

    pub(crate) fn from_session(app: &App, session: &Reply) -> Self {
        let id = session["me"]["playerId"].as_str().unwrap();
        let cookie = session.headers[SET_COOKIE].to_str().unwrap().split(';').next().unwrap();
        Self::new(app, cookie, id)
    }

    /// The same player, talking to another server.
    pub(crate) fn on(&self, app: &App) -> Self {
        Self { app: app.clone(), ..self.clone() }
    }

    pub(crate) async fn send(&self, path: &str, body: Option<&Value>) -> Reply {
        let (head, body) = App::request(path, body);
        self.app.send(head.header(COOKIE, &self.cookie), body).await
    }

    pub(crate) async fn get(&self, path: &str) -> Reply {
        self.send(path, None).await
    }

    pub(crate) async fn post(&self, path: &str, body: Value) -> Reply {
        self.send(path, Some(&body)).await
    }

    pub(crate) async fn me(&self) -> Me {
        self.get("/api/me").await.parse::<MeAnswer>().me.unwrap()
    }

    pub(crate) async fn open(&self, run_id: &str, column: u8) -> Reply {
        self.post("/api/drop", json!({ "runId": run_id, "aimCol": column })).await
    }

    /// Watches the marble fall, and reports no nudges.
    pub(crate) async fn finish(&self, run_id: &str) -> Reply {
        self.app.clock.advance(FALL_MS);
        self.post("/api/drop-result", json!({ "runId": run_id, "nudges": [] })).await
    }

    pub(crate) async fn drop(&self, column: u8) -> Reply {
        let me = self.me().await;
        let run_id = format!("{}_{}", me.day, me.marbles_left);
        self.open(&run_id, column).await.ok();
        self.finish(&run_id).await
    }

    pub(crate) async fn spend_marbles(&self) {
        for _ in 0..self.me().await.marbles_left {
            self.drop(4).await.ok();
        }
    }

    /// The run as a client would simulate it.
    pub(crate) async fn simulate(&self, opened: &Reply, column: u8, nudges: &Value) -> Run {
        let DropAnswer { day, revision, spin, .. } = opened.parse();
        let board = self.get(&format!("/api/board?day={day}&revision={revision}")).await;
        let nudges = serde_json::from_value(nudges.clone()).unwrap();
        let inputs = Inputs { aim_col: Column::try_from(column).unwrap(), spin, nudges };
        Run::replay(&board.parse::<BoardAnswer>().board.layout(), &inputs)
    }

    /// Drops a marble with whatever nudge makes it die on a trap.
    pub(crate) async fn steer_onto(&self, trap: &Object) -> Reply {
        let aim_col = Column::try_from(self.app.column_onto(trap).await).unwrap();
        let DropAnswer { run_id, spin, .. } = self.open("steered", aim_col.get()).await.parse();
        let layout = self.app.board().await.layout();
        let mut plans = (0..300)
            .flat_map(|tick| ["left", "right"].map(|dir| json!([{ "tick": tick, "dir": dir }])));
        let nudges = plans.find(|plan| {
            let nudges = serde_json::from_value(plan.clone()).unwrap();
            Run::replay(&layout, &Inputs { aim_col, spin, nudges }).killer == Some(trap.cell)
        });
        self.app.clock.advance(FALL_MS);
        self.post("/api/drop-result", json!({ "runId": run_id, "nudges": nudges.unwrap() })).await
    }

    pub(crate) async fn place(&self, kind: &str, cell: Cell, name: &str) -> Reply {
        self.post("/api/place", json!({ "type": kind, "cell": cell, "rot": 0, "name": name })).await
    }

    /// Spends any marbles, and plants in the lit cell that most marbles pass.
    pub(crate) async fn plant(&self, kind: Kind, name: &str) -> Object {
        self.spend_marbles().await;
        let placement = self.placement().await;
        let spots = placement.legal[&kind].iter().filter(|spot| spot.rot == 0);
        let spot = spots.max_by_key(|it| placement.heat[it.r as usize][it.c as usize]).unwrap();
        let cell = Cell::new(spot.c, spot.r).unwrap();
        self.place(kind.into(), cell, name).await.parse::<PlaceAnswer>().object
    }

    pub(crate) async fn placement(&self) -> Placement {
        self.get("/api/placement").await.parse()
    }

    pub(crate) async fn ladder(&self, query: &str) -> Ladder {
        self.get(&format!("/api/leaderboards?tab={query}")).await.parse()
    }

    pub(crate) async fn reports(&self) -> Vec<Report> {
        self.get("/api/report").await.parse::<Reports>().reports
    }
}

impl App {
    /// So many players, `p0` and on, who have each planted a `Thing`, one type after another.
    pub(crate) async fn crowd(&self, size: usize) -> Vec<(Player, Object)> {
        let mut crowd = Vec::new();
        for (number, kind) in (0..size).zip(Kind::all().cycle()) {
            let player = self.player(&format!("p{number}")).await;
            let object = player.plant(kind, &format!("Thing {number}")).await;
            crowd.push((player, object));
        }
        crowd
    }

    pub(crate) async fn board_by_id(&self, id: BoardId) -> Board {
        self.clock.advance(1_000);
        self.get(&format!("/api/board?id={id}")).await.parse::<BoardAnswer>().board
    }

    /// The column from which most drops die on an object of today's board.
    pub(crate) async fn column_onto(&self, trap: &Object) -> u8 {
        let layout = self.board().await.layout();
        let deaths = |column| {
            let drops = Inputs::all_blind().filter(|inputs| inputs.aim_col == column);
            drops.filter(|inputs| Run::replay(&layout, inputs).killer == Some(trap.cell)).count()
        };
        Column::all().max_by_key(|&column| deaths(column)).unwrap().get()
    }

    /// Sends new players at a trap until it has taken so many more marbles. Returns how many
    /// were dropped.
    pub(crate) async fn feed(&self, trap: &Object, victims: u64) -> u64 {
        let (column, mut kills) = (self.column_onto(trap).await, 0);
        for drops in 1..200 {
            let player = Player::from_session(self, &self.post("/api/session", json!({})).await);
            kills += u64::from(player.drop(column).await["killer"]["id"] == json!(trap.id));
            if kills == victims {
                return drops;
            }
        }
        panic!("marbles do not reach {trap:?}");
    }
}
