//! What a running server does by the clock: its heartbeat, and the jobs at the top of each hour.

use std::time::Duration;

use grudgeball_platform::self_host::SelfHost;
use grudgeball_store::clock::Clock;

use crate::metrics::Metrics;

const HOUR_MS: i64 = 3_600_000;
/// The longest sleep. The time of day can step, or the machine be suspended, in the middle of one.
const RECHECK_MS: i64 = 30_000;

/// Says that the server is up, until dropped. A failure is logged once, however long it lasts.
pub(crate) async fn heartbeat(host: &SelfHost) {
    let mut was_heard = true;
    loop {
        tokio::time::sleep(SelfHost::BEAT_INTERVAL).await;
        let beat = host.beat().await;
        match &beat {
            Err(error) if was_heard => tracing::error!(%error, "cannot write to the store"),
            Ok(()) if !was_heard => tracing::info!("the store takes writes again"),
            _ => {}
        }
        was_heard = beat.is_ok();
    }
}

/// Runs the jobs each hour, until dropped.
pub(crate) async fn hourly(host: &SelfHost, clock: &dyn Clock, started_ms: i64, metrics: &Metrics) {
    let mut last_ms = started_ms;
    loop {
        last_ms = next_hour(clock, last_ms).await;
        match grudgeball_platform::jobs::run(host.community()).await {
            Ok(()) => {
                metrics.jobs_ran_at.set(clock.now_ms() / 1_000);
                tracing::info!("the hourly jobs ran");
            }
            Err(error) => tracing::warn!(%error, "the hourly jobs failed; requests will catch up"),
        }
    }
}

/// Waits until the clock shows another hour than at `since_ms`, and returns what it shows.
async fn next_hour(clock: &dyn Clock, since_ms: i64) -> i64 {
    loop {
        let now_ms = clock.now_ms();
        if now_ms.div_euclid(HOUR_MS) != since_ms.div_euclid(HOUR_MS) {
            return now_ms;
        }
        let wait_ms = (HOUR_MS - now_ms.rem_euclid(HOUR_MS)).min(RECHECK_MS);
        tokio::time::sleep(Duration::from_millis(wait_ms.unsigned_abs())).await;
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use grudgeball_store::clock::ManualClock;
    use tokio::time::timeout;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_hour_is_the_clocks_and_a_step_of_it_is_noticed() {
        let clock = ManualClock::new(HOUR_MS);
        let mut waiting = pin!(next_hour(&clock, HOUR_MS));
        assert!(timeout(Duration::from_secs(7200), &mut waiting).await.is_err());

        clock.step_to(2 * HOUR_MS);
        assert_eq!(timeout(Duration::from_secs(31), waiting).await, Ok(2 * HOUR_MS));
    }
}
