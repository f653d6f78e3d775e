//! One crowd on one server, day after day.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use grudgeball_core::grudgeball::wire::{Ladder, MeAnswer, Row, ShadowList};
use grudgeball_core::{Day, Hour};
use grudgeball_platform::jobs;
use grudgeball_platform::self_host::SelfHost;
use grudgeball_store::MemoryStore;
use rand::RngExt;
use rand::seq::IteratorRandom;
use tokio::task::JoinSet;

use super::bot::Bot;
use super::crowd::{Crowd, Temper};
use super::figures::Figures;
use super::town::Town;
use super::visit::{Review, Visit};
use crate::client::Client;
use crate::dice::{self, Dice};
use crate::grudgeball::sabotage::{Sabotage, Sabotaged};
use crate::grudgeball::{any_day, board, server};
use crate::time::{HOUR_MS, ProcessClock, Timeline, simulate};

/// Players come this soon after an hour of their choice. A board changes only on the hour, so the
/// game is the same as if they were spread out, and the server's caches make it far quicker.
const ARRIVALS_MS: i64 = 10_000;
/// The first day is the exception, since its order of planting makes the neighbourhoods. Hundreds who
/// came together would be sorted onto boards by how long their marbles last.
const FIRST_ARRIVALS_MS: i64 = HOUR_MS * 3 / 4;
/// In each hour the board of one player is charted, and of one more for each so many.
const PLAYERS_FOR_A_CHART: usize = 2_000;
const TOP_ROWS: usize = 100;
/// Those of the search play at this hour.
const SEARCH_HOUR: i64 = 12;

#[derive(Clone, Copy)]
pub(super) struct Month {
    pub(super) crowd: Crowd,
    pub(super) days: u16,
    /// How many accounts the searching program plays.
    pub(super) searchers: u32,
    pub(super) seed: u64,
    pub(super) sabotage: Option<Sabotage>,
}

struct World {
    crowd: Crowd,
    timeline: Timeline,
    host: SelfHost,
    visitor: Client,
    town: Arc<Town>,
    bots: Vec<Bot>,
    /// By name.
    clients: BTreeMap<String, Client>,
    dice: Dice,
}

impl Month {
    /// Calls `tick` after each day.
    pub(super) fn play(self, tick: impl Fn() + Send + 'static) -> Result<Figures> {
        let month = simulate(async move {
            let mut dice = dice::seeded(self.seed);
            let first = any_day(&mut dice);
            let mut world = self.found(first, dice).await?;
            let mut figures = Figures::new(self.crowd);
            let mut before = Vec::new();
            let days = i32::from(self.days);
            for day in (0..=days).map(|days| first.plus(days)) {
                let visits = world.live(day, &mut figures).await?;
                if !visits.is_empty() {
                    let review = world.review(day, visits).await?;
                    figures.count_day(&review, &before);
                    before = review.visits;
                }
                tick();
            }
            world.search(first.plus(days + 1), self.searchers, &mut figures).await?;
            Ok(figures)
        });
        month.with_context(|| format!("in the crowd of {}, with seed {}", self.crowd, self.seed))
    }

    async fn found(self, day: Day, mut dice: Dice) -> Result<World> {
        let Self { crowd, sabotage, .. } = self;
        let timeline = Timeline::starting_at(day.start_ms());
        let clock = Arc::new(ProcessClock::new(timeline, 0));
        let store = Arc::new(Sabotaged::new(MemoryStore::new(clock.clone()), sabotage));
        let clock = Arc::new(Sabotaged::new(clock, sabotage));
        let host = server::open(store, clock, dice.random());
        let host = host.await?;
        let visitor = Client::visitor(Arc::new(Sabotaged::new(server::router(&host), sabotage)));

        let mut bots = Vec::new();
        for temper in crowd.tempers() {
            bots.push(sign_up(&visitor, temper, &mut dice).await?);
        }
        let clients = bots.iter().map(|bot| (bot.name.clone(), bot.client.clone())).collect();
        let ring = bots.iter().filter(|bot| bot.temper == Temper::Colluding);
        let ring = ring.map(|bot| bot.name.clone()).collect();
        let town = Arc::new(Town::new(visitor.clone(), ring, crowd.size));
        Ok(World { crowd, timeline, host, visitor, town, bots, clients, dice })
    }
}

