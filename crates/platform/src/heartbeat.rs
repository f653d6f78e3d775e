//! A server's word, every few seconds, that it is up. See [`Uptime`].

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use grudgeball_store::{StoreError, Value};

use crate::Community;
use crate::uptime::{ClockJump, SILENCE_MS, Uptime};

/// What one process knows of the community's uptime.
#[derive(Default)]
pub(crate) struct Heartbeat {
    state: Mutex<State>,
    /// Held during a beat, so that a crowd of requests makes only one.
    beating: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct State {
    uptime: Arc<Uptime>,
    /// `None` in a process that does not beat.
    started_from: Option<Uptime>,
    last_beat_ms: Option<i64>,
    /// What the games have yet to be told.
    jump: Option<ClockJump>,
}

impl Heartbeat {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now on this process beats. `guess` stands in if the store has no record of uptime.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn start(&self, guess: Uptime) {
        self.state().started_from = Some(guess);
    }

    /// The latest break in the run of days, until it is [`Heartbeat::handled`].
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn jump(&self) -> Option<ClockJump> {
        self.state().jump
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn handled(&self, jump: ClockJump) {
        self.state().jump.take_if(|latest| *latest == jump);
    }
}

impl Community {
    /// As of this process's last heartbeat.
    pub fn uptime(&self) -> Arc<Uptime> {
        self.heartbeat().state().uptime.clone()
    }

    /// Makes sure that [`Community::uptime`] knows of an outage that has only just ended. Call it
    /// before holding time against a player, and never inside a transaction.
    pub async fn refresh_uptime(&self) -> Result<(), StoreError> {
        let is_stale = || {
            let state = self.heartbeat().state();
            let is_recent = |beat_ms: i64| (self.now().ms - beat_ms).abs() <= SILENCE_MS;
            state.started_from.is_some() && !state.last_beat_ms.is_some_and(is_recent)
        };
        if is_stale() {
            let _beating = self.heartbeat().beating.lock().await;
            if is_stale() {
                Box::pin(self.record_beat()).await?;
            }
        }
        Ok(())
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) async fn beat(&self) -> Result<(), StoreError> {
        let _beating = self.heartbeat().beating.lock().await;
        self.record_beat().await
    }

    async fn record_beat(&self) -> Result<(), StoreError> {
        let now_ms = self.now().ms;
        let (known, is_first) = {
            let state = self.heartbeat().state();
            let guess = state.started_from.clone().filter(|_| state.last_beat_ms.is_none());
            let is_first = guess.is_some();
            (guess.unwrap_or_else(|| Uptime::clone(&state.uptime)), is_first)
        };
        let known = &known;
        let calendar = &self.settings().calendar;
        let key = &Value::<Uptime>::new("gb:uptime");
        let beat = self.transact(|mut tx| async move {
            let mut uptime = tx.read(key.readable()).await?.unwrap_or_else(|| known.clone());
            let has_lost_writes = uptime.beats() < known.beats();
            let jump = uptime.record_beat(calendar, now_ms, is_first);
            tx.set(key, &uptime, None);
            Ok::<_, StoreError>((uptime, jump, has_lost_writes))
        });
        let (uptime, jump, has_lost_writes) = beat.await?;
        if has_lost_writes {
            tracing::error!("the store has gone back to an older copy, and lost its latest writes");
        }
        let mut state = self.heartbeat().state();
        state.uptime = Arc::new(uptime);
        state.last_beat_ms = Some(now_ms);
        state.jump = jump.or(state.jump);
        Ok(())
    }
}
