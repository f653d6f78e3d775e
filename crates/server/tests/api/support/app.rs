use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use axum::Router;
use axum::body::Body;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::request::Builder;
use axum::http::{Method, Request};
use grudgeball_catacombs::records::{CatacombsGame, Records};
use grudgeball_core::Day;
use grudgeball_core::grudgeball::wire::{Board, BoardAnswer, Object, Placement};
use grudgeball_platform::self_host::SelfHost;
use grudgeball_store::clock::{Clock, ManualClock};
use grudgeball_store::{Call, Content, Fault, FaultyStore, MemoryStore};
use serde_json::{Value, json};
use tower::ServiceExt;

use super::{Description, Player, Reply};

pub(crate) const HOUR_MS: i64 = 3_600_000;
pub(crate) const DAY_MS: i64 = 24 * HOUR_MS;
pub(crate) const MOD_TOKEN: &str = "a token for moderators";

type Faults = Box<dyn FnMut(Call<'_>) -> Fault + Send>;

/// One server, at first on 2026-12-25 at 10:00 UTC.
#[derive(Clone)]
pub(crate) struct App {
    pub(crate) clock: Arc<ManualClock>,
    pub(crate) store: Arc<MemoryStore>,
    pub(crate) host: SelfHost,
    pub(crate) router: Router,
    pub(crate) description: &'static Description,
    faults: Arc<Mutex<Faults>>,
    servers: Arc<AtomicU8>,
}

impl App {
    pub(crate) async fn new() -> Self {
        let morning_ms = "2026-12-25".parse::<Day>().unwrap().start_ms() + 10 * HOUR_MS;
        let clock = Arc::new(ManualClock::new(morning_ms));
        Self::start(Arc::new(MemoryStore::new(clock.clone())), clock, Arc::default()).await
    }

    pub(crate) async fn demo() -> Self {
        let app = Self::new().await;
        app.seed_demo_if_new().await;
        app
    }

    /// Another server on the same store.
    pub(crate) async fn sibling(&self) -> Self {
        Self::start(self.store.clone(), self.clock.clone(), self.servers.clone()).await
    }

    async fn start(
        store: Arc<MemoryStore>,
        clock: Arc<ManualClock>,
        servers: Arc<AtomicU8>,
    ) -> Self {
        let faults = Arc::new(Mutex::new(Box::new(|_: Call<'_>| Fault::Proceed) as Faults));
        let plan = faults.clone();
        let faulty = FaultyStore::new(store.clone(), move |call| plan.lock().unwrap()(call));
        let seed = [servers.fetch_add(1, Ordering::Relaxed); 32];
        let token = Some(MOD_TOKEN.to_owned());
        let mut games = grudgeball_server::games(&(clock.clone() as Arc<dyn Clock>));
        games.push(Box::new(CatacombsGame));
        let host = SelfHost::open_seeded(Arc::new(faulty), clock.clone(), games, token, seed);
        let host = host.await.unwrap();
        let router = host.guard(host.router(grudgeball_server::reddit::routes()), |_| false);
        let description = Self::description(&router).await;
        Self { router, description, host, clock, store, faults, servers }
    }

    /// Every server has the same one, so it is compiled once.
    async fn description(router: &Router) -> &'static Description {
        static COMPILED: OnceLock<Description> = OnceLock::new();
        if let Some(description) = COMPILED.get() {
            return description;
        }
        let request = Request::get("/api/openapi.json").body(Body::empty()).unwrap();
        let reply = Reply::read(router.clone().oneshot(request).await.unwrap()).await;
        COMPILED.get_or_init(|| Description::new(reply.json))
    }

    /// Decides the fate of each call that this server makes to the store from now on.
    pub(crate) fn inject(&self, plan: impl FnMut(Call<'_>) -> Fault + Send + 'static) {
        *self.faults.lock().unwrap() = Box::new(plan);
    }

    pub(crate) async fn seed_demo_if_new(&self) {
        grudgeball_server::grudgeball::seed_demo_if_new(self.host.community()).await.unwrap();
    }

    pub(crate) async fn run_jobs(&self) {
        grudgeball_platform::jobs::run(self.host.community()).await.unwrap();
    }

    pub(crate) fn catacombs(&self) -> Records {
        Records::new(self.host.clone())
    }

    pub(crate) fn today(&self) -> Day {
        self.host.community().now().day
    }

    /// Lets time pass until so long after a coming midnight UTC: the next one for `days` of 1.
    pub(crate) fn sleep_until(&self, days: i32, after_midnight_ms: i64) {
        let then_ms = self.today().plus(days).start_ms() + after_midnight_ms;
        self.clock.advance(then_ms - self.clock.now_ms());
    }

    pub(crate) fn next_morning(&self) {
        self.sleep_until(1, 10 * HOUR_MS);
    }

    pub(crate) fn stored(&self) -> BTreeMap<String, Content> {
        self.store.dump().into_iter().map(|(key, dumped)| (key, dumped.content)).collect()
    }

    /// The keys in whose name or content some text is found.
    pub(crate) fn keys_holding(&self, text: &str) -> Vec<String> {
        // Stored bytes print as a list of numbers.
        let bytes = format!("{:?}", text.as_bytes());
        let holds = |dump: String| dump.contains(text) || dump.contains(&bytes[1..bytes.len() - 1]);
        let stored = self.stored().into_iter();
        stored.filter(|entry| holds(format!("{entry:?}"))).map(|(key, _)| key).collect()
    }

    /// A GET, or with a body a POST.
    pub(crate) fn request(path: &str, body: Option<&Value>) -> (Builder, String) {
        let head = Request::builder().uri(path);
        match body {
            Some(body) => (
                head.method(Method::POST).header(CONTENT_TYPE, "application/json"),
                body.to_string(),
            ),
            None => (head, String::new()),
        }
    }

    /// Fails the test if the answer is not as the API's description says.
    pub(crate) async fn send(&self, head: Builder, body: impl Into<Body>) -> Reply {
        let request = head.body(body.into()).unwrap();
        let (method, path) = (request.method().clone(), request.uri().path().to_owned());
        let reply = Reply::read(self.router.clone().oneshot(request).await.unwrap()).await;
        if let Err(mismatch) = self.description.check(&method, &path, &reply) {
            panic!("{method} {path} does not fit /api/openapi.json: {mismatch}");
        }
        reply
    }

    pub(crate) async fn get(&self, path: &str) -> Reply {
        self.send(Request::get(path), "").await
    }

    pub(crate) async fn post(&self, path: &str, body: Value) -> Reply {
        let (head, body) = Self::request(path, Some(&body));
        self.send(head, body).await
    }

    pub(crate) async fn moderate(&self, path: &str, body: impl Into<Option<Value>>) -> Reply {
        let (head, body) = Self::request(path, body.into().as_ref());
        self.send(head.header(AUTHORIZATION, format!("Bearer {MOD_TOKEN}")), body).await
    }

    /// Changes the host's settings.
    pub(crate) async fn set(&self, settings: Value) -> Reply {
        self.moderate("/api/mod/settings", settings).await
    }

    pub(crate) async fn player(&self, name: &str) -> Player {
        Player::from_session(self, &self.post("/api/session", json!({ "name": name })).await)
    }

    /// A player who has spent today's marbles.
    pub(crate) async fn builder(&self, name: &str) -> Player {
        let player = self.player(name).await;
        player.spend_marbles().await;
        player
    }

    /// Today's board, once the cache has caught up.
    pub(crate) async fn board(&self) -> Board {
        self.clock.advance(1_000);
        self.get("/api/board").await.parse::<BoardAnswer>().board
    }

    pub(crate) async fn object(&self, name: &str) -> Object {
        let objects = self.board().await.objects;
        objects.into_iter().find(|object| object.name == name).expect(name)
    }

    pub(crate) async fn placement(&self) -> Placement {
        self.get("/api/placement").await.parse()
    }
}
