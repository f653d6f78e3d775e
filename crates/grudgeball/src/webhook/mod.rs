//! Posting the digest each morning, once however many servers there are.
//!
//! A server claims a day before it posts, and gives it back only if the digest surely did not
//! arrive. So a service that hangs, or a server that dies just then, loses one digest and repeats none.

mod delivery;
mod message;

use std::time::Duration;

use grudgeball_core::Day;
use grudgeball_platform::{Community, Refusal};
use grudgeball_server::grudgeball::{Grudgeball, digest};
use grudgeball_store::{StoreError, Value};
use serde::{Deserialize, Serialize};

use self::delivery::Outcome;
pub(crate) use self::delivery::Webhook;

const PERIOD: Duration = Duration::from_secs(1);
/// Before the second attempt, unless the service says otherwise. Each later wait is four times as
/// long, so the last attempt comes about three hours after the first.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const MAX_ATTEMPTS: u32 = 8;
const MAX_WAIT: Duration = Duration::from_secs(3 * 3_600);
/// After rest days, the digest is of the last day of play.
const REACH_DAYS: usize = 7;

/// How far the posting of a day's digest has got.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct Progress {
    attempts: u32,
    is_claimed: bool,
    due_ms: i64,
}

fn key(day: Day) -> Value<Progress> {
    Value::new(format!("gb:{day}:digest"))
}

/// Runs until dropped.
pub(crate) async fn run(community: &Community, webhook: Option<Webhook>, address: Option<String>) {
    let Some(webhook) = webhook else { return std::future::pending().await };
    let mut finished = None;
    loop {
        let today = community.now().day;
        // Requests log why the store is down.
        if finished != Some(today)
            && post(community, &webhook, address.as_deref()).await.unwrap_or(false)
        {
            finished = Some(today);
        }
        tokio::time::sleep(PERIOD).await;
    }
}

/// Returns whether this server has no more to do today.
async fn post(
    community: &Community,
    webhook: &Webhook,
    address: Option<&str>,
) -> Result<bool, Refusal> {
    let now = community.now();
    let settings = community.settings();
    if settings.calendar.is_day_off(now.day) || !settings.is_on(Grudgeball::ID) {
        return Ok(false);
    }
    let latest = digest::played_days(community, REACH_DAYS).await?.first().copied();
    let Some(day) = latest else { return Ok(true) };
    let progress = community.read(key(day)).await?.unwrap_or_default();
    if progress.is_claimed || now.ms < progress.due_ms {
        return Ok(progress.is_claimed);
    }
    let body = message::body(&digest::of(community, Some(day)).await?.text, address);
    let Some(attempts) = claim(community, day).await? else { return Ok(false) };

    let webhook = webhook.clone();
    let outcome = tokio::task::spawn_blocking(move || webhook.post(&body)).await;
    match outcome.unwrap_or(Outcome::Unknown) {
        Outcome::Delivered => tracing::info!(%day, "the digest is posted"),
        Outcome::Later(asked) if attempts < MAX_ATTEMPTS => {
            let wait = asked.unwrap_or(FIRST_WAIT * 4_u32.pow(attempts - 1)).min(MAX_WAIT);
            tracing::warn!(%day, wait_s = wait.as_secs(), "the webhook will be tried again");
            let due_ms = community.now().ms + wait.as_millis() as i64;
            let progress = Progress { attempts, is_claimed: false, due_ms };
            community.write(|tx| tx.overwrite(&key(day), &progress, Some(now.ttl_s(day)))).await?;
            return Ok(false);
        }
        Outcome::Later(_) => tracing::error!(%day, "the webhook could not be reached"),
        Outcome::Refused(status) => {
            tracing::error!(%day, %status, "the webhook refused the digest")
        }
        Outcome::Unknown => tracing::warn!(%day, "the webhook gave no answer"),
    }
    Ok(true)
}

/// Gives the number of this attempt, unless another server has made it.
async fn claim(community: &Community, day: Day) -> Result<Option<u32>, StoreError> {
    let now = community.now();
    let claim = community.transact(|mut tx| async move {
        let before = tx.read(key(day)).await?.unwrap_or_default();
        if before.is_claimed || now.ms < before.due_ms {
            return Ok(None);
        }
        let attempts = before.attempts + 1;
        tx.set(&key(day), &Progress { attempts, is_claimed: true, ..before }, Some(now.ttl_s(day)));
        Ok(Some(attempts))
    });
    claim.await
}
