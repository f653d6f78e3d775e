//! A busy day, on which players drop on the boards that they planted, and read them.

use anyhow::Result;
use grudgeball_core::grudgeball::rules::MARBLES;
use grudgeball_core::grudgeball::wire::MeAnswer;
use grudgeball_testkit::Server;

use crate::connection::Connection;
use crate::crowd::{self, Community, scatter};
use crate::pool::{CONNECTIONS, Cost, Pool};
use crate::site;
use crate::table::{Table, Target};

/// Every object is live by then.
const START: &str = "2026-12-25T23:00:00Z";
/// Reads of each kind are taken in turns, so that a noisy moment falls on all of them.
const ROUNDS: usize = 5;
const READS_A_ROUND: usize = 50_000;
const LADDER_READS_A_ROUND: usize = 10_000;
const GZIP: &str = "accept-encoding: gzip\r\n";

/// A community on a running server, with what its calls have cost so far.
struct Crowd<'a> {
    server: &'a Server,
    players: &'a [String],
    /// For each player, the path of their board.
    boards: Vec<String>,
    health: Cost,
    board: Cost,
    me: Cost,
    ladder: Cost,
    drops: Cost,
}

/// How many calls a second the server takes, and how much more CPU they cost in the `large`
/// community. The two take turns, each with as many calls.
pub(crate) async fn measure(
    usual: &Community,
    large: Option<&Community>,
    table: &Table,
) -> Result<()> {
    let communities = Vec::from_iter([usual].into_iter().chain(large));
    let servers = Vec::from_iter(communities.iter().map(|community| community.site.start(START)));
    let mut crowds = Vec::new();
    for (community, server) in communities.iter().zip(&servers) {
        crowds.push(Crowd::arrive(server, &community.players).await?);
    }
    for number in MARBLES + 1..2 * MARBLES {
        for crowd in &mut crowds {
            crowd.drop_marbles(usual.players.len(), number).await?;
        }
    }
    for _ in 0..ROUNDS {
        for crowd in &mut crowds {
            crowd.read().await?;
        }
    }
    crowds[0].show_rates(usual, table);
    if let [usual, large] = &crowds[..] {
        usual.compare(large, table);
        let work = format!("Peak memory while {} players drop and read", large.players.len());
        table.row(&work, site::peak_memory_mb(large.server)?, "MB", Target::None);
    }
    Ok(())
}

/// A new process, so that the peak is that of reading.
pub(crate) async fn measure_memory(community: &Community, table: &Table) -> Result<()> {
    let Community { site, players } = community;
    let server = site.start(START);
    let pool = &mut Pool::open(&server, CONNECTIONS).await?;
    // This loads the word filter, which a server that has been up for long has.
    pool.any().post("/api/session", "", r#"{"name":"Reader"}"#).await?.ok()?;
    let read = async |connection: &mut Connection, index: usize| {
        let board = connection.get("/api/me", &players[index]).await?.parse::<MeAnswer>()?.board;
        connection.get(&format!("/api/board?id={board}"), GZIP).await?.ok()?;
        connection.get("/api/leaderboards", &players[index]).await?.ok().map(drop)
    };
    pool.run(players.len(), read).await?;
    let work = format!("Peak memory while {} players read", players.len());
    table.row(&work, site::peak_memory_mb(&server)?, "MB", Target::AtMost(50.0));
    Ok(())
}

impl<'a> Crowd<'a> {
    /// Everyone drops the day's first marble, which is not measured.
    async fn arrive(server: &'a Server, players: &'a [String]) -> Result<Self> {
        let pool = &mut Pool::open(server, CONNECTIONS).await?;
        let (runs, _) = crowd::drop_marble(pool, players, MARBLES).await?;
        let boards =
            runs.iter().map(|run| format!("/api/board?id={}", run.opening.board)).collect();
        let (health, board, me, ladder, drops) = Default::default();
        Ok(Self { server, players, boards, health, board, me, ladder, drops })
    }

    /// So many players, from all the boards, drop one more.
    async fn drop_marbles(&mut self, count: usize, number: u8) -> Result<()> {
        let pool = &mut Pool::open(self.server, CONNECTIONS).await?;
        let sample = (0..count).map(|nth| self.players[scatter(nth, self.players.len())].clone());
        self.drops += crowd::drop_marble(pool, &Vec::from_iter(sample), number).await?.1;
        Ok(())
    }

    async fn read(&mut self) -> Result<()> {
        let pool = &mut Pool::open(self.server, CONNECTIONS).await?;
        let anyone = |nth| self.players[scatter(nth, self.players.len())].as_str();
        let any_board = |nth| self.boards[scatter(nth, self.boards.len())].as_str();
        self.health += pool.get(READS_A_ROUND, |_| ("/healthz", "")).await?;
        self.board += pool.get(READS_A_ROUND, |nth| (any_board(nth), GZIP)).await?;
        self.me += pool.get(READS_A_ROUND, |nth| ("/api/me", anyone(nth))).await?;
        self.ladder +=
            pool.get(LADDER_READS_A_ROUND, |nth| ("/api/leaderboards", anyone(nth))).await?;
        Ok(())
    }

    fn show_rates(&self, community: &Community, table: &Table) {
        let limit = self.health.calls_a_second();
        table.row(&format!("`/healthz`, {community}: the limit"), limit, "a second", Target::None);
        let row = |work: &str, rate: f64, least_percent: f64| {
            let work = format!("{work}: {rate:.0} a second");
            table.row(
                &work,
                100.0 * rate / limit,
                "% of the limit",
                Target::AtLeast(least_percent),
            );
        };
        if community.site.is_embedded() {
            row("`/api/board`", self.board.calls_a_second(), 90.0);
            row("`/api/me`", self.me.calls_a_second(), 70.0);
        }
        let least_percent = if community.site.is_embedded() { 14.0 } else { 10.0 };
        row("Whole drops", self.drops.calls_a_second() / 2.0, least_percent);
        table.row("… p99 of a call", self.drops.percentile_ms(99), "ms", Target::AtMost(25.0));
    }

    fn compare(&self, larger: &Self, table: &Table) {
        for (work, small, large) in [
            ("`/api/board`", &self.board, &larger.board),
            ("`/api/me`", &self.me, &larger.me),
            ("`/api/leaderboards`", &self.ladder, &larger.ladder),
            ("a drop's call", &self.drops, &larger.drops),
        ] {
            let (small_us, large_us) = (small.cpu_a_call_us(), large.cpu_a_call_us());
            let work = format!(
                "CPU for {work}, from {} players to {}: {small_us:.0} to {large_us:.0} µs",
                self.players.len(),
                larger.players.len(),
            );
            table.row(&work, 100.0 * (large_us / small_us - 1.0), "% more", Target::AtMost(20.0));
        }
    }
}
