//! Catacombs under load: full rooms, half of each over SSH and half over WebSockets.

mod terminal;

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use grudgeball_testkit::Server;
use tokio::time::sleep;

pub(crate) use self::terminal::Terminal;
use crate::connection::Connection;
use crate::site::{self, Site};
use crate::table::{Table, Target};

pub(crate) const SEATS: usize = 4;
const KEY_PAUSE: Duration = Duration::from_millis(330);

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Rooms of four
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u16).range(1..=500))]
    rooms: u16,
    /// How long they play. Before that they sit idle for a third as long
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(3..=600))]
    seconds: u64,
}

pub(crate) async fn measure(site: &Site, table: &Table, flags: Flags) -> Result<()> {
    let (rooms, play_time) = (usize::from(flags.rooms), Duration::from_secs(flags.seconds));
    let (count, idle_time) = (rooms * SEATS, play_time / 3);
    let server = site.start("2026-12-25T12:00:00Z");
    let mut players = Vec::new();
    for room in 0..rooms {
        players.extend(gather(&server, room).await?);
    }

    let before = site::cpu_time(&server)?;
    try_join_all(players.iter_mut().map(|player| player.watch(idle_time))).await?;
    let idle_pct = (site::cpu_time(&server)? - before).div_duration_f64(idle_time) * 100.0;
    let work = format!("Catacombs: {rooms} idle rooms of four");
    table.row(&work, idle_pct, "% of a core", Target::AtMost(1.0));

    let before = site::cpu_time(&server)?;
    let games = players.iter_mut().enumerate().map(|(number, player)| {
        // Each has a pace of their own, so that the keys do not come in step.
        let share = number as f64 / count as f64;
        play(player, KEY_PAUSE, share, play_time)
    });
    let mut latencies = try_join_all(games).await?.concat();
    let busy_pct = (site::cpu_time(&server)? - before).div_duration_f64(play_time) * 100.0;
    latencies.sort_unstable();
    let percentile_ms = |pct: usize| latencies[latencies.len() * pct / 100].as_secs_f64() * 1e3;
    let work = format!("Catacombs: {count} players in {rooms} rooms");
    table.row(&work, busy_pct, "% of a core", Target::AtMost(50.0));
    table.row("Catacombs: keys timed", latencies.len() as f64, "keys", Target::None);
    table.row("Catacombs: key to screen, median", percentile_ms(50), "ms", Target::None);
    table.row("Catacombs: key to screen, p99", percentile_ms(99), "ms", Target::AtMost(20.0));
    table.row(
        "Catacombs: peak memory",
        site::peak_memory_mb(&server)?,
        "MB",
        Target::AtMost(150.0),
    );
    Ok(())
}

/// A full room, on its first floor.
async fn gather(server: &Server, room: usize) -> Result<Vec<Terminal>> {
    let mut party = Vec::new();
    for seat in 0..SEATS {
        party.push(if seat % 2 == 0 {
            Terminal::over_ssh(server, Ipv4Addr::LOCALHOST, room * SEATS + seat).await?
        } else {
            let cookie = Connection::open(server.address()).await?.sign_up().await?;
            Terminal::over_websocket(server, Ipv4Addr::LOCALHOST, &cookie).await?
        });
    }
    enter_together(&mut party).await?;
    Ok(party)
}

/// Takes players who have just connected into one room, and down to its first floor.
pub(crate) async fn enter_together(party: &mut [Terminal]) -> Result<()> {
    let mut code = String::new();
    for (seat, player) in party.iter_mut().enumerate() {
        player.until(|it| it.hints().contains("Enter")).await?;
        if player.hints().contains("Go in") {
            player.press("\r").await?;
        }
        player.press(&if seat == 0 { "h".to_owned() } else { format!("j{code}\r") }).await?;
        player.until(|it| it.hints().contains("Class")).await?;
        code = player.row(0).split_whitespace().nth(1).context("no room code")?.to_owned();
    }
    for player in party.iter_mut() {
        player.press("\r").await?;
    }
    for player in party {
        player.until(|it| it.hints().contains("Bag")).await?;
    }
    Ok(())
}

/// Plays with about `pause` between keys. The timed ones open and close the chat, which redraws the
/// screen in any scene, and in a way that nothing else in the room can.
pub(crate) async fn play(
    player: &mut Terminal,
    pause: Duration,
    share: f64,
    time: Duration,
) -> Result<Vec<Duration>> {
    const MOVES: [(&str, &str); 6] = [
        ("Attack", "a"),
        ("Done", "d"),
        ("Pick", "\x1b[A\r"),
        ("Play again", "r"),
        ("Class", "\r"),
        ("Leave", "\r"),
    ];
    let pause = pause.mul_f64(0.7 + 0.6 * share);
    sleep(pause.mul_f64(share)).await;
    let (started, mut latencies) = (Instant::now(), Vec::new());
    while started.elapsed() < time {
        let hints = player.hints();
        if let Some((_, keys)) = MOVES.iter().find(|(hint, _)| hints.contains(hint)) {
            player.press(keys).await?;
        }
        for (key, is_open) in [("t", true), ("\r", false)] {
            player.watch(pause).await?;
            let pressed = Instant::now();
            player.press(key).await?;
            player.until(|it| it.hints().contains("Send") == is_open).await?;
            latencies.push(pressed.elapsed());
        }
        player.watch(pause).await?;
    }
    Ok(latencies)
}
