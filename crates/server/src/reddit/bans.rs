//! The subreddit's own bans, which the app must not help anyone round.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use grudgeball_core::wire::Code;
use grudgeball_platform::{Community, Refusal, Result};
use grudgeball_store::clock::Stopwatch;

use super::Reddit;

const FRESH_MS: i64 = 60_000;
const MAX_REMEMBERED: usize = 10_000;
/// What a banned user may still post to: their privacy, a run that is already falling, and what
/// has a check of its own.
const OPEN_PATHS: [&str; 6] = [
    "/api/me/",
    "/api/unname",
    "/api/feuds/mute",
    "/api/report/seen",
    "/api/drop-result",
    "/api/mod/",
];

/// What Reddit last said of each account, and when.
#[derive(Default)]
pub(super) struct Bans(Mutex<HashMap<String, (bool, Stopwatch)>>);

impl Bans {
    /// Refuses a POST to `path` by a banned user. While Reddit does not answer, its last word holds.
    pub(super) async fn check(
        &self,
        community: &Community,
        reddit: &dyn Reddit,
        path: &str,
    ) -> Result<()> {
        let is_open = OPEN_PATHS.iter().any(|open| path.starts_with(open));
        let Some(account) = reddit.context().account.as_ref().filter(|_| !is_open) else {
            return Ok(());
        };
        let now = community.clock().stopwatch();
        let known = self.known().get(&account.id).copied();
        let is_fresh = |&(_, asked): &(bool, Stopwatch)| {
            now.elapsed_ms_since(asked).is_some_and(|ms| ms < FRESH_MS)
        };
        let is_banned = match known.filter(is_fresh) {
            Some((is_banned, _)) => is_banned,
            None => match reddit.has_banned(account).await {
                Ok(is_banned) => self.remember(&account.id, is_banned, now),
                Err(error) => known.ok_or(error)?.0,
            },
        };
        let message = "You are banned from this subreddit, so you cannot play here.";
        if is_banned { Err(Refusal::new(Code::Banned, message)) } else { Ok(()) }
    }

    fn remember(&self, id: &str, is_banned: bool, now: Stopwatch) -> bool {
        let mut known = self.known();
        if known.len() >= MAX_REMEMBERED {
            known.clear();
        }
        known.insert(id.to_owned(), (is_banned, now));
        is_banned
    }

    fn known(&self) -> MutexGuard<'_, HashMap<String, (bool, Stopwatch)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
