//! Midnight: players keep coming while the server compiles every board.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::{try_join, try_join_all};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::wire::{BoardAnswer, MeAnswer};
use grudgeball_testkit::Server;
use tokio::time::sleep;

use crate::connection::Connection;
use crate::crowd::{Community, FALL, Falling, scatter};
use crate::pool::{CONNECTIONS, Cost};
use crate::table::{Table, Target};

const START: &str = "2026-12-24T23:59:57Z";
/// What the server logs when the compile is over.
const JOBS_RAN: &str = "the hourly jobs ran";
const POLL: Duration = Duration::from_millis(100);
const MAX_COMPILE: Duration = Duration::from_secs(300);
/// A wait that a player does not notice.
const MAX_WAIT_MS: f64 = 100.0;

struct Night<'a> {
    server: &'a Server,
    players: &'a [String],
    visits: Cell<usize>,
    is_over: Cell<bool>,
    latencies: RefCell<Vec<Duration>>,
}

pub(crate) async fn measure(community: &Community, table: &Table) -> Result<()> {
    let server = &community.site.start(START);
    let mut connection = Connection::open(server.address()).await?;
    let now_ms = connection.get("/api/me", "").await?.parse::<MeAnswer>()?.now_ms;
    let wait = Duration::from_millis((Day::at(now_ms).next().start_ms() - now_ms).unsigned_abs());
    ensure!(wait < MAX_COMPILE, "the server was not up before midnight");
    sleep(wait).await;

    let (visits, is_over, latencies) = Default::default();
    let night = Night { server, players: &community.players, visits, is_over, latencies };
    let arrivals =
        (0..CONNECTIONS as u32).map(|nth| night.keep_visiting(FALL * nth / CONNECTIONS as u32));
    let (took, _) = try_join(night.await_compile(), try_join_all(arrivals)).await?;

    let mut connection = Connection::open(server.address()).await?;
    let boards = connection.get("/api/board", "").await?.parse::<BoardAnswer>()?.board.boards;
    let work = format!("The night's compile of {boards} boards, {community}");
    table.row(&work, took.as_secs_f64(), "s", Target::None);
    let latencies = night.latencies.into_inner();
    let work = format!("… the slowest of {} calls meanwhile", latencies.len());
    let cost = Cost::of_latencies(latencies);
    table.row(&work, cost.percentile_ms(100), "ms", Target::AtMost(MAX_WAIT_MS));
    table.row("… their 99th percentile", cost.percentile_ms(99), "ms", Target::None);
    table.row("… their median", cost.percentile_ms(50), "ms", Target::None);
    Ok(())
}

impl Night<'_> {
    async fn await_compile(&self) -> Result<Duration> {
        let started = Instant::now();
        while !self.server.output().contains(JOBS_RAN) {
            ensure!(started.elapsed() < MAX_COMPILE, "the compile did not end");
            sleep(POLL).await;
        }
        self.is_over.set(true);
        Ok(started.elapsed())
    }

    /// One player after another, each of whom loads their board and drops a marble.
    async fn keep_visiting(&self, delay: Duration) -> Result<()> {
        sleep(delay).await;
        let connection = &mut Connection::open(self.server.address()).await?;
        while !self.is_over.get() {
            let visit = self.visits.replace(self.visits.get() + 1);
            let player = &self.players[scatter(visit, self.players.len())];
            let me = self.time(connection.get("/api/me", player)).await?.parse::<MeAnswer>()?;
            let path = format!("/api/board?id={}", me.board);
            let board = self.time(connection.get(&path, "")).await?.parse::<BoardAnswer>()?.board;
            let run = self.time(Falling::open(connection, player, MARBLES)).await?;
            sleep(FALL).await;
            let result = run.result(&board.layout())?;
            self.time(connection.post("/api/drop-result", player, &result)).await?.ok()?;
        }
        Ok(())
    }

    async fn time<T>(&self, call: impl Future<Output = T>) -> T {
        let sent = Instant::now();
        let answer = call.await;
        self.latencies.borrow_mut().push(sent.elapsed());
        answer
    }
}
