//! A rush at midnight on real processes: two servers and their Redis, killed in turn.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};
use futures_util::future::try_join;
use grudgeball_store::RedisStore;
use grudgeball_testkit::{Launch, RedisServer};
use tokio::runtime::Builder;
use tokio::task::spawn_blocking;

use super::evidence::Evidence;
use super::sockets::{SERVERS, Sockets};
use super::story::{Rush, Story};
use super::weather::Happenings;
use super::{audit, checks, print_counts};
use crate::client::{Client, MOD_TOKEN};
use crate::grudgeball::any_day;
use crate::time::{Timeline, sleep};
use crate::{dice, progress};

/// The servers, and then Redis.
const VICTIMS: usize = SERVERS + 1;
/// Time for the servers to start and the players to sign up.
const PROLOGUE_MS: i64 = 2_000;
const OUTAGE_MS: i64 = 300;
/// How long a kill waits for a request to cut off.
const MAX_LURK_MS: u32 = 1_000;

#[derive(Parser)]
pub(crate) struct Options {
    /// The `grudgeball` binary
    #[arg(long, env = "GRUDGEBALL_BIN")]
    pub(super) server: PathBuf,
    /// How many players come
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u32).range(1..=400))]
    pub(super) players: u32,
    /// For how long they keep coming
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u16).range(1..=180))]
    pub(super) seconds: u16,
    /// How many times each of the three processes is killed
    #[arg(long, default_value_t = 5)]
    pub(super) kills: u8,
    /// Decides what the bots do. Real processes never interleave the same way twice
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u64,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (evidence, happenings) = play(options)?;
    print_counts(happenings.into_iter().chain(evidence.journal.happenings()));
    let findings: Vec<_> = checks::all(&evidence).iter().map(ToString::to_string).collect();
    ensure!(findings.is_empty(), "checks failed:\n  {}", findings.join("\n  "));
    println!("Every check passed.");
    Ok(())
}

pub(super) fn play(options: &Options) -> Result<(Evidence, Happenings)> {
    let binary = options.server.display();
    ensure!(options.server.is_file(), "there is no {binary}: run `cargo xtask build`");
    Builder::new_current_thread().enable_all().build()?.block_on(rush(options))
}

async fn rush(options: &Options) -> Result<(Evidence, Happenings)> {
    let mut dice = dice::seeded(options.seed);
    let first = any_day(&mut dice);
    let redis = RedisServer::start();
    let span_ms = 1_000 * i64::from(options.seconds);
    let rush = Rush { hour_ms: first.next().start_ms(), lead_ms: span_ms * 2 / 3 };
    let start_ms = rush.hour_ms - rush.lead_ms;
    let timeline = Timeline::starting_at(start_ms - PROLOGUE_MS);
    let launch = Launch::new(&options.server)
        .flags(&["--no-rate-limit", "--redis-url", &redis.url()])
        .variable("MOD_TOKEN", MOD_TOKEN);
    let farm = Farm { launch, sockets: Arc::new(Sockets::new()) };
    for index in 0..SERVERS {
        farm.start(index, timeline).await?;
    }

    let visitor = Client::visitor(farm.sockets.clone());
    let story = Story::begin(&visitor, timeline, options.players, false).await?;
    let kills = VICTIMS * usize::from(options.kills);
    let killing = async {
        let mut redis = redis;
        for kill in progress::bar(kills as u64).with_message("kills").wrap_iter(0..kills) {
            timeline.sleep_until(start_ms + span_ms * (kill as i64 + 1) / kills as i64).await;
            redis = farm.kill_and_revive(kill % VICTIMS, redis, timeline).await?;
        }
        Ok(redis)
    };
    let ((), redis) = try_join(story.tell(rush, &mut dice), killing).await?;
    let happenings = Happenings::from([
        ("kills", kills as u64),
        ("requests cut off", farm.sockets.cut_off.load(Relaxed)),
        ("requests answered with 503", farm.sockets.unavailable.load(Relaxed)),
    ]);

    let last = first.plus(2);
    (0..SERVERS).for_each(|index| farm.sockets.replace(index, None));
    for index in 0..SERVERS {
        farm.start(index, Timeline::starting_at(audit::time_ms(last))).await?;
    }
    story.finish_open_runs().await?;
    let store = RedisStore::connect(&redis.url()).await?;
    Ok((audit::gather(&story, first, last, &store).await?, happenings))
}

struct Farm {
    launch: Launch,
    sockets: Arc<Sockets>,
}

impl Farm {
    async fn start(&self, index: usize, timeline: Timeline) -> Result<()> {
        let launch = self.launch.variable("CLOCK_START", &timeline.to_string());
        self.sockets.replace(index, Some(spawn_blocking(move || launch.start()).await?));
        Ok(())
    }

    async fn kill_and_revive(
        &self,
        victim: usize,
        mut redis: RedisServer,
        timeline: Timeline,
    ) -> Result<RedisServer> {
        for _ in (0..MAX_LURK_MS).take_while(|_| !self.sockets.is_busy(victim % SERVERS)) {
            sleep(1).await;
        }
        if victim < SERVERS {
            self.sockets.replace(victim, None);
            sleep(OUTAGE_MS).await;
            return self.start(victim, timeline).await.map(|()| redis);
        }
        redis.kill();
        sleep(OUTAGE_MS).await;
        let revival = spawn_blocking(move || {
            redis.restart();
            redis
        });
        Ok(revival.await?)
    }
}
