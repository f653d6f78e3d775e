//! One instance of the app. Reddit may send it the requests of any subreddit.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use async_trait::async_trait;
use axum::Router;
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method};
use axum::response::Response;
use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use grudgeball_core::grudgeball::wire::Code;
use tower::ServiceExt;

use super::Reddit;
use super::live::{Announcer, News};
use crate::clock::Clock;
use crate::store::Store;
use crate::{Caller, Community, Host, PlayerId, Refusal, http};

/// Beyond this many subreddits, the one that has been quiet longest loses its caches.
const MAX_SUBREDDITS: usize = 32;
/// Reddit's rule: personal data goes after about 30 days without play.
pub(super) const RETENTION_S: u32 = 30 * 24 * 3_600;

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
    announcer: Announcer,
}

impl RedditApp {
    /// Spins come from `seed`, so it must be unguessable and new for each instance.
    pub fn new(clock: Arc<dyn Clock>, seed: [u8; 32]) -> Self {
        let memory = Memory { seeds: ChaCha20Rng::from_seed(seed), subreddits: VecDeque::new() };
        Self { router: http::router(), clock, memory: Mutex::new(memory) }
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
        let news = News::after(&path).filter(|_| request.method() == Method::POST);
        let Ok(response) = self.router.clone().with_state(community.clone()).oneshot(request).await;
        // Reddit may freeze an instance once it has answered, so this cannot wait until then.
        if let Some(news) = news.filter(|_| response.status().is_success()) {
            subreddit.announcer.announce(&community, &*reddit, news).await;
        }
        http::toast_refusal(&path, response)
    }

    fn subreddit(&self, store: &Arc<dyn Store>, host: &Arc<RedditHost>) -> Arc<Subreddit> {
        let id = &host.0.visit().subreddit_id;
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let index = memory.subreddits.iter().position(|subreddit| subreddit.id == *id);
        let known = index.and_then(|index| memory.subreddits.remove(index));
        let subreddit = known.unwrap_or_else(|| {
            let mut seed = [0; 32];
            memory.seeds.fill_bytes(&mut seed);
            let community = Community::new(store.clone(), host.clone(), self.clock.clone(), seed);
            Arc::new(Subreddit { id: id.clone(), community, announcer: Announcer::new() })
        });
        memory.subreddits.push_front(subreddit.clone());
        memory.subreddits.truncate(MAX_SUBREDDITS);
        subreddit
    }
}

/// Identity comes as data with each request, and never from a header that a page could set.
struct RedditHost(Arc<dyn Reddit>);

#[async_trait]
impl Host for RedditHost {
    fn caller(&self, _: &Parts) -> Option<Caller> {
        let account = self.0.visit().account.clone()?;
        Some(Caller::with_account(account.id.into(), account.name))
    }

    async fn moderator(&self, _: &Parts) -> Result<String, Refusal> {
        match &self.0.visit().account {
            Some(account) if self.0.moderates(account).await? => Ok(account.name.clone()),
            _ => Err(Refusal::new(Code::Forbidden, "This is for the moderators of the subreddit.")),
        }
    }

    fn cookie(&self, _: &PlayerId, _: &Parts) -> Option<HeaderValue> {
        None
    }

    fn retention_s(&self) -> Option<u32> {
        Some(RETENTION_S)
    }

    async fn pause(&self, ms: u32) {
        self.0.pause(ms).await;
    }

    fn reddit(&self) -> Option<&dyn Reddit> {
        Some(&*self.0)
    }
}
