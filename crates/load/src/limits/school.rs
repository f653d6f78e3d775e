//! A school behind one address. Every pupil arrives at once, and plays all three games at once.
//! Any refusal by a limit fails the run.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use grudgeball_core::crawler::Input;
use grudgeball_core::crawler::rules::TICKS_PER_SECOND;
use grudgeball_core::crawler::wire::{ProgressAnswer, ThreadAnswer};
use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::wire::{MeAnswer, Placement};
use grudgeball_testkit::Server;
use serde_json::json;
use tokio::time::sleep;

use super::Flags;
use crate::catacombs::{self, SEATS, Terminal};
use crate::connection::Connection;
use crate::crowd::scatter;
use crate::table::{Table, Target};

const ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 0, 0, 2);
/// The three pages, and the largest file of each.
const FILES: [&str; 7] =
    ["/", "/game", "/game_bg.wasm", "/crawler", "/crawler_bg.wasm", "/catacombs", "/catacombs.js"];
const GZIP: &str = "accept-encoding: gzip\r\n";
const FALL: Duration = Duration::from_secs(3);
/// The client's.
const POLL: Duration = Duration::from_secs(30);
const FLOOR_SECONDS: u32 = 60;
const KEY_PAUSE: Duration = Duration::from_secs(1);

struct Pupil<'a> {
    server: &'a Server,
    number: usize,
    cookie: String,
}

pub(super) async fn measure(server: &Server, table: &Table, flags: &Flags) -> Result<()> {
    let size = usize::from(flags.pupils);
    let lesson = Duration::from_secs(flags.school_seconds);
    let started = Instant::now();
    let pupils = try_join_all((0..size).map(|number| Pupil::arrive(server, number))).await?;
    let work = format!("A school of {size} loads the games and signs up");
    table.row(&work, started.elapsed().as_secs_f64(), "s", Target::None);

    let parties = pupils.chunks(SEATS).filter(|_| !flags.http_only);
    let end = Instant::now() + lesson;
    let (_streams, _, floors, _) = tokio::try_join!(
        try_join_all(pupils.iter().map(|_| listen(server))),
        try_join_all(pupils.iter().map(|pupil| pupil.play_grudgeball(end))),
        try_join_all(pupils.iter().map(|pupil| pupil.play_crawler(end))),
        try_join_all(parties.map(|party| play_catacombs(party, size, lesson))),
    )?;
    let work = format!("… and plays for {} s, with no refusal", lesson.as_secs());
    table.row(&work, floors.iter().sum::<u32>().into(), "floors replayed", Target::None);
    Ok(())
}

async fn listen(server: &Server) -> Result<Connection> {
    let mut connection = Connection::open_from(ADDRESS, server.address()).await?;
    ensure!(connection.listen().await?, "a live stream was refused");
    Ok(connection)
}

/// Half of each party comes over SSH.
async fn play_catacombs(party: &[Pupil<'_>], school_size: usize, time: Duration) -> Result<()> {
    let terminals = party.iter().map(async |pupil| match pupil.number % 2 {
        0 => Terminal::over_ssh(pupil.server, ADDRESS, pupil.number).await,
        _ => Terminal::over_websocket(pupil.server, ADDRESS, &pupil.cookie).await,
    });
    let mut terminals = try_join_all(terminals).await?;
    catacombs::enter_together(&mut terminals).await?;
    let games = terminals.iter_mut().zip(party).map(|(terminal, pupil)| {
        catacombs::play(terminal, KEY_PAUSE, pupil.number as f64 / school_size as f64, time)
    });
    try_join_all(games).await.map(drop)
}

impl<'a> Pupil<'a> {
    async fn arrive(server: &'a Server, number: usize) -> Result<Self> {
        let mut connection = Connection::open_from(ADDRESS, server.address()).await?;
        for file in FILES {
            connection.get(file, GZIP).await?.ok()?;
        }
        connection.get("/api/me", "").await?.ok()?;
        Ok(Self { server, number, cookie: connection.sign_up().await? })
    }

    async fn connect(&self) -> Result<Connection> {
        Connection::open_from(ADDRESS, self.server.address()).await
    }

    /// Drops three marbles, plants, and then keeps tomorrow's board open.
    async fn play_grudgeball(&self, end: Instant) -> Result<()> {
        let (mut connection, cookie) = (self.connect().await?, &self.cookie);
        let board = connection.get("/api/me", cookie).await?.parse::<MeAnswer>()?.board;
        let board = &format!("/api/board?id={board}");
        for marble in 0..MARBLES {
            let run_id = format!("marble{marble}");
            let drop = json!({ "runId": run_id, "aimCol": self.number % 9 });
            connection.post("/api/drop", cookie, &drop.to_string()).await?.ok()?;
            sleep(FALL).await;
            let result = json!({ "runId": run_id, "nudges": [] });
            connection.post("/api/drop-result", cookie, &result.to_string()).await?.ok()?;
            connection.get(board, GZIP).await?.ok()?;
        }
        for path in ["/api/report", "/api/leaderboards"] {
            connection.get(path, cookie).await?.ok()?;
        }
        let legal = connection.get("/api/placement", "").await?.parse::<Placement>()?.legal;
        if let Some((kind, spots)) = legal.iter().find(|(_, spots)| !spots.is_empty()) {
            let spot = &spots[scatter(self.number, spots.len())];
            let planting =
                json!({ "type": kind, "cell": { "c": spot.c, "r": spot.r }, "rot": spot.rot });
            let reply = connection.post("/api/place", cookie, &planting.to_string()).await?;
            // The rules turn most of them away, since a board has only so many cells.
            if reply.status != 409 {
                reply.ok()?;
            }
        }
        while Instant::now() < end {
            let mut connection = self.connect().await?;
            for path in ["/api/me", board, "/api/placement"] {
                connection.get(path, cookie).await?.ok()?;
            }
            sleep(POLL.min(end.saturating_duration_since(Instant::now()))).await;
        }
        Ok(())
    }

    /// Pastes a thread, and sends floors of it as fast as they can be played. Gives their count.
    async fn play_crawler(&self, end: Instant) -> Result<u32> {
        let text = super::thread(self.number, "the corridor by the library is longer on Mondays.");
        let mut connection = self.connect().await?;
        let reply = connection.post("/api/crawler/threads", "", &text).await?;
        let thread = reply.parse::<ThreadAnswer>()?.thread;
        let mut floors = 0;
        while floors == 0 || Instant::now() < end {
            let mut connection = self.connect().await?;
            let run_id = format!("run{floors}");
            let start = json!({ "runId": run_id, "thread": thread.id }).to_string();
            let reply = connection.post("/api/crawler/runs", &self.cookie, &start).await?;
            let save = reply.parse::<ProgressAnswer>()?.progress.and_then(|it| it.save);
            let mut game = save.context("no run began")?.resume();
            for _ in 0..FLOOR_SECONDS * TICKS_PER_SECOND {
                game.step(Input { attack: true, ..Input::default() });
            }
            let played = Duration::from_secs((game.tape().ticks() / TICKS_PER_SECOND).into());
            sleep(played.min(end.saturating_duration_since(Instant::now()))).await;

            let floor = json!({ "runId": run_id, "depth": 0, "tape": game.tape(), "giveUp": true });
            let mut connection = self.connect().await?;
            connection.post("/api/crawler/floors", &self.cookie, &floor.to_string()).await?.ok()?;
            floors += 1;
        }
        Ok(floors)
    }
}
