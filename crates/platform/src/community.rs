//! What every service works with.

use std::any::Any;
use std::future::ready;
use std::sync::{Arc, Mutex, PoisonError};

use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use grudgeball_core::{Day, DayStart, Hour, KEPT_DAYS};
use grudgeball_store::clock::Clock;
use grudgeball_store::{Key, Query, Store, StoreError, Transaction};

use crate::heartbeat::Heartbeat;
use crate::limits::Limits;
use crate::readiness::Probe;
use crate::settings::SettingsCopy;
use crate::switches::GameRoutes;
use crate::{Game, Games, Host, Policy};

/// One installation of the games, as one process sees it. A clone shares its caches.
#[derive(Clone)]
pub struct Community(Arc<Handles>);

struct Handles {
    store: Arc<dyn Store>,
    host: Arc<dyn Host>,
    process: Arc<Process>,
}

/// What a process holds for a community. Losing it loses nothing.
struct Process {
    clock: Arc<dyn Clock>,
    entropy: Mutex<ChaCha20Rng>,
    limits: Limits,
    heartbeat: Heartbeat,
    probe: Probe,
    settings: SettingsCopy,
    games: Games,
    game_routes: GameRoutes,
}

/// The time of a request. A service reads the clock once, so that it cannot straddle two days.
#[derive(Debug, Clone, Copy)]
pub struct Now {
    pub ms: i64,
    pub day: Day,
    pub hour: Hour,
    day_ends_ms: i64,
    /// That of the days to come.
    day_start: DayStart,
}

impl Now {
    /// Whether players can still ask for a day.
    pub fn keeps(self, day: Day) -> bool {
        self.day.since(day) <= KEPT_DAYS
    }

    /// How long a key of `day` has to live. It outlasts the last request for that day by a day, so
    /// that no write can bring an expired key back without its expiry.
    pub fn ttl_s(self, day: Day) -> u32 {
        self.seconds_until(day.plus(KEPT_DAYS + 2))
    }

    /// At least one, which is the shortest life that a key can have.
    pub fn seconds_until(self, day: Day) -> u32 {
        let is_tomorrow = day == self.day.next();
        let start_ms = if is_tomorrow { self.day_ends_ms } else { self.day_start.on(day) };
        let left_ms = (start_ms - self.ms).max(1).unsigned_abs();
        left_ms.div_ceil(1_000).try_into().unwrap_or(u32::MAX)
    }

    /// Every day up to today whose keys have not yet expired, the latest first.
    pub fn stored_days(self) -> impl Iterator<Item = Day> {
        (0..=KEPT_DAYS + 1).map(move |age| self.day.plus(-age))
    }
}

impl Community {
    /// Spins, ids and secrets all come from `seed`, so outside of tests it must be unguessable and
    /// new for each process.
    pub fn new(
        store: Arc<dyn Store>,
        host: Arc<dyn Host>,
        clock: Arc<dyn Clock>,
        games: Games,
        seed: [u8; 32],
    ) -> Self {
        let process = Process {
            entropy: Mutex::new(ChaCha20Rng::from_seed(seed)),
            limits: Limits::new(clock.clone()),
            heartbeat: Heartbeat::default(),
            probe: Probe::default(),
            settings: SettingsCopy::default(),
            game_routes: GameRoutes::default(),
            clock,
            games,
        };
        Self(Arc::new(Handles { store, host, process: Arc::new(process) }))
    }

    /// The same community and caches, reached through other handles. On Reddit each request has
    /// its own.
    #[must_use]
    pub fn through(&self, store: Arc<dyn Store>, host: Arc<dyn Host>) -> Self {
        Self(Arc::new(Handles { store, host, process: self.0.process.clone() }))
    }

    pub fn host(&self) -> &dyn Host {
        &*self.0.host
    }

    pub fn policy(&self) -> Policy {
        self.0.host.policy()
    }

    pub fn clock(&self) -> &dyn Clock {
        &*self.0.process.clock
    }

    pub fn now(&self) -> Now {
        let ms = self.clock().now_ms();
        let calendar = &self.settings().calendar;
        let day = calendar.day_at(ms);
        Now {
            ms,
            day,
            hour: calendar.hour_at(ms),
            day_ends_ms: calendar.start_ms(day.next()),
            day_start: calendar.day_start(),
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.0.process.limits
    }

    /// The game of this type.
    ///
    /// # Panics
    /// If the community was made without it, which only that game's own code could find out.
    pub fn game<G: Game>(&self) -> &G {
        let mut games = self.games().iter();
        games.find_map(|game| (&**game as &dyn Any).downcast_ref()).expect("the game is plugged in")
    }

    pub fn games(&self) -> &Games {
        &self.0.process.games
    }

    pub(crate) fn heartbeat(&self) -> &Heartbeat {
        &self.0.process.heartbeat
    }

    pub(crate) fn probe(&self) -> &Probe {
        &self.0.process.probe
    }

    pub(crate) fn settings_copy(&self) -> &SettingsCopy {
        &self.0.process.settings
    }

    pub(crate) fn game_routes(&self) -> &GameRoutes {
        &self.0.process.game_routes
    }

    pub fn random(&self) -> u64 {
        self.0.process.entropy.lock().unwrap_or_else(PoisonError::into_inner).next_u64()
    }

    /// Unguessable text, 16 hexadecimal digits for each word.
    pub fn token(&self, words: usize) -> String {
        (0..words).map(|_| format!("{:016x}", self.random())).collect()
    }

    /// Answers a query in one round trip, outside any transaction.
    pub async fn read<Q: Query>(&self, query: Q) -> Result<Q::Output, StoreError> {
        grudgeball_store::read(&*self.0.store, query).await
    }

    /// What follows `prefix` in each key that has it. See [`Store::keys`] for the cost.
    pub async fn keys_after(&self, prefix: &str) -> Result<Vec<Key>, StoreError> {
        let keys = self.0.store.keys(prefix).await?;
        Ok(keys.iter().filter_map(|key| key.strip_prefix(prefix)).map(str::to_owned).collect())
    }

    /// Runs `plan` until its writes go through. See [`grudgeball_store::transact`].
    pub async fn transact<T, E, F>(&self, plan: impl FnMut(Transaction) -> F) -> Result<T, E>
    where
        E: From<StoreError>,
        F: Future<Output = Result<T, E>>,
    {
        let contested = || StoreError::Unavailable("a transaction kept meeting conflicts".into());
        self.try_transact(plan).await?.ok_or_else(|| contested().into())
    }

    /// As [`Community::transact`], but gives `None` if every attempt met a conflict.
    pub async fn try_transact<T, E, F>(
        &self,
        plan: impl FnMut(Transaction) -> F,
    ) -> Result<Option<T>, E>
    where
        E: From<StoreError>,
        F: Future<Output = Result<T, E>>,
    {
        let pause = |span_ms| self.0.host.pause(self.random() as u32 % span_ms);
        grudgeball_store::transact(&self.0.store, pause, plan).await
    }

    /// Makes writes that depend on no read.
    pub async fn write(&self, writes: impl Fn(&mut Transaction)) -> Result<(), StoreError> {
        self.transact(move |mut tx| {
            writes(&mut tx);
            ready(Ok(()))
        })
        .await
    }
}