async fn sign_up(visitor: &Client, temper: Temper, dice: &mut Dice) -> Result<Bot> {
    let (client, me) = visitor.sign_up().await?;
    Ok(Bot { client, name: me.name, temper, dice: dice::split(dice) })
}

impl World {
    /// Ends once the job of the next midnight has run.
    async fn live(&mut self, day: Day, figures: &mut Figures) -> Result<Vec<Visit>> {
        let Self { crowd, timeline, .. } = *self;
        let arrivals_ms = if figures.promises.days == 0 { FIRST_ARRIVALS_MS } else { ARRIVALS_MS };
        let mut tasks = JoinSet::new();
        for mut bot in self.bots.extract_if(.., |_| crowd.plays_on(day)) {
            let town = self.town.clone();
            tasks.spawn(async move {
                let hour = crowd.pick_hour(&mut bot.dice);
                let hour_ms = day.start_ms() + i64::from(hour) * HOUR_MS;
                timeline.sleep_until(hour_ms + bot.dice.random_range(1..arrivals_ms)).await;
                bot.visit(&town, crowd, hour).await.map(|visit| (bot, visit))
            });
        }
        self.town.start_day();
        for (hour, next) in Hour::all().zip(1..) {
            self.town.start_hour();
            if crowd.plays_on(day) {
                self.chart(hour, figures).await?;
            }
            timeline.sleep_until(day.start_ms() + next * HOUR_MS).await;
            jobs::run(self.host.community()).await?;
        }
        let mut visits = Vec::new();
        for visited in tasks.join_all().await {
            let (bot, visit) = visited?;
            visits.push(visit);
            self.bots.push(bot);
        }
        Ok(visits)
    }

    /// The sample is one of players, so a board counts by its audience.
    async fn chart(&mut self, hour: Hour, figures: &mut Figures) -> Result<()> {
        let count = 1 + self.clients.len() / PLAYERS_FOR_A_CHART;
        for client in self.clients.values().sample(&mut self.dice, count) {
            let MeAnswer { board, .. } = client.get("/api/me").await?;
            figures.count_hour(hour, &*self.town.current(board).await?);
        }
        Ok(())
    }

    async fn review(&self, day: Day, visits: Vec<Visit>) -> Result<Review> {
        let mut boards = Vec::new();
        for id in BTreeSet::from_iter(visits.iter().map(|visit| visit.board)) {
            let board = board(&self.visitor, id).await?;
            boards.push(board.map_err(|code| anyhow!("the board {id}: {code:?}"))?);
        }
        let depth = self.top(day, "depth").await?;
        let menace = self.top(day, "menace").await?;
        let path = format!("/api/mod/shadow?day={day}");
        let shadowed = self.visitor.moderator().get::<ShadowList>(&path).await?.runs.len() as u64;
        Ok(Review { visits, boards, depth, menace, shadowed })
    }

    /// A ladder shows ten rows and those around the caller, so the last in sight asks for more.
    async fn top(&self, day: Day, tab: &str) -> Result<Vec<Row>> {
        let path = format!("/api/leaderboards?tab={tab}&day={day}");
        let mut rows = self.visitor.get::<Ladder>(&path).await?.top;
        while rows.len() < TOP_ROWS
            && let Some(client) = rows.last().and_then(|last| self.clients.get(&last.name))
        {
            let known = rows.len();
            let around = client.get::<Ladder>(&path).await?.around;
            rows.extend(around.into_iter().filter(|row| row.rank > known as u64));
            if rows.len() == known {
                break;
            }
        }
        rows.truncate(TOP_ROWS);
        Ok(rows)
    }

    /// The searching program plays on the day after the month, so it changes no other figure.
    async fn search(&mut self, day: Day, accounts: u32, figures: &mut Figures) -> Result<()> {
        self.timeline.sleep_until(day.start_ms() + SEARCH_HOUR * HOUR_MS).await;
        self.town.start_day();
        let mut tasks = JoinSet::new();
        for _ in 0..accounts {
            let mut bot = sign_up(&self.visitor, Temper::Searching, &mut self.dice).await?;
            let town = self.town.clone();
            tasks.spawn(async move { bot.drop_marbles(&town).await });
        }
        for dropped in tasks.join_all().await {
            dropped?.1.iter().for_each(|marble| figures.count_search(marble));
        }
        Ok(())
    }
}
