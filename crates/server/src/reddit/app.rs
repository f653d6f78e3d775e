//! One instance of the app. Reddit may send it the requests of any subreddit.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::extract::Request;
use axum::http::Method;
use axum::response::{IntoResponse, Response};
use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use grudgeball_platform::{Community, Result};
use grudgeball_store::Store;
use grudgeball_store::clock::Clock;
use tower::ServiceExt;

use super::bans::Bans;
use super::host::RedditHost;
use super::live::{LiveEvent, LivePublisher};
use super::{Reddit, routes};
use crate::games;

/// Beyond this many subreddits, the one that has been quiet longest loses its caches.
const MAX_SUBREDDITS: usize = 32;
const SETTINGS_FRESH_MS: i64 = 5_000;
/// The settings had their say when the run was opened.
const RESULT_FRESH_MS: i64 = 60_000;

/// The router, and what this instance remembers of each subreddit.
pub struct RedditApp {
    router: Router<Community>,
    clock: Arc<dyn Clock>,
    memory: Mutex<Memory>,
}

struct Memory {
    seeds: ChaCha20Rng,
    /// The latest to be asked for comes first.
    subreddits: VecDeque<Arc<Subreddit>>,
}

struct Subreddit {
    id: String,
    /// Only its caches are used. Its handles are those of the request that founded it.
    community: Community,
    publisher: LivePublisher,
    bans: Bans,
}

impl RedditApp {
    /// Spins come from `seed`, so it must be unguessable and new for each instance.
    pub fn new(clock: Arc<dyn Clock>, seed: [u8; 32]) -> Self {
        let memory = Memory { seeds: ChaCha20Rng::from_seed(seed), subreddits: VecDeque::new() };
        let router = grudgeball_platform::routes::router(&games(&clock), routes());
        Self { router, clock, memory: Mutex::new(memory) }
    }

    /// Answers a request, making every call through that request's own `store` and `reddit`.
    pub async fn answer(
        &self,
        store: Arc<dyn Store>,
        reddit: Arc<dyn Reddit>,
        request: Request,
    ) -> Response {
        let host = Arc::new(RedditHost(reddit.clone()));
        let subreddit = self.subreddit(&store, &host);
        let community = subreddit.community.through(store, host);

        let path = request.uri().path().to_owned();
        let is_post = request.method() == Method::POST;
        let admission = async {
            check_settings(&community, &path).await?;
            if is_post { subreddit.bans.check(&community, &*reddit, &path).await } else { Ok(()) }
        };
        if let Err(refusal) = admission.await {
            return routes::toast_refusal(&path, refusal.into_response());
        }
        let Ok(response) = self.router.clone().with_state(community.clone()).oneshot(request).await;
        // Reddit may freeze an instance once it has answered, so this cannot wait until then.
        let event = LiveEvent::after(&path, response.extensions().get());
        if let Some(event) = event.filter(|_| is_post && response.status().is_success()) {
            subreddit.publisher.publish(&community, &*reddit, event).await;
        }
        routes::toast_refusal(&path, response)
    }

    fn subreddit(&self, store: &Arc<dyn Store>, host: &Arc<RedditHost>) -> Arc<Subreddit> {
        let id = &host.0.context().subreddit_id;
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let index = memory.subreddits.iter().position(|subreddit| subreddit.id == *id);
        let known = index.and_then(|index| memory.subreddits.remove(index));
        let subreddit = known.unwrap_or_else(|| {
            let mut seed = [0; 32];
            memory.seeds.fill_bytes(&mut seed);
            let community = Community::new(
                store.clone(),
                host.clone(),
                self.clock.clone(),
                games(&self.clock),
                seed,
            );
            Arc::new(Subreddit {
                id: id.clone(),
                community,
                publisher: LivePublisher::new(),
                bans: Bans::default(),
            })
        });
        memory.subreddits.push_front(subreddit.clone());
        memory.subreddits.truncate(MAX_SUBREDDITS);
        subreddit
    }
}

/// An instance has no heartbeat, so it is a request that renews its copy of the settings.
async fn check_settings(community: &Community, path: &str) -> Result<()> {
    let fresh_ms = if path == "/api/drop-result" { RESULT_FRESH_MS } else { SETTINGS_FRESH_MS };
    community.freshen_settings(fresh_ms).await?;
    community.check_path(path)
}
